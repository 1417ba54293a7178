// The crossrand:: interface, and the distributions that only it and the device API have.
#include <boost/math/distributions/poisson.hpp>
#include <crossrand/crossrand.hpp>
#include <numeric>
#include <random>

#include "support/fit.hpp"
#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace crossrand;

template <class Distribution>
void expect_stateless_values(const char* name, Distribution distribution) {
    const draw bulk = draw_named(name);
    const philox4x32_10 start(17, 0, 3);
    for (const uint64 first : {0ULL, 12345678901ULL, ~0ULL - 20}) {
        rocrand_cpp::philox4x32_10 engine(backend::cpu, 17, 3);
        bulk.discard(engine, first);
        std::vector<typename Distribution::result_type> values(20);
        for (uint64 i = 0; i < 20; ++i) values[i] = distribution.at(start, first + i);
        EXPECT_EQ(std::memcmp(values.data(), drawn(backend::cpu, engine, bulk, 20).data(),
                              20 * bulk.value_bytes),
                  0)
            << name << " " << first;
    }
}

TEST(Native, ValueIIsElementIOfABulkFill) {
    expect_stateless_values("bits8", bits<uint8>());
    expect_stateless_values("bits16", bits<uint16>());
    expect_stateless_values("bits32", bits<uint32>());
    expect_stateless_values("uniform_half", uniform<float16>());
    expect_stateless_values("uniform_float", uniform<float>());
    expect_stateless_values("uniform_double", uniform<double>());
    expect_stateless_values("normal_half", normal<float16>());
    expect_stateless_values("normal_float", normal<float>());
    expect_stateless_values("normal_double", normal<double>());
    expect_stateless_values("lognormal_half", lognormal<float16>());
    expect_stateless_values("lognormal_float", lognormal<float>());
    expect_stateless_values("lognormal_double", lognormal<double>());
}

TEST(Native, PoissonsEstimateInFloatNeverChangesAnAttempt) {
    philox4x32_10 rng(1);
    size_t sure = 0;
    const size_t cases = std::getenv("CROSSRAND_EXHAUSTIVE") != nullptr ? 1000000000 : 3000000;
    for (size_t i = 0; i < cases; ++i) {
        const poisson distribution(std::exp(interval<double>(-3, i % 2 == 0 ? 4 : 14)(rng)));
        array<uint32, 2> words = rng.draw<2>();
        // A small second word reaches the tails.
        if (i % 3 == 0) words[1] >>= i % 32;
        const poisson_estimate estimate(distribution.rate, words.elements);
        if (!estimate.is_sure) continue;
        ++sure;
        uint32 k = 0;
        ASSERT_EQ(estimate.accepts, distribution.attempt_in_double(words.elements, k))
            << distribution.rate << " " << i;
        ASSERT_TRUE(!estimate.accepts || estimate.value == k) << distribution.rate << " " << i;
    }
    EXPECT_GT(sure, cases * 0.9);
}

TEST(Native, ADrawUsesAWholeGroup) {
    philox4x32_10 rng(4, 9);
    const philox4x32_10 start = rng;
    EXPECT_EQ(normal<float>{}(rng), normal<float>{}.at(start, 0));
    EXPECT_EQ(normal<float>{}.group(rng)[1], normal<float>{}.at(start, 3));
    EXPECT_EQ(poisson(77)(rng), poisson(77).at(start, 2));
}

template <class Distribution, class Change>
void expect_same_after(Distribution distribution, Change change, const Distribution& wanted) {
    change(distribution);
    EXPECT_STREQ(distribution.fault(), wanted.fault());
    const philox4x32_10 start(5);
    for (uint64 i = 0; i < 50 && wanted.fault() == nullptr; ++i)
        ASSERT_EQ(distribution.at(start, i), wanted.at(start, i)) << typeid(Distribution).name();
}

