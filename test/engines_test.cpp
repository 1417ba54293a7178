// The engines against independent versions, and their jumps against stepping.
#include <Random123/philox.h>

#include <crossrand/engine/lagged.hpp>
#include <crossrand/engine/mrg32k3a.hpp>
#include <crossrand/engine/xorshift128.hpp>
#include <crossrand/engine/xorwow.hpp>
#include <random>

#include "support/fixture.hpp"

namespace {
using namespace support;
using crossrand::uint64;

template <class Engine>
std::vector<unsigned> next_words(Engine engine, size_t count = 300) {
    std::vector<unsigned> words(count);
    for (unsigned& word : words) word = engine();
    return words;
}

template <class Engine>
class Jumps : public testing::Test {};
using engines = testing::Types<crossrand::philox4x32_10, crossrand::xorwow, crossrand::mrg32k3a,
                               crossrand::xorshift128, crossrand::alfg, crossrand::gfsr>;
TYPED_TEST_SUITE(Jumps, engines, );

TYPED_TEST(Jumps, EqualStepping) {
    TypeParam stepped(unreduced_seed);
    for (uint64 steps = 0, next = 0; steps < 3000000; ++steps, stepped()) {
        if (steps != next) continue;
        EXPECT_EQ(next_words(TypeParam(unreduced_seed, 0, steps)), next_words(stepped)) << steps;
        next += 1 + next / 3;
    }
}

// With the test above, this reaches every row of the jump tables by induction.
TYPED_TEST(Jumps, EachDigitIsTheSumOfSmallerJumps) {
    const uint64 stride = sizeof(TypeParam) > 64 ? 7 : 1;
    for (int shift = 0; shift < 64; shift += 4) {
        const uint64 unit = 1ULL << shift;
        for (uint64 digit = 1; digit < 16; digit += stride) {
            const uint64 first = digit == 1 ? unit / 2 : unit;
            const uint64 distance = digit * unit;
            TypeParam parts(7, 0, first);
            parts.discard(distance - first);
            EXPECT_EQ(next_words(parts), next_words(TypeParam(7, 0, distance))) << distance;
            if (distance >> 63 != 0 && stride != 1) continue;
            parts = TypeParam(7, first, 1);
            parts.discard_subsequences(distance - first);
            EXPECT_EQ(next_words(parts), next_words(TypeParam(7, distance, 1))) << distance;
        }
    }
}

TEST(Subsequences, OfTheAddedEnginesAreTheStatedDistanceApart) {
    crossrand::xorshift128 shifted(3, 0, 1ULL << 63);
    shifted.discard(1ULL << 63);
    EXPECT_EQ(next_words(shifted), next_words(crossrand::xorshift128(3, 1)));

    crossrand::alfg added(3);
    crossrand::gfsr xored(3);
    for (int i = 0; i < 3; ++i) {
        added.discard(0x9e3779b97f4a7c15);
        xored.discard(0x9e3779b97f4a7c15);
    }
    EXPECT_EQ(next_words(added), next_words(crossrand::alfg(3, 3)));
    EXPECT_EQ(next_words(xored), next_words(crossrand::gfsr(3, 3)));
}

TEST(Mrg32k3a, ASeedThatZeroesAComponentGivesLEcuyersDefaultStream) {
    // The first two uniforms of RngStreams, whose state is 12345 in all six words.
    crossrand::mrg32k3a engine(0xaaaaaaaa55555555);
    EXPECT_NEAR(engine() / 4294967088.0, 0.1270111220, 1e-9);
    EXPECT_NEAR(engine() / 4294967088.0, 0.3185275654, 1e-9);
}

TEST(Xorshift128, FillGivesTheStatedValuesAndSeed) {
    unsigned seed = 12345;
    std::vector<float> values(3);
    crossrand::xorshift128_fill(seed, 3, values.data());
    EXPECT_EQ(values, (std::vector<float>{0x1.754d2cp-2F, 0x1.20e0bp-1F, 0x1.e7b228p-1F}));
    EXPECT_EQ(seed, 1283857724U);
}

SUITE_ON_EACH_BACKEND(Engines);

TEST_P(Engines, PhiloxEqualsRandom123AtWideOffsets) {
    constexpr uint64 seed = 0xfeedfacecafebeef;
    for (const uint64 offset :
         {1ULL << 32, 1ULL << 34, (1ULL << 34) - 20000, (1ULL << 34) - 5, 1ULL << 40, ~0ULL - 9}) {
        std::vector<unsigned> expected;
        for (__uint128_t word = offset; expected.size() < 50000; ++word) {
            const r123::Philox4x32::ctr_type counter = {
                {static_cast<unsigned>(word >> 2), static_cast<unsigned>(word >> 34), 0, 0}};
            expected.push_back(r123::Philox4x32()(counter, {{0xcafebeef, 0xfeedface}})[word % 4]);
        }
        rocrand_cpp::philox4x32_10 engine(where(), seed, offset);
        EXPECT_TRUE(same(drawn_words(where(), engine, expected.size()), expected)) << offset;
    }
}

TEST_P(Engines, LaggedEnginesContinueTheUsersWords) {
    std::mt19937 random(1);
    std::array<unsigned, 127> words{};
    for (unsigned& word : words) word = random();
    for (const std::string name : {"alfg", "gfsr"}) {
        std::vector<unsigned> x(words.begin(), words.end());
        for (size_t n = 127; n < 2000005; ++n) {
            x.push_back(name == "alfg" ? x[n - 127] + x[n - 97] : x[n - 127] ^ x[n - 97]);
        }
        any_engine engine(where(), engine_named(name).type);
        engine.seed_words(words);
        EXPECT_TRUE(same(drawn_words(where(), engine, 100), part(x, 0, 100))) << name;
        engine.offset(5);
        EXPECT_TRUE(same(drawn_words(where(), engine, 2000000), part(x, 5, 2000000))) << name;
    }
}

TEST_P(Engines, SobolsFirstDimensionReversesTheGrayCodeUpToItsLastPoint) {
    constexpr uint64 count = 70000;
    std::vector<unsigned> expected(count);
    for (uint64 i = 0; i < count; ++i) {
        const uint64 point = (1ULL << 32) - count + i;
        for (int bit = 0; bit < 32; ++bit)
            expected[i] |= ((point ^ point >> 1) >> bit & 1) << (31 - bit);
    }
    rocrand_cpp::sobol32 engine(where(), 1, (1ULL << 32) - count);
    EXPECT_TRUE(same(drawn_words(where(), engine, count), expected));
}

}  // namespace
