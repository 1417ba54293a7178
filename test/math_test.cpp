// Errors of our elementary functions, against libm in a wider type and Boost.Math. With
// CROSSRAND_EXHAUSTIVE set, it tries every 32-bit argument: that gives the bounds in
// docs/streams.md.
#include <gtest/gtest.h>

#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <crossrand/distribution/lognormal.hpp>
#include <random>

namespace {
using namespace crossrand;

const bool is_exhaustive = std::getenv("CROSSRAND_EXHAUSTIVE") != nullptr;

template <class Real, class Wide>
double ulps(Real value, Wide exact) {
    using limits = std::numeric_limits<Real>;
    if (std::isinf(static_cast<Real>(exact))) return value == static_cast<Real>(exact) ? 0 : 1e9;
    if (std::isnan(value)) return 1e9;
    const int exponent = std::max(std::ilogb(exact), limits::min_exponent - 1);
    return std::ldexp(std::abs(value - exact), limits::digits - 1 - exponent);
}

/// Tries words from `first` to `last`, both included.
template <class Error>
void expect_within_2_ulp(const char* name, uint64 first, uint64 last, uint64 exhaustive_step,
                         Error error) {
    const uint64 step = is_exhaustive ? exhaustive_step : (last - first) / 300000 | 1;
    const auto count = static_cast<int64>((last - first) / step);
    double worst = error(last);
#pragma omp parallel for reduction(max : worst) schedule(static, 1 << 16) if (is_exhaustive)
    for (int64 i = 0; i <= count; ++i) worst = std::max(worst, error(first + i * step));
    std::printf("%-24s %.3f ulp over %lld arguments\n", name, worst, count + 1);
    EXPECT_LE(worst, 2) << name;
}

/// A step that takes 2^30 samples of a 64-bit range, with all the low bits stirred.
constexpr uint64 sampled(uint64 range) { return ((range >> 30) + 0x9e37b) | 1; }

TEST(Math, Log) {
    expect_within_2_ulp("log float", 0x00800000, 0x7f7fffff, 1, [](uint32 bits) {
        const float x = math::bit_cast<float>(bits);
        return ulps(math::log(x), std::log(double{x}));
    });
    const auto error = [](uint64 bits) {
        const double x = math::bit_cast<double>(bits);
        return ulps(math::log(x), std::log(static_cast<long double>(x)));
    };
    expect_within_2_ulp("log double", 1ULL << 52, (0x7ffULL << 52) - 1, sampled(1ULL << 63), error);
    expect_within_2_ulp("log double near 1", 0x3fdULL << 52, 0x401ULL << 52, sampled(1ULL << 54),
                        error);
}

TEST(Math, Exp) {
    expect_within_2_ulp("exp float", 0, 0xffffffff, 1, [](uint32 bits) {
        const float x = math::bit_cast<float>(bits);
        return std::isnan(x) ? 0 : ulps(math::exp(x), std::exp(double{x}));
    });
    expect_within_2_ulp("exp double", 0, ~0ULL, sampled(~0ULL), [](uint64 bits) {
        const double x = static_cast<double>(static_cast<int64>(bits)) * 0x1p-63 * 760;
        return ulps(math::exp(x), std::exp(static_cast<long double>(x)));
    });
    EXPECT_EQ(math::exp(0.0F), 1);
    EXPECT_EQ(math::exp(-HUGE_VAL), 0);
    EXPECT_EQ(math::exp(HUGE_VALF), HUGE_VALF);
}

TEST(Math, TheShortcutsForCentralAndModerateArgumentsGiveTheSameBits) {
    for (uint32 word = 1 << 22; word < 0U - (1 << 22); word += 4099) {
        ASSERT_EQ((math::inverse_normal<float, true>(word)), math::inverse_normal<float>(word));
        ASSERT_EQ((math::inverse_normal<double, true>(~word, word)),
                  math::inverse_normal<double>(~word, word));
        const double x = (word * 0x1p-31 - 1) * math::moderate_exponent;
        ASSERT_EQ(math::exp<true>(x), math::exp(x));
        ASSERT_EQ(math::exp<true>(static_cast<float>(x)), math::exp(static_cast<float>(x)));
    }
}

template <class Wide, class Angle>
double sincos_error(Angle angle) {
    // The reference works from the nearest axis too, or its own error would show near the zeros.
    constexpr int width = 8 * sizeof(Angle);
    const auto axis =
        static_cast<int>(static_cast<Angle>(angle + (Angle{1} << (width - 3))) >> (width - 2));
    const auto rest =
        static_cast<std::make_signed_t<Angle>>(angle - (static_cast<Angle>(axis) << (width - 2)));
    const Wide x =
        std::ldexp(static_cast<Wide>(rest), 1 - width) * boost::math::constants::pi<Wide>();
    const Wide sine = std::sin(x);
    const Wide cosine = std::cos(x);
    const Wide cycle[] = {sine, cosine, -sine, -cosine, sine};
    const auto ours = math::sincos_of_turn(angle, typename math::ieee<Angle>::real{1});
    return std::max(ulps(ours[0], cycle[axis]), ulps(ours[1], cycle[axis + 1]));
}

TEST(Math, Sincos) {
    expect_within_2_ulp("sincos float", 0, 0xffffffff, 1, sincos_error<double, uint32>);
    expect_within_2_ulp("sincos double", 0, ~0ULL, sampled(~0ULL),
                        sincos_error<long double, uint64>);
}

TEST(Math, InverseNormal) {
    const auto double_error = [](uint32 word) {
        const long double exact =
            -std::sqrt(2.0L) * boost::math::erfc_inv((word + 0.5L) * 0x1p-31L);
        return ulps(math::inverse_normal<double>(word), exact);
    };
    // The double version, once shown right, is the reference for the float one.
    const auto float_error = [](uint32 word) {
        return ulps(math::inverse_normal<float>(word), math::inverse_normal<double>(word));
    };
    for (const auto& [first, last] :
         {std::pair(0U, 0xffffffffU), {0, 300000}, {0x7fff0000, 0x8000ffff}}) {
        expect_within_2_ulp("inverse normal double", first, last, last - first > 1000000 ? 127 : 1,
                            double_error);
        expect_within_2_ulp("inverse normal float", first, last, 1, float_error);
    }
}

TEST(Math, InverseNormalOfWideWords) {
    const auto error = [](uint64 word) {
        const uint32 low = math::low_word(word);
        const uint32 high = math::high_word(word);
        const bool is_upper = high >> 31 != 0;
        const long double exact =
            (is_upper ? 1 : -1) * std::sqrt(2.0L) *
            boost::math::erfc_inv(((is_upper ? ~word : word) + 0.5L) * 0x1p-63L);
        return std::max(ulps(math::inverse_normal<double>(low, high), exact),
                        ulps(math::inverse_normal<float>(low, high), exact));
    };
    // Each octave of both tails gets as many arguments as the next.
    expect_within_2_ulp("wide inverse normal", 0, ~0ULL, sampled(~0ULL) * 32 + 1, [&](uint64 word) {
        const uint64 tail = word >> (1 + word % 63);
        return error(word >> 8 & 1 ? ~tail : tail);
    });
}

TEST(Math, HalvesRoundToNearestEven) {
    for (uint32 bits = 0; bits < 0x7c00; ++bits) {
        const auto value = [](uint32 b) {
            return std::ldexp(static_cast<float>(b % 1024 + (b < 1024 ? 0 : 1024)),
                              std::max<int>(static_cast<int>(b / 1024), 1) - 25);
        };
        const float tie = (value(bits) + value(bits + 1)) / 2;
        ASSERT_EQ(half_value(bits | 0x8000), -value(bits));
        ASSERT_EQ(round_to_half(-value(bits)), bits | 0x8000);
        ASSERT_EQ(round_to_half(std::nextafter(tie, 0.0F)), bits);
        ASSERT_EQ(round_to_half(tie), bits + bits % 2);
        ASSERT_EQ(round_to_half(std::nextafter(tie, HUGE_VALF)), bits + 1);
    }
    EXPECT_EQ(round_to_half(HUGE_VALF), 0x7c00U);
    EXPECT_TRUE(std::isnan(half_value(round_to_half(NAN))));
}

TEST(Math, ExtremeResiduesStayInTheSupport) {
    for (const uint32 first : {1U, 4294967087U}) {
        EXPECT_EQ(residue_format::bits(first), first == 1 ? 0 : 0xffffffff);
        EXPECT_GT(residue_format::uniform_float(first), 0);
        EXPECT_LE(residue_format::uniform_double(&first), 1);
        for (const uint32 second : {1U, 4294967087U}) {
            const uint32 group[] = {first, second};
            for (const int i : {0, 1}) {
                EXPECT_LT(std::abs(normal<float>().map<residue_format>(group)[i]), 6.7);
                EXPECT_LT(std::abs(normal<double>().map<residue_format>(group)[i]), 6.7);
            }
        }
    }
}

}  // namespace