TEST(Native, AnAssignedParameterTakesEffect) {
    // clang-format off
    expect_same_after(crossrand::gamma<double>(2), [](auto& g) { g.shape = 9; }, crossrand::gamma<double>(9));
    expect_same_after(chi_squared<>(2), [](auto& c) { c.shape = 0.25; }, chi_squared<>(0.5));
    expect_same_after(beta<>(2, 3), [](auto& b) { b.a = 0.5; }, beta<>(0.5, 3));
    expect_same_after(beta<>(2, 3), [](auto& b) { b.b = 7; }, beta<>(2, 7));
    expect_same_after(student_t<>(9), [](auto& t) { t.shape = 0.5; }, student_t<>(1));
    expect_same_after(exponential<>(2), [](auto& e) { e.rate = 5; }, exponential<>(5));
    expect_same_after(weibull<>(2, 3), [](auto& w) { w.shape = w.scale = 5; }, weibull<>(5, 5));
    expect_same_after(cauchy<>(2, 3), [](auto& c) { c.location = 5; }, cauchy<>(5, 3));
    expect_same_after(normal<>(2, 3), [](auto& n) { n.stddev = 5; }, normal<>(2, 5));
    expect_same_after(geometric<>(0.5), [](auto& g) { g.p = 0.01; }, geometric<>(0.01));
    expect_same_after(bernoulli(0.1), [](auto& b) { b.p = 0.9; }, bernoulli(0.9));
    expect_same_after(packed_bernoulli(0.1), [](auto& b) { b.p = 0.9; }, packed_bernoulli(0.9));
    expect_same_after(binomial(5, 0.5), [](auto& b) { b.trials = 90; }, binomial(90, 0.5));
    expect_same_after(poisson(5), [](auto& p) { p.rate = 90; }, poisson(90));
    using truncated = truncated_normal<>;
    expect_same_after(truncated(0, 1, 2, 3), [](auto& t) { t.mean = 9; }, truncated(9, 1, 2, 3));
    expect_same_after(truncated(0, 1, 2, 3), [](auto& t) { t.stddev = 9; }, truncated(0, 9, 2, 3));
    expect_same_after(truncated(0, 1, 4, 3), [](auto& t) { t.low = -1; }, truncated(0, 1, -1, 3));
    expect_same_after(truncated(0, 1, 2, 3), [](auto& t) { t.high = 1; }, truncated(0, 1, 2, 1));
    // clang-format on
    static_assert(!std::is_assignable_v<decltype(interval<>::most)&, float>);
    expect_same_after(
        interval<>(0, 1), [](auto& u) { u = interval<>(2, 3); }, interval<>(2, 3));
}

TEST(Native, ATypeThatIsLeftOutHoldsTheArguments) {
    static_assert(is_same<decltype(normal(1e9, 15.0)), normal<double>>);
    static_assert(is_same<decltype(normal(0, 1.0)), normal<double>>);
    static_assert(is_same<decltype(normal(0.0F, 1)), normal<float>>);
    static_assert(is_same<decltype(normal(0, 1)), normal<float>>);
    static_assert(is_same<decltype(normal(normal<float16>())), normal<float16>>);
    static_assert(is_same<decltype(lognormal(100.0, 1.0)), lognormal<double>>);
    static_assert(is_same<decltype(interval(1e9, 1e9 + 1, ends::high)), interval<double>>);
    static_assert(is_same<decltype(crossrand::gamma(2)), crossrand::gamma<float>>);
    static_assert(is_same<decltype(truncated_normal(0, 1, 0.5, 2)), truncated_normal<double>>);
    static_assert(is_same<decltype(integer(-1, 1)), integer<int>>);

    // Not a constant, of which the compiler would warn.
    const volatile int least = -1;
    const philox4x32_10 start(5);
    for (uint64 i = 0; i < 50; ++i) {
        ASSERT_EQ(static_cast<int>(integer<>(least, 1).at(start, i)),
                  integer<int>(-1, 1).at(start, i));
        ASSERT_EQ(integer<>(0, least).at(start, i), integer<>(0U, ~0U).at(start, i));
    }
    EXPECT_NE(integer<>(2, 1).fault(), nullptr);
}

TEST(Native, HalfNormalsCanBeRoundedFromFloat) {
    const philox4x32_10 start(5);
    for (uint64 i = 0; i < 1000; ++i) {
        const float exact = normal<float>(1, 2).at(start, i);
        ASSERT_NEAR(static_cast<float>(as_float16<normal>(1, 2).at(start, i)), exact,
                    std::abs(exact) * 0x1p-11);
    }
}

template <class Engine>
void expect_standard_generator() {
    Engine engine(3, 1);
    std::vector<double> sample(100000);
    for (double& value : sample) value = std::exponential_distribution<>()(engine);
    EXPECT_GT(p_value(sample, edges_from([](double p) { return -std::log1p(-p); }),
                      [](double x) { return -std::expm1(-x); }),
              significance);
    std::vector<int> order(50);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), engine);
    EXPECT_FALSE(std::is_sorted(order.begin(), order.end()));
}

TEST(Native, TheStandardLibraryTakesTheEngines) {
    expect_standard_generator<philox4x32_10>();
    expect_standard_generator<xorwow>();
    expect_standard_generator<mrg32k3a>();
    expect_standard_generator<xorshift128>();
    expect_standard_generator<alfg>();
    expect_standard_generator<gfsr>();
}

