// Whether Dirichlet's values are right. Its marginals are beta distributions.
#include <boost/math/distributions/beta.hpp>

#include "support/fit.hpp"
#include "support/rows.hpp"

namespace {
using namespace support;

SUITE_ON_EACH_BACKEND(Dirichlet);

template <class Real>
void expect_beta(const std::vector<double>& sample, double a, double b) {
    using limits = std::numeric_limits<Real>;
    const boost::math::beta_distribution<> beta(a, b);
    // Small shapes pile up at both ends, so their edges are evenly spread in the logarithm.
    std::vector<double> edges;
    if (std::min(a, b) > 0.2) edges = edges_from([&](double p) { return quantile(beta, p); });
    for (int power = limits::min_exponent + 1; power < 0; power += 1 - power / 8) {
        edges.push_back(std::ldexp(1, power));
        if (power > 8 - limits::digits) edges.push_back(1 - std::ldexp(1, power));
    }
    for (double& x : edges) x = halfway_point(x, limits::digits, limits::min_exponent);
    EXPECT_GT(p_value(sample, edges, [&](double x) { return cdf(beta, std::min(x, 1.0)); }),
              significance)
        << "beta(" << a << ", " << b << ") in " << sizeof(Real) << " bytes";
}

template <class Real>
void expect_fit(any_engine engine, const std::vector<Real>& alpha, size_t rows) {
    const size_t length = alpha.size();
    const std::vector<Real> shares = row_call<Real>{alpha}(engine, rows);
    const double total = std::accumulate(alpha.begin(), alpha.end(), 0.0);
    for (const size_t place : {size_t{0}, size_t{1}, length - 1})
        expect_beta<Real>(column(shares, length, place), alpha[place], total - alpha[place]);

    // A sum of shares is a share, which tests how they depend on each other.
    std::vector<double> pairs;
    for (auto row = shares.begin(); row != shares.end(); row += length) {
        pairs.push_back(double{row[0]} + row[1]);
        const auto sum = static_cast<double>(std::accumulate(row, row + length, 0.0L));
        ASSERT_NEAR(sum, 1,
                    (2 + (sizeof(Real) == 8) * length) * std::numeric_limits<Real>::epsilon());
        ASSERT_GT(*std::min_element(row, row + length), 0);
        ASSERT_LE(*std::max_element(row, row + length), 1);
    }
    const double both = double{alpha[0]} + alpha[1];
    if (length > 2) expect_beta<Real>(pairs, both, total - both);
}

TEST_P(Dirichlet, SharesAreBetaAndSumToOne) {
    unsigned long long seed = 0;
    for (const std::vector<double>& alpha :
         std::vector<std::vector<double>>{{1e-3, 1e-3, 1e-3},
                                          {0.01, 0.01},
                                          {1e-3, 0.05, 0.9},
                                          {0.02, 0.1, 30},
                                          {0.5, 1, 4},
                                          {2e4, 5e4, 1e5},
                                          std::vector<double>(40, 0.03)}) {
        const size_t rows = scaled(180000) / alpha.size();
        expect_fit<float>(philox(where(), ++seed), {alpha.begin(), alpha.end()}, rows);
        expect_fit<double>(philox(where(), ++seed), alpha, rows);
    }
}

TEST_P(Dirichlet, EnginesWithWeakWordsFitToo) {
    for (const char* name : {"xorwow", "mrg31k3p", "gfsr"})
        expect_fit<float>(seeded(where(), engine_named(name), 2), {0.01F, 0.7F, 2}, scaled(30000));
}

TEST_P(Dirichlet, MomentsAreRight) {
    const std::vector<double> alpha = {0.3, 1, 2.5, 6};
    const double total = 9.8;
    const size_t rows = scaled(50000);
    any_engine engine = philox(where());
    const std::vector<double> shares = row_call<double>{alpha}(engine, rows);
    for (size_t i = 0; i < 4; ++i) {
        for (size_t j = 0; j <= i; ++j) {
            double sum = 0;
            double squares = 0;
            for (size_t first = 0; first < shares.size(); first += 4) {
                sum += shares[first + i] * shares[first + j];
                squares += std::pow(shares[first + i] * shares[first + j], 2);
            }
            EXPECT_NEAR(sum / rows, alpha[i] * (alpha[j] + (i == j)) / (total * (total + 1)),
                        4.5 * std::sqrt(squares - sum * sum / rows) / rows);
        }
    }
}

TEST_P(Dirichlet, TheExtremeShapesGiveCornersAndTheCentre) {
    any_engine engine = philox(where());
    const std::vector<float> corners = row_call<float>{{1e-20F, 3e-20F}}(engine, 20000);
    EXPECT_EQ(std::count(corners.begin(), corners.end(), 1.0F), 20000);
    const std::vector<double> first = column(corners, 2, 0);
    EXPECT_NEAR(std::count(first.begin(), first.end(), 1.0), 5000, 4.5 * std::sqrt(3750));

    const std::vector<float> shares = row_call<float>{{1e20F, 1e20F, 1e-20F}}(engine, 1);
    EXPECT_EQ(shares, (std::vector<float>{0.5, 0.5, std::numeric_limits<float>::min()}));
}

TEST_P(Dirichlet, AZeroAlphaGivesZeroAndABadOneARowOfNan) {
    any_engine engine = philox(where());
    for (const float alpha : {1e-3F, 0.5F, 7.0F}) {
        for (const double share : column(row_call<float>{{0, alpha, -0.0F}}(engine, 100), 3, 1))
            ASSERT_EQ(share, 1);
        for (const double share : column(row_call<float>{{alpha, 0, alpha}}(engine, 100), 3, 1))
            ASSERT_EQ(share, 0);
    }
    for (const float bad : {-1.0F, NAN, INFINITY, 1e-30F, 1e30F, 0.0F}) {
        const std::vector<float> alpha = {bad == 0 ? 0.0F : 2.0F, bad, 0};
        for (const float share : row_call<float>{alpha}(engine, 2)) EXPECT_TRUE(std::isnan(share));
        const size_t length = 3;
        const auto argument = crossrand_array(alpha.data(), CROSSRAND_FLOAT, 1, &length, nullptr);
        expect_error(
            ROCRAND_STATUS_OUT_OF_RANGE, bad == 0 ? "at least one alpha" : "1e-20 to 1e20", [&] {
                rocrand_cpp::check(
                    crossrand_check_arguments(CROSSRAND_DIRICHLET, CROSSRAND_FLOAT, &argument, 1));
            });
    }
}

}  // namespace
