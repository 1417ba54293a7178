// The linear layout for Philox: a thread computes any block from its number.
#pragma once

#include "../layout/linear_position.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

inline constexpr uint32 counter_span = tuning::counter_threads * tuning::counter_rows;

/// Chunk i is made from the four words that start `shift` words into block `first + i`.
template <class Law>
__global__ __launch_bounds__(tuning::counter_threads) void counter_kernel(
    uint64 spans, Law law, window output, uint64 key, philox_counter first, uint32 shift) {
    constexpr int threads = tuning::counter_threads;
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const philox_counter start = first + span * counter_span;
        const uint64 offset = span * counter_span * 16;

        if (shift == 0 && output.holds(offset, counter_span * 16, 16) &&
            math::low_word(start.block) <= 0 - counter_span) {
            // Only the lowest word differs between threads, which saves two of the multiplications.
            array<uint32, 4> counter = start.words();
            counter[0] += threadIdx.x;
            chunk<16>* const chunks = output.at<chunk<16>>(offset) + threadIdx.x;
            CROSSRAND_UNROLL
            for (int row = 0; row < tuning::counter_rows; ++row, counter[0] += threads) {
                chunks[row * threads] = make_chunk(law, philox_block(counter, key).elements);
            }
            continue;
        }

        CROSSRAND_NO_UNROLL
        for (uint32 row = 0; row < counter_span && offset + row * 16 < output.end; row += threads) {
            const philox_counter counter = start + (row + threadIdx.x);
            array<uint32, 4> words = philox_block(counter.words(), key);
            if (shift != 0) {
                array<uint32, 4> next = philox_block((counter + 1).words(), key);
                for (uint32 i = 0; i < shift; ++i) {
                    words = {{words[1], words[2], words[3], next[0]}};
                    next = {{next[1], next[2], next[3], 0}};
                }
            }
            store_row<Law, threads>(output, offset + row * 16, make_chunk(law, words.elements));
        }
    }
}

class counter_source final : public linear_position<philox4x32_10, device_source> {
public:
    void fill(const request& wanted, const execution& how) override {
        // Whole groups before the position are computed and not stored; only the rest is shifted.
        const uint32 shift = engine_.phase() % wanted.shape.words;
        const window output = window::of(wanted, uint64{4} * (engine_.phase() - shift));
        std::visit(
            [&](auto law) {
                launch(counter_kernel<decltype(law)>, divide_up(output.end, uint64{16} * counter_span),
                       tuning::counter_threads, how, law, output, engine_.key(), engine_.counter(),
                       shift);
            },
            wanted.law);
        advance(engine_, wanted.units * wanted.shape.words);
    }
};

}  // namespace crossrand::gpu
