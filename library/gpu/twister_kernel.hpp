// The linear layout for mt19937: a block starts its own run of the one sequence from a jumped
// state, and extends it in shared memory. The position is a state on the device.
#pragma once

#include "planning.hpp"
#include "tuning.hpp"
#include "twister_jump_kernel.hpp"

namespace crossrand::gpu {

struct twister_position : memory_position {
    uint32* state;

    __device__ void drop(const movement& move) const {
        constexpr uint32 size = mt19937::state_words;
        const uint32 steps = move.shape.steps;
        uint32 fresh[4];
        CROSSRAND_UNROLL
        for (int i = 0; i < 4; ++i) {
            fresh[i] = mt19937::twist(state[i], state[i + 1], state[i + mt19937::tap]);
        }
        for (uint32 i = steps; i < size; ++i) state[i - steps] = state[i];
        CROSSRAND_UNROLL
        for (uint32 i = 0; i < 4; ++i) {
            if (i < steps) state[size - steps + i] = fresh[i];
        }
    }
};

struct twister_runs_of {
    uint32* state;
    /// The parts of each run's first state; null for one run that starts at `state`.
    const uint32* parts;
    uint64 run_words;
    /// The units that a jump has passed already.
    uint64 jumped;
    uint32 steps;
};

template <class Distribution>
__global__ __launch_bounds__(twister_threads) void twister_kernel(uint64 blocks,
                                                                  Distribution distribution,
                                                                  units_job plan,
                                                                  twister_runs_of runs) {
    constexpr int threads = twister_threads;
    constexpr int size = mt19937::state_words;
    __shared__ chunk<16> chunks[twister_line / 4];
    auto* const line = reinterpret_cast<uint32*>(chunks);
    const auto job = plan.get();
    const uint64 moved = (job.units - runs.jumped) * runs.steps;
    const uint64 all_words = math::max((job.touched - runs.jumped) * runs.steps, 1);
    const auto words_at = [&](int first) { return chunks[size / 4 + first + threadIdx.x]; };
    const auto values_of = [&](chunk<16> words) {
        CROSSRAND_UNROLL
        for (uint32& word : words.words) word = mt19937::temper(word);
        return make_chunk(distribution, words.words);
    };

    for (uint64 run = blockIdx.x; run < blocks; run += gridDim.x) {
        rewrite<size, threads>(line, [&](uint32 i) {
            if (runs.parts == nullptr) return runs.state[i];
            uint32 sum = 0;
            for (int part = 0; part < twister_jump_parts; ++part) {
                sum ^= runs.parts[(run * twister_jump_parts + part) * twister_padded_words + i];
            }
            return sum;
        });

        const uint64 end =
            run + 1 == blocks ? all_words : math::min((run + 1) * runs.run_words, all_words);
        for (uint64 done = run * runs.run_words; done < end; done += twister_tile) {
            const auto count = static_cast<uint32>(math::min(end - done, twister_tile));
            if (job.output.holds(4 * done, 4 * twister_tile, 16)) {
                auto* const target = job.output.template at<chunk<16>>(4 * done) + threadIdx.x;
                // A row is drawn beside the step after the one that ends it, and fills its waits.
                constexpr int row_words = 4 * threads;
                CROSSRAND_UNROLL
                for (int made = 0; made < twister_tile + twister_step; made += twister_step) {
                    const int row = made / row_words - 1;
                    const bool draws = row >= 0 && made % row_words < twister_step;
                    chunk<16> words;
                    if (draws) words = words_at(row * threads);
                    if (made < twister_tile) step_twister(line + made);
                    if (draws) target[row * threads] = values_of(words);
                    if (made < twister_tile) __syncthreads();
                }
            } else {
                extend_twister(line, count);
                CROSSRAND_NO_UNROLL
                for (uint32 i = 0; 4 * i < count && 4 * (done + 4 * i) < job.output.end;
                     i += threads) {
                    store_row<Distribution, threads>(job.output, 4 * (done + 4 * i),
                                                     values_of(words_at(i)));
                }
            }
            if ((moved > done || done == 0) && moved <= done + count) {
                copy_words<size, threads>(line + (moved - done), runs.state);
            }
            copy_words<size, threads>(line + twister_tile, line);
        }
    }
}

class twister_source final : public planned_source<twister_position> {
public:
    void read_state(uint32* words, const execution& how) override {
        mt19937::state_type state;
        download(&state, state_.words, sizeof state, how);
        std::copy_n(mt19937(state).state().elements, state.size(), words);
    }

