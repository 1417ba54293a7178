// The added distributions as calls: their ends, their arrays of parameters, and their refusals.
#include <cmath>
#include <set>

#include "../catalog/frozen.hpp"
#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace rocrand_cpp;

SUITE_ON_EACH_BACKEND(DistributionCalls);

constexpr rocrand_status range = ROCRAND_STATUS_OUT_OF_RANGE;

template <class T>
std::set<double> values_in(backend where, double low, double high, crossrand_ends ends) {
    const draw distribution = draw_of("", interval_distribution<T>(low, high, ends));
    any_engine engine = scripted(where, extreme_words());
    const std::vector<double> values =
        numbers(drawn(where, engine, distribution, 1000), distribution);
    return {values.begin(), values.end()};
}

/// `step` is the spacing of T just above 1.
template <class T>
void expect_true_ends(backend where, double step) {
    using set = std::set<double>;
    for (const double sign : {1.0, -1.0}) {
        const double a = sign > 0 ? 1 : -1 - 2 * step;
        const double b = a + 2 * step;
        EXPECT_EQ(values_in<T>(where, a, b, CROSSRAND_CLOSED_OPEN), (set{a, a + step}));
        EXPECT_EQ(values_in<T>(where, a, b, CROSSRAND_OPEN_CLOSED), (set{a + step, b}));
        EXPECT_EQ(values_in<T>(where, a, b, CROSSRAND_OPEN_OPEN), (set{a + step}));
        expect_error(range, "no value",
                     [&] { values_in<T>(where, a, a + step, CROSSRAND_OPEN_OPEN); });
    }
    const set unit = values_in<T>(where, 0, 1, CROSSRAND_CLOSED_OPEN);
    EXPECT_EQ(*unit.begin(), 0);
    EXPECT_EQ(*unit.rbegin(), 1 - step / 2);
    EXPECT_GT(*values_in<T>(where, 0, 1, CROSSRAND_OPEN_OPEN).begin(), 0);
    EXPECT_LT(*values_in<T>(where, -1, 0, CROSSRAND_CLOSED_OPEN).rbegin(), 0);
    // Ends that the type cannot hold.
    for (const double end : {0.1, 0.3, 0.7}) {
        EXPECT_GE(*values_in<T>(where, end, 1, CROSSRAND_CLOSED_OPEN).begin(), end);
        EXPECT_LE(*values_in<T>(where, 0, end, CROSSRAND_OPEN_CLOSED).rbegin(), end);
    }
}

TEST_P(DistributionCalls, IntervalsAreTrueToTheirEndsAfterRounding) {
    expect_true_ends<half>(where(), 0x1p-10);
    expect_true_ends<bfloat16>(where(), 0x1p-7);
    expect_true_ends<float>(where(), 0x1p-23);
    expect_true_ends<double>(where(), 0x1p-52);
}

TEST_P(DistributionCalls, InversionsKeepTheirDigitsAtBothEnds) {
    std::vector<unsigned> tails;
    for (int bit = 0; bit < 32; ++bit) tails.insert(tails.end(), {1U << bit, 0 - (1U << bit)});
    any_engine engine = scripted(where(), tails);
    const std::vector<unsigned> words = drawn_words(where(), engine, 5000);
    engine.offset(0);
    const auto waits = viewed_as<float>(
        drawn(where(), engine, draw_of("", exponential_distribution<>()), words.size()));
    for (size_t i = 0; i < words.size(); ++i) {
        ASSERT_NEAR(waits[i] / -std::log1p(-(words[i] + 0.5) * 0x1p-32), 1, 3e-7) << words[i];
    }
}

TEST_P(DistributionCalls, QuasiRandomValuesRiseWithTheirCoordinates) {
    constexpr size_t count = 3 * 700;
    any_engine engine = seeded(where(), engine_named("scrambled_sobol32"), 1, 3);
    const std::vector<unsigned> words = drawn_words(where(), engine, count);
    for (const draw& distribution : sampler_draws()) {
        engine.offset(0);
        if (!distribution.suits(engine)) {
            expect_error(ROCRAND_STATUS_TYPE_ERROR, "no inversion",
                         [&] { drawn(where(), engine, distribution, count); });
            continue;
        }
        const std::vector<double> values =
            numbers(drawn(where(), engine, distribution, count), distribution);
        std::map<unsigned, double> in_order;
        for (size_t i = 0; i < count; ++i) in_order[words[i]] = values[i];
        EXPECT_TRUE(std::is_sorted(in_order.begin(), in_order.end(), [](auto a, auto b) {
            return a.second < b.second;
        })) << distribution.name;
    }
}

