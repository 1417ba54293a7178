// The one list of engines, each under its layout.
#pragma once

#include <array>
#include <crossrand/engine/lagged.hpp>
#include <crossrand/engine/lfsr113.hpp>
#include <crossrand/engine/mrg31k3p.hpp>
#include <crossrand/engine/mt19937.hpp>
#include <crossrand/engine/mtgp32.hpp>
#include <crossrand/engine/pcg64dxsm.hpp>
#include <crossrand/engine/scramble.hpp>
#include <crossrand/engine/sobol.hpp>
#include <crossrand/engine/threefry.hpp>
#include <crossrand/engine/xorshift128.hpp>
#include <tuple>
#include <utility>

#include "layouts.hpp"
#include "xoshiro_braid.hpp"

namespace crossrand {

/// How an engine may be seeded with words in place of a number.
struct word_seeding {
    uint32 count = 0;
    /// The bits that must be set in some word.
    uint32 needed_bits = 0;
    /// The word that must be odd, if any.
    int odd_word = -1;
};

template <class Engine>
inline constexpr word_seeding word_seeding_of{};
template <class Ring>
inline constexpr word_seeding word_seeding_of<lagged_engine<Ring>>{long_lag, Ring::needed_bits};
template <>
inline constexpr word_seeding word_seeding_of<lfsr113>{4, 0};
template <>
inline constexpr word_seeding word_seeding_of<pcg64dxsm>{8, 0, 4};

struct engine_facts {
    const char* name;
    rocrand_rng_type type;
    /// One that selects this stream.
    rocrand_ordering ordering;
    bool is_quasi_random;
    bool has_related_words;
    bool lacks_lowest_bit;
    uint32 word_bits;
    uint32 members;
    uint32 state_words;
    uint32 offset_scale;
    word_seeding seeding;
    std::array<unit_shape, fused_count> shapes;

    constexpr scramble scrambling() const {
        if (type == ROCRAND_RNG_QUASI_OWEN_SOBOL32 || type == ROCRAND_RNG_QUASI_OWEN_SOBOL64)
            return scramble::owen;
        const bool is_linear = type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
                               type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
        return is_linear ? scramble::linear : scramble::none;
    }
    constexpr bool is_point_major() const { return ordering == CROSSRAND_ORDERING_POINT_MAJOR; }
    constexpr uint64 points() const { return word_bits == 32 ? sobol32::points : sobol64::points; }
};

template <class Layout>
struct engine_entry : engine_facts {
    using layout = Layout;
    using format = typename Layout::format;

    constexpr engine_entry(const char* engine_name, rocrand_rng_type engine_type,
                           rocrand_ordering its_ordering = format::is_quasi_random
                                                               ? ROCRAND_ORDERING_QUASI_DEFAULT
                                                               : ROCRAND_ORDERING_PSEUDO_DEFAULT)
        : engine_facts{engine_name,
                       engine_type,
                       its_ordering,
                       format::is_quasi_random,
                       crossrand::has_related_words<typename Layout::engine>,
                       crossrand::lacks_lowest_bit<format>,
                       32 * format::width,
                       Layout::members,
                       Layout::state_words,
                       Layout::offset_scale,
                       word_seeding_of<typename Layout::engine>,
                       shapes_of(std::make_index_sequence<fused_count>())} {}

