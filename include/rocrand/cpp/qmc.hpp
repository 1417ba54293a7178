/// @file
/// Brownian paths and error bars. rocrand_qmc.h has the limits.
#pragma once

#include <utility>

#include "any_engine.hpp"
#include "buffer.hpp"

namespace rocrand_cpp {

/// How normal values become a path; see #crossrand_construction.
enum class construction {
    steps = CROSSRAND_BY_STEPS,
    bridge = CROSSRAND_BY_BRIDGE,
    pca = CROSSRAND_BY_PCA,
};

/// `count` times at equal steps, of which the last is `end`.
inline std::vector<double> even_times(size_t count, double end = 1) {
    std::vector<double> times(count);
    for (size_t i = 0; i < count; ++i)
        times[i] = static_cast<double>(i + 1) / static_cast<double>(count) * end;
    return times;
}

/// Standard Brownian motion at given times, as float or double.
///
///     const rocrand_cpp::brownian_motion<double> motion(rocrand_cpp::even_times(12));
///     rocrand_cpp::buffer<double> paths(where, 1024 * motion.length());
///     motion(engine, paths.data(), 1024);
template <class Real = float>
class brownian_motion {
    static_assert(std::is_same<Real, float>::value || std::is_same<Real, double>::value,
                  "Brownian paths are float or double");

public:
    using result_type = Real;

    /// Each row of `correlation` is a factor; without it there is one. Throws if any is invalid.
    explicit brownian_motion(std::vector<double> times, construction by = construction::bridge,
                             const std::vector<std::vector<double>>& correlation = {})
        : times_(std::move(times)),
          factors_(correlation.empty() ? 1 : correlation.size()),
          by_(by) {
        for (const std::vector<double>& row : correlation) {
            if (row.size() != factors_)
                throw error(ROCRAND_STATUS_OUT_OF_RANGE, "the correlation must be a square matrix");
            correlation_.insert(correlation_.end(), row.begin(), row.end());
        }
        write_table(nullptr, 0);
    }

    /// The same motion, of which each value is the change since the time before.
    brownian_motion increments() const {
        brownian_motion changes = *this;
        changes.are_increments_ = true;
        return changes;
    }

    const std::vector<double>& times() const { return times_; }
    size_t factors() const { return factors_; }
    /// The values in a path, and so the dimensions that a Sobol engine needs.
    size_t length() const { return times_.size() * factors_; }

    /// Writes a row-major array of shape (paths, times, factors).
    void operator()(any_engine& engine, Real* output, size_t paths) const {
        const crossrand_brownian motion = plain();
        check(crossrand_generate_brownian(engine.handle(), output, detail::type_of<Real>(), paths,
                                          &motion));
    }

    /// Turns rows of `length()` standard normal values, in the engine's memory, into paths where
    /// they lie. The engine does not move.
    void from_normals(any_engine& engine, Real* values, size_t paths) const {
        const crossrand_brownian motion = plain();
        check(crossrand_brownian_from_normals(engine.handle(), values, detail::type_of<Real>(),
                                              paths, &motion));
    }

    /// What `crossrand::brownian<Real>` draws from, in the memory of a back end.
    buffer<unsigned char> table(backend where) const {
        std::vector<unsigned char> bytes(write_table(nullptr, 0));
        write_table(bytes.data(), bytes.size());
        return {where, bytes};
    }

private:
    crossrand_brownian plain() const {
        return {times_.data(),
                times_.size(),
                correlation_.empty() ? nullptr : correlation_.data(),
                factors_,
                static_cast<crossrand_construction>(by_),
                are_increments_ ? 1 : 0};
    }

    size_t write_table(void* table, size_t capacity) const {
        const crossrand_brownian motion = plain();
        size_t size = 0;
        check(
            crossrand_get_brownian_table(&motion, detail::type_of<Real>(), table, capacity, &size));
        return size;
    }

    std::vector<double> times_;
    std::vector<double> correlation_;
    size_t factors_;
    construction by_;
    bool are_increments_ = false;
};

/// The mean of independent replicates, its standard error, and a 95% confidence interval.
inline crossrand_estimate summarize(const std::vector<double>& replicates) {
    crossrand_estimate found{};
    check(crossrand_summarize(replicates.data(), replicates.size(), &found));
    return found;
}

namespace detail {

inline double mean_of(double value) { return value; }

template <class T>
double mean_of(const std::vector<T>& values) {
    const std::vector<double> wide(values.begin(), values.end());
    double mean = 0;
    check(crossrand_mean(wide.data(), wide.size(), &mean));
    return mean;
}

template <class T>
double mean_of(const buffer<T>& values) {
    return mean_of(values.to_host());
}

}  // namespace detail

/// Estimates an expected value, with an error bar. Each replicate calls `simulate` with a copy of
/// the engine that has a seed of its own, and so a scramble of its own. That returns a number, or a
/// std::vector or `buffer` of values, of which the mean is taken. The engine does not move.
///
///     const crossrand_estimate price = rocrand_cpp::estimate(sobol, 32, payoffs_of);
template <class Simulate>
crossrand_estimate estimate(const any_engine& engine, size_t replicates, Simulate&& simulate) {
    crossrand_settings settings{};
    check(crossrand_get_settings(engine.handle(), &settings));
    if (settings.type == ROCRAND_RNG_QUASI_SOBOL32 || settings.type == ROCRAND_RNG_QUASI_SOBOL64) {
        throw error(ROCRAND_STATUS_TYPE_ERROR,
                    "plain Sobol has no replicates: use scrambled_sobol32 or owen_sobol32");
    }
    if (settings.has_seed_words != 0)
        throw error(ROCRAND_STATUS_TYPE_ERROR, "replicates need a seed that is a number");
    if (replicates < 2)
        throw error(ROCRAND_STATUS_OUT_OF_RANGE, "an error bar needs 2 replicates or more");
    any_engine replica = engine.copy();
    std::vector<double> means(replicates);
    for (size_t i = 0; i < replicates; ++i) {
        replica.seed(crossrand_split(crossrand_make_key(settings.seed), i).seed);
        means[i] = detail::mean_of(simulate(replica));
    }
    return summarize(means);
}

}  // namespace rocrand_cpp
