// A factor F of a covariance matrix, such that F F^T is that matrix. LAPACK's bits vary from one
// machine to another, so each sum here has one order. Definition: docs/rows-and-maps.md.
#pragma once

#include "lane.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand::math {

/// Every test is relative to the variances that it concerns, so the variables' units do not matter.
template <class Entry>
class cholesky {
public:
    CROSSRAND_INLINE static constexpr uint64 work_size(uint32 size) {
        return uint64{size} * (size + 2);
    }

    /// `matrix` is row-major. `work` has `work_size(size)` elements.
    CROSSRAND_FUNCTION cholesky(uint32 size, const Entry* matrix, double* work)
        : size_(size),
          matrix_(matrix),
          factor_(work),
          remaining_(work + size_ * size_),
          deviation_(remaining_ + size_) {}

    /// Leaves the columns of F at the start of `work`, or says why the matrix has no factor. It may
    /// be wrong by `slack` in its correlations. `on_column()` is called all through the work.
    template <class OnColumn>
    CROSSRAND_FUNCTION const char* factorize(double slack, const OnColumn& on_column) {
        for (uint64 i = 0; i < size_ * size_; ++i) {
            if (!is_within(matrix_[i], 0x1.fffffffffffffp1023))
                return "the covariance must be finite";
        }
        for (uint64 i = 0; i < size_; ++i) {
            if (entry(i, i) < 0)
                return "the covariance must be positive semidefinite, but a variance is negative";
            deviation_[i] = math::sqrt(entry(i, i));
            for (uint64 j = 0; j < i; ++j) {
                if (!is_within(entry(i, j) - matrix_[j * size_ + i], allowed(slack, i, j)))
                    return "the covariance must be symmetric";
            }
        }

        // The plain factor is unique, and continuous in the matrix, but it cannot find a rank.
        if (eliminate(false, on_column) == size_) return nullptr;
        const uint64 rank = eliminate(true, on_column);
        for (uint64 j = 0; j < size_; ++j) {
            if (is_taken(j)) continue;
            on_column();
            const double* const rest = unexplained(j, rank, j);
            for (uint64 i = j; i < size_; ++i) {
                if (!is_taken(i) && !is_within(rest[i], allowed(slack, i, j)))
                    return "the covariance must be positive semidefinite";
            }
        }
        for (uint64 i = rank * size_; i < size_ * size_; ++i) factor_[i] = 0;
        return nullptr;
    }

private:
    /// False for NaN.
    CROSSRAND_INLINE static bool is_within(double x, double bound) {
        return x >= -bound && x <= bound;
    }
    /// From the lower triangle.
    CROSSRAND_INLINE double entry(uint64 i, uint64 j) const {
        return math::settled(
            static_cast<double>(matrix_[math::max(i, j) * size_ + math::min(i, j)]));
    }
    CROSSRAND_INLINE double allowed(double slack, uint64 i, uint64 j) const {
        return slack * deviation_[i] * deviation_[j];
    }
    CROSSRAND_INLINE bool is_taken(uint64 i) const { return deviation_[i] < 0; }
    /// The part of a variable's variance that the columns so far leave.
    CROSSRAND_INLINE double share(uint64 i) const {
        return deviation_[i] > 0 ? remaining_[i] / entry(i, i) : 0;
    }

    /// Puts in column `rank`, from row `first` on, the covariances with `variable` that the earlier
    /// columns leave.
    CROSSRAND_FUNCTION double* unexplained(uint64 variable, uint64 rank, uint64 first) {
        double* const column = factor_ + rank * size_;
        for (uint64 i = first; i < size_; ++i) column[i] = entry(i, variable);
        for (const double* earlier = factor_; earlier != column; earlier += size_) {
            const double weight = -earlier[variable];
            for (uint64 i = first; i < size_; ++i)
                column[i] = math::fma(earlier[i], weight, column[i]);
        }
        return column;
    }

    /// Returns the number of columns that it made.
    template <class OnColumn>
    CROSSRAND_FUNCTION uint64 eliminate(bool pivots, const OnColumn& on_column) {
        for (uint64 i = 0; i < size_; ++i) {
            remaining_[i] = entry(i, i);
            deviation_[i] = math::sqrt(remaining_[i]);
        }
        const double least_share = pivots ? static_cast<double>(size_) * 0x1p-48 : 0x1p-20;
        for (uint64 rank = 0; rank < size_; ++rank) {
            on_column();
            const uint64 first = pivots ? 0 : rank;
            uint64 pivot = first;
            for (uint64 i = 1; pivots && i < size_; ++i) {
                if (share(i) > share(pivot)) pivot = i;
            }
            if (!(share(pivot) > least_share)) return rank;

            double* const column = unexplained(pivot, rank, first);
            const double root = math::sqrt(remaining_[pivot]);
            // A semidefinite matrix keeps within half of this. Beyond it, only errors are left.
            const double most = 2 * math::sqrt(share(pivot));
            for (uint64 i = 0; i < size_; ++i) {
                column[i] = is_taken(i) ? 0 : i == pivot ? root : column[i] / root;
                if (pivots && !is_taken(i) && !is_within(column[i], most * deviation_[i]))
                    return rank;
            }
            for (uint64 i = first; i < size_; ++i)
                remaining_[i] = math::fma(column[i], -column[i], remaining_[i]);
            deviation_[pivot] = -1;
        }
        return size_;
    }

    uint64 size_;
    const Entry* matrix_;
    double* factor_;
    double* remaining_;
    /// -1 for a variable that has had its column.
    double* deviation_;
};

}  // namespace crossrand::math

CROSSRAND_END_EXACT