    template <size_t... Distribution>
    static constexpr std::array<unit_shape, fused_count> shapes_of(
        std::index_sequence<Distribution...> /*distributions*/) {
        return {
            Layout::unit_of(shape_of<std::variant_alternative_t<Distribution, any_fused>, format>,
                            CROSSRAND_BITS_8 + Distribution)...};
    }
};

/// Programs see this order, so new engines go last.
inline constexpr std::tuple engines{
    engine_entry<linear<philox4x32_10>>("philox4x32_10", ROCRAND_RNG_PSEUDO_PHILOX4_32_10),
    engine_entry<strands<xorwow>>("xorwow", ROCRAND_RNG_PSEUDO_XORWOW),
    engine_entry<strands<mrg32k3a>>("mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A),
    engine_entry<tiles<mtgp32>>("mtgp32", ROCRAND_RNG_PSEUDO_MTGP32),
    engine_entry<dimension_major<sobol32>>("sobol32", ROCRAND_RNG_QUASI_SOBOL32),
    engine_entry<linear<alfg>>("alfg", ROCRAND_RNG_PSEUDO_ALFG),
    engine_entry<linear<gfsr>>("gfsr", ROCRAND_RNG_PSEUDO_GFSR),
    engine_entry<linear<xorshift128>>("xorshift128", ROCRAND_RNG_PSEUDO_XORSHIFT128),
    engine_entry<strands<mrg31k3p>>("mrg31k3p", ROCRAND_RNG_PSEUDO_MRG31K3P),
    engine_entry<strands<lfsr113>>("lfsr113", ROCRAND_RNG_PSEUDO_LFSR113),
    engine_entry<linear<mt19937>>("mt19937", ROCRAND_RNG_PSEUDO_MT19937),
    engine_entry<linear<threefry2x32_20>>("threefry2x32_20", ROCRAND_RNG_PSEUDO_THREEFRY2_32_20),
    engine_entry<linear<threefry2x64_20>>("threefry2x64_20", ROCRAND_RNG_PSEUDO_THREEFRY2_64_20),
    engine_entry<linear<threefry4x32_20>>("threefry4x32_20", ROCRAND_RNG_PSEUDO_THREEFRY4_32_20),
    engine_entry<linear<threefry4x64_20>>("threefry4x64_20", ROCRAND_RNG_PSEUDO_THREEFRY4_64_20),
    engine_entry<dimension_major<sobol32>>("scrambled_sobol32",
                                           ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32),
    engine_entry<dimension_major<sobol64>>("sobol64", ROCRAND_RNG_QUASI_SOBOL64),
    engine_entry<dimension_major<sobol64>>("scrambled_sobol64",
                                           ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64),
    engine_entry<linear<pcg64dxsm>>("pcg64dxsm", ROCRAND_RNG_PSEUDO_PCG64_DXSM),
    engine_entry<linear<philox4x32_7>>("philox4x32_7", ROCRAND_RNG_PSEUDO_PHILOX4_32_7),
    engine_entry<linear<xoshiro_braid>>("xoshiro256pp", ROCRAND_RNG_PSEUDO_XOSHIRO256PP),
    engine_entry<dimension_major<sobol32>>("owen_sobol32", ROCRAND_RNG_QUASI_OWEN_SOBOL32),
    engine_entry<dimension_major<sobol64>>("owen_sobol64", ROCRAND_RNG_QUASI_OWEN_SOBOL64),
};

/// The same engine, whose calls write one point after another.
template <rocrand_rng_type Type, size_t Place = 0>
constexpr auto point_major() {
    if constexpr (std::get<Place>(engines).type != Type) {
        return point_major<Type, Place + 1>();
    } else {
        auto entry = std::get<Place>(engines);
        entry.ordering = CROSSRAND_ORDERING_POINT_MAJOR;
        return entry;
    }
}

/// The streams that an ordering puts in an engine's place. cuRAND's legacy ordering is its default
/// where it has no row here.
inline constexpr std::tuple reordered_engines{
    engine_entry<strands<philox_strand, 65536>>("philox4x32_10", ROCRAND_RNG_PSEUDO_PHILOX4_32_10,
                                                CROSSRAND_ORDERING_CURAND_DEFAULT),
    engine_entry<strands<curand::xorwow, 4096>>("xorwow", ROCRAND_RNG_PSEUDO_XORWOW,
                                                CROSSRAND_ORDERING_CURAND_DEFAULT),
    engine_entry<strands<curand::mrg32k3a, 81920>>("mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A,
                                                   CROSSRAND_ORDERING_CURAND_DEFAULT),
    engine_entry<strands<curand::mrg32k3a, 4096>>("mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A,
                                                  CROSSRAND_ORDERING_CURAND_LEGACY),
    point_major<ROCRAND_RNG_QUASI_SOBOL32>(),
    point_major<ROCRAND_RNG_QUASI_SOBOL64>(),
    point_major<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32>(),
    point_major<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64>(),
    point_major<ROCRAND_RNG_QUASI_OWEN_SOBOL32>(),
    point_major<ROCRAND_RNG_QUASI_OWEN_SOBOL64>(),
};

template <class Visit>
void for_each_engine(Visit visit) {
    std::apply([&](const auto&... entry) { (visit(entry), ...); }, engines);
}

template <class Visit>
void for_each_stream(Visit visit) {
    for_each_engine(visit);
    std::apply([&](const auto&... entry) { (visit(entry), ...); }, reordered_engines);
}

}  // namespace crossrand
