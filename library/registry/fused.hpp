// The one list of distributions that every engine's kernels are fused with.
#pragma once

#include <rocrand/rocrand_types.h>

#include <crossrand/distribution/bits.hpp>
#include <crossrand/distribution/lognormal.hpp>
#include <crossrand/distribution/tabulated.hpp>
#include <variant>

namespace crossrand {

/// The random bits of a four-word group, as two values. Samplers start from these.
struct four_words : distribution_base<four_words, uint64> {
    template <class Format>
    static constexpr int words = Format::is_quasi_random ? Format::width : 4;
    template <class Format>
    static constexpr int values = Format::is_quasi_random ? 1 : 2;

    template <class Format, class Word>
    CROSSRAND_INLINE auto map(const Word* group) const {
        if constexpr (Format::is_quasi_random) {
            return bits<uint64>().map<Format>(group);
        } else {
            return array<Word, 4>{{Format::bits(group[0]), Format::bits(group[1]),
                                   Format::bits(group[2]), Format::bits(group[3])}};
        }
    }
};

/// In the order of `crossrand_distribution`, which does not name the last.
using any_fused = std::variant<bits<uint8>, bits<uint16>, bits<uint32>,                  //
                               uniform<float16>, uniform<float>, uniform<double>,        //
                               normal<float16>, normal<float>, normal<double>,           //
                               lognormal<float16>, lognormal<float>, lognormal<double>,  //
                               tabulated, bits<uint64>, four_words>;

inline constexpr std::size_t fused_count = std::variant_size_v<any_fused>;
static_assert(CROSSRAND_BITS_8 + fused_count - 2 == CROSSRAND_BITS_64);

struct group_shape {
    /// Counted in 32 bits.
    uint32 words;
    uint32 values;
    uint32 value_bytes;

    CROSSRAND_INLINE constexpr uint32 bytes() const { return values * value_bytes; }
};

template <class Distribution, class Format>
inline constexpr group_shape shape_of{Distribution::template words<Format>,
                                      Distribution::template values<Format>,
                                      sizeof(typename Distribution::result_type)};

/// A unit is what an engine moves by: a call that ends inside one leaves it to be made again.
struct unit_shape : group_shape {
    uint32 groups;
    /// How far a unit moves its engine, strand or generator.
    uint32 steps;
    /// Calls of one family continue inside a unit. It is a `crossrand_distribution`.
    uint32 family;

    CROSSRAND_INLINE constexpr uint32 unit_values() const { return groups * values; }
};

}  // namespace crossrand
