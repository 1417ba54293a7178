/// @file
/// A row is a distribution of which one draw is several values, which depend on each other. A draw
/// takes four words, whatever its length. A row is made from its `length` and a pointer to its
/// vector of parameters, and supplies:
///
///     from(stream, row)   writes the values, or `on_fault()` in each
///     fault()             why the parameters are invalid, or nullptr
#pragma once

#include "sampler.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// All the random words of one row: a Philox stream that its group keys. Each attempt at each place
/// has words of its own, so the places may be worked out in any order.
struct row_stream {
    array<uint32, 4> group;

    template <int Words>
    CROSSRAND_INLINE array<uint32, Words> words(uint32 place, uint32 attempt) const {
        static_assert(Words == 2 || Words == 4);
        const array<uint32, 4> counter{{place / (4 / Words), attempt, ~group[2], ~group[3]}};
        array<uint32, 4> block = philox_block(counter, group[0], group[1]);
        if (place % (4 / Words) != 0) block = {{block[2], block[3]}};
        return leading_bytes<array<uint32, Words>>(block);
    }
};

/// The way to draw a row, in a kernel or on the host.
template <class Distribution, class Value>
struct row_base {
    using result_type = Value;

    /// Writes `count` draws, one after another, to `rows`.
    template <class Engine>
    CROSSRAND_INLINE void operator()(Engine& engine, Value* rows, uint64 count = 1) const {
        require_engine<Engine>();
        if constexpr (is_engine<Engine>) {
            static_assert(!Engine::format::is_quasi_random,
                          "this distribution has no inversion, so it cannot draw from Sobol");
            const auto& self = static_cast<const Distribution&>(*this);
            for (; count != 0; --count, rows += self.length) {
                row_stream stream{as_sampler::template words_from<4>(engine)};
                CROSSRAND_UNROLL
                for (uint32& word : stream.group.elements) word = Engine::format::bits(word);
                self.from(stream, rows);
            }
        }
    }

    /// What invalid parameters give: NaN, or 0 in an integer type.
    CROSSRAND_INLINE static Value on_fault() { return as_sampler::on_fault(); }

private:
    using as_sampler = sampler<Distribution, Value, 4>;
};

}  // namespace crossrand

CROSSRAND_END_EXACT
