// Runs of Sobol's coordinates, on vectors. There is a tile's slack after each run, and after its
// keys.
#pragma once

#include <crossrand/engine/scramble.hpp>

#include "../../backend/source.hpp"
#include "lanes_in_memory.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

#ifdef CROSSRAND_VECTORS
/// What `owen_scramble` calls, when its words are vectors.
template <class T, int Width>
CROSSRAND_INLINE vector<T, Width> reversed_bits(const vector<T, Width>& words) {
    using lane = vector<T, Width>;
    constexpr tag<uint8> bytes;
    alignas(16) static constexpr uint8 mirrored[] = {0, 8, 4, 12, 2, 10, 6, 14,
                                                     1, 9, 5, 13, 3, 11, 7, 15};
    const auto to_low = hn::LoadDup128(bytes, mirrored);
    const auto swapped =
        hn::Xor(hn::And(hn::Iota(bytes, 0), hn::Set(bytes, 15)), hn::Set(bytes, sizeof(T) - 1));
    const auto reversed = [&](auto part) __attribute__((always_inline)) {
        const auto all = hn::TableLookupBytes(hn::BitCast(bytes, part), swapped);
        return hn::BitCast(
            lane::lanes,
            hn::Or(hn::TableLookupBytes(hn::ShiftLeft<4>(to_low), hn::And(all, hn::Set(bytes, 15))),
                   hn::TableLookupBytes(to_low, hn::ShiftRight<4>(all))));
    };
    return CROSSRAND_PARTS(lane, reversed(words.parts[i]));
}
#endif

template <class Word>
CROSSRAND_INLINE auto load_coordinates(const uint32* words) {
    using Lane = math::like<Word, words_in<1>>;
    if constexpr (math::is_vector<Lane>) {
        return load<Lane>(reinterpret_cast<const Word*>(words));
    } else {
        return leading_bytes<Word>(*reinterpret_cast<const uint32(*)[sizeof(Word) / 4]>(words));
    }
}

/// Applies Owen's scramble to `count` coordinates. `key_at(word, i)` gives that word of the key for
/// the lane that starts i words in.
template <class Word, class KeyAt>
CROSSRAND_INLINE void nest(const uint32* from, uint32* to, size_t count, KeyAt key_at) {
    using Lane = math::like<Word, words_in<1>>;
    for (size_t i = 0; i < count * sizeof(Word) / 4; i += sizeof(Lane) / 4) {
        const owen_scramble<Lane> nested{
            {{key_at(0, i), key_at(1, i), key_at(2, i), key_at(3, i)}}};
        store_groups<sizeof(Word)>(
            array<Lane, 1>{{nested.from_reversed(load_coordinates<Word>(from + i))}},
            reinterpret_cast<char*>(to + i));
    }
}

/// The same, within one dimension.
template <class Word>
CROSSRAND_INLINE void nest(const uint32* from, uint32* to, size_t count,
                           const owen_scramble<Word> nested) {
    nest<Word>(from, to, count, [&](int word, size_t /*place*/) { return nested.key[word]; });
}

/// Writes a batch's values from number `first` on, straight from `count` coordinates of 32 bits.
using direct_sampler = void(const batch& work, const uint32* words, uint64 first, size_t count);
/// Null unless the batch has one of the commonest samplers, which gain most by it.
direct_sampler* direct_sampler_of(const batch& work);

/// While it computes, it also fetches the cache lines of the output that starts at `next`.
template <class Real>
void standard_gaussians(const uint32* words, size_t count, Real* output, const Real* next);

}  // namespace crossrand::cpu::CROSSRAND_TARGET
