// Sobol's far points, and the scramble as a randomisation.
#include <rocrand_kernel.h>

#include <cmath>
#include <set>

#include "support/fixture.hpp"

namespace {
using namespace support;
using crossrand::uint64;

SUITE_ON_EACH_BACKEND(Sobol);

std::vector<uint64> drawn_wide(backend where, any_engine& engine, size_t count) {
    return viewed_as<uint64>(drawn(where, engine, draw_named("bits64"), count));
}

uint64 reversed_gray_code(uint64 point) {
    uint64 reversed = 0;
    for (int bit = 0; bit < 64; ++bit) reversed |= ((point ^ point >> 1) >> bit & 1) << (63 - bit);
    return reversed;
}

TEST_P(Sobol, TheFirstDimensionReversesTheGrayCodeUpToItsLastPoint) {
    constexpr uint64 count = 70000;
    rocrand_cpp::sobol32 narrow(where(), 1, (1ULL << 32) - count);
    const std::vector<unsigned> words = drawn_words(where(), narrow, count);
    for (uint64 i = 0; i < count; ++i) {
        ASSERT_EQ(words[i], reversed_gray_code((1ULL << 32) - count + i) >> 32);
    }
    for (const uint64 offset : {(1ULL << 32) - 2, 0x123456789abcdefULL, ~0ULL - count}) {
        rocrand_cpp::sobol64 wide(where(), 1, offset);
        const std::vector<uint64> coordinates = drawn_wide(where(), wide, count);
        for (uint64 i = 0; i < count; ++i)
            ASSERT_EQ(coordinates[i], reversed_gray_code(offset + i));
    }
}

TEST_P(Sobol, AScrambleKeepsOnePointInEveryElementaryBox) {
    constexpr int digits = 10;
    constexpr size_t points = 1 << digits;
    for (const uint64 seed : {0, 1, 2}) {
        any_engine narrow = seeded(where(), engine_named("scrambled_sobol32"), seed, 2);
        any_engine wide = seeded(where(), engine_named("scrambled_sobol64"), seed, 2);
        const std::vector<unsigned> words = drawn_words(where(), narrow, 2 * points);
        EXPECT_TRUE(same(drawn_words(where(), wide, 2 * points), words));
        for (int across = 0; across <= digits; ++across) {
            std::set<std::pair<uint64, uint64>> boxes;
            for (size_t i = 0; i < points; ++i) {
                boxes.emplace(uint64{words[i]} << across >> 32,
                              uint64{words[points + i]} << (digits - across) >> 32);
            }
            EXPECT_EQ(boxes.size(), points) << seed << " " << across;
        }
    }
}

// For a smooth integrand in one dimension, a scramble's error falls as n^-1.5; a shift alone, as
// 1 / n. The variance is Owen's (1997): the integral of f'^2, over 12 n^3.
TEST_P(Sobol, SeedsAreIndependentUnbiasedReplicatesWithAScramblesVariance) {
    constexpr size_t points = 16;
    constexpr int replicates = 3000;
    constexpr double variance = 1.0 / (12 * points * points * points);
    any_engine engine = seeded(where(), engine_named("scrambled_sobol64"), 0, 3);
    const draw distribution = draw_named("uniform_double");
    double sum = 0;
    double squares = 0;
    double neighbours = 0;
    double previous = 0;
    for (int seed = 0; seed < replicates; ++seed) {
        engine.seed(seed);
        const std::vector<double> x =
            numbers(drawn(where(), engine, distribution, 3 * points), distribution);
        const double error = std::accumulate(x.end() - points, x.end(), 0.0) / points - 0.5;
        sum += error;
        squares += error * error;
        neighbours += error * previous;
        previous = error;
    }
    EXPECT_NEAR(sum / replicates, 0, 4 * std::sqrt(variance / replicates));
    EXPECT_NEAR(squares / replicates / variance, 1, 0.35);
    EXPECT_NEAR(neighbours / squares, 0, 4 / std::sqrt(replicates));
}

TEST_P(Sobol, TheScrambledTablesAreThoseOfTheDefaultSeed) {
    const unsigned* vectors = nullptr;
    const unsigned* shifts = nullptr;
    const uint64* wide_vectors = nullptr;
    const uint64* wide_shifts = nullptr;
    using rocrand_cpp::check;
    check(
        rocrand_get_direction_vectors32(&vectors, ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6));
    check(rocrand_get_direction_vectors64(&wide_vectors,
                                          ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6));
    check(rocrand_get_scramble_constants32(&shifts));
    check(rocrand_get_scramble_constants64(&wide_shifts));
    rocrand_cpp::scrambled_sobol32 narrow(where(), 20000, rocrand_cpp::with_offset(0xaaaaaaaa));
    rocrand_cpp::scrambled_sobol64 wide(where(), 20000,
                                        rocrand_cpp::with_offset(0xaaaaaaaaaaaaaaaa));
    const std::vector<unsigned> words = drawn_words(where(), narrow, 60000);
    const std::vector<uint64> wide_words = drawn_wide(where(), wide, 60000);
    for (size_t dimension = 0; dimension < 20000; ++dimension) {
        rocrand_state_scrambled_sobol32 state;
        rocrand_state_scrambled_sobol64 wide_state;
        rocrand_init(vectors + 32 * dimension, shifts[dimension], 0xaaaaaaaa, &state);
        rocrand_init(wide_vectors + 64 * dimension, wide_shifts[dimension], 0xaaaaaaaaaaaaaaaa,
                     &wide_state);
        for (size_t i = 3 * dimension; i < 3 * dimension + 3; ++i) {
            ASSERT_EQ(rocrand(&state), words[i]);
            ASSERT_EQ(rocrand(&wide_state), wide_words[i]);
        }
    }
}

}  // namespace
