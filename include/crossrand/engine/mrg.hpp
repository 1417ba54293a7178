// The difference of two multiple recursive generators of order 3. A component supplies its
// `modulus`, the `next` word after three, and a modular `dot` product of three.
#pragma once

#include "recurrence.hpp"

namespace crossrand {

template <class First, class Second>
struct combined_mrg {
    using first = First;
    using second = Second;
    static constexpr int order = 3;
    static constexpr uint32 smallest = 1;
    static constexpr uint32 largest = First::modulus;

    template <class Word>
    using state = array<Word, 6>;

    template <class Word>
    CROSSRAND_INLINE static Word step(state<Word>& now) {
        const Word a = step_component<First>(&now[0]);
        const Word b = step_component<Second>(&now[3]);
        return math::select(b < a, a - b, a - b + First::modulus);
    }

    /// A rare seed leaves a word above its modulus, but never a wider one.
    CROSSRAND_INLINE static bool is_state(const state<uint32>& now) {
        const uint32 bits = now[0] | now[1] | now[2] | now[3] | now[4] | now[5];
        return bits != 0 && bits >> 31 <= largest >> 31;
    }

protected:
    /// Both vendors' seedings multiply by these.
    CROSSRAND_INLINE static constexpr uint32 low_factor(uint64 seed) {
        return math::low_word(seed) ^ 0x55555555U;
    }
    CROSSRAND_INLINE static constexpr uint32 high_factor(uint64 seed) {
        return math::high_word(seed) ^ 0xaaaaaaaaU;
    }

    /// {low, high, low} and {high, low, high} times a multiplier, wrapping at 2^64. The one kind of
    /// seed that would give a constant stream gives L'Ecuyer's default state.
    CROSSRAND_INLINE static constexpr state<uint32> scaled_factors(uint64 seed, uint64 multiplier) {
        state<uint32> now{};
        for (int i = 0; i < 6; ++i) {
            const uint64 product = (i % 2 == 0 ? low_factor(seed) : high_factor(seed)) * multiplier;
            now.elements[i] =
                math::low_word(i < 3 ? product % First::modulus : product % Second::modulus);
        }
        const uint32* const x = now.elements;
        return (x[0] | x[1] | x[3] | x[4]) != 0 ? now : default_state();
    }

    CROSSRAND_INLINE static constexpr state<uint32> default_state() {
        return {{12345, 12345, 12345, 12345, 12345, 12345}};
    }

    template <class Word>
    CROSSRAND_INLINE static void jump(state<Word>& now, const uint32* table, uint64 distance) {
        for (jump_rows rows(distance); rows.next();) {
            jump_component<First>(&now[0], table + 6 * rows.row());
            jump_component<Second>(&now[3], table + 6 * rows.row() + 3);
        }
    }

private:
    template <class Component, class Word>
    CROSSRAND_INLINE static Word step_component(Word* x) {
        const Word fresh = Component::next(x);
        x[0] = x[1];
        x[1] = x[2];
        x[2] = fresh;
        return fresh;
    }

    template <class Component, class Word>
    CROSSRAND_INLINE static void jump_component(Word* x, const uint32* polynomial) {
        Word run[5];
        CROSSRAND_UNROLL
        for (int i = 0; i < 3; ++i) run[i] = math::min(x[i], x[i] - Component::modulus);
        run[3] = Component::next(run);
        run[4] = Component::next(run + 1);
        CROSSRAND_UNROLL
        for (int i = 0; i < 3; ++i) x[i] = Component::dot(run + i, polynomial);
    }
};

}  // namespace crossrand
