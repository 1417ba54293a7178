// The tiles layout: a block runs one MTGP generator in shared memory, a thread for each word of a
// batch.
#pragma once

#include "output.hpp"

namespace crossrand::gpu {

__device__ const mtgp32_parameters twister_parameters[mtgp32::generators] = {
#include <crossrand/engine/mtgp32_11213.inc>
};

struct twister_states {
    uint32* words;
    uint64 seed;
    /// The generator of the next tile.
    uint32 first;
    /// Generators from this one on have no state yet.
    uint32 seeded;
};

/// Makes `touched` tiles, of which the first `tiles` move their generators. An empty window skips.
template <class Law>
__global__ __launch_bounds__(mtgp32::batch_words) void tiles_kernel(uint64 blocks, Law law,
                                                                    window output,
                                                                    twister_states states,
                                                                    uint64 tiles, uint64 touched) {
    constexpr int batch = mtgp32::batch_words;
    constexpr int batches = Law::template words<word_format>;
    constexpr int tile_bytes = 4 * batches * batch;
    // The state slides along a line, which makes every address a constant offset, and is moved back
    // to the start after each round.
    constexpr int round_tiles = 8 / batches;
    __shared__ uint32 line[mtgp32::state_words + round_tiles * batches * batch];
    __shared__ uint32 recursion[16];
    __shared__ uint32 tempering[16];
    const uint32 thread = threadIdx.x;

    const auto copy_state = [thread](const uint32* from, uint32* to) {
        const bool has_two = thread + batch < mtgp32::state_words;
        const uint32 first = from[thread];
        const uint32 second = has_two ? from[thread + batch] : 0;
        __syncthreads();
        to[thread] = first;
        if (has_two) to[thread + batch] = second;
        __syncthreads();
    };

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 generator = (states.first + block) % mtgp32::generators;
        const mtgp32_parameters& set = twister_parameters[generator];
        uint32* const saved = states.words + generator * mtgp32::state_words;
        if (thread < 16) {
            recursion[thread] = mtgp32::table_entry(set.recursion_basis, thread);
            tempering[thread] = mtgp32::table_entry(set.tempering_basis, thread);
        }
        if (generator < states.seeded) {
            copy_state(saved, line);
        } else {
            if (thread == 0) {
                mtgp32::seed(line, states.seed, generator, set.recursion_basis[2],
                             set.recursion_basis[3]);
            }
            __syncthreads();
        }

        uint32* const own = line + thread;
        const uint32* const picked = own + set.pick_up;
        const uint32 left_shift = set.left_shift;
        const uint32 right_shift = set.right_shift;
        const auto draw = [&](int tile_in_round) {
            uint32 words[batches];
            CROSSRAND_UNROLL
            for (int j = 0; j < batches; ++j) {
                const int i = (tile_in_round * batches + j) * batch;
                const uint32 fresh = mtgp32::recur(own[i], own[i + 1], picked[i], left_shift,
                                                   right_shift, recursion);
                own[i + mtgp32::state_words] = fresh;
                words[j] = mtgp32::temper(fresh, picked[i - 1], tempering);
                __syncthreads();
            }
            return make_chunk<word_format, 1>(law, words);
        };

        constexpr uint64 row_bytes = uint64{mtgp32::generators} * tile_bytes;
        uint64 tile = block;
        while (tile < tiles) {
            if (output.holds(tile * tile_bytes, (round_tiles - 1) * row_bytes + tile_bytes,
                             4 * batches)) {
                auto* const target = output.at<chunk<4 * batches>>(tile * tile_bytes) + thread;
                CROSSRAND_UNROLL
                for (int i = 0; i < round_tiles; ++i)
                    target[i * mtgp32::generators * batch] = draw(i);
                copy_state(line + round_tiles * batches * batch, line);
                tile += round_tiles * mtgp32::generators;
            } else {
                store_row<Law, batch>(output, tile * tile_bytes, draw(0));
                copy_state(line + batches * batch, line);
                tile += mtgp32::generators;
            }
        }
        copy_state(line, saved);
        if (tile < touched) store_row<Law, batch>(output, tile * tile_bytes, draw(0));
    }
}

class tiles_source final : public device_source {
public:
    void reserve(const execution& /*how*/) override {
        allocate(states_, size_t{mtgp32::generators} * mtgp32::state_words);
    }

    void restart(const origin& start) override {
        seed_ = start.seed;
        next_ = 0;
        seeded_ = 0;
    }

    void fill(const request& wanted, const execution& how) override {
        std::visit(
            [&](auto law) {
                run(law, window::of(wanted), wanted.units, wanted.units_touched(), how);
            },
            wanted.law);
    }

    void skip(uint64 units, uint32 group_words, const execution& how) override {
        // Any law with groups of this size moves the generators alike.
        if (group_words == 1) run(bits<uint32>(), {}, units, units, how);
        if (group_words == 2) run(uniform<double>(), {}, units, units, how);
        if (group_words == 4) run(normal<double>(), {}, units, units, how);
    }

private:
    template <class Law>
    void run(Law law, window output, uint64 tiles, uint64 touched, const execution& how) {
        const auto used = static_cast<uint32>(std::min<uint64>(touched, mtgp32::generators));
        launch(tiles_kernel<Law>, used, mtgp32::batch_words, how, law, output,
               {states_.get(), seed_, next_, seeded_}, tiles, touched);
        seeded_ = std::max(seeded_, next_ + used);
        next_ = (next_ + tiles) % mtgp32::generators;
    }

    device_words states_;
    uint64 seed_ = 0;
    uint32 next_ = 0;
    uint32 seeded_ = 0;
};

}  // namespace crossrand::gpu
