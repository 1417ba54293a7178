#include "brownian_table.hpp"

#include <algorithm>
#include <cmath>
#include <crossrand/math/cholesky.hpp>
#include <cstring>
#include <numeric>
#include <string_view>

#include "../support/failure.hpp"
#include "../support/interruption.hpp"
#include "rotations.hpp"

namespace crossrand {
namespace {

constexpr size_t longest_path = 1 << 20;
/// Both take time as their cube.
constexpr size_t most_factors = 1 << 10;
constexpr size_t most_components = 1 << 11;
constexpr double latest_time = 1e30;
/// A correlation that has passed through floats is still taken.
constexpr double correlation_slack = 0x1p-20;
constexpr rocrand_status bad = ROCRAND_STATUS_OUT_OF_RANGE;

/// Lower triangular, by rows.
std::vector<double> factor_of_correlation(const crossrand_brownian& motion) {
    const size_t size = motion.factors;
    std::vector<double> columns(math::cholesky<double>::work_size(size));
    for (size_t i = 0; i < size; ++i) columns[i * size + i] = 1;
    if (motion.correlation != nullptr) {
        for (size_t i = 0; i < size; ++i) {
            const double own = motion.correlation[i * size + i];
            if (!(std::abs(own - 1) <= correlation_slack))
                fail(bad, "the correlation must have ones on its diagonal, not %g", own);
        }
        if (const char* fault = math::cholesky<double>(size, motion.correlation, columns.data())
                                    .factorize(correlation_slack, interruption::check)) {
            fail(bad, "the correlation%s", fault + std::string_view("the covariance").size());
        }
    }
    // The factor of a singular matrix has been pivoted. Rotating its columns keeps F F^T.
    std::vector<double> rows(size * size);
    for (size_t i = 0; i < size; ++i) {
        interruption::check();
        for (size_t j = i + 1; j < size; ++j) {
            if (columns[j * size + i] == 0) continue;
            rotation(columns[i * size + i], columns[j * size + i])
                .apply(&columns[i * size + i], &columns[j * size + i], size - i);
        }
        for (size_t j = 0; j <= i; ++j) rows[i * size + j] = columns[j * size + i];
    }
    return rows;
}

std::vector<double> durations_of(const crossrand_brownian& motion) {
    std::vector<double> durations(motion.time_count);
    std::adjacent_difference(motion.times, motion.times + motion.time_count, durations.begin());
    return durations;
}

std::vector<double> roots_of(std::vector<double> values) {
    for (double& value : values) value = math::sqrt(value);
    return values;
}

template <class Real>
void write_bridge(const crossrand_brownian& motion, bridge_step<Real>* steps) {
    // Dates count the times from 1, so that date 0 is the start.
    const auto time_of = [&](uint32 date) { return date == 0 ? 0 : motion.times[date - 1]; };
    const auto last = static_cast<uint32>(motion.time_count);
    const auto add = [&](uint32 date, uint32 left, uint32 right, uint32 level) -> auto& {
        bridge_step<Real>& step = *steps++;
        step.time = date - 1;
        step.left = (left == 0 ? right : left) - 1;
        step.right = right - 1;
        step.level = level;
        return step;
    };
    add(last, last, last, 0).deviation = static_cast<Real>(math::sqrt(time_of(last)));

    std::vector<array<uint32, 3>> gaps = {{{0, last, 1}}};
    for (size_t next = 0; next < gaps.size(); ++next) {
        const auto [left, right, level] = gaps[next].elements;
        if (right - left < 2) continue;
        const uint32 middle = (left + right) / 2;
        const double before = time_of(middle) - time_of(left);
        const double after = time_of(right) - time_of(middle);
        const double width = time_of(right) - time_of(left);
        const double left_weight = width == 0 ? 1 : after / width;
        bridge_step<Real>& step = add(middle, left, right, level);
        step.left_weight = static_cast<Real>(left == 0 ? 0 : left_weight);
        step.right_weight = static_cast<Real>(width == 0 ? 0 : before / width);
        step.deviation = static_cast<Real>(math::sqrt(before * left_weight));
        gaps.push_back({{left, middle, level + 1}});
        gaps.push_back({{middle, right, level + 1}});
    }
}

/// A path is L z, where L adds up the steps. Any rotation Q of z leaves its covariance exact,
/// however uneven the times are. The eigenvectors of (L^T L)^-1 make the columns of L Q the
/// principal components, and that matrix is tridiagonal.
template <class Real>
void write_components(const crossrand_brownian& motion, Real* weights) {
    const size_t size = motion.time_count;
    const std::vector<double> durations = durations_of(motion);
    const double end = motion.times[size - 1];
    std::vector<double> diagonal(size), beside(size);
    for (size_t i = 0; i < size; ++i) {
        // The shortest steps only need to come last.
        const double precision = 1 / std::max(end == 0 ? 1 : durations[i] / end, 0x1p-30);
        if (i != 0) beside[i - 1] = -math::sqrt(diagonal[i - 1] * precision);
        diagonal[i] = precision;
    }
    for (size_t i = 1; i < size; ++i) diagonal[i] *= 2;
    const std::vector<double> vectors = tridiagonal_eigenvectors(diagonal, beside);

    const std::vector<double> deviations = roots_of(durations);
    for (size_t rank = 0; rank < size; ++rank) {
        double sum = 0;
        for (size_t i = 0; i < size; ++i) {
            sum = math::fma(vectors[rank * size + i], deviations[i],
                            motion.are_increments != 0 ? 0 : sum);
            *weights++ = static_cast<Real>(sum);
        }
    }
}

template <class Real>
size_t bytes_of_table(const crossrand_brownian& motion) {
    const size_t per_time = motion.construction == CROSSRAND_BY_BRIDGE ? sizeof(bridge_step<Real>)
                            : motion.construction == CROSSRAND_BY_PCA
                                ? motion.time_count * sizeof(Real)
                                : sizeof(Real);
    return sizeof(path_shape) + motion.factors * motion.factors * sizeof(Real) +
           motion.time_count * per_time;
}

template <class Real>
std::vector<uint32> table_of(const crossrand_brownian& motion, const path_shape& shape) {
    const std::vector<double> mixing = factor_of_correlation(motion);
    const size_t bytes = bytes_of_table<Real>(motion);
    std::vector<unsigned char> table(bytes);
    std::memcpy(table.data(), &shape, sizeof shape);
    Real* const weights = std::copy(mixing.begin(), mixing.end(),
                                    reinterpret_cast<Real*>(table.data() + sizeof shape));
    if (motion.construction == CROSSRAND_BY_BRIDGE) {
        write_bridge(motion, reinterpret_cast<bridge_step<Real>*>(weights));
    } else if (motion.construction == CROSSRAND_BY_PCA) {
        write_components(motion, weights);
    } else {
        const std::vector<double> deviations = roots_of(durations_of(motion));
        std::copy(deviations.begin(), deviations.end(), weights);
    }
    std::vector<uint32> words(bytes / sizeof(uint32));
    std::memcpy(words.data(), table.data(), bytes);
    return words;
}

}  // namespace

path_shape checked_shape(const crossrand_brownian& motion, crossrand_type type) {
    if (type != CROSSRAND_FLOAT && type != CROSSRAND_DOUBLE)
        fail(ROCRAND_STATUS_TYPE_ERROR, "Brownian paths are float or double");
    if (motion.construction < CROSSRAND_BY_STEPS || motion.construction > CROSSRAND_BY_PCA)
        fail(bad, "there is no construction %d", motion.construction);
    if (motion.factors == 0 || motion.factors > most_factors)
        fail(bad, "the factors must be 1 to %zu, not %zu", most_factors, motion.factors);
    if (motion.time_count == 0) fail(bad, "a path needs one time or more");
    if (motion.time_count > longest_path / motion.factors) {
        fail(bad, "a path has at most %zu values, not %zu times of %zu each", longest_path,
             motion.time_count, motion.factors);
    }
    if (motion.construction == CROSSRAND_BY_PCA && motion.time_count > most_components) {
        fail(bad, "principal components take at most %zu times, not %zu; use the bridge",
             most_components, motion.time_count);
    }
    require_pointer(motion.times, "times");
    for (size_t i = 0; i < motion.time_count; ++i) {
        const double time = motion.times[i];
        if (!(time >= 0 && time <= latest_time))
            fail(bad, "time %zu must be from 0 to 1e30, not %g", i, time);
        if (i != 0 && time < motion.times[i - 1]) {
            fail(bad, "the times must not decrease, but time %zu is %.17g, after %.17g", i, time,
                 motion.times[i - 1]);
        }
    }
    return {static_cast<uint32>(motion.time_count), static_cast<uint32>(motion.factors),
            static_cast<path_construction>(motion.construction),
            motion.are_increments != 0 ? 1U : 0U};
}

size_t brownian_table_bytes(const crossrand_brownian& motion, crossrand_type type) {
    checked_shape(motion, type);
    factor_of_correlation(motion);
    return type == CROSSRAND_FLOAT ? bytes_of_table<float>(motion) : bytes_of_table<double>(motion);
}

std::vector<uint32> brownian_table(const crossrand_brownian& motion, crossrand_type type) {
    const path_shape shape = checked_shape(motion, type);
    return type == CROSSRAND_FLOAT ? table_of<float>(motion, shape)
                                   : table_of<double>(motion, shape);
}

}  // namespace crossrand
