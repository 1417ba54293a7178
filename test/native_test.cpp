// The crossrand:: interface, and the laws that only it and the device API have.
#include <boost/math/distributions/poisson.hpp>
#include <crossrand/crossrand.hpp>
#include <numeric>
#include <random>

#include "support/fit.hpp"
#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace crossrand;

template <class Law>
void expect_stateless_values(const char* name, Law law) {
    const draw bulk = draw_named(name);
    const philox4x32_10 start(17, 0, 3);
    for (const uint64 first : {0ULL, 12345678901ULL, ~0ULL - 20}) {
        rocrand_cpp::philox4x32_10 engine(backend::cpu, 17, 3);
        bulk.discard(engine, first);
        std::vector<typename Law::result_type> values(20);
        for (uint64 i = 0; i < 20; ++i) values[i] = law.at(start, first + i);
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
        const poisson law(std::exp(interval<double>(-3, i % 2 == 0 ? 4 : 14)(rng)));
        array<uint32, 2> words = rng.draw<2>();
        // A small second word reaches the tails.
        if (i % 3 == 0) words[1] >>= i % 32;
        const poisson_estimate estimate(law.rate, words.elements);
        if (!estimate.is_sure) continue;
        ++sure;
        uint32 k = 0;
        ASSERT_EQ(estimate.accepts, law.attempt_in_double(words.elements, k))
            << law.rate << " " << i;
        ASSERT_TRUE(!estimate.accepts || estimate.value == k) << law.rate << " " << i;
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
        const boost::math::poisson law(rate);
        for (const uint32 word : {0U, 1000U, 0x12345678U, 0x80000000U, 0xfedcba98U, 0xffffffffU}) {
            const double k = poisson(rate).map<quasi_format>(&word)[0];
            const double uniform = (word + 0.5) * 0x1p-32;
            EXPECT_LE(uniform, cdf(law, k) + 1e-10) << rate;
            EXPECT_GT(uniform, k == 0 ? 0 : cdf(law, k - 1) - 1e-10) << rate;
            EXPECT_NEAR(poisson(rate).log_probability(k), std::log(pdf(law, k)), 1e-9)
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

TEST(Discrete, PoissonTablesFollowTheLaw) {
    for (const double rate : {0.3, 25.0, 1e7}) {
        rocrand_discrete_distribution raw = nullptr;
        rocrand_cpp::check(
            crossrand_create_poisson_distribution(CROSSRAND_BACKEND_CPU, rate, &raw));
        const auto sample =
            discrete_sample(tables(raw, rocrand_destroy_discrete_distribution), xorwow(1));
        const boost::math::poisson law(rate);
        EXPECT_GT(p_value(sample, edges_from([&](double p) { return quantile(law, p); }),
                          [&](double k) { return cdf(law, k); }),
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