TEST_P(DistributionCalls, PiecesOfStagingKeepEachSobolDimensionInPlace) {
    constexpr size_t dimensions = 9000;
    constexpr size_t points = 1000;
    any_engine engine = seeded(where(), engine_named("sobol64"), 0, dimensions);
    const auto uniforms =
        viewed_as<float>(drawn(where(), engine, draw_named("uniform_float"), dimensions * points));
    engine.offset(0);
    const auto rounded = viewed_as<bfloat16>(
        drawn(where(), engine, draw_named("uniform_bfloat16"), uniforms.size()));
    for (size_t i = 0; i < uniforms.size(); ++i)
        ASSERT_NEAR(rounded[i], uniforms[i], uniforms[i] * 0x1p-8) << i;
}

TEST_P(DistributionCalls, EverySamplerContinuesAcrossCutsAndDiscards) {
    for (const draw& distribution : sampler_draws()) {
        any_engine whole = seeded(backend::cpu, engine_named("philox4x32_10"), 3);
        any_engine cut = whole.copy(where());
        const bytes expected = drawn(backend::cpu, whole, distribution, 40000);
        size_t done = 0;
        for (const size_t count : {1, 2, 20001, 3, 19000}) {
            EXPECT_TRUE(same(
                drawn(where(), cut, distribution, count, done % 3),
                part(expected, done * distribution.value_bytes, count * distribution.value_bytes)))
                << distribution.name;
            distribution.discard(cut, 5);
            done += count + 5;
        }
    }
}

TEST_P(DistributionCalls, ElementIHasTheValueThatItsParametersWouldGiveAlone) {
    constexpr size_t count = 9001;
    const auto expect = [=](auto each, auto even, auto odd) {
        using T = typename decltype(even)::result_type;
        for (const char* name : {"philox4x32_10", "mtgp32"}) {
            any_engine engine = seeded(where(), engine_named(name), 8);
            any_engine alone = engine.copy();
            const auto evens = viewed_as<T>(drawn(where(), alone, draw_of("", even), count));
            alone = engine.copy();
            std::vector<T> expected = viewed_as<T>(drawn(where(), alone, draw_of("", odd), count));
            for (size_t i = 0; i < count; i += 2) expected[i] = evens[i];
            buffer<T> output(where(), count);
            each(engine, output);
            EXPECT_TRUE(same(output.to_host(), expected)) << name << " " << even.kind();
        }
    };
    const auto alternating = [](auto even, auto odd) {
        std::vector<decltype(even)> values(count, even);
        for (size_t i = 1; i < count; i += 2) values[i] = odd;
        return buffer<decltype(even)>(where(), values);
    };
    expect(
        [&](any_engine& engine, buffer<double>& output) {
            normal_each(engine, output.data(), count, alternating(1.0, -5.0).data(),
                        alternating(2.0, 0.5).data());
        },
        normal_distribution<double>(1, 2), normal_distribution<double>(-5, 0.5));
    expect(
        [&](any_engine& engine, buffer<unsigned>& output) {
            binomial_each(engine, output.data(), count, alternating(9U, 900U).data(), 0.25);
        },
        binomial_distribution<>(9, 0.25), binomial_distribution<>(900, 0.25));
    // In place, where a rejected attempt must not have spoilt its parameter.
    expect(
        [&](any_engine& engine, buffer<float>& output) {
            output = alternating(0.25F, 1.0F);
            gamma_each(engine, output.data(), count, output.data(), 2);
        },
        gamma_distribution<float>(0.25, 2), gamma_distribution<float>(1, 2));
}

TEST_P(DistributionCalls, ABadElementGivesNanOrZeroAndSparesTheOthers) {
    const buffer<float> given(where(), {0.5F, -1, NAN, HUGE_VALF, -HUGE_VALF, 0.5F});
    buffer<float> reals(where(), given.size());
    buffer<unsigned> counts(where(), given.size());
    philox4x32_10 engine(where());
    const auto expect_reals = [&] {
        const std::vector<float> values = reals.to_host();
        for (size_t i = 0; i < values.size(); ++i)
            EXPECT_EQ(std::isnan(values[i]), i % 5 != 0) << i;
    };
    normal_each(engine, reals.data(), given.size(), 0, given.data());
    expect_reals();
    gamma_each(engine, reals.data(), given.size(), given.data());
    expect_reals();
    gamma_each(engine, reals.data(), given.size(), 2, given.data());
    expect_reals();
    poisson_each(engine, counts.data(), given.size(), given.data());
    EXPECT_EQ(counts.to_host(1, 4), std::vector<unsigned>(4, 0));
    binomial_each(engine, counts.data(), given.size(), 1000, given.data());
    EXPECT_EQ(counts.to_host(1, 4), std::vector<unsigned>(4, 0));
    EXPECT_NEAR(counts.to_host()[5], 500, 100);
}

