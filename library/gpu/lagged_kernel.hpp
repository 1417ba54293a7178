// The linear layout for alfg and gfsr: a block jumps to its own run of the one sequence, and
// extends it in shared memory, 96 words at a step.
#pragma once

#include "planning.hpp"
#include "shared_line.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// The most whole warps that the short lag lets run at once.
inline constexpr int lagged_threads = 96;

/// One thread steps past what depends on the position, and `jump_lagged` covers the rest.
template <class Engine>
struct lagged_position {
    struct job {
        window output;
        lagged_words start;
    };

    Engine engine;

    __host__ __device__ job job_for(const movement& move) const {
        return {window::of(move), engine.state()};
    }
    __device__ void drop(const movement& move) { pass(move); }
    __device__ void pass(const movement& move) {
        for (uint64 i = 0; i < (move.units - move.least_units()) * move.shape.steps; ++i) engine();
    }
};

/// The whole block writes `steps` * 96 words after the state at the start of `line`.
template <class Engine>
__device__ __forceinline__ void extend_lagged(uint32* line, int steps) {
    CROSSRAND_UNROLL
    for (int i = 0; i < steps * lagged_threads; i += lagged_threads) {
        line[threadIdx.x + i + long_lag] = Engine::word_after(line + threadIdx.x + i);
        __syncthreads();
    }
}

template <class Engine>
__device__ __forceinline__ void jump_line(uint32* line, const uint32* polynomial) {
    extend_lagged<Engine>(line, 2);
    rewrite<long_lag, lagged_threads>(
        line, [&](uint32 i) { return Engine::word_ahead(line + i, polynomial); });
}

template <class Engine>
__global__ __launch_bounds__(lagged_threads) void jump_lagged(uint64 /*blocks*/, Engine* engine,
                                                              lagged_words distance) {
    __shared__ array<lagged_words, 3> line;
    __shared__ lagged_words polynomial;
    if (threadIdx.x == 0) line[0] = engine->state();
    rewrite<long_lag, lagged_threads>(polynomial.elements, [&](uint32 i) { return distance[i]; });
    jump_line<Engine>(reinterpret_cast<uint32*>(&line), polynomial.elements);
    if (threadIdx.x == 0) *engine = Engine(line[0]);
}

template <class Engine, class Law>
__global__ __launch_bounds__(lagged_threads) void lagged_kernel(
    uint64 runs, Law law, planned<typename lagged_position<Engine>::job> plan, const uint32* jumps,
    uint64 run_tiles) {
    constexpr int threads = lagged_threads;
    constexpr uint64 tile_bytes = 4 * lagged_stride;
    __shared__ chunk<16> chunks[(lagged_stride + long_lag + 1) / 4];
    __shared__ chunk<16> polynomial_chunks[(long_lag + 1) / 4];
    auto* const line = reinterpret_cast<uint32*>(chunks);
    auto* const polynomial = reinterpret_cast<uint32*>(polynomial_chunks);
    const uint32 thread = threadIdx.x;
    // The job is too large to copy.
    const window output = plan.resident != nullptr ? plan.resident->output : plan.given.output;

    for (uint64 run = blockIdx.x; run < runs; run += gridDim.x) {
        rewrite<long_lag, threads>(line, [&](uint32 i) {
            return plan.resident != nullptr ? plan.resident->start[i] : plan.given.start[i];
        });
        for (jump_rows jump(run * run_tiles); jump.next();) {
            copy_words<long_lag, threads>(jumps + jump.row() * long_lag, polynomial);
            jump_line<Engine>(line, polynomial);
        }

        const uint64 end = math::min((run + 1) * run_tiles * tile_bytes, output.end);
        for (uint64 offset = run * run_tiles * tile_bytes; offset < end; offset += tile_bytes) {
            extend_lagged<Engine>(line, lagged_stride / threads);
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
            copy_words<long_lag, threads>(line + lagged_stride, line);
        }
    }
}

template <class Engine>
class lagged_source final : public planned_linear_source<lagged_position<Engine>> {
    void reserve(const execution& how) override {
        if (has_jumps_) return;
        const lagged_jump_table& rows = lagged_jumps<typename Engine::ring>();
        this->allocate(jumps_, rows.size() * long_lag);
        this->upload(jumps_.words, &rows, sizeof rows, how);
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
                             lagged_threads, how, law, this->plan(wanted, how), jumps_.words,
                             run_tiles);
            },
            wanted.law);
        this->move_past(wanted, how);
    }

    void jump_resident(const movement& wanted, const execution& how) override {
        lagged_words distance = Engine::power_of_z(0, wanted.least_units());
        for (uint32 steps = wanted.shape.steps; steps > 1; steps /= 2) {
            distance = Engine::multiply(distance, distance);
        }
        this->launch(jump_lagged<Engine>, 1, lagged_threads, how,
                     &this->resident()->position.engine, distance);
    }

    typename lagged_source::device_words jumps_;
    bool has_jumps_ = false;
};

}  // namespace crossrand::gpu
