// Threefry with 20 rounds: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1,
// 2, 3" (2011). The rotations and the parity constant are those of the paper and of Skein.
#pragma once

#include "counter.hpp"

namespace crossrand {

/// After how many rounds a four-word block pairs its words the other way.
enum class threefry_pairing { published = 1, rocrand = 2 };

/// A block number in `Count` digits, lowest first. The upper half numbers the subsequence.
template <class Digit, int Count>
struct threefry_counter {
    array<Digit, Count> digits;

    CROSSRAND_INLINE threefry_counter operator+(uint64 blocks) const { return plus<0>(blocks); }
    CROSSRAND_INLINE threefry_counter after_subsequences(uint64 count) const {
        return plus<Count / 2>(count);
    }

    CROSSRAND_INLINE threefry_counter previous() const {
        threefry_counter result = *this;
        bool borrows = true;
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i) {
            result.digits[i] -= borrows ? 1 : 0;
            borrows = borrows && digits[i] == 0;
        }
        return result;
    }

    CROSSRAND_INLINE array<Digit, Count> words() const { return digits; }

private:
    template <int Place>
    CROSSRAND_INLINE threefry_counter plus(uint64 amount) const {
        threefry_counter sum = *this;
        CROSSRAND_UNROLL
        for (int i = Place; i < Count; ++i) {
            sum.digits[i] += static_cast<Digit>(amount);
            amount = (sizeof(Digit) == 4 ? amount >> 32 : 0) + (sum.digits[i] < digits[i] ? 1 : 0);
        }
        return sum;
    }
};

template <class Word, int Count, threefry_pairing Pairing = threefry_pairing::rocrand>
class threefry_cipher {
public:
    using word = Word;
    using counter = threefry_counter<Word, Count>;
    static constexpr int block_words = Count;

    /// Word i of the key is the seed shifted down by i * 64 / Count bits.
    template <class Lane>
    CROSSRAND_INLINE static array<Lane, Count> block(array<Lane, Count> x, uint64 seed) {
        array<Word, Count + 1> key;
        key[Count] = static_cast<Word>(0x1bd11bdaa9fc1a22 >> (64 - 8 * sizeof(Word)));
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i) {
            key[i] = static_cast<Word>(seed >> i * 64 / Count);
            key[Count] ^= key[i];
        }
        run_from<0>(x, key);
        return x;
    }

private:
    CROSSRAND_INLINE static constexpr int rotation(int round, int pair) {
        constexpr int two[2][8] = {{13, 15, 26, 6, 17, 29, 16, 24},
                                   {16, 42, 12, 31, 16, 32, 24, 21}};
        constexpr int four[2][2][8] = {
            {{10, 11, 13, 23, 6, 17, 25, 18}, {26, 21, 27, 5, 20, 11, 10, 20}},
            {{14, 52, 23, 5, 25, 46, 58, 32}, {16, 57, 40, 37, 33, 12, 22, 32}}};
        return (Count == 2 ? two[sizeof(Word) / 8] : four[sizeof(Word) / 8][pair])[round % 8];
    }

    template <int Rotation, class Lane>
    CROSSRAND_INLINE static void mix(Lane& sum, Lane& turned) {
        sum = sum + turned;
        turned = math::rotate_left<Rotation>(turned) ^ sum;
    }

    template <int Round, class Lane>
    CROSSRAND_INLINE static void run_from(array<Lane, Count>& x,
                                          const array<Word, Count + 1>& key) {
        if constexpr (Round % 4 == 0) {
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i) {
                x[i] =
                    x[i] + Lane(key[(Round / 4 + i) % (Count + 1)] + (i + 1) / Count * (Round / 4));
            }
        }
        if constexpr (Round < 20) {
            constexpr bool crossed = Count == 4 && Round / static_cast<int>(Pairing) % 2 == 1;
            mix<rotation(Round, 0)>(x[0], x[crossed ? 3 : 1]);
            if constexpr (Count == 4) mix<rotation(Round, 1)>(x[2], x[crossed ? 1 : 3]);
            run_from<Round + 1>(x, key);
        }
    }
};

/// rocRAND's Threefry, in blocks of two 32-bit words. As with Philox, seeding and skipping are
/// free. This one has only 2^32 subsequences, of 2^33 words.
///
///     crossrand::threefry2x32_20 rng(seed, thread_index);
///     float u = crossrand::uniform<float>{}(rng);
using threefry2x32_20 = counter_engine<threefry_cipher<uint32, 2>>;
/// As #threefry2x32_20, in blocks of two 64-bit words: 2^64 subsequences of 2^65.
using threefry2x64_20 = counter_engine<threefry_cipher<uint64, 2>>;
/// As #threefry2x32_20, in blocks of four 32-bit words: 2^64 subsequences of 2^66.
using threefry4x32_20 = counter_engine<threefry_cipher<uint32, 4>>;
/// As #threefry2x32_20, in blocks of four 64-bit words: 2^64 subsequences of 2^130.
using threefry4x64_20 = counter_engine<threefry_cipher<uint64, 4>>;

}  // namespace crossrand
