// What a `crossrand_distribution` takes from an engine.
#pragma once

#include <optional>

#include "engines.hpp"

namespace crossrand {

struct kind_facts {
    uint32 family;
    /// The place in `any_fused` of the distribution that the engine runs.
    size_t stage;
    /// How many of that distribution's values make one of this kind.
    uint32 staged_values;
    bool inverts;

    unit_shape shape_in(const engine_facts& engine) const {
        unit_shape shape = engine.shapes[stage];
        // A layout may give fused distributions one family.
        shape.family =
            family <= CROSSRAND_BITS_64 ? engine.shapes[family - CROSSRAND_BITS_8].family : family;
        return shape;
    }
};

inline constexpr kind_facts permutation_kind{CROSSRAND_PERMUTATION, any_fused(four_words()).index(),
                                             2, false};

std::optional<kind_facts> find_kind(int kind);

}  // namespace crossrand
