// How many of the 2^32 words give each value of a discrete table.
#include <cmath>
#include <crossrand/crossrand.hpp>
#include <map>

#include "support/fixture.hpp"

namespace {
using namespace support;
using crossrand::uint32;
using crossrand::uint64;

class table {
public:
    explicit table(const std::vector<double>& weights) {
        rocrand_cpp::check(crossrand_create_discrete_distribution(
            CROSSRAND_BACKEND_CPU, weights.data(), weights.size(), 0, &made_));
    }
    table(const table&) = delete;
    table& operator=(const table&) = delete;
    ~table() { rocrand_destroy_discrete_distribution(made_); }

    crossrand::discrete distribution() const { return crossrand::discrete(made_); }

    /// A column's words give one value and then another, so bisection counts them.
    std::vector<double> counts_by_alias() const {
        std::vector<double> counts(made_->size);
        const auto start_of = [&](uint64 column) {
            return ((column << 32) + made_->size - 1) / made_->size;
        };
        const auto value_of = [&](uint64 place) {
            const auto word = static_cast<uint32>(place);
            return distribution().from(&word);
        };
        for (uint64 column = 0; column < made_->size; ++column) {
            const uint64 start = start_of(column);
            const uint64 end = start_of(column + 1);
            uint64 turn = start;
            for (uint64 high = end; turn < high;) {
                const uint64 middle = (turn + high) / 2;
                if (value_of(middle) == column) {
                    turn = middle + 1;
                } else {
                    high = middle;
                }
            }
            counts[column] += static_cast<double>(turn - start);
            counts[value_of(end - 1)] += static_cast<double>(end - turn);
        }
        return counts;
    }

    std::vector<double> counts_by_search() const {
        std::vector<double> counts;
        double start = 0;
        for (uint32 value = 0; value < made_->size; ++value) {
            const double end = std::ceil(made_->cdf[value] * 0x1p32);
            if (end > start && value % 16 < 2) {
                for (const auto word : {static_cast<uint32>(start), static_cast<uint32>(end - 1)})
                    EXPECT_EQ(distribution().invert(&word), value);
            }
            counts.push_back(end - start);
            start = end;
        }
        EXPECT_EQ(start, 0x1p32);
        return counts;
    }

private:
    rocrand_discrete_distribution made_ = nullptr;
};

void expect_fair_counts(const char* name, size_t size,
                        const std::function<double(size_t)>& weight) {
    SCOPED_TRACE(std::string(name) + " of " + std::to_string(size));
    std::vector<double> weights(size);
    long double total = 0;
    for (size_t i = 0; i < size; ++i) total += weights[i] = weight(i);
    const table made(weights);
    for (const std::vector<double>& counts : {made.counts_by_alias(), made.counts_by_search()}) {
        // Each of the few hundred classes that carry their errors may be a word out.
        constexpr double few = 40;
        std::map<int, double> by_octave;
        double so_far = 0;
        for (size_t i = 0; i < size; ++i) {
            const auto share = static_cast<double>(weights[i] / total * 0x1p32);
            const double error = counts[i] - share;
            const bool is_light = share < std::exp2(std::min(30 - std::ilogb(size), 15));
            ASSERT_LT(std::abs(error), share < 1e-15 ? 1e-15 : is_light ? 1 : few) << i;
            ASSERT_LT(std::abs(so_far += error), few + std::sqrt(size)) << i;
            if (is_light) by_octave[std::ilogb(share)] += error;
        }
        for (const auto& [octave, error] : by_octave) EXPECT_LT(std::abs(error), few) << octave;
    }
}

TEST(WordCounts, AreFairToEachValueAndErrorsCancel) {
    crossrand::philox4x32_10 rng(1);
    for (const size_t size : {2, 7, 1000, 50257, 3 << 15, 131072}) {
        expect_fair_counts("softmax", size,
                           [&](size_t) { return crossrand::lognormal<double>(0, 4)(rng); });
        expect_fair_counts("uniform", size,
                           [&](size_t) { return crossrand::uniform<double>()(rng); });
        expect_fair_counts("Zipf", size, [](size_t i) { return std::pow(i + 1, -2); });
        expect_fair_counts("0, 1, 2", size, [](size_t i) { return i % 3; });
        expect_fair_counts("last 0", size, [=](size_t i) { return i < size / 2 ? 1 + i % 5 : 0; });
        expect_fair_counts("1e-5 and 1", size, [](size_t i) { return i % 2 == 0 ? 1e-5 : 1; });
    }
}

TEST(WordCounts, OfLightValuesAmongMillions) {
    const bool is_long = std::getenv("CROSSRAND_EXHAUSTIVE") != nullptr;
    const size_t size = is_long ? 1 << 24 : 1 << 20;
    expect_fair_counts("1e-30 and 1", 1 << 20, [](size_t i) { return i % 2 == 0 ? 1e-30 : 1; });
    // Half a word each.
    const double light = 1e-3 * static_cast<double>(size) / (1 << 24);
    expect_fair_counts("alternating", size, [=](size_t i) { return i % 2 == 0 ? light : 1; });
    expect_fair_counts("halves", size, [=](size_t i) { return i < size / 2 ? light : 1; });
}

// Columns of a size that is no power of two differ by a word, and that must not add up.
TEST(WordCounts, StayCloseAlongAMillionDonors) {
    crossrand::philox4x32_10 rng(1);
    std::vector<double> weights(2000000);
    long double total = 0;
    for (double& weight : weights) total += weight = crossrand::uniform<double>()(rng);
    const std::vector<double> counts = table(weights).counts_by_alias();
    for (size_t i = 0; i < weights.size(); ++i)
        ASSERT_NEAR(counts[i], static_cast<double>(weights[i] / total * 0x1p32), 4) << i;
}

TEST(WordCounts, QuasiRandomStepsStayOnExactFractions) {
    const table made({1e-30, 1, 2, 3, 6});
    for (const auto& [word, value] : {std::pair(0U, 1U),
                                      {(1U << 30) - 1, 2},
                                      {1U << 30, 3},
                                      {(1U << 31) - 1, 3},
                                      {1U << 31, 4}})
        EXPECT_EQ(made.distribution().invert(&word), value);
}

TEST(WordCounts, OfAnEngineWithOnlyEvenOrOddWordsAreFair) {
    // Each light value owns the first word of its column, which is even.
    constexpr uint32 size = 1 << 16;
    std::vector<double> weights(size, 1);
    weights[0] = 0x1p32 - (size - 1);
    const table made(weights);
    int light = 0;
    for (uint32 column = 1; column < size; ++column) {
        const uint32 word = column << 16;
        light += made.distribution().from_31_bits(&word) != 0 ? 1 : 0;
    }
    // One of 2^31 words stands for two of 2^32.
    EXPECT_NEAR(light, size / 2.0, 600);
}

}  // namespace
