// crossrand_run_interruptibly: the work stops, and the generator is where it was.
#include <chrono>
#include <numeric>
#include <thread>

#include "support/fixture.hpp"

namespace {
using namespace support;
using rocrand_cpp::check;

rocrand_status interruptibly(any_engine& engine, const std::function<void()>& calls,
                             const std::function<bool()>& should_stop) {
    std::pair both(calls, should_stop);
    using functions = decltype(both);
    return crossrand_run_interruptibly(
        engine.handle(),
        [](void* context) {
            try {
                static_cast<functions*>(context)->first();
                return ROCRAND_STATUS_SUCCESS;
            } catch (const rocrand_cpp::error& failed) {
                return failed.error_code();
            }
        },
        [](void* context) -> int { return static_cast<functions*>(context)->second(); }, &both);
}

bool always() { return true; }

void wait_until_a_question_is_due() { std::this_thread::sleep_for(std::chrono::milliseconds(101)); }

/// In the middle of a group, and with only some of its lanes seeded.
any_engine used(const engine_info& info) {
    any_engine engine = seeded(backend::cpu, info, 5);
    engine.workers(3);
    drawn(backend::cpu, engine, draw_named("normal_float"), 2501);
    return engine;
}

TEST(Interruption, EveryEngineStopsAndIsWhereItWas) {
    const draw distribution = draw_named("normal_float");
    for (const engine_info& info : all_streams()) {
        SCOPED_TRACE(info.name);
        any_engine engine = used(info);
        any_engine untouched = used(info);
        std::vector<float> values(600000, -99);
        const auto calls = [&] {
            drawn(backend::cpu, engine, draw_named("bits8"), 9001);
            wait_until_a_question_is_due();
            distribution.fill(engine, values.data(), values.size());
            ADD_FAILURE() << "the fill went on";
        };
        EXPECT_EQ(interruptibly(engine, calls, always), CROSSRAND_STATUS_INTERRUPTED);
        EXPECT_GT(std::count(values.begin(), values.end(), -99), 0);
        EXPECT_TRUE(engine.save() == untouched.save());
        EXPECT_TRUE(same(drawn(backend::cpu, engine, distribution, 20000),
                         drawn(backend::cpu, untouched, distribution, 20000)));
    }
}

TEST(Interruption, SamplersAndShufflesStop) {
    any_engine engine = used(engine_named("philox4x32_10"));
    const auto before = engine.save();
    std::vector<double> values(100000);
    std::iota(values.begin(), values.end(), 0);
    const std::vector<double> in_order = values;
    const std::function<void()> calls[] = {
        [&] { draw_named("gamma_double").fill(engine, values.data(), values.size()); },
        [&] {
            check(crossrand_shuffle(engine.handle(), values.data(), values.data(), values.size(),
                                    sizeof(double)));
        }};
    engine.workers(1);
    for (const auto& call : calls) {
        const auto late = [&] {
            wait_until_a_question_is_due();
            call();
        };
        EXPECT_EQ(interruptibly(engine, late, always), CROSSRAND_STATUS_INTERRUPTED);
        EXPECT_TRUE(same(values, in_order));
        EXPECT_TRUE(engine.save() == before);
    }
}

TEST(Interruption, ADiscardOfHoursEndsAndCanBeSavedMeanwhile) {
    any_engine engine = used(engine_named("mtgp32"));
    const auto before = engine.save();
    int questions = 0;
    const auto at_the_second = [&] {
        EXPECT_TRUE(engine.save() == before);
        expect_error(CROSSRAND_STATUS_INTERRUPTED, "middle of a call", [&] { engine.seed(1); });
        return ++questions == 2;
    };
    const auto discard = [&] { draw_named("bits32").discard(engine, 1ULL << 42); };
    EXPECT_EQ(interruptibly(engine, discard, at_the_second), CROSSRAND_STATUS_INTERRUPTED);
    EXPECT_EQ(questions, 2);
    EXPECT_TRUE(engine.save() == before);
}

TEST(Interruption, ThatNeverComesChangesNoValue) {
    const draw distribution = draw_named("bits32");
    for (const char* name : {"philox4x32_10", "xorwow", "mtgp32", "sobol32"}) {
        any_engine engine = used(engine_named(name));
        any_engine plain = used(engine_named(name));
        bytes values;
        const auto fill = [&] { values = drawn(backend::cpu, engine, distribution, 400000); };
        EXPECT_EQ(interruptibly(engine, fill, [] { return false; }), ROCRAND_STATUS_SUCCESS);
        EXPECT_TRUE(same(values, drawn(backend::cpu, plain, distribution, 400000))) << name;
        EXPECT_TRUE(engine.save() == plain.save()) << name;
    }
}

TEST(Interruption, AFailureOrALastAnswerUndoesEvenSettings) {
    any_engine engine = used(engine_named("xorwow"));
    const auto before = engine.save();
    const auto change = [&] {
        engine.seed(9);
        drawn_words(backend::cpu, engine, 10);
        engine.order(CROSSRAND_ORDERING_CURAND_DEFAULT);
    };
    EXPECT_EQ(interruptibly(engine, change, always), CROSSRAND_STATUS_INTERRUPTED);
    EXPECT_TRUE(engine.save() == before);
    const auto change_and_nest = [&] {
        change();
        check(interruptibly(engine, change, always));
    };
    EXPECT_EQ(interruptibly(engine, change_and_nest, always), ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_TRUE(engine.save() == before);
    EXPECT_EQ(crossrand_run_interruptibly(engine.handle(), nullptr, nullptr, nullptr),
              ROCRAND_STATUS_OUT_OF_RANGE);
}

// Long fills go in pieces of 2^21 groups, whether or not anything can stop them.
TEST(Pieces, OneLongFillEqualsShortOnes) {
    const draw distribution = draw_named("bits32");
    constexpr size_t part = 1100003;
    for (const char* name : {"philox4x32_10", "threefry4x64_20", "mt19937", "alfg", "xorshift128",
                             "mtgp32", "sobol64"}) {
        any_engine whole = used(engine_named(name));
        any_engine cut = used(engine_named(name));
        whole.workers(1);
        std::vector<unsigned> expected(4 * part);
        std::vector<unsigned> values(4 * part);
        for (size_t i = 0; i < 4; ++i) distribution.fill(cut, &expected[i * part], part);
        distribution.fill(whole, values.data(), values.size());
        EXPECT_TRUE(same(values, expected)) << name;
    }
}

}  // namespace
