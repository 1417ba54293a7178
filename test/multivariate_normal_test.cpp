// Whether the multivariate normal's values, and the factor behind them, are right.
#include <boost/math/distributions/normal.hpp>
#include <crossrand/distribution/multivariate_normal.hpp>
#include <random>

#include "support/fit.hpp"
#include "support/rows.hpp"

namespace {
using namespace support;
using matrix = std::vector<double>;

SUITE_ON_EACH_BACKEND(MultivariateNormal);

/// A A^T, where A has `size` rows.
matrix squared(const matrix& a, size_t size) {
    const size_t rank = a.size() / size;
    matrix product;
    for (size_t i = 0; i < size * size; ++i) {
        const double* const left = &a[i / size * rank];
        product.push_back(std::inner_product(left, left + rank, &a[i % size * rank], 0.0));
    }
    return product;
}

/// Returns the rank.
template <class Entry>
size_t expect_factor(const std::vector<Entry>& covariance, size_t size, double tolerance) {
    using correlated = crossrand::multivariate_normal<double>;
    matrix weights(size * size);
    matrix work(correlated::work_size(size));
    EXPECT_STREQ(correlated::prepare(size, covariance.data(), weights.data(), work.data()),
                 nullptr);
    matrix factor(size * size);
    size_t rank = 0;
    for (size_t i = 0; i < size * size; ++i) {
        factor[i % size * size + i / size] = weights[i];
        if (weights[i] != 0) rank = i / size + 1;
    }
    const matrix product = squared(factor, size);
    const auto deviation = [&](size_t i) { return std::sqrt(double{covariance[i * size + i]}); };
    for (size_t i = 0; i < size * size; ++i)
        EXPECT_NEAR(product[i], covariance[i],
                    tolerance * deviation(i / size) * deviation(i % size));
    return rank;
}

TEST(Cholesky, FindsTheRankWhateverTheUnits) {
    std::mt19937 words(1);
    const auto uniform = [&] { return static_cast<double>(words()) * 0x1p-31 - 1; };
    for (size_t trial = 0; trial < scaled(2000) && !HasFailure(); ++trial) {
        const size_t size = 1 + trial % 17;
        const size_t rank = 1 + words() % size;
        matrix a;
        for (size_t i = 0; i < size; ++i) {
            const double unit = i >= rank && words() % 4 == 0 ? 0 : std::pow(1e15, uniform());
            for (size_t k = 0; k < rank; ++k) a.push_back(unit * uniform());
        }
        const matrix covariance = squared(a, size);
        EXPECT_EQ(expect_factor(covariance, size, 1e-13), rank) << trial;
        expect_factor(std::vector<float>(covariance.begin(), covariance.end()), size, 1e-5);
    }
}

TEST(Cholesky, TakesSmoothKernelsWhoseRankIsLostInRounding) {
    constexpr size_t size = 80;
    for (const double width : {2.0, 10.0, 300.0}) {
        matrix kernel;
        for (size_t i = 0; i < size; ++i) {
            for (size_t j = 0; j < size; ++j)
                kernel.push_back(std::exp(-std::pow((1.0 * i - j) / width, 2)));
        }
        expect_factor(kernel, size, 1e-12);
    }
}

TEST_P(MultivariateNormal, AWalkIsTheRunningSumOfTheNormalStream) {
    for (const size_t length : {1, 5, 300}) {
        any_engine engine = philox(where());
        const std::vector<double> values = walk<double>(length)(engine, 7);
        any_engine twin = philox(where());
        rocrand_cpp::buffer<double> normals(where(), values.size());
        rocrand_cpp::check(
            rocrand_generate_normal_double(twin.handle(), normals.data(), normals.size(), 0, 1));
        std::vector<double> expected = normals.to_host();
        for (auto row = expected.begin(); row != expected.end(); row += length)
            std::partial_sum(row, row + length, row);
        for (size_t i = 0; i < expected.size(); ++i) expected[i] += i % length;
        EXPECT_TRUE(same(values, expected)) << length;
        EXPECT_TRUE(engine.save() == twin.save());
    }
}

/// Every projection of a multivariate normal is normal, with the variance v^T C v.
template <class Real>
void expect_normal_projections(any_engine engine, const matrix& covariance) {
    const std::vector<Real> mean = {1, -2, 0.5};
    const std::vector<Real> values = row_call<Real>{mean, covariance}(engine, scaled(40000));
    for (const matrix& v :
         {matrix{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, -1}, {1, 0, 1}}) {
        double variance = 0;
        for (size_t i = 0; i < 9; ++i) variance += v[i / 3] * covariance[i] * v[i % 3];
        const boost::math::normal normal(std::inner_product(v.begin(), v.end(), mean.begin(), 0.0),
                                         std::sqrt(variance));
        std::vector<double> sample;
        for (size_t i = 0; i < values.size(); i += 3)
            sample.push_back(std::inner_product(v.begin(), v.end(), &values[i], 0.0));
        EXPECT_GT(p_value(sample, edges_from([&](double p) { return quantile(normal, p); }),
                          [&](double x) { return cdf(normal, x); }),
                  significance);
    }
}

TEST_P(MultivariateNormal, ProjectionsAreNormal) {
    for (const matrix& covariance :
         {matrix{4, 1.25, -0.5, 1.25, 3, 0.75, -0.5, 0.75, 2}, {5, 10, 1, 10, 20, 2, 1, 2, 10}}) {
        expect_normal_projections<float>(philox(where(), 1), covariance);
        expect_normal_projections<double>(philox(where(), 2), covariance);
        expect_normal_projections<float>(seeded(where(), engine_named("scrambled_sobol32"), 3, 3),
                                         covariance);
    }
}

template <class Real>
void expect_subspace(backend where, double unit) {
    // The third variable is 0.3 of the first less 0.7 of the fourth, and the second is constant.
    matrix a = {0.1, 0.9, 0, 0, 0.3 * 0.1 - 0.7 * 1.3, 0.3 * 0.9 + 0.7 * 0.2, 1.3, -0.2};
    for (double& x : a) x *= unit;
    any_engine engine = philox(where);
    const std::vector<Real> x = row_call<Real>{{0, 5, 0, 0}, squared(a, 4)}(engine, 2000);
    for (size_t i = 0; i < x.size(); i += 4) {
        ASSERT_NE(x[i], 0);
        ASSERT_EQ(x[i + 1], 5);
        ASSERT_NEAR(x[i + 2], 0.3 * x[i] - 0.7 * x[i + 3],
                    16 * unit * std::numeric_limits<Real>::epsilon());
    }
}

TEST_P(MultivariateNormal, SingularCovariancesKeepToTheirSubspace) {
    for (const double unit : {1e-20, 1.0, 1e20}) {
        expect_subspace<float>(where(), unit);
        expect_subspace<double>(where(), std::pow(unit, 7));
    }
    any_engine engine = philox(where());
    EXPECT_EQ((row_call<float>{{3, -4}, {0, 0, 0, 0}}(engine, 2)),
              (std::vector<float>{3, -4, 3, -4}));
}

TEST_P(MultivariateNormal, EachSobolPointIsOneDraw) {
    constexpr size_t points = 1001;
    for (const char* name : {"sobol32", "scrambled_sobol64"}) {
        any_engine engine = seeded(where(), engine_named(name), 1, 2);
        any_engine twin = engine.copy();
        const std::vector<float> values = row_call<float>{{0, 0}, {1, 0, 0, 1}}(engine, points);
        rocrand_cpp::buffer<float> normals(where(), 2 * points);
        rocrand_cpp::check(
            rocrand_generate_normal(twin.handle(), normals.data(), 2 * points, 0, 1));
        for (size_t k = 0; k < 2; ++k)
            EXPECT_TRUE(
                same(column(values, 2, k), column(normals.to_host(k * points, points), 1, 0)));
    }
}

TEST_P(MultivariateNormal, ABadCovarianceIsRefusedWithItsCause) {
    any_engine engine = philox(where());
    const row_call<float> good = walk<float>(3);
    good(engine, 1);
    any_engine twin = engine.copy();
    const std::pair<const char*, matrix> cases[] = {
        {"finite", {1, NAN, 0, NAN, 1, 0, 0, 0, 1}},
        {"finite", {INFINITY, 0, 0, 0, 1, 0, 0, 0, 1}},
        {"symmetric", {1, 0.5, 0, 0.4, 1, 0, 0, 0, 1}},
        {"symmetric", {1e20, 0, 0, 0, 1e-20, 1e-21, 0, 0, 1e-20}},
        {"a variance is negative", {1, 0, 0, 0, -1e-30, 0, 0, 0, 1}},
        {"semidefinite", {1, 1.001, 0, 1.001, 1, 0, 0, 0, 1}},
        {"semidefinite", {1, -0.6, -0.6, -0.6, 1, -0.6, -0.6, -0.6, 1}},
        {"semidefinite", {1, 1, 1, 1, 1, 0.9, 1, 0.9, 1}},
        {"semidefinite", {0, 1e-9, 0, 1e-9, 1, 0, 0, 0, 1}},
        {"semidefinite", {1e20, 0, 0, 0, 1e-20, 2e-20, 0, 2e-20, 1e-20}},
        {"semidefinite", {1e-300, 1e300, 0, 1e300, 1, 0, 0, 0, 1}},
        {"1e60", {1e70, 0, 0, 0, 1, 0, 0, 0, 1}}};
    for (const auto& each : cases) {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, each.first, [&] {
            row_call<float>{good.vector, each.second}(engine, 2);
        });
    }
    EXPECT_TRUE(same(good(engine, 5), good(twin, 5)));
}

TEST_P(MultivariateNormal, ABadMeanGivesNanInItsPlace) {
    any_engine engine = philox(where());
    const std::vector<double> values = row_call<double>{{INFINITY, 1}, {2, 1, 1, 2}}(engine, 1);
    EXPECT_TRUE(std::isnan(values[0]));
    EXPECT_TRUE(std::isfinite(values[1]));
}

}  // namespace
