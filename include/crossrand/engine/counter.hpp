// Engines that encipher a block number. A cipher supplies `word`, `block_words`, a `counter` type
// and the keyed function `block`.
#pragma once

#include "requirements.hpp"

namespace crossrand {

/// Philox and Threefry. It seeks any word of any subsequence in constant time. Like every engine,
/// it is a plain value: a copy repeats the original's words, and `<random>` can draw from it.
///
///     crossrand::philox4x32_10 rng(seed, thread_index);
///     rng.discard(1000);
///     unsigned word = rng();  // word 1000 of this thread's subsequence
template <class Cipher>
class alignas(sizeof(typename Cipher::counter) < 16 ? 8 : 16) counter_engine
    : public engine_base<counter_engine<Cipher>> {
public:
    using result_type = typename Cipher::word;
    using cipher = Cipher;
    using counter_type = typename Cipher::counter;
    using format = conditional<sizeof(result_type) == 8, wide_format, word_format>;
    static constexpr bool is_counter_based = true;
    static constexpr int block_words = Cipher::block_words;

    /// Starts `offset` words into a subsequence of the seed's stream.
    CROSSRAND_INLINE constexpr explicit counter_engine(uint64 seed = 0, uint64 subsequence = 0,
                                                       uint64 offset = 0)
        : key_(seed), next_(counter_type{}.after_subsequences(subsequence)) {
        if (offset != 0) discard(offset);
    }

    /// The seed is two words of a seed sequence, such as std::seed_seq.
    template <class Sequence, class = if_seed_sequence<Sequence>>
    CROSSRAND_FUNCTION explicit counter_engine(Sequence& sequence)
        : counter_engine(generated_by<uint64>(sequence)) {}

    CROSSRAND_INLINE static constexpr result_type min() { return 0; }
    CROSSRAND_INLINE static constexpr result_type max() { return ~result_type{0}; }

    /// The next word.
    CROSSRAND_INLINE result_type operator()() {
        if (unread_ == 0) refill();
        return take();
    }

    /// The next `Count` words, with fewer tests than as many single draws.
    template <int Count>
    CROSSRAND_INLINE array<result_type, Count> draw() {
        array<result_type, Count> words;
        if (block_words % Count == 0 && unread_ % Count == 0) {
            if (unread_ == 0) refill();
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i) words[i] = take();
        } else {
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i) words[i] = (*this)();
        }
        return words;
    }

    /// Skips words, as that many draws would.
    CROSSRAND_INLINE void discard(uint64 words) {
        const uint32 within = phase() + static_cast<uint32>(words % block_words);
        seek(counter() + (words / block_words + within / block_words), within % block_words);
    }

    /// Moves on by whole subsequences, to the same place in a later one.
    CROSSRAND_INLINE void discard_subsequences(uint64 count) {
        seek(counter().after_subsequences(count), phase());
    }

    CROSSRAND_INLINE uint64 key() const { return key_; }
    /// The block that holds the next word.
    CROSSRAND_INLINE counter_type counter() const {
        return unread_ == 0 ? next_ : next_.previous();
    }
    /// The place of the next word in its block.
    CROSSRAND_INLINE uint32 phase() const { return (block_words - unread_) % block_words; }

    CROSSRAND_INLINE void seek(counter_type counter, uint32 phase) {
        next_ = counter;
        unread_ = 0;
        if (phase == 0) return;
        refill();
        for (uint32 i = 0; i < phase; ++i) take();
    }

    /// The key, the counter's words and the phase.
    using saved_words = array<uint64, block_words + 2>;

    CROSSRAND_FUNCTION saved_words saved() const {
        saved_words words{{key_}};
        const auto digits = counter().words();
        for (int i = 0; i < block_words; ++i) words[i + 1] = digits[i];
        words[block_words + 1] = phase();
        return words;
    }

    CROSSRAND_FUNCTION bool restore(const saved_words& words) {
        array<result_type, block_words> digits;
        for (int i = 0; i < block_words; ++i) {
            digits[i] = static_cast<result_type>(words[i + 1]);
            if (digits[i] != words[i + 1]) return false;
        }
        if (words[block_words + 1] >= block_words) return false;
        key_ = words[0];
        seek(leading_bytes<counter_type>(digits), math::low_word(words[block_words + 1]));
        return true;
    }

private:
    CROSSRAND_INLINE void refill() {
        buffer_ = Cipher::block(next_.words(), key_);
        next_ = next_ + 1;
        unread_ = block_words;
    }

    // Shifting keeps the buffer in registers, where a variable index would not.
    CROSSRAND_INLINE result_type take() {
        const result_type word = buffer_[0];
        CROSSRAND_UNROLL
        for (int i = 1; i < block_words; ++i) buffer_[i - 1] = buffer_[i];
        --unread_;
        return word;
    }

    uint64 key_;
    counter_type next_;
    array<result_type, block_words> buffer_{};
    uint32 unread_ = 0;
};

}  // namespace crossrand
