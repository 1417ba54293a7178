// Plane rotations, and the eigenvectors that they find. LAPACK's bits vary from one machine to
// another, so each operation here has one order.
#pragma once

#include <cstddef>
#include <vector>

namespace crossrand {

struct rotation {
    double length;
    double cosine;
    double sine;

    /// The one that takes (x, y) to (length, 0).
    rotation(double x, double y);
    void apply(double* xs, double* ys, size_t count) const;
};

/// The eigenvectors of a symmetric tridiagonal matrix, as rows, from the least eigenvalue up. None
/// starts with a negative number. `beside[i]` joins rows i and i + 1, and the last is not read.
std::vector<double> tridiagonal_eigenvectors(std::vector<double> diagonal,
                                             std::vector<double> beside);

}  // namespace crossrand
