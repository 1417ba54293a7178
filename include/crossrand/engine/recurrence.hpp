// Engines with a few words of state and a linear step. A rule supplies `format`, `order`,
// `smallest`, `largest`, `state<Word>`, `seed`, `is_state`, `step`, `discard` and
// `discard_subsequences`.
//
// A jump of n steps applies z^n, reduced modulo the step's characteristic polynomial, to the state:
// Haramoto et al., "Efficient jump ahead for F2-linear random number generators" (2008).
#pragma once

#include "requirements.hpp"

namespace crossrand {

/// The rows of a jump table that add up to a distance, one for each nonzero hexadecimal digit. Row
/// 15 * i + d - 1 goes d * 16^i units.
class jump_rows {
public:
    CROSSRAND_INLINE explicit jump_rows(uint64 distance) : rest_(distance) {}

    /// Moves to the next row, if there is one.
    CROSSRAND_INLINE bool next() {
        if (rest_ == 0) return false;
        do {
            digit_ = static_cast<uint32>(rest_ & 15);
            rest_ >>= 4;
            rows_passed_ += 15;
        } while (digit_ == 0);
        return true;
    }

    CROSSRAND_INLINE uint64 row() const { return rows_passed_ + digit_ - 16; }

private:
    uint64 rest_;
    uint32 digit_ = 0;
    uint32 rows_passed_ = 0;
};

/// Jumps a shift register of `Size` words, whose step `Rule::shift` is linear over GF(2). The
/// polynomial has as many bits as the register, lowest coefficient first.
template <class Rule, class Word, int Size>
CROSSRAND_INLINE void apply_polynomial(Word (&x)[Size], const uint32* polynomial) {
    Word walker[Size];
    Word sum[Size];
    CROSSRAND_UNROLL
    for (int i = 0; i < Size; ++i) {
        walker[i] = x[i];
        sum[i] = 0U;
    }
    CROSSRAND_NO_UNROLL
    for (int word = 0; word < Size * math::ieee<Word>::width / 32; ++word) {
        const uint32 coefficients = polynomial[word];
        CROSSRAND_UNROLL
        for (int bit = 0; bit < 32; ++bit) {
            if ((coefficients >> bit & 1) != 0) {
                CROSSRAND_UNROLL
                for (int i = 0; i < Size; ++i) sum[i] = sum[i] ^ walker[i];
            }
            Rule::shift(walker);
        }
    }
    CROSSRAND_UNROLL
    for (int i = 0; i < Size; ++i) x[i] = sum[i];
}

template <class Rule, class Word, int Size>
CROSSRAND_INLINE void jump_shift_register(Word (&x)[Size], const uint32* table, uint64 distance) {
    constexpr int row_words = Size * math::ieee<Word>::width / 32;
    for (jump_rows jump(distance); jump.next();)
        apply_polynomial<Rule>(x, table + jump.row() * row_words);
}

/// Whether a state has bits that no later word depends on.
template <class Rule, class = void>
inline constexpr bool has_unread_bits = false;
template <class Rule>
inline constexpr bool has_unread_bits<Rule, decltype(void(&Rule::without_unread_bits))> = true;

/// xorwow, xorshift128, lfsr113 and the MRGs. A seek costs a jump for each hexadecimal digit, so
/// make one engine for each thread, and keep it.
template <class Rule>
class recurrence_engine : public engine_base<recurrence_engine<Rule>> {
public:
    using result_type = uint32;
    using rule = Rule;
    using format = typename Rule::format;
    using state_type = typename Rule::template state<uint32>;
    static constexpr bool is_counter_based = false;

    /// Starts `offset` words into a subsequence of the seed's stream.
    CROSSRAND_INLINE constexpr explicit recurrence_engine(uint64 seed = 0, uint64 subsequence = 0,
                                                          uint64 offset = 0)
        : recurrence_engine(Rule::seed(seed), subsequence, offset) {}

    /// The same, from a state that state() gave in place of a seed.
    CROSSRAND_INLINE constexpr explicit recurrence_engine(const state_type& start,
                                                          uint64 subsequence = 0, uint64 offset = 0)
        : state_(start) {
        if (subsequence == 0 && offset == 0) return;
        discard_subsequences(subsequence);
        discard(offset);
    }

    /// The seed is two words of a seed sequence, such as std::seed_seq.
    template <class Sequence, class = if_seed_sequence<Sequence>>
    CROSSRAND_FUNCTION explicit recurrence_engine(Sequence& sequence)
        : recurrence_engine(generated_by<uint64>(sequence)) {}

    CROSSRAND_INLINE static constexpr result_type min() { return Rule::smallest; }
    CROSSRAND_INLINE static constexpr result_type max() { return Rule::largest; }

    /// The next word.
    CROSSRAND_INLINE result_type operator()() { return Rule::step(state_); }
    /// Skips words, as that many draws would.
    CROSSRAND_INLINE void discard(uint64 words) { Rule::discard(state_, words); }
    /// Moves on by whole subsequences, to the same place in a later one.
    CROSSRAND_INLINE void discard_subsequences(uint64 count) {
        Rule::discard_subsequences(state_, count);
    }

    /// All that the engine holds.
    CROSSRAND_INLINE state_type& state() { return state_; }
    CROSSRAND_INLINE const state_type& state() const { return state_; }

    using saved_words = array<uint32, state_type::size()>;

    CROSSRAND_FUNCTION saved_words saved() const {
        auto words = leading_bytes<saved_words>(state_);
        if constexpr (has_unread_bits<Rule>) words = Rule::without_unread_bits(words);
        return words;
    }

    CROSSRAND_FUNCTION bool restore(const saved_words& words) {
        if (!Rule::is_state(leading_bytes<state_type>(words))) return false;
        state_ = leading_bytes<state_type>(words);
        return true;
    }

private:
    state_type state_;
};

}  // namespace crossrand
