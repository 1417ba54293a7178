// The library's flags fuse no product into a sum, and plain arithmetic is quick on every processor.
#include "rotations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../support/interruption.hpp"

namespace crossrand {

rotation::rotation(double x, double y)
    : length(std::sqrt(x * x + y * y)),
      cosine(length == 0 ? 1 : x / length),
      sine(length == 0 ? 0 : y / length) {}

void rotation::apply(double* __restrict xs, double* __restrict ys, size_t count) const {
    for (size_t i = 0; i < count; ++i) {
        const double x = xs[i], y = ys[i];
        xs[i] = cosine * x + sine * y;
        ys[i] = cosine * y - sine * x;
    }
}

// The symmetric QR algorithm with Wilkinson's shift: Golub and Van Loan, "Matrix Computations".
std::vector<double> tridiagonal_eigenvectors(std::vector<double> diagonal,
                                             std::vector<double> beside) {
    const size_t size = diagonal.size();
    std::vector<double> vectors(size * size);
    for (size_t i = 0; i < size; ++i) vectors[i * size + i] = 1;
    const auto is_negligible = [&](size_t i) {
        return std::abs(beside[i]) <= 0x1p-53 * (std::abs(diagonal[i]) + std::abs(diagonal[i + 1]));
    };
    // Two or three sweeps free an eigenvalue. The bound only makes sure of an end.
    constexpr int most_sweeps = 64;
    for (size_t last = size - 1; last != 0; --last) {
        for (int sweep = 0; sweep < most_sweeps && !is_negligible(last - 1); ++sweep) {
            interruption::check();
            size_t first = last - 1;
            while (first != 0 && !is_negligible(first - 1)) --first;
            const double half_gap = (diagonal[last - 1] - diagonal[last]) / 2;
            const double square = beside[last - 1] * beside[last - 1];
            const double root = std::copysign(std::sqrt(half_gap * half_gap + square), half_gap);
            const double shift = diagonal[last] - square / (half_gap + root);

            double kept = diagonal[first] - shift, bulge = beside[first];
            for (size_t i = first; i < last; ++i) {
                const rotation turn(kept, bulge);
                if (i != first) beside[i - 1] = turn.length;
                double upper[] = {diagonal[i], beside[i]}, lower[] = {beside[i], diagonal[i + 1]};
                turn.apply(upper, lower, 2);
                turn.apply(&upper[0], &upper[1], 1);
                turn.apply(&lower[0], &lower[1], 1);
                diagonal[i] = upper[0];
                diagonal[i + 1] = lower[1];
                kept = beside[i] = upper[1];
                if (i + 1 != last) {
                    bulge = turn.sine * beside[i + 1];
                    beside[i + 1] *= turn.cosine;
                }
                turn.apply(&vectors[i * size], &vectors[(i + 1) * size], size);
            }
        }
    }

    std::vector<size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return diagonal[a] < diagonal[b]; });
    std::vector<double> sorted;
    sorted.reserve(vectors.size());
    for (const size_t row : order) {
        const double sign = vectors[row * size] < 0 ? -1 : 1;
        for (size_t i = 0; i < size; ++i) sorted.push_back(sign * vectors[row * size + i]);
    }
    return sorted;
}

}  // namespace crossrand
