// The linear layout for Philox: a thread computes any block from its number.
#pragma once

#include "../layout/linear_position.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// Chunk i is made from the four words that start `shift` words into block `first + i`.
template <class Law>
__global__ __launch_bounds__(tuning::counter_threads) void counter_kernel(uint64 spans, Law law,
                                                                          window output, uint64 key,
                                                                          philox_counter first,
                                                                          uint32 shift,
                                                                          uint32 rows) {
    constexpr int threads = tuning::counter_threads;
    const uint32 span_chunks = rows * threads;
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const philox_counter start = first + span * span_chunks;
        const uint64 offset = span * span_chunks * 16;

        if (shift == 0 && output.holds(offset, span_chunks * 16, 16) &&
            math::low_word(start.block) <= 0 - span_chunks) {
            // Only the lowest word differs between threads, which saves two of the multiplications.
            array<uint32, 4> counter = start.words();
            counter[0] += threadIdx.x;
            chunk<16>* chunks = output.at<chunk<16>>(offset) + threadIdx.x;
            CROSSRAND_NO_UNROLL
            for (uint32 left = rows; left != 0; left -= tuning::counter_unroll) {
                CROSSRAND_UNROLL
                for (int i = 0; i < tuning::counter_unroll;
                     ++i, counter[0] += threads, chunks += threads) {
                    *chunks = make_chunk(law, philox_block(counter, key).elements);
                }
            }
            continue;
        }

        CROSSRAND_NO_UNROLL
        for (uint32 row = 0; row < span_chunks && offset + row * 16 < output.end; row += threads) {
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
        constexpr uint64 row_bytes = 16 * tuning::counter_threads;
        const uint64 all_rows = divide_up(output.end, row_bytes);
        const uint32 rows = tuning::counter_rows(wanted.law, all_rows / multiprocessors());
        std::visit(
            [&](auto law) {
                launch(counter_kernel<decltype(law)>, divide_up(all_rows, rows),
                       tuning::counter_threads, how, law, output, engine_.key(), engine_.counter(),
                       shift, rows);
            },
            wanted.law);
        advance(engine_, wanted.units * wanted.shape.words);
    }
};

}  // namespace crossrand::gpu
