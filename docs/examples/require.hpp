// The checks with which each example ends.
#pragma once

#include <cmath>
#include <stdexcept>
#include <vector>

inline void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

/// The mean must be within 5 standard errors of the distribution's, and the variance within 5%.
template <class T>
void require_moments(const std::vector<T>& values, double mean, double variance, const char* what) {
    double sum = 0;
    double squares = 0;
    for (const T value : values) {
        sum += value - mean;
        squares += (value - mean) * (value - mean);
    }
    const double count = values.size();
    require(std::abs(sum) < 5 * std::sqrt(variance * count), what);
    require(std::abs(squares / count / variance - 1) < 0.05, what);
}
