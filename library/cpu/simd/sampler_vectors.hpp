// Draws from a sampler on vectors, if its functions take lanes.
//
// A retry in place would cost a whole vector for one element. So the rejected values of a tile are
// gathered, and make their next attempts together.
#pragma once

#include <algorithm>
#include <type_traits>

#include "../../registry/samplers.hpp"
#include "lanes_in_memory.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// A tile's words and values stay in the L1 cache, and fit on a small stack.
inline constexpr size_t tile_groups = 512;

/// Calls a distribution's function. `is_invocable` tells which arguments that function takes.
#define CROSSRAND_CALLER(function)                                                            \
    struct call_##function {                                                                  \
        template <class Distribution, class... Arguments>                                     \
        CROSSRAND_INLINE auto operator()(const Distribution& given, Arguments&&... all) const \
            -> decltype(given.function(all...)) {                                             \
            return given.function(all...);                                                    \
        }                                                                                     \
    }
CROSSRAND_CALLER(from);
CROSSRAND_CALLER(invert);
CROSSRAND_CALLER(attempt);
#undef CROSSRAND_CALLER

/// Turns each group into the words of its attempt `number`. It goes on to the end of a vector.
template <int Words>
[[gnu::noinline]] void key_retries(uint32* groups, size_t count, uint32 number) {
    using Word = words_in<2>;
    for (size_t i = 0; i < count; i += width_of<Word>, groups += Words * width_of<Word>) {
        const array<Word, Words> group = load_groups<Word, Words>(groups);
        store_groups<4 * Words>(retry_words<Words>(group.elements, number),
                                reinterpret_cast<char*>(groups));
    }
}

template <class Distribution>
class sampler_vectors {
public:
    using Value = typename Distribution::result_type;

    /// Makes as many of `count` values as it can in whole vectors, and returns that number.
    static size_t draw(const Distribution& distribution, const uint32* groups, size_t count,
                       Value* output, manner way) {
        count -= count % width;
        if (count == 0) return 0;
        if constexpr (has_own_invert<Distribution>) {
            if (way >= manner::by_inversion)
                return map<call_invert>(distribution, groups, count, output, way);
        }
        if constexpr (!Distribution::rejects) {
            return map<call_from>(distribution, groups, count, output, way);
        } else if constexpr (takes<call_attempt, const Word*, Values&>) {
            for (size_t done = 0; done < count; done += tile_groups) {
                draw_tile(distribution, groups + done * words, std::min(tile_groups, count - done),
                          output + done);
            }
            return count;
        } else {
            return 0;
        }
    }

private:
    using Word = words_in<sizeof(Value) == 8 ? 1 : 2>;
    using Values = math::like<Value, Word>;
    static constexpr int words = Distribution::group_words;
    static constexpr size_t width = width_of<Word>;

    template <class Call, class... Arguments>
    static constexpr bool takes = std::is_invocable_v<Call, const Distribution&, Arguments...>;

    CROSSRAND_INLINE static void put(const Values& values, Value* to) {
        store_groups<sizeof(Value)>(array<Values, 1>{{values}}, reinterpret_cast<char*>(to));
    }

    /// The distribution is a copy, so that no store can seem to change it.
    template <class Call>
    static size_t map(const Distribution distribution, const uint32* groups, size_t count,
                      Value* output, manner way) {
        if constexpr (takes<Call, const Word*>) {
            for (size_t i = 0; i < count; i += width) {
                array<Word, words> group = load_groups<Word, words>(groups + i * words);
                if constexpr (Distribution::is_open_at_zero) {
                    if (way == manner::by_inversion_of_32_bits)
                        group = widened_coordinate<Distribution>(group[1]);
                }
                put(Call()(distribution, &group[0]), output + i);
            }
        }
        return takes<Call, const Word*> ? count : 0;
    }

    /// One attempt for each group, up to the end of a vector. Lists the places of the rejected, and
    /// returns their number.
    [[gnu::noinline, gnu::flatten]] static size_t attempt(const Distribution distribution,
                                                          const uint32* groups, size_t count,
                                                          Value* output, uint16* rejected) {
        size_t listed = 0;
        for (size_t i = 0; i < count; i += width) {
            const array<Word, words> group = load_groups<Word, words>(groups + i * words);
            Values values = 0;
            const math::mask<Word> accepted = distribution.attempt(group.elements, values);
            put(values, output + i);
            for (uint64 left = (!accepted).to_bits(); left != 0; left &= left - 1)
                rejected[listed++] = static_cast<uint16>(i + __builtin_ctzll(left));
        }
        return std::lower_bound(rejected, rejected + listed, count) - rejected;
    }

    static void draw_tile(const Distribution& distribution, const uint32* groups, size_t count,
                          Value* output) {
        uint16 places[tile_groups];
        size_t waiting = attempt(distribution, groups, count, output, places);
        for (uint32 number = 1; waiting != 0 && number < most_attempts; ++number) {
            alignas(64) uint32 next[tile_groups * words];
            alignas(64) Value values[tile_groups];
            uint16 rejected[tile_groups];
            for (size_t i = 0; i < waiting; ++i)
                std::memcpy(next + i * words, groups + places[i] * words, 4 * words);
            std::fill_n(next + waiting * words, -waiting % width_of<words_in<2>> * words, 0);
            key_retries<words>(next, waiting, number);

            const size_t still_waiting = attempt(distribution, next, waiting, values, rejected);
            for (size_t i = 0; i < waiting; ++i) output[places[i]] = values[i];
            for (size_t i = 0; i < still_waiting; ++i) places[i] = places[rejected[i]];
            waiting = still_waiting;
        }
    }
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
