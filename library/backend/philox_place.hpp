#pragma once

#include <crossrand/engine/philox.hpp>

namespace crossrand {

/// Where a Philox engine of either number of rounds stands.
struct philox_place {
    uint64 key;
    philox_counter counter;
    uint32 phase;
    int rounds;

    CROSSRAND_INLINE bool has_ten_rounds() const { return rounds == philox4x32_10::cipher::rounds; }

    /// Turns counters into their blocks. A caller that knows the rounds at compile time says so.
    template <int Count>
    CROSSRAND_INLINE void encipher(array<array<uint32, 4>, Count>& words, bool has_ten) const {
        constexpr int fewest = philox4x32_7::cipher::rounds;
        run_rounds<0, fewest>(words);
        if (has_ten) run_rounds<fewest, philox4x32_10::cipher::rounds>(words);
    }

private:
    template <int First, int End, int Count>
    CROSSRAND_INLINE void run_rounds(array<array<uint32, 4>, Count>& words) const {
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i) {
            words[i] = philox_rounds<End - First>(
                words[i], math::low_word(key) + First * philox_low_key_step,
                math::high_word(key) + First * philox_high_key_step);
        }
    }
};

}  // namespace crossrand
