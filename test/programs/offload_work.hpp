// Work for a kernel of any programming model, and the check that it gave the host's bits.
#pragma once

#include <crossrand/crossrand.hpp>
#include <crossrand/qmc.hpp>
#include <cstdio>
#include <cstring>
#include <vector>

inline constexpr int work_items = 512;
inline constexpr int item_values = 12;

/// Among these are every kind of table, jump and retry that the headers have.
CROSSRAND_FUNCTION void draw_item(int item, double* all) {
    using namespace crossrand;
    double* const values = all + item * item_values;
    philox4x32_10 counter(42, item);
    values[0] = uniform<float>()(counter);
    values[1] = normal<double>()(counter);
    values[2] = gaussian<float>()(counter);
    values[3] = gaussian<double>()(counter);
    values[4] = lognormal<float>(0.25F, 1.5F)(counter);
    values[5] = crossrand::gamma<double>(0.3, 2)(counter);
    values[6] = poisson(0.5 + item)(counter);
    values[7] = integer<int>(-5, 1000)(counter);
    xorwow jumped(42, item, 1000);
    values[8] = exponential<float>(2)(jumped);
    mrg32k3a residues(42, item);
    values[9] = uniform<double>()(residues);
    auto point = sobol_sequence<>(scramble::owen, 42).point(item, 21000);
    values[10] = gaussian<double>()(point);
    values[11] = sobol_sequence<>(scramble::linear, 42).coordinate(item, 7);
}

/// The program's exit status.
inline int compare_with_host(const double* drawn, const char* model) {
    std::vector<double> expected(size_t{work_items} * item_values);
    for (int item = 0; item < work_items; ++item) draw_item(item, expected.data());
    int different = 0;
    for (size_t i = 0; i < expected.size(); ++i) different += drawn[i] == expected[i] ? 0 : 1;
    std::printf("%s: %d of %zu values differ from the host's\n", model, different, expected.size());
    return different == 0 ? 0 : 1;
}
