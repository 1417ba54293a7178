#include "poisson_table.hpp"

#include <algorithm>
#include <cmath>
#include <crossrand/distribution/poisson.hpp>
#include <numeric>

#include "../failure.hpp"

namespace crossrand {

void check_poisson_rate(double rate) {
    const char* const fault = poisson(rate).fault();
    if (fault != nullptr) fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s, not %.10g", fault, rate);
}

// Ratios outward from the mode need only multiplication and division, which give the same bits on
// every host, and cannot overflow.
poisson_weights::poisson_weights(double rate) : smallest(static_cast<uint32>(rate)) {
    constexpr double negligible = 0x1p-56;
    weights.push_back(1);
    for (; smallest > 0 && weights.back() > negligible; --smallest) {
        weights.push_back(weights.back() * (smallest / rate));
    }
    std::reverse(weights.begin(), weights.end());
    while (weights.back() > negligible) {
        weights.push_back(weights.back() * (rate / static_cast<double>(smallest + weights.size())));
    }
}

poisson_table::poisson_table(double rate) : rate_(rate) {
    const poisson_weights law(rate);
    const std::vector<double>& weights = law.weights;
    // Each half of the CDF is summed from its own tail, so that small terms are not lost.
    std::vector<double> from_here_up(weights.size() + 1);
    std::partial_sum(weights.rbegin(), weights.rend(), from_here_up.rbegin() + 1);
    const auto in_words = [&](double sum) { return std::nearbyint(sum / from_here_up[0] * 0x1p32); };

    smallest_ = law.smallest;
    std::vector<uint32> thresholds;
    double below = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
        below += weights[i];
        const double above = from_here_up[i + 1];
        const double threshold = below < above ? in_words(below) : 0x1p32 - in_words(above);
        if (threshold == 0x1p32) break;
        if (threshold == 0) {
            ++smallest_;
        } else {
            thresholds.push_back(static_cast<uint32>(threshold));
        }
    }

    // The count has to fit an entry. Beyond that, more cells mean fewer searches and more cache.
    cell_bits_ = 20;
    const auto cells = [this] { return size_t{1} << (32 - cell_bits_); };
    while (cells() < std::min<size_t>(8 * thresholds.size(), 1 << 20)) --cell_bits_;
    guide_size_ = cells() + 1;

    words_.reserve(guide_size_ + thresholds.size() + 1);
    size_t count = 0;
    for (uint64 cell = 0; cell < guide_size_; ++cell) {
        const uint64 start = cell << cell_bits_;
        const uint64 end = (cell + 1) << cell_bits_;
        const auto inside = [&](size_t i) { return i < thresholds.size() && thresholds[i] < end; };
        while (inside(count) && thresholds[count] <= start) ++count;
        const uint64 low_bits = inside(count + 1) ? tabulated::crowded
                                : inside(count)   ? end - thresholds[count]
                                                  : 0;
        words_.push_back(static_cast<uint32>(count << cell_bits_ | low_bits));
    }
    words_.insert(words_.end(), thresholds.begin(), thresholds.end());
    words_.push_back(0xffffffff);
}

tabulated poisson_table::law(const uint32* copy) const {
    return {{}, copy, copy + guide_size_, smallest_, cell_bits_};
}

}  // namespace crossrand
