// Philox's rounds on vectors. Each word sits in the low half of a 64-bit element, with anything in
// the high half: the wide multiply then needs no shuffle before it, and its low word none after.
#pragma once

#include <crossrand/engine/philox.hpp>

#include "vector.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

struct spaced_words {
    using element_type = uint32;
    template <class T>
    using like = void;
    /// Enough independent blocks to hide the multiplier's latency, and few enough for the registers.
    static constexpr int part_count = HWY_TARGET == HWY_AVX2 ? 3 : 4;
    static constexpr int part_width = register_words / 2;
    static constexpr tag<uint32> lanes{};

    hardware_vector<uint32> parts[part_count];

    spaced_words() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): a number stands for a vector of it.
    CROSSRAND_INLINE spaced_words(uint32 word)
        : spaced_words(CROSSRAND_PARTS(spaced_words, ((void)i, hn::Set(lanes, word)))) {}

    CROSSRAND_INLINE friend spaced_words operator^(const spaced_words& a, const spaced_words& b) {
        return CROSSRAND_PARTS(spaced_words, a.parts[i] ^ b.parts[i]);
    }
    CROSSRAND_INLINE static spaced_words multiply_wide(const spaced_words& a, uint32 b) {
        return CROSSRAND_PARTS(spaced_words, hn::BitCast(lanes, hn::MulEven(a.parts[i], hn::Set(lanes, b))));
    }
    CROSSRAND_INLINE spaced_words high_word() const {
        return CROSSRAND_PARTS(spaced_words, hn::Shuffle2301(parts[i]));
    }
    CROSSRAND_INLINE spaced_words low_word() const { return *this; }
};

/// Writes at least `blocks` blocks, in which only the counter's lowest word changes.
inline void philox_blocks(array<uint32, 4> counter, uint64 key, size_t blocks, uint32* words) {
    constexpr tag<uint32> lanes;
    constexpr tag<uint64> pairs;
    constexpr int part_width = spaced_words::part_width;
    constexpr int batch = spaced_words::part_count * part_width;

    // Interleaving works within each 16 bytes, so the blocks are dealt out in the order that it
    // will put right.
    uint32 order[register_words];
    for (int i = 0; i < register_words; ++i) order[i] = i / 4 + i / 2 % 2 * (part_width / 2);
    auto lowest = hn::LoadU(lanes, order) + hn::Set(lanes, counter[0]);

    for (size_t done = 0; done < blocks; done += batch) {
        const auto first = CROSSRAND_PARTS(spaced_words, lowest + hn::Set(lanes, i * part_width));
        const auto x = philox_block<spaced_words>({{first, counter[1], counter[2], counter[3]}}, key);
        CROSSRAND_UNROLL
        for (int i = 0; i < spaced_words::part_count; ++i, words += 4 * part_width) {
            const auto pair = [&](int j) {
                return hn::BitCast(pairs, hn::OddEven(hn::Shuffle2301(x[j + 1].parts[i]), x[j].parts[i]));
            };
            hn::StoreU(hn::BitCast(lanes, hn::InterleaveLower(pairs, pair(0), pair(2))), lanes, words);
            hn::StoreU(hn::BitCast(lanes, hn::InterleaveUpper(pairs, pair(0), pair(2))), lanes,
                       words + register_words);
        }
        lowest += hn::Set(lanes, batch);
    }
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
