// The CPU back end inside a program that has threads, forks and floating-point modes of its own.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <thread>

#include "support/fixture.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace {
using namespace support;

bytes threaded_fill(const draw& law) {
    rocrand_cpp::philox4x32_10 engine(backend::cpu, 1);
    engine.workers(3);
    return drawn(backend::cpu, engine, law, 600000);
}

TEST(Host, TheCallersRoundingAndFlushingChangeNothingAndAreRestored) {
    for (const draw& law : {draw_of("", rocrand_cpp::lognormal_distribution<float>(-90, 5)),
                            draw_named("poisson_1e5")}) {
        const bytes expected = threaded_fill(law);
        // A new thread has a new team of workers, which inherit its mode.
        std::thread([&] {
            std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
            constexpr unsigned flush_subnormals = 0x8040;
            _mm_setcsr(_mm_getcsr() | flush_subnormals);
#endif
            EXPECT_TRUE(same(threaded_fill(law), expected));
            const volatile float one = 1;
            EXPECT_GT(one + 0x1p-30F, 1);
        }).join();
    }
}

/// The exit status of a child that runs `succeeds`, and is killed if it hangs.
int in_child(const std::function<bool()>& succeeds) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(succeeds() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

TEST(Host, AForkedChildFills) {
    const draw law = draw_named("normal_float");
    const bytes expected = threaded_fill(law);
    EXPECT_EQ(in_child([&] { return threaded_fill(law) == expected; }), 0);
}

TEST(OutOfMemory, OnTheHostIsAStatusAndLosesNothing) {
    EXPECT_EQ(in_child([] {
                  rocrand_cpp::xorwow engine(backend::cpu);
                  rlimit limit{};
                  getrlimit(RLIMIT_AS, &limit);
                  const rlimit none{0, limit.rlim_max};
                  setrlimit(RLIMIT_AS, &none);
                  // What the allocator already holds is used up first.
                  static void* volatile taken = nullptr;
                  do taken = std::malloc(1 << 20);
                  while (taken != nullptr);
                  unsigned word = 7;
                  const rocrand_status status = rocrand_generate(engine.handle(), &word, 1);
                  setrlimit(RLIMIT_AS, &limit);
                  return status == ROCRAND_STATUS_ALLOCATION_FAILED && word == 7 &&
                         drawn_words(backend::cpu, engine, 1)[0] == 1658062815;
              }),
              0);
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
