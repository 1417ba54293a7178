// What programs written for rocrand.hpp rely on.
#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace rocrand_cpp;

template <class Engine>
void expect_named_engine(const char* name, unsigned long long default_seed) {
    static_assert(!std::is_copy_constructible_v<Engine> && std::is_nothrow_destructible_v<Engine>);
    EXPECT_EQ(Engine::type(), engine_named(name).type);
    EXPECT_EQ(Engine::default_seed, default_seed);
    Engine named(backend::cpu);
    any_engine plain = seeded(backend::cpu, engine_named(name), default_seed);
    std::vector<typename Engine::result_type> words(9);
    auto expected = words;
    named.copy()(words.data(), words.size());
    plain(expected.data(), expected.size());
    EXPECT_EQ(words, expected) << name;
    EXPECT_EQ(sizeof words[0], engine_named(name).has_wide_words() ? 8U : 4U);
}

TEST(CppApi, NamedEnginesHaveRocrandsDefaults) {
    expect_named_engine<philox4x32_10>("philox4x32_10", 0xdeadbeefdeadbeef);
    expect_named_engine<default_random_engine>("xorwow", 0);
    expect_named_engine<mrg32k3a>("mrg32k3a", 12345);
    expect_named_engine<mtgp32_engine<5>>("mtgp32", 5);
    expect_named_engine<sobol32>("sobol32", 0);
    expect_named_engine<alfg>("alfg", 0);
    expect_named_engine<gfsr>("gfsr", 0);
    expect_named_engine<xorshift128>("xorshift128", 0);
    expect_named_engine<mrg31k3p>("mrg31k3p", 12345);
    expect_named_engine<mt19937>("mt19937", 0);
    expect_named_engine<threefry2x32>("threefry2x32_20", 0);
    expect_named_engine<threefry2x64>("threefry2x64_20", 0);
    expect_named_engine<threefry4x32>("threefry4x32_20", 0);
    expect_named_engine<threefry4x64>("threefry4x64_20", 0);
    expect_named_engine<scrambled_sobol32>("scrambled_sobol32", 0);
    expect_named_engine<sobol64>("sobol64", 0);
    expect_named_engine<scrambled_sobol64>("scrambled_sobol64", 0);
    expect_named_engine<owen_sobol32>("owen_sobol32", 0);
    expect_named_engine<owen_sobol64>("owen_sobol64", 0);
    expect_named_engine<pcg64dxsm>("pcg64dxsm", 0);
    expect_named_engine<philox4x32_7>("philox4x32_7", 0);
    expect_named_engine<xoshiro256pp>("xoshiro256pp", 0);
    lfsr113 named(backend::cpu);
    any_engine unseeded(backend::cpu, lfsr113::type());
    EXPECT_EQ(drawn_words(backend::cpu, named, 9), drawn_words(backend::cpu, unseeded, 9));
    EXPECT_EQ(std::vector<int>({alfg::type(), gfsr::type(), xorshift128::type()}),
              std::vector<int>({1000, 1001, 1002}));
}

TEST(CppApi, AnEngineTakesOverAGeneratorAndMoves) {
    for (const auto create :
         {rocrand_create_generator_host, rocrand_create_generator_host_blocking}) {
        rocrand_generator generator = nullptr;
        check(create(&generator, ROCRAND_RNG_PSEUDO_XORWOW));
        xorwow first(generator);
        EXPECT_EQ(generator, nullptr);
        EXPECT_THROW(xorwow{generator}, error);
        EXPECT_EQ(drawn_words(backend::cpu, first, 1)[0], 1658062815U);
        xorwow second(backend::cpu, 99);
        second = std::move(first);
        EXPECT_EQ(drawn_words(backend::cpu, second, 1)[0], 2775040388U);
    }
}

TEST(CppApi, DistributionsCarryTheirParameters) {
    normal_distribution<double> normal(0.1, 3);
    EXPECT_EQ(normal.mean(), 0.1);
    EXPECT_EQ(normal.param().stddev(), 3);
    EXPECT_EQ(normal, normal_distribution<double>(normal.param()));
    normal.param(normal_distribution<double>::param_type(0, 1));
    EXPECT_EQ(normal, normal_distribution<double>());
    EXPECT_NE(lognormal_distribution<>(1, 2), lognormal_distribution<>(1, 3));
    EXPECT_EQ(static_cast<float>(lognormal_distribution<half>(1.0F, 2.5F).s()), 2.5F);
    EXPECT_EQ(poisson_distribution<>(poisson_distribution<>::param_type(7.5)).mean(), 7.5);
    EXPECT_EQ(uniform_int_distribution<>(), uniform_int_distribution<>());
    EXPECT_EQ(uniform_int_distribution<unsigned short>::max(), 65535);
    EXPECT_EQ(uniform_real_distribution<>::min(), 0x1p-32F);
    EXPECT_EQ(normal_distribution<>::min(), std::numeric_limits<float>::lowest());
}

