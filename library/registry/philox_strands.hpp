// cuRAND's bulk Philox stream keeps a block number for each strand, as if it were a recurrence.
#pragma once

#include <crossrand/engine/curand.hpp>

namespace crossrand {

struct philox_strand_rule {
    using format = curand::word_format;
    static constexpr int order = 1;
    static constexpr uint32 smallest = 0;
    static constexpr uint32 largest = 0xffffffff;

    /// The block number, the strand and the key.
    template <class Word>
    using state = array<Word, 5>;

    CROSSRAND_INLINE static state<uint32> seed(uint64 seed) {
        return {{0, 0, 0, math::low_word(seed), math::high_word(seed)}};
    }

    template <class Word>
    CROSSRAND_INLINE static array<Word, 4> step(state<Word>& now) {
        const auto block = philox_block<Word>({{now[0], now[1], now[2], 0U}}, now[3], now[4]);
        discard(now, 1);
        return block;
    }

    template <class Word>
    CROSSRAND_INLINE static void discard(state<Word>& now, uint64 blocks) {
        const Word low = now[0] + math::low_word(blocks);
        const Word high = now[1] + math::high_word(blocks);
        now[1] = math::select(low < now[0], high + 1U, high);
        now[0] = low;
    }

    template <class Word>
    CROSSRAND_INLINE static void discard_subsequences(state<Word>& now, uint64 strands) {
        now[2] = now[2] + math::low_word(strands);
    }
};

using philox_strand = recurrence_engine<philox_strand_rule>;

}  // namespace crossrand
