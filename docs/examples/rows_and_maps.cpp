// The examples of rows-and-maps.md.
#include <crossrand/crossrand.hpp>
#include <rocrand/rocrand.hpp>

#include "require.hpp"

int main() {
    const auto where = rocrand_cpp::backend::standard;
    rocrand_cpp::any_engine engine(where, ROCRAND_RNG_PSEUDO_PHILOX4_32_10);
    engine.seed(42);

    const size_t shape[] = {1000, 3};
    const rocrand_cpp::buffer<float> alpha(where, {0.5F, 1.0F, 4.0F});
    rocrand_cpp::buffer<float> shares(where, shape[0] * shape[1]);
    const crossrand_argument argument =
        crossrand_array(alpha.data(), CROSSRAND_FLOAT, 1, &shape[1], nullptr);
    rocrand_cpp::check(crossrand_draw(engine.handle(), CROSSRAND_DIRICHLET, shares.data(),
                                      CROSSRAND_FLOAT, 2, shape, &argument, 1));

    crossrand::philox4x32_10 rng(42);
    const float shapes[] = {0.5F, 1.0F, 4.0F};
    float row[3];
    crossrand::dirichlet<float>(3, shapes)(rng, row);

    using correlated = crossrand::multivariate_normal<float>;
    const float mean[] = {0, 1};
    const float covariance[] = {1, 2, 2, 4};
    float weights[2 * 2];
    double work[correlated::work_size(2)];
    const char* const fault = correlated::prepare(2, covariance, weights, work);
    if (fault != nullptr) throw std::invalid_argument(fault);
    float point[2];
    correlated(2, mean, weights)(rng, point);

    require(shares.to_host(0, 3) == std::vector<float>(row, row + 3), "the first row");
    require(std::abs(point[1] - (1 + 2 * point[0])) < 1e-6, "the point lies on its line");
}
