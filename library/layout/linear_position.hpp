// The position in a linear layout is an engine on the host, whichever back end fills.
#pragma once

#include <crossrand/engine/recurrence.hpp>

#include "../tables/lagged_jumps.hpp"
#include "source.hpp"

namespace crossrand {

inline void advance(philox4x32_10& engine, uint64 words) { engine.discard(words); }

template <class Rule>
void advance(recurrence_engine<Rule>& engine, uint64 words) {
    constexpr uint64 cheaper_to_step = 256;
    for (uint64 i = 0; i < words % cheaper_to_step; ++i) engine();
    engine.discard(words - words % cheaper_to_step);
}

template <class Ring>
void advance(lagged_engine<Ring>& engine, uint64 words) {
    const uint64 strides = words / lagged_stride;
    if (strides >> 4 * lagged_jump_digits != 0) return engine.discard(words);
    for (jump_rows jump(strides); jump.next();) engine.jump(lagged_jumps<Ring>()[jump.row()]);
    engine.discard(words % lagged_stride);
}

template <class Engine, class Base>
class linear_position : public Base {
public:
    void restart(const origin& start) override {
        engine_ = Engine(start.seed);
        if constexpr (needed_seed_bits<linear<Engine>> != 0) {
            if (start.seed_words) engine_ = Engine(*start.seed_words);
        }
        advance(engine_, start.offset);
    }

    void skip(uint64 units, uint32 words_per_group, const execution& /*how*/) override {
        // The product can pass 2^64.
        for (uint32 i = 0; i < words_per_group; ++i) advance(engine_, units);
    }

protected:
    Engine engine_;
};

}  // namespace crossrand
