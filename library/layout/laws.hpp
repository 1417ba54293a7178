// The one list of distributions that can fill a buffer.
#pragma once

#include <rocrand/rocrand_types.h>

#include <array>
#include <crossrand/distribution/bits.hpp>
#include <crossrand/distribution/lognormal.hpp>
#include <crossrand/distribution/tabulated.hpp>
#include <utility>
#include <variant>

namespace crossrand {

/// In the order of `crossrand_distribution`.
using any_law = std::variant<bits<uint8>, bits<uint16>, bits<uint32>,                  //
                             uniform<float16>, uniform<float>, uniform<double>,        //
                             normal<float16>, normal<float>, normal<double>,           //
                             lognormal<float16>, lognormal<float>, lognormal<double>,  //
                             tabulated>;

inline constexpr size_t law_count = std::variant_size_v<any_law>;
static_assert(CROSSRAND_BITS_8 + law_count - 1 == CROSSRAND_POISSON);

struct group_shape {
    uint32 words;
    uint32 values;
    uint32 value_bytes;

    constexpr uint32 bytes() const { return values * value_bytes; }
};

template <class Law, class Format>
inline constexpr group_shape shape_of{Law::template words<Format>, Law::template values<Format>,
                                      sizeof(typename Law::result_type)};

template <class Format, size_t... Index>
constexpr std::array<group_shape, law_count> all_shapes(std::index_sequence<Index...> /*laws*/) {
    return {shape_of<std::variant_alternative_t<Index, any_law>, Format>...};
}

}  // namespace crossrand