TEST(Native, PoissonsProbabilitiesAndQuasiRandomInversionMatchBoost) {
    for (const double rate : {1e-3, 3.0, 15.5, 99.0, 100.0, 4321.0, 1e9}) {
        const boost::math::poisson distribution(rate);
        for (const uint32 word : {0U, 1000U, 0x12345678U, 0x80000000U, 0xfedcba98U, 0xffffffffU}) {
            const double k = poisson(rate).map<quasi_format>(&word)[0];
            const double uniform = (word + 0.5) * 0x1p-32;
            EXPECT_LE(uniform, cdf(distribution, k) + 1e-10) << rate;
            EXPECT_GT(uniform, k == 0 ? 0 : cdf(distribution, k - 1) - 1e-10) << rate;
            EXPECT_NEAR(poisson(rate).log_probability(k), std::log(pdf(distribution, k)), 1e-9)
                << rate << " " << k;
        }
    }
}

using tables = std::unique_ptr<rocrand_discrete_distribution_st,
                               decltype(&rocrand_destroy_discrete_distribution)>;

template <class Engine>
std::vector<double> discrete_sample(const tables& made, Engine engine) {
    std::vector<double> sample(400000);
    for (double& value : sample) value = discrete(made.get())(engine);
    return sample;
}

TEST(Discrete, FollowsItsWeightsAndNeverGivesAValueOfWeightZero) {
    const std::vector<double> weights = {0, 1e307, 7e307, 0, 0.5e307, 16e307, 3e307, 0};
    const std::vector<double> cumulative = {0, 1, 8, 8, 8.5, 24.5, 27.5, 27.5};
    rocrand_discrete_distribution raw = nullptr;
    rocrand_cpp::check(crossrand_create_discrete_distribution(CROSSRAND_BACKEND_CPU, weights.data(),
                                                              8, 100, &raw));
    const tables made(raw, rocrand_destroy_discrete_distribution);
    const unsigned* vectors = nullptr;
    rocrand_cpp::check(
        rocrand_get_direction_vectors32(&vectors, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6));
    for (const auto& sample :
         {discrete_sample(made, philox4x32_10(1)), discrete_sample(made, mrg32k3a(1)),
          discrete_sample(made, sobol32(vectors))}) {
        EXPECT_GT(
            p_value(sample, {101, 102, 104, 105},
                    [&](double k) { return cumulative[static_cast<size_t>(k) - 100] / 27.5; }),
            significance);
        for (const double value : sample)
            ASSERT_GT(weights.at(static_cast<size_t>(value) - 100), 0);
    }
}

TEST(Discrete, PoissonTablesFollowTheDistribution) {
    for (const double rate : {0.3, 25.0, 1e7}) {
        rocrand_discrete_distribution raw = nullptr;
        rocrand_cpp::check(
            crossrand_create_poisson_distribution(CROSSRAND_BACKEND_CPU, rate, &raw));
        const auto sample =
            discrete_sample(tables(raw, rocrand_destroy_discrete_distribution), xorwow(1));
        const boost::math::poisson distribution(rate);
        EXPECT_GT(p_value(sample, edges_from([&](double p) { return quantile(distribution, p); }),
                          [&](double k) { return cdf(distribution, k); }),
                  significance)
            << rate;
    }
}

TEST(Discrete, BadTablesAreRefused) {
    rocrand_discrete_distribution made = nullptr;
    const auto cause = [&](std::vector<double> weights, unsigned offset = 0) {
        weights.reserve(1);
        EXPECT_EQ(crossrand_create_discrete_distribution(CROSSRAND_BACKEND_CPU, weights.data(),
                                                         weights.size(), offset, &made),
                  ROCRAND_STATUS_OUT_OF_RANGE);
        return std::string(crossrand_last_error());
    };
    EXPECT_EQ(cause({}), "there are no probabilities");
    EXPECT_EQ(cause({0, 0}), "all the probabilities are zero");
    EXPECT_EQ(cause({1, -2}), "probability 1 is -2");
    EXPECT_EQ(cause({NAN}), "probability 0 is nan");
    EXPECT_EQ(cause({1, 1}, ~0U), "offset 4294967295 and size 2 give values past 32 bits");
    EXPECT_EQ(rocrand_create_poisson_distribution(0, &made), ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(made, nullptr);
    EXPECT_EQ(rocrand_destroy_discrete_distribution(made), ROCRAND_STATUS_OUT_OF_RANGE);
}

}  // namespace