    void write_state(const uint32* words, const execution& /*how*/) override {
        std::copy_n(words, mt19937::state_words, unsent_.emplace().elements);
    }

private:
    twister_position host_position() const override { return {{}, state_.words}; }

    void start_from(const engine_facts& /*engine*/, const origin& start) override {
        mt19937 engine(start.seed);
        advance(engine, start.offset);
        unsent_ = engine.state();
    }

    void reserve(const execution& how) override {
        allocate(state_, mt19937::state_words);
        if (unsent_) upload(state_.words, &*unsent_, sizeof *unsent_, how);
        unsent_.reset();
    }

    void prepare(const call& wanted, const execution& how) override {
        if (!needs_jumps(wanted)) return;
        allocate(scratch_, twister_sequence_words +
                               (1 + twister_runs * twister_jump_parts) * twister_padded_words);
        if (wanted.output == nullptr) return;
        const int run_log2 = tuning::twister_run_log2(wanted.least_units() * wanted.shape.steps);
        device_words& uploaded = run_starts_[run_log2];
        if (uploaded.words != nullptr) return;
        const auto& starts = twister_run_starts(run_log2);
        device_words table;
        allocate(table, sizeof starts / sizeof(uint32));
        upload(table.words, &starts, sizeof starts, how);
        uploaded = table;
    }

    void fill(const request& wanted, const execution& how) override {
        const units_job job = plan(wanted, how);
        twister_runs_of runs{state_.words, nullptr, 0, 0, wanted.shape.steps};
        uint64 count = 1;
        if (needs_jumps(wanted)) {
            // The last run also takes the unit or two that depend on the position.
            const uint64 words = wanted.least_units() * wanted.shape.steps;
            const int run_log2 = tuning::twister_run_log2(words);
            runs.run_words = 1ULL << run_log2;
            count = divide_up(words, runs.run_words);
            runs.parts = jump(run_starts_[run_log2].words, count, how);
        }
        std::visit(
            [&](auto distribution) {
                launch(twister_kernel<decltype(distribution)>, count, twister_threads, how,
                       distribution, job, runs);
            },
            wanted.distribution);
    }

    void skip(const movement& wanted, const execution& how) override {
        const units_job job = plan(wanted, how);
        twister_runs_of runs{state_.words, nullptr, 0, 0, wanted.shape.steps};
        if (needs_jumps(wanted)) {
            runs.jumped = wanted.least_units();
            uint32* const polynomial = scratch_.words + twister_sequence_words;
            launch(place_polynomial, 1, twister_threads, how,
                   twister_power(runs.jumped, runs.steps), polynomial);
            runs.parts = jump(polynomial, 1, how);
        }
        launch(twister_kernel<bits<uint32>>, 1, twister_threads, how, {}, job, runs);
    }

    static bool needs_jumps(const call& wanted) {
        const uint64 most =
            wanted.output != nullptr ? tuning::twister_single_run : twister_cheaper_to_step;
        return wanted.least_units() > most / wanted.shape.steps;
    }

    /// Returns the parts of the states that `count` polynomials lead to.
    const uint32* jump(const uint32* polynomials, uint64 count, const execution& how) {
        uint32* const parts = scratch_.words + twister_sequence_words + twister_padded_words;
        launch(unroll_twister, 1, twister_threads, how, state_.words, scratch_.words);
        launch(jump_twister, count * twister_jump_parts, twister_threads, how, scratch_.words,
               polynomials, parts);
        return parts;
    }

    device_words state_;
    std::optional<mt19937::state_type> unsent_;
    /// The sequence, one polynomial, and the parts of every run's first state.
    device_words scratch_;
    std::array<device_words, longest_twister_run_log2 + 1> run_starts_;
};

}  // namespace crossrand::gpu