TEST_P(DistributionCalls, ARefusedCallWritesNothingAndLosesNothing) {
    philox4x32_10 engine(where());
    drawn(where(), engine, draw_named("normal_float"), 3);
    const bytes before = engine.save();
    buffer<unsigned> memory(where(), std::vector<unsigned>(64, 7));
    auto* const floats = reinterpret_cast<float*>(memory.data());
    rocrand_generator handle = engine.handle();
    const auto refused = [&](const char* cause, const auto& distribution) {
        expect_error(range, cause,
                     [&] { draw_of("", distribution).fill(engine, memory.data(), 6); });
    };
    for (const double bad : {0.0, -1.0, double{NAN}, HUGE_VAL, 1e-31, 1e31}) {
        refused("rate", exponential_distribution<>(bad));
        refused("shape", gamma_distribution<double>(bad, 1));
        refused("scale", gamma_distribution<>(1, bad));
        refused("degrees", chi_squared_distribution<>(bad));
        refused("shapes", beta_distribution<>(1, bad));
        refused("degrees", student_t_distribution<>(bad));
        refused("scale", cauchy_distribution<>(0, bad));
        refused("shape", weibull_distribution<>(bad));
        refused("deviation", truncated_normal_distribution<>(0, bad, 0, 1));
        refused("probability", geometric_distribution<>(bad));
        expect_error(range, "scale", [&] { gamma_each(engine, floats, 6, floats + 8, bad); });
    }
    for (const double bad : {-0.1, 1.1, double{NAN}}) {
        refused("probability", bernoulli_distribution<>(bad));
        refused("probability", packed_bernoulli_distribution<>(bad));
        refused("probability", binomial_distribution<>(5, bad));
        expect_error(range, "trials", [&] { binomial_each(engine, memory.data(), 6, bad, 0.5); });
    }
    refused("least", integer_distribution<int>(1, -1));
    refused("no value", interval_distribution<>(1, 1));
    refused("no value", interval_distribution<>(2, 1));
    refused("finite", interval_distribution<half>(0, 1e5));
    refused("finite", interval_distribution<>(-3e38, 3e38));
    refused("finite", interval_distribution<double>(NAN, 1));
    refused("low end", truncated_normal_distribution<>(0, 1, 1, 1));
    refused("1e15", truncated_normal_distribution<>(0, 1, -HUGE_VAL, -1e16));
    refused("location", cauchy_distribution<>(HUGE_VAL));
    refused("negative", normal_distribution<bfloat16>(0.0F, -1.0F));

    expect_error(range, "int8", [&] {
        check(crossrand_generate_integers(handle, floats, CROSSRAND_INT8, 6, 0, 128));
    });
    expect_error(range, "uint32", [&] {
        check(crossrand_generate_integers(handle, floats, CROSSRAND_UINT32, 6, -1, 1));
    });
    expect_error(range, "overlaps", [&] { gamma_each(engine, floats, 6, floats + 1); });
    expect_error(range, "rate", [&] { poisson_each<float>(engine, memory.data(), 6, nullptr); });
    expect_error(range, "destroyed",
                 [&] { check(crossrand_generate_discrete(handle, memory.data(), 6, nullptr)); });
    expect_error(ROCRAND_STATUS_TYPE_ERROR, "float or double", [&] {
        check(crossrand_generate_gamma(engine.handle(), floats, CROSSRAND_HALF, 6, 1, 1));
    });
    if (where() == backend::gpu) refused("back end", discrete_distribution<>(backend::cpu, {1, 2}));
    for (const draw& distribution : sampler_draws()) {
        distribution.fill(engine, nullptr, 0);
        expect_error(range, "null", [&] { distribution.fill(engine, nullptr, 6); });
        expect_error(range, "limit", [&] { distribution.fill(engine, floats, SIZE_MAX); });
    }
    EXPECT_EQ(memory.to_host(), std::vector<unsigned>(64, 7));
    EXPECT_EQ(engine.save(), before);
}

}  // namespace
