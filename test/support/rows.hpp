// Draws of several values through the generic call.
#pragma once

#include "fixture.hpp"

namespace support {

template <class Real>
inline constexpr crossrand_type type_of_real = sizeof(Real) == 4 ? CROSSRAND_FLOAT
                                                                 : CROSSRAND_DOUBLE;

/// Dirichlet without a covariance, and else the multivariate normal.
template <class Real>
struct row_call {
    std::vector<Real> vector;
    std::vector<double> covariance = {};

    crossrand_distribution distribution() const {
        return covariance.empty() ? CROSSRAND_DIRICHLET : CROSSRAND_MULTIVARIATE_NORMAL;
    }

    /// `given` stands in the vector's place.
    void fill(any_engine& engine, Real* output, const std::vector<size_t>& shape,
              const crossrand_argument& given) const {
        const size_t square[] = {vector.size(), vector.size()};
        const crossrand_argument arguments[] = {
            given, crossrand_array(covariance.data(), CROSSRAND_DOUBLE, 2, square, nullptr)};
        rocrand_cpp::check(crossrand_draw(engine.handle(), distribution(), output,
                                          type_of_real<Real>, shape.size(), shape.data(), arguments,
                                          covariance.empty() ? 1 : 2));
    }

    /// Also checks that nothing is written after the rows.
    std::vector<Real> operator()(any_engine& engine, size_t rows) const {
        const size_t length = vector.size();
        const std::vector<Real> guard(64, -7);
        const rocrand_cpp::buffer<Real> parameter(engine.where(), vector);
        rocrand_cpp::buffer<Real> output(engine.where(),
                                         std::vector<Real>(rows * length + guard.size(), -7));
        fill(engine, output.data(), {rows, length},
             crossrand_array(parameter.data(), type_of_real<Real>, 1, &length, nullptr));
        EXPECT_TRUE(same(output.to_host(rows * length, guard.size()), guard));
        return output.to_host(0, rows * length);
    }

    void discard(any_engine& engine, size_t rows) const {
        crossrand_distribution kind{};
        rocrand_cpp::check(crossrand_get_kind(distribution(), type_of_real<Real>, &kind));
        rocrand_cpp::check(crossrand_discard(engine.handle(), kind,
                                             rows * (covariance.empty() ? 1 : vector.size())));
    }
};

template <class Real>
row_call<Real> mixed_shares(size_t length) {
    row_call<Real> made;
    for (size_t i = 0; i < length; ++i)
        made.vector.push_back(static_cast<Real>(std::array{0.4, 0.002, 3.0, 0.0, 500.0}[i % 5]));
    return made;
}

/// A random walk that drifts, whose covariance is min(i, j) + 1.
template <class Real>
row_call<Real> walk(size_t length) {
    row_call<Real> made;
    for (size_t i = 0; i < length; ++i) {
        made.vector.push_back(static_cast<Real>(i));
        for (size_t j = 0; j < length; ++j) made.covariance.push_back(std::min(i, j) + 1.0);
    }
    return made;
}

template <class Real>
std::vector<double> column(const std::vector<Real>& rows, size_t length, size_t place) {
    std::vector<double> values;
    for (size_t i = place; i < rows.size(); i += length) values.push_back(rows[i]);
    return values;
}

inline any_engine philox(backend where, unsigned long long seed = 1) {
    return seeded(where, engine_named("philox4x32_10"), seed);
}

/// A longer run by hand: CROSSRAND_ROWS_SCALE=100.
inline size_t scaled(size_t rows) {
    const char* const scale = std::getenv("CROSSRAND_ROWS_SCALE");
    return rows * (scale != nullptr ? std::stoul(scale) : 1);
}

}  // namespace support
