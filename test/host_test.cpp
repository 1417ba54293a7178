// The CPU back end inside a program that has threads and floating-point modes of its own.
#include <cfenv>
#include <thread>

#include "support/fixture.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace {
using namespace support;

bytes threaded_fill(const draw& distribution, unsigned workers) {
    rocrand_cpp::philox4x32_10 engine(backend::cpu, 1);
    engine.workers(workers);
    return drawn(backend::cpu, engine, distribution, 600000);
}

TEST(Host, TheCallersRoundingAndFlushingChangeNothingAndAreRestored) {
    for (const draw& distribution :
         {draw_of("", rocrand_cpp::lognormal_distribution<float>(-90, 5)),
          draw_named("poisson_1e5")}) {
        const bytes expected = threaded_fill(distribution, 1);
        // A worker inherits the mode of the thread that starts it.
        std::thread([&] {
            std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
            constexpr unsigned flush_subnormals = 0x8040;
            _mm_setcsr(_mm_getcsr() | flush_subnormals);
#endif
            EXPECT_TRUE(same(threaded_fill(distribution, 3), expected));
            const volatile float one = 1;
            EXPECT_GT(one + 0x1p-30F, 1);
        }).join();
    }
}

TEST(Host, CallersShareThePoolOfThreads) {
    const draw distribution = draw_named("uniform_float");
    const bytes expected = threaded_fill(distribution, 1);
    std::vector<std::thread> callers(4);
    for (std::thread& caller : callers) {
        caller = std::thread([&] {
            for (unsigned workers = 2; workers < 12; ++workers) {
                EXPECT_TRUE(same(threaded_fill(distribution, workers), expected));
            }
        });
    }
    for (std::thread& caller : callers) caller.join();
}

SUITE_ON_EACH_BACKEND(Threads);

TEST_P(Threads, SixteenWithAGeneratorEachGiveTheSerialResult) {
    const std::vector<engine_info> engines = rocrand_cpp::all_engines();
    const auto run = [&](backend on, size_t i) {
        any_engine engine = seeded(on, engines[i % engines.size()], i, 100 * (i + 1));
        return drawn(on, engine, draw_named("normal_float"), 30000 * (i + 1));
    };
    std::vector<bytes> results(16);
    std::vector<std::thread> threads(results.size());
    for (size_t i = 0; i < results.size(); ++i) {
        threads[i] = std::thread([&, i, on = where()] { results[i] = run(on, i); });
    }
    for (std::thread& thread : threads) thread.join();
    for (size_t i = 0; i < results.size(); ++i)
        EXPECT_TRUE(same(results[i], run(backend::cpu, i))) << i;
}

}  // namespace
