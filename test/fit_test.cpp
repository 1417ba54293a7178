#include <boost/math/distributions/lognormal.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <crossrand/distribution/poisson.hpp>
#include <random>

#include "support/sharp_fit.hpp"

namespace {
using namespace support;

double fit_poisson(const std::vector<double>& sample, double rate) {
    const auto edge = [&](double p) {
        return std::max(0.0, std::round(quantile(boost::math::normal(rate, std::sqrt(rate)), p)));
    };
    return p_value(sample, edges_from(edge),
                   [&](double k) { return cdf(boost::math::poisson(rate), k); });
}

std::vector<double> sample_of(const engine_info& info, const draw& distribution, size_t count) {
    any_engine engine = seeded(backend::automatic, info, 2026);
    return numbers(drawn(backend::automatic, engine, distribution, count), distribution);
}

constexpr float mean = 0.5;
constexpr float stddev = 0.75;

reference reference_for(const draw& distribution) {
    if (distribution.kind <= CROSSRAND_BITS_32) {
        return integer_reference(0,
                                 std::ldexp(1, 8 * static_cast<int>(distribution.value_bytes)) - 1);
    }
    if (distribution.kind <= CROSSRAND_UNIFORM_DOUBLE) return uniform_reference(0, 1);
    if (distribution.kind <= CROSSRAND_NORMAL_DOUBLE)
        return reference_of(boost::math::normal(mean, stddev), -99, 99);
    if (distribution.kind <= CROSSRAND_LOG_NORMAL_DOUBLE)
        return reference_of(boost::math::lognormal(mean, stddev), 0, 1e9);
    return count_reference(boost::math::poisson(distribution.name == "poisson_10" ? 10 : 1e5),
                           HUGE_VAL);
}

TEST(Fit, EveryEngineDistributionAndType) {
    for (const draw& distribution : all_draws(mean, stddev)) {
        const sharp_fit fit(reference_for(distribution), distribution.type);
        for (const engine_info& info : all_streams()) {
            any_engine engine = seeded(backend::automatic, info, 2026);
            const double p = fit.p_value(fit.draws(), [&](size_t count) {
                return numbers(drawn(backend::automatic, engine, distribution, count),
                               distribution);
            });
            EXPECT_GT(p, significance) << info.name << " " << distribution.name;
        }
    }
}

TEST(Fit, PoissonAtEveryScaleWithAndWithoutATable) {
    for (const double rate : {0.02, 1.0, 9.99, 10.0, 63.5, 1000.0, 1e4, 1e6, 1e9}) {
        const draw distribution = draw_of("", rocrand_cpp::poisson_distribution<>(rate));
        std::vector<double> sample =
            sample_of(engine_named("philox4x32_10"), distribution, 1 << 20);
        EXPECT_GT(fit_poisson(sample, rate), significance) << "table, " << rate;
        crossrand::philox4x32_10 engine(2026);
        for (double& value : sample) value = crossrand::poisson(rate)(engine);
        EXPECT_GT(fit_poisson(sample, rate), significance) << "no table, " << rate;
    }
}

TEST(Fit, TheHarnessRejectsSlightlyWrongDistributions) {
    const engine_info philox = engine_named("philox4x32_10");
    std::vector<double> normals = sample_of(philox, draw_named("normal_double"), 1 << 21);
    const auto fit_normal = [&](const boost::math::normal& distribution) {
        return p_value(normals, edges_from([&](double p) { return quantile(distribution, p); }),
                       [&](double x) { return cdf(distribution, x); });
    };
    EXPECT_GT(fit_normal(boost::math::normal(0, 1)), significance);
    EXPECT_LT(fit_normal(boost::math::normal(0.01, 1)), significance);
    EXPECT_LT(fit_normal(boost::math::normal(0, 1.01)), significance);
    EXPECT_LT(fit_poisson(sample_of(philox, draw_named("poisson_10"), 1 << 21), 10.03),
              significance);

    // The normal approximation has the right mean and variance, and lacks only the skew.
    for (double& z : normals) z = std::round(1000 + std::sqrt(1000) * z);
    EXPECT_LT(fit_poisson(normals, 1000), significance);
}

// The samples are multinomial counts from the standard library, so that only the statistics are on
// trial.
TEST(Fit, TheSharpFitSeldomRejectsRightSamplesAndSeldomPassesWrongOnes) {
    const reference truth = student_t_reference(1);
    const sharp_fit fit(truth, CROSSRAND_DOUBLE);
    const std::vector<double> edges = truth.edges(CROSSRAND_DOUBLE);
    std::mt19937_64 random(2026);
    const auto rejections = [&](double factor, double level) {
        const std::vector<double> through = cdf_at(edges, truth.cdf_with_scale_times(factor));
        int rejected = 0;
        for (int sample = 0; sample < 2000; ++sample) {
            std::vector<double> counts;
            size_t left = fit.draws();
            double below = 0;
            for (const double next : through) {
                const size_t count =
                    std::binomial_distribution<size_t>(left, (next - below) / (1 - below))(random);
                counts.push_back(count);
                left -= count;
                below = next;
            }
            counts.push_back(left);
            rejected += fit.p_value(counts) < level ? 1 : 0;
        }
        return rejected;
    };
    // At most 20 are due, and at least 1998.
    EXPECT_LT(rejections(1, 0.01), 40);
    EXPECT_GT(rejections(1 - scale_error, significance), 1990);
    EXPECT_GT(rejections(1 + scale_error, significance), 1990);
}

}  // namespace
