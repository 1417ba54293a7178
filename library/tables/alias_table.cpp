// M. Vose, "A linear algorithm for generating random numbers with a given distribution" (1991).
#include "alias_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "../support/failure.hpp"
#include "../support/interruption.hpp"

namespace crossrand {
namespace {

constexpr int64 all_words = 1LL << 32;

constexpr int least_octave = -40;
constexpr int classes = 8 * (33 - least_octave);

/// Shares of one class have the same binary exponent, and fractions in the same eighth.
int class_of(double share) {
    const int octave = static_cast<int>(leading_bytes<uint64>(share) >> 52 & 0x7ff) - 1023;
    return 8 * (std::max(octave, least_octave) - least_octave) +
           static_cast<int>(static_cast<int64>(8 * share) % 8);
}

/// Rounds each share up or down, and carries the error to the next of its class. Carried to the
/// next value, it could fall the same way on every light one among weights that alternate.
std::vector<int64> whole_shares(const std::vector<double>& weights, double words_per_weight) {
    const auto fraction_of = [](double x) {
        return x - static_cast<double>(static_cast<int64>(x));
    };
    std::array<double, classes> carries{};
    for (const double weight : weights) {
        const double share = weight * words_per_weight;
        carries[class_of(share)] += fraction_of(share);
    }
    // Each class starts with what the lighter ones leave over.
    double carried = 0.5;
    for (double& carry : carries) carry = std::exchange(carried, fraction_of(carried + carry));

    std::vector<int64> counts;
    counts.reserve(weights.size());
    for (const double weight : weights) {
        const double share = weight * words_per_weight;
        interruption::check_at(counts.size());
        double& carry = carries[class_of(share)];
        const double sum = carry + fraction_of(share);
        counts.push_back(static_cast<int64>(share) + static_cast<int64>(sum));
        carry = fraction_of(sum);
    }
    return counts;
}

/// Gives each light value its count. A heavy one keeps its true step, since quasi-random points
/// fall exactly on such fractions as 1/2; the last of them takes what is left.
void settle_cdf(std::vector<double>& cdf, const std::vector<int64>& counts, size_t heaviest) {
    constexpr int64 heavy = 1 << 16;
    size_t last_heavy = heaviest;
    for (size_t i = heaviest; i < counts.size(); ++i) {
        if (counts[i] >= heavy) last_heavy = i;
    }
    const int64 after_last =
        std::accumulate(counts.data() + last_heavy + 1, counts.data() + counts.size(), 0LL);
    int64 end = 0;
    for (size_t i = 0; i < cdf.size(); ++i) {
        interruption::check_at(i);
        const auto true_end = static_cast<int64>(std::ceil(cdf[i] * 0x1p32));
        end = i == last_heavy      ? all_words - after_last
              : counts[i] >= heavy ? true_end
                                   : end + counts[i];
        if (end != true_end) cdf[i] = static_cast<double>(end) * 0x1p-32;
        if (i != 0) cdf[i] = std::max(cdf[i], cdf[i - 1]);
    }
}

/// The words whose product with the table's size has one high half. Their heights are its low half.
struct column_words {
    column_words(uint32 column, uint32 size) : step(size) {
        const auto past = static_cast<int64>((uint64{column} << 32) % size);
        lowest = past == 0 ? 0 : step - past;
        count = int64{~static_cast<uint32>(lowest) / size} + 1;
    }

    double height(int64 number) const {
        return static_cast<double>(lowest + number * step) * 0x1p-32;
    }

    /// The threshold under which just `own` of them lie; `wanted`, if that is one.
    double threshold(int64 own, double wanted) const {
        if (wanted > height(own - 1) && wanted <= height(own)) return wanted;
        return own == 0 ? 0 : std::min(height(own), 1.0);
    }

    int64 step;
    int64 lowest;
    int64 count;
};

}  // namespace

alias_table::alias_table(const double* weights, uint32 size) {
    require_pointer(weights, "probabilities");
    if (size == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "there are no probabilities");
    for (uint32 i = 0; i < size; ++i) {
        interruption::check_at(i);
        if (!std::isfinite(weights[i]) || weights[i] < 0) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "probability %u is %g", i, weights[i]);
        }
    }
    const double* const heaviest = std::max_element(weights, weights + size);
    if (*heaviest == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "all the probabilities are zero");

    // Dividing by the heaviest keeps the total finite.
    double total = 0;
    probability.reserve(size);
    cdf.reserve(size);
    for (uint32 i = 0; i < size; ++i) {
        interruption::check_at(i);
        probability.push_back(weights[i] / *heaviest);
        cdf.push_back(total += probability[i]);
    }
    const double words_per_weight = 0x1p32 / total;
    const std::vector<int64> counts = whole_shares(probability, words_per_weight);
    std::vector<uint32> short_columns;
    std::vector<uint32> tall_columns;
    short_columns.reserve(size);
    tall_columns.reserve(size);
    for (uint32 i = 0; i < size; ++i) {
        interruption::check_at(i);
        cdf[i] /= total;
        probability[i] *= size / total;
        (probability[i] < 1 ? short_columns : tall_columns).push_back(i);
    }
    settle_cdf(cdf, counts, heaviest - weights);

    // A column that rounding leaves unpaired falls back on a value that is surely possible.
    alias.assign(size, static_cast<uint32>(heaviest - weights));
    std::vector<int64> received(size);
    while (!short_columns.empty() && !tall_columns.empty()) {
        const uint32 filled = short_columns.back();
        const uint32 donor = tall_columns.back();
        interruption::check_at(filled);
        short_columns.pop_back();
        alias[filled] = donor;
        probability[donor] = (probability[donor] + probability[filled]) - 1;

        const column_words column(filled, size);
        int64 own = counts[filled] - received[filled];
        // Each donor hands its errors to the next. Before they outgrow a column, one rounds back.
        const double drift =
            static_cast<double>(own) - probability[filled] * static_cast<double>(column.count);
        if (std::abs(drift) > 2) {
            const double share = weights[filled] / *heaviest * words_per_weight;
            own = static_cast<int64>(drift > 0 ? share : std::ceil(share)) - received[filled];
        }
        own = std::clamp<int64>(own, 0, column.count);
        probability[filled] = column.threshold(own, probability[filled]);
        received[donor] += column.count - own;
        if (probability[donor] < 1) {
            tall_columns.pop_back();
            short_columns.push_back(donor);
        }
    }
}

}  // namespace crossrand