TEST(CppApi, ScrambledSobolTellsItsSeedFromItsOffset) {
    const auto words = [](any_engine&& engine) { return drawn_words(backend::cpu, engine, 20); };
    const auto set_by_hand = [&](unsigned long long seed, unsigned long long offset) {
        any_engine engine = seeded(backend::cpu, engine_named("scrambled_sobol32"), seed, 2);
        engine.offset(offset);
        return words(std::move(engine));
    };
    EXPECT_EQ(words(scrambled_sobol32(backend::cpu, 2, with_seed(7))), set_by_hand(7, 0));
    EXPECT_EQ(words(scrambled_sobol32(backend::cpu, 2, with_offset(7))), set_by_hand(0, 7));
    EXPECT_EQ(words(scrambled_sobol32(backend::cpu, 2, with_seed(7), with_offset(9))),
              set_by_hand(7, 9));
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    EXPECT_EQ(words(scrambled_sobol32(backend::cpu, 2, 7)), set_by_hand(0, 7));
#pragma GCC diagnostic pop
}

/// A distribution that is given another's parameters must draw as the other does.
template <class Distribution>
void expect_nothing_stale(Distribution changed, const Distribution& wanted) {
    const auto values = [](const Distribution& distribution) {
        philox4x32_10 engine(backend::cpu);
        std::vector<typename Distribution::result_type> output(99);
        distribution(engine, output.data(), output.size());
        return output;
    };
    EXPECT_NE(values(changed), values(wanted));
    changed.param(wanted.param());
    EXPECT_EQ(values(changed), values(wanted)) << typeid(Distribution).name();
}

TEST(CppApi, NewParametersTakeEffectAtOnce) {
    expect_nothing_stale({}, normal_distribution<>(2, 3));
    expect_nothing_stale({}, lognormal_distribution<>(2, 3));
    expect_nothing_stale({}, poisson_distribution<>(9));
    expect_nothing_stale({0, 5}, integer_distribution<>(-9, 9));
    expect_nothing_stale(interval_distribution<>(), interval_distribution<>(2, 3));
    expect_nothing_stale(bernoulli_distribution<>(), bernoulli_distribution<>(0.1));
    expect_nothing_stale(packed_bernoulli_distribution<>(), packed_bernoulli_distribution<>(0.1));
    expect_nothing_stale(exponential_distribution<>(), exponential_distribution<>(9));
    expect_nothing_stale(gamma_distribution<>(2), gamma_distribution<>(9));
    expect_nothing_stale(chi_squared_distribution<>(), chi_squared_distribution<>(9));
    expect_nothing_stale(beta_distribution<>(), beta_distribution<>(2, 3));
    expect_nothing_stale(student_t_distribution<>(), student_t_distribution<>(9));
    expect_nothing_stale(cauchy_distribution<>(), cauchy_distribution<>(2, 3));
    expect_nothing_stale(weibull_distribution<>(), weibull_distribution<>(2, 3));
    expect_nothing_stale(truncated_normal_distribution<>(0, 1, -1, 1),
                         truncated_normal_distribution<>(0, 1, 8, 9));
    expect_nothing_stale(geometric_distribution<>(), geometric_distribution<>(0.1));
    expect_nothing_stale(binomial_distribution<>(), binomial_distribution<>(99, 0.1));
}

SUITE_ON_EACH_BACKEND(CppDraws);

