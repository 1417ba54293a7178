#include "support/fit.hpp"

#include <boost/math/distributions/lognormal.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/distributions/uniform.hpp>
#include <crossrand/distribution/poisson.hpp>

#include "support/fixture.hpp"

namespace {
using namespace support;

template <class Law>
double fit_continuous(const std::vector<double>& sample, const Law& law, bool is_half = false) {
    const auto edge = [&](double p) {
        return halfway_point(quantile(law, p), is_half ? 11 : 53, -14);
    };
    return p_value(sample, edges_from(edge), [&](double x) { return cdf(law, x); });
}

double fit_poisson(const std::vector<double>& sample, double rate) {
    const auto edge = [&](double p) {
        return std::max(0.0, std::round(quantile(boost::math::normal(rate, std::sqrt(rate)), p)));
    };
    return p_value(sample, edges_from(edge),
                   [&](double k) { return cdf(boost::math::poisson(rate), k); });
}

std::vector<double> sample_of(const engine_info& info, const draw& law, size_t count) {
    any_engine engine = seeded(backend::automatic, info, 2026);
    return numbers(drawn(backend::automatic, engine, law, count), law);
}

TEST(Fit, EveryEngineDistributionAndType) {
    for (const engine_info& info : all_streams()) {
        for (const draw& law : all_draws(0.5F, 1.25F)) {
            const std::vector<double> sample = sample_of(info, law, 200000);
            const bool is_half = law.value_bytes == 2;
            const double range = std::ldexp(1, 8 * static_cast<int>(law.value_bytes));
            double p = 0;
            if (law.kind <= CROSSRAND_BITS_32) {
                p = p_value(sample, edges_from([&](double q) { return std::floor(q * range); }),
                            [&](double k) { return (k + 1) / range; });
            } else if (law.kind <= CROSSRAND_UNIFORM_DOUBLE) {
                p = fit_continuous(sample, boost::math::uniform(), is_half);
            } else if (law.kind <= CROSSRAND_NORMAL_DOUBLE) {
                p = fit_continuous(sample, boost::math::normal(0.5, 1.25), is_half);
            } else if (law.kind <= CROSSRAND_LOG_NORMAL_DOUBLE) {
                p = fit_continuous(sample, boost::math::lognormal(0.5, 1.25), is_half);
            } else {
                p = fit_poisson(sample, law.name == "poisson_10" ? 10 : 1e5);
            }
            EXPECT_GT(p, significance) << info.name << " " << law.name;
        }
    }
}

TEST(Fit, PoissonAtEveryScaleWithAndWithoutATable) {
    for (const double rate : {0.02, 1.0, 9.99, 10.0, 63.5, 1000.0, 1e4, 1e6, 1e9}) {
        const draw law = draw_of("", rocrand_cpp::poisson_distribution<>(rate));
        std::vector<double> sample = sample_of(engine_named("philox4x32_10"), law, 1 << 20);
        EXPECT_GT(fit_poisson(sample, rate), significance) << "table, " << rate;
        crossrand::philox4x32_10 engine(2026);
        for (double& value : sample) value = crossrand::poisson(rate)(engine);
        EXPECT_GT(fit_poisson(sample, rate), significance) << "no table, " << rate;
    }
}

TEST(Fit, TheHarnessRejectsSlightlyWrongLaws) {
    const engine_info philox = engine_named("philox4x32_10");
    std::vector<double> normals = sample_of(philox, draw_named("normal_double"), 1 << 21);
    EXPECT_GT(fit_continuous(normals, boost::math::normal(0, 1)), significance);
    EXPECT_LT(fit_continuous(normals, boost::math::normal(0.01, 1)), significance);
    EXPECT_LT(fit_continuous(normals, boost::math::normal(0, 1.01)), significance);
    EXPECT_LT(fit_poisson(sample_of(philox, draw_named("poisson_10"), 1 << 21), 10.03),
              significance);

    // The normal approximation has the right mean and variance, and lacks only the skew.
    for (double& z : normals) z = std::round(1000 + std::sqrt(1000) * z);
    EXPECT_LT(fit_poisson(normals, 1000), significance);
}

}  // namespace
