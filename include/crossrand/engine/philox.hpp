// Philox4x32-10: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (2011).
#pragma once

#include "format.hpp"

namespace crossrand {

/// The keyed block function. The counter's words are in order of significance, lowest first.
template <class Word>
CROSSRAND_INLINE array<Word, 4> philox_block(array<Word, 4> x, uint64 key) {
    uint32 key_low = math::low_word(key);
    uint32 key_high = math::high_word(key);
    CROSSRAND_UNROLL
    for (int round = 0; round < 10; ++round) {
        const array<Word, 2> first = math::multiply_apart(x[0], 0xd2511f53U);
        const array<Word, 2> second = math::multiply_apart(x[2], 0xcd9e8d57U);
        x = {{second[1] ^ (x[1] ^ key_low), second[0], first[1] ^ (x[3] ^ key_high), first[0]}};
        key_low += 0x9e3779b9U;
        key_high += 0xbb67ae85U;
    }
    return x;
}

/// A 128-bit block number.
struct philox_counter {
    uint64 block;
    uint64 subsequence;

    CROSSRAND_INLINE philox_counter operator+(uint64 blocks) const {
        return {block + blocks, subsequence + (block + blocks < blocks ? 1 : 0)};
    }

    CROSSRAND_INLINE array<uint32, 4> words() const {
        return {{math::low_word(block), math::high_word(block), math::low_word(subsequence),
                 math::high_word(subsequence)}};
    }
};

/// The engine to choose: 2^64 subsequences of 2^66 words, with free seeding and skipping.
///
///     crossrand::philox4x32_10 rng(seed, thread_index);
///     float z = crossrand::normal<float>{}(rng);
class alignas(16) philox4x32_10 {
public:
    using result_type = uint32;
    using format = word_format;
    static constexpr bool is_counter_based = true;

    CROSSRAND_INLINE explicit philox4x32_10(uint64 seed = 0, uint64 subsequence = 0,
                                            uint64 offset = 0)
        : key_(seed), next_{0, subsequence} {
        discard(offset);
    }

    CROSSRAND_INLINE static constexpr result_type min() { return 0; }
    CROSSRAND_INLINE static constexpr result_type max() { return 0xffffffff; }

    CROSSRAND_INLINE result_type operator()() {
        if (unread_ == 0) refill();
        return take();
    }

    /// The next `Count` words, with fewer tests than as many single draws.
    template <int Count>
    CROSSRAND_INLINE array<uint32, Count> draw() {
        array<uint32, Count> words;
        if (4 % Count == 0 && unread_ % Count == 0) {
            if (unread_ == 0) refill();
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i) words[i] = take();
        } else {
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i) words[i] = (*this)();
        }
        return words;
    }

    CROSSRAND_INLINE void discard(uint64 words) {
        const uint32 within = phase() + static_cast<uint32>(words % 4);
        seek(counter() + (words / 4 + within / 4), within % 4);
    }

    CROSSRAND_INLINE void discard_subsequences(uint64 count) {
        seek({counter().block, counter().subsequence + count}, phase());
    }

    CROSSRAND_INLINE uint64 key() const { return key_; }
    /// The block that holds the next word.
    CROSSRAND_INLINE philox_counter counter() const {
        if (unread_ == 0) return next_;
        return {next_.block - 1, next_.subsequence - (next_.block == 0 ? 1 : 0)};
    }
    /// The place of the next word in its block.
    CROSSRAND_INLINE uint32 phase() const { return (4 - unread_) % 4; }

private:
    CROSSRAND_INLINE void refill() {
        buffer_ = philox_block(next_.words(), key_);
        next_ = next_ + 1;
        unread_ = 4;
    }

    // Shifting keeps the buffer in registers, where a variable index would not.
    CROSSRAND_INLINE uint32 take() {
        const uint32 word = buffer_[0];
        buffer_ = {{buffer_[1], buffer_[2], buffer_[3], buffer_[3]}};
        --unread_;
        return word;
    }

    CROSSRAND_INLINE void seek(philox_counter counter, uint32 phase) {
        next_ = counter;
        unread_ = 0;
        if (phase == 0) return;
        refill();
        for (uint32 i = 0; i < phase; ++i) take();
    }

    uint64 key_;
    philox_counter next_;
    array<uint32, 4> buffer_{};
    uint32 unread_ = 0;
};

}  // namespace crossrand