// With no deviation, a normal value is its mean.
TEST_P(CppDraws, ReadArraysByTheirShapesAndStrides) {
    philox4x32_10 engine(where());
    const buffer<int> means(where(), {1, 2, 3, 4, 5, 6});
    const auto drawn_with = [&](const argument& mean) {
        buffer<float> output(where(), 6);
        engine.draw(CROSSRAND_NORMAL, output.data(), {2, 3}, {mean, 0});
        return output.to_host();
    };
    using floats = std::vector<float>;
    EXPECT_EQ(drawn_with(2.5), floats(6, 2.5));
    EXPECT_EQ(drawn_with({means.data(), {2, 3}}), (floats{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(drawn_with({means.data(), {3}}), (floats{1, 2, 3, 1, 2, 3}));
    EXPECT_EQ(drawn_with({means.data(), {2, 1}}), (floats{1, 1, 1, 2, 2, 2}));
    EXPECT_EQ(drawn_with({means.data(), {2, 3}, {1, 2}}), (floats{1, 3, 5, 2, 4, 6}));
    EXPECT_EQ(drawn_with({means.data() + 5, {3}, {-2}}), (floats{6, 4, 2, 6, 4, 2}));
    EXPECT_THROW(drawn_with(means), error);
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "one stride for each axis", [&] {
        drawn_with({means.data(), {2, 3}, {1}});
    });
}

TEST_P(CppDraws, TakeWholeNumbersTablesAndDefaults) {
    philox4x32_10 engine(where());
    buffer<uint64_t> wide(where(), 1);
    engine.draw(CROSSRAND_INTEGERS, wide.data(), {1}, {~0ULL - 1, ~0ULL - 1});
    EXPECT_EQ(wide.to_host()[0], ~0ULL - 1);
    buffer<unsigned> index(where(), 1);
    const discrete_distribution<> third(where(), {0, 0, 1});
    engine.draw(CROSSRAND_DISCRETE, index.data(), {}, {third.table()});
    EXPECT_EQ(index.to_host()[0], 2U);

    any_engine twin = engine.copy();
    buffer<double> values(where(), 9);
    engine.draw(CROSSRAND_NORMAL, values.data(), {9});
    EXPECT_EQ(values.to_host(),
              viewed_as<double>(drawn(where(), twin, draw_named("normal_double"), 9)));
}

TEST_P(CppDraws, EveryDistributionsExampleDrawsAndSkipsAlike) {
    const std::vector<described_case> all = examples();
    ASSERT_EQ(all.size(), all_distributions().size());
    for (const described_case& example : all) {
        const any_distribution distribution(where(), example.number, example.type, example.values);
        if (distribution.info().form == CROSSRAND_FORM_PERMUTATION) continue;
        philox4x32_10 engine(where());
        any_engine skipping = engine.copy();
        buffer<double> output(where(), 7 * distribution.width());
        distribution(engine, output.data(), output.size());
        skipping.discard(distribution, output.size());
        EXPECT_EQ(drawn_words(where(), engine, 4), drawn_words(where(), skipping, 4))
            << example.name;
    }
}

TEST_P(CppDraws, OfVectorsKeepTheirParametersAndFillWholeRows) {
    philox4x32_10 engine(where());
    const auto values_of = [&](const auto& distribution, size_t size) {
        return viewed_as<float>(drawn(where(), engine, draw_of("", distribution), size));
    };
    // A share of shape 0 is empty, and a normal value of variance 0 is its mean.
    const dirichlet_distribution<> corner(where(), {0, 2, 0});
    EXPECT_EQ(values_of(corner, 6), (std::vector<float>{0, 1, 0, 0, 1, 0}));
    const multivariate_normal_distribution<> fixed(where(), {5, -7}, {{0, 0}, {0, 0}});
    EXPECT_EQ(values_of(fixed, 4), (std::vector<float>{5, -7, 5, -7}));
    EXPECT_EQ(corner.alpha(), (std::vector<double>{0, 2, 0}));
    EXPECT_EQ(fixed.width(), 2U);

    expect_error(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE, "whole draws of 3",
                 [&] { values_of(corner, 7); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "differ in length", [] {
        multivariate_normal_distribution<>(where(), {0, 0}, {{1, 0}, {1}});
    });
    EXPECT_THROW(dirichlet_distribution<>(where(), {1, -1}), error);
    if (where() == backend::gpu) {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "another back end", [&] {
            values_of(dirichlet_distribution<>(backend::cpu, {1, 2}), 2);
        });
    }
}

TEST(CppApi, ADistributionChosenAtRunTimeNamesWhatIsWrong) {
    const auto refused = [](const char* cause, int number,
                            const std::vector<parameter_value>& values) {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, cause, [&] {
            any_distribution(backend::cpu, static_cast<crossrand_distribution>(number),
                             CROSSRAND_UINT32, values);
        });
    };
    refused("no distribution 7", 7, {});
    refused("too many parameters for bernoulli", CROSSRAND_BERNOULLI, {0.5, 1});
    refused("p must be a number", CROSSRAND_BERNOULLI, {std::vector<double>{0.5}});
    refused("weights must be a list", CROSSRAND_DISCRETE, {1});
    refused("weights must be a list", CROSSRAND_DISCRETE, {std::vector<double>()});
}

TEST(CppApi, ErrorsAndVersion) {
    const error failed(ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(failed.error_string(), error::to_string(ROCRAND_STATUS_OUT_OF_RANGE));
    EXPECT_EQ(failed, error(ROCRAND_STATUS_OUT_OF_RANGE, "with a cause"));
    EXPECT_NE(failed, error(ROCRAND_STATUS_TYPE_ERROR));
    EXPECT_EQ(version(), 300200);
}

}  // namespace
