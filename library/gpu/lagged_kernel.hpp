// The linear layout for alfg and gfsr: a block jumps to its own run of the one sequence, and
// extends it in shared memory, 96 words at a step.
#pragma once

#include "../layout/linear_position.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// The most whole warps that the short lag lets run at once.
inline constexpr int lagged_threads = 96;

template <class Engine, class Law>
__global__ __launch_bounds__(lagged_threads) void lagged_kernel(uint64 runs, Law law, window output,
                                                                lagged_words start,
                                                                const uint32* jumps,
                                                                uint64 run_tiles) {
    constexpr int threads = lagged_threads;
    constexpr uint64 tile_bytes = 4 * lagged_stride;
    __shared__ chunk<16> chunks[(lagged_stride + long_lag + 1) / 4];
    __shared__ chunk<16> polynomial_chunks[(long_lag + 1) / 4];
    auto* const line = reinterpret_cast<uint32*>(chunks);
    auto* const polynomial = reinterpret_cast<uint32*>(polynomial_chunks);
    const uint32 thread = threadIdx.x;
    const bool has_two = thread + threads < long_lag;

    const auto extend = [&](int steps) {
        CROSSRAND_UNROLL
        for (int i = 0; i < steps * threads; i += threads) {
            line[thread + i + long_lag] = Engine::word_after(line + thread + i);
            __syncthreads();
        }
    };
    const auto set_state = [&](uint32* to, auto word_at) {
        const uint32 first = word_at(thread);
        const uint32 second = has_two ? word_at(thread + threads) : 0;
        __syncthreads();
        to[thread] = first;
        if (has_two) to[thread + threads] = second;
        __syncthreads();
    };

    for (uint64 run = blockIdx.x; run < runs; run += gridDim.x) {
        set_state(line, [&](uint32 i) { return start[i]; });
        for (jump_rows jump(run * run_tiles); jump.next();) {
            set_state(polynomial, [&](uint32 i) { return jumps[jump.row() * long_lag + i]; });
            extend(2);
            set_state(line, [&](uint32 i) { return Engine::word_ahead(line + i, polynomial); });
        }

        const uint64 end = math::min((run + 1) * run_tiles * tile_bytes, output.end);
        for (uint64 offset = run * run_tiles * tile_bytes; offset < end; offset += tile_bytes) {
            extend(lagged_stride / threads);
            if (output.holds(offset, tile_bytes, 16)) {
                CROSSRAND_UNROLL
                for (int i = 0; i < lagged_stride / 4; i += threads) {
                    const chunk<16> words = chunks[i + thread];
                    output.at<chunk<16>>(offset)[i + thread] = make_chunk(law, words.words);
                }
            } else {
                CROSSRAND_NO_UNROLL
                for (int i = 0; i < lagged_stride / 4; i += threads) {
                    store_row<Law, threads>(output, offset + 16 * i,
                                            make_chunk(law, chunks[i + thread].words));
                }
            }
            set_state(line, [&](uint32 i) { return line[lagged_stride + i]; });
        }
    }
}

template <class Engine>
class lagged_source final : public linear_position<Engine, device_source> {
public:
    void reserve(const execution& how) override {
        if (has_jumps_) return;
        const lagged_jump_table& rows = lagged_jumps<typename Engine::ring>();
        this->upload(jumps_, rows[0].elements, rows.size() * long_lag, how);
        has_jumps_ = true;
    }

    void fill(const request& wanted, const execution& how) override {
        const window output = window::of(wanted);
        const uint64 tiles = divide_up(output.end, uint64{4} * lagged_stride);
        const uint64 run_tiles = divide_up(
            tiles, uint64{this->multiprocessors()} * tuning::lagged_blocks_per_multiprocessor);
        std::visit(
            [&](auto law) {
                this->launch(lagged_kernel<Engine, decltype(law)>, divide_up(tiles, run_tiles),
                             lagged_threads, how, law, output, this->engine_.state(), jumps_.get(),
                             run_tiles);
            },
            wanted.law);
        advance(this->engine_, wanted.units * wanted.shape.words);
    }

private:
    typename lagged_source::device_words jumps_;
    bool has_jumps_ = false;
};

}  // namespace crossrand::gpu
