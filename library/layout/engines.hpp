// The one list of engines, each under the layout that says where group g takes its words from.
#pragma once

#include <crossrand/engine/lagged.hpp>
#include <crossrand/engine/mrg32k3a.hpp>
#include <crossrand/engine/mtgp32.hpp>
#include <crossrand/engine/philox.hpp>
#include <crossrand/engine/sobol.hpp>
#include <crossrand/engine/xorshift128.hpp>
#include <crossrand/engine/xorwow.hpp>
#include <tuple>

#include "laws.hpp"

namespace crossrand {

/// Part of the output, and never a launch parameter.
inline constexpr uint32 lane_count = 131072;

template <class Engine>
struct layout {
    using format = typename Engine::format;
    /// A unit is what the engine moves by: a call that ends inside one leaves it to be made again.
    static constexpr uint32 groups_per_unit = 1;
    static constexpr bool has_offset = true;
};

/// The next words of one sequence.
template <class Engine>
struct linear : layout<Engine> {};

/// The next words of lane g mod 131072. Lane i is subsequence i.
template <class Engine>
struct lanes : layout<Engine> {};

/// From generator g / 256 mod 512, word g mod 256 of each of its next batches.
template <class Engine>
struct tiles : layout<Engine> {
    static constexpr uint32 groups_per_unit = Engine::batch_words;
    static constexpr bool has_offset = false;
};

/// A call fills one dimension after another. The unit is a point.
template <class Engine>
struct dimension_major : layout<Engine> {};

/// The bits that a seed given as words must have among them; 0 if the engine takes no such seed.
template <class Layout>
inline constexpr uint32 needed_seed_bits = 0;
template <class Ring>
inline constexpr uint32 needed_seed_bits<linear<lagged_engine<Ring>>> = Ring::needed_bits;

struct engine_facts {
    const char* name;
    rocrand_rng_type type;
    bool is_quasi_random;
    bool has_offset;
    uint32 groups_per_unit;
    uint32 needed_seed_bits;
    std::array<group_shape, law_count> shapes;
};

template <class Layout>
struct engine_entry : engine_facts {
    using layout = Layout;

    constexpr engine_entry(const char* engine_name, rocrand_rng_type engine_type)
        : engine_facts{engine_name,
                       engine_type,
                       Layout::format::is_quasi_random,
                       Layout::has_offset,
                       Layout::groups_per_unit,
                       crossrand::needed_seed_bits<Layout>,
                       all_shapes<typename Layout::format>(std::make_index_sequence<law_count>())} {
    }
};

inline constexpr std::tuple engines{
    engine_entry<linear<philox4x32_10>>("philox4x32_10", ROCRAND_RNG_PSEUDO_PHILOX4_32_10),
    engine_entry<lanes<xorwow>>("xorwow", ROCRAND_RNG_PSEUDO_XORWOW),
    engine_entry<lanes<mrg32k3a>>("mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A),
    engine_entry<tiles<mtgp32>>("mtgp32", ROCRAND_RNG_PSEUDO_MTGP32),
    engine_entry<dimension_major<sobol32>>("sobol32", ROCRAND_RNG_QUASI_SOBOL32),
    engine_entry<linear<alfg>>("alfg", ROCRAND_RNG_PSEUDO_ALFG),
    engine_entry<linear<gfsr>>("gfsr", ROCRAND_RNG_PSEUDO_GFSR),
    engine_entry<linear<xorshift128>>("xorshift128", ROCRAND_RNG_PSEUDO_XORSHIFT128),
};

template <class Visit>
void for_each_engine(Visit visit) {
    std::apply([&](const auto&... entry) { (visit(entry), ...); }, engines);
}

}  // namespace crossrand
