// The lanes layout. Word j of lane i is at states[j * lane_count + i].
#pragma once

#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

template <class Engine>
struct lane_states {
    using state = typename Engine::state_type;

    uint32* words;
    /// The lane of the next group.
    uint32 first;

    __device__ state load(uint32 group) const {
        state now;
        CROSSRAND_UNROLL
        for (int j = 0; j < now.size(); ++j) now[j] = words[j * lane_count + lane(group)];
        return now;
    }

    __device__ void store(uint32 group, state now) const {
        CROSSRAND_UNROLL
        for (int j = 0; j < now.size(); ++j) words[j * lane_count + lane(group)] = now[j];
    }

    __device__ uint32 lane(uint32 group) const { return (first + group) % lane_count; }
};

inline constexpr uint32 jump_threads = 128;

template <class Engine>
__global__ __launch_bounds__(jump_threads) void seed_lanes(uint64 blocks,
                                                           lane_states<Engine> states, uint64 seed,
                                                           uint64 offset) {
    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 group = block * jump_threads + threadIdx.x;
        const uint32 lane = states.lane(group);
        const uint64 drawn = offset / lane_count + (lane < offset % lane_count ? 1 : 0);
        states.store(group, Engine(seed, lane, drawn).state());
    }
}

template <class Engine>
__global__ __launch_bounds__(jump_threads) void skip_lanes(uint64 blocks,
                                                           lane_states<Engine> states,
                                                           uint64 groups, uint32 group_words) {
    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 group = block * jump_threads + threadIdx.x;
        if (group >= groups) return;
        auto state = states.load(group);
        const uint64 rows = groups / lane_count + (group < groups % lane_count ? 1 : 0);
        Engine::rule::discard(state, rows * group_words);
        states.store(group, state);
    }
}

/// A thread keeps enough neighbouring lanes to make one wide store.
template <class Law, class Format>
inline constexpr int lanes_per_thread = std::max<int>(1, tuning::lanes_chunk_bytes /
                                                             shape_of<Law, Format>.bytes());

/// Draws `touched` groups, of which the first `groups` move their lanes.
template <class Engine, class Law>
__global__ __launch_bounds__(tuning::lanes_threads) void lanes_kernel(uint64 blocks, Law law,
                                                                      window output,
                                                                      lane_states<Engine> states,
                                                                      uint64 groups,
                                                                      uint64 touched) {
    using format = typename Engine::format;
    constexpr int threads = tuning::lanes_threads;
    constexpr int lanes = lanes_per_thread<Law, format>;
    constexpr int group_words = Law::template words<format>;
    constexpr int group_bytes = Law::template values<format> * sizeof(typename Law::result_type);
    using thread_states = array<typename Engine::state_type, lanes>;

    const auto draw = [&](thread_states& now) {
        uint32 words[lanes * group_words];
        CROSSRAND_UNROLL
        for (int i = 0; i < lanes * group_words; ++i)
            words[i] = Engine::rule::step(now[i / group_words]);
        return make_chunk<format, lanes>(law, words);
    };

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 own = (block * threads + threadIdx.x) * lanes;
        thread_states now{};
        CROSSRAND_UNROLL
        for (int i = 0; i < lanes; ++i) {
            if (own + i < touched) now[i] = states.load(own + i);
        }

        for (uint64 row = block * threads * lanes; row < touched;) {
            if (output.holds(row * group_bytes, threads * lanes * group_bytes,
                             lanes * group_bytes)) {
                // Whole rows, up to the last that this block has.
                auto rows = static_cast<uint32>((groups - row - threads * lanes) / lane_count + 1);
                auto* target = output.at<decltype(draw(now))>(row * group_bytes) + threadIdx.x;
                row += uint64{rows} * lane_count;
                // After this many steps the state is back in the registers where it began.
                constexpr int unroll = Engine::rule::order;
#pragma unroll unroll
                for (; rows != 0; --rows, target += lane_count / lanes) *target = draw(now);
                continue;
            }
            thread_states next = now;
            store_row<Law, threads>(output, row * group_bytes, draw(next));
            CROSSRAND_UNROLL
            for (int i = 0; i < lanes; ++i) {
                if (row + threadIdx.x * lanes + i < groups) now[i] = next[i];
            }
            row += lane_count;
        }

        CROSSRAND_UNROLL
        for (int i = 0; i < lanes; ++i) {
            if (own + i < groups) states.store(own + i, now[i]);
        }
    }
}

template <class Engine>
class lanes_source final : public device_source {
public:
    void reserve(const execution& /*how*/) override {
        allocate(states_, size_t{lane_count} * Engine::state_type::size());
    }

    void restart(const origin& start) override {
        seed_ = start.seed;
        offset_ = start.offset;
        drawn_ = 0;
        seeded_ = 0;
    }

    void fill(const request& wanted, const execution& how) override {
        const uint64 lanes = seed_for(wanted.units_touched(), how);
        std::visit(
            [&](auto law) {
                using Law = decltype(law);
                constexpr int threads = tuning::lanes_threads;
                constexpr int block_lanes =
                    threads * lanes_per_thread<Law, typename Engine::format>;
                launch(lanes_kernel<Engine, Law>, divide_up(lanes, block_lanes), threads, how, law,
                       window::of(wanted), states_from(drawn_), wanted.units,
                       wanted.units_touched());
            },
            wanted.law);
        drawn_ = (drawn_ + wanted.units) % lane_count;
    }

    void skip(uint64 units, uint32 group_words, const execution& how) override {
        launch(skip_lanes<Engine>, divide_up(seed_for(units, how), jump_threads), jump_threads, how,
               states_from(drawn_), units, group_words);
        drawn_ = (drawn_ + units) % lane_count;
    }

private:
    lane_states<Engine> states_from(uint64 group) const {
        return {states_.get(), static_cast<uint32>((offset_ + group) % lane_count)};
    }

    /// Seeds the lanes that the next `groups` groups are the first to use; returns how many they
    /// use.
    uint64 seed_for(uint64 groups, const execution& how) {
        // This many are seeded in about the time of one.
        constexpr uint64 batch = 16384;
        const uint64 lanes = std::min<uint64>(groups, lane_count);
        const uint64 needed =
            std::min<uint64>(divide_up(drawn_ + lanes, batch) * batch, lane_count);
        if (needed > seeded_) {
            launch(seed_lanes<Engine>, (needed - seeded_) / jump_threads, jump_threads, how,
                   states_from(seeded_), seed_, offset_);
            seeded_ = needed;
        }
        return lanes;
    }

    device_words states_;
    uint64 seed_ = 0;
    uint64 offset_ = 0;
    /// Both count groups from the restart.
    uint64 drawn_ = 0;
    uint64 seeded_ = 0;
};

}  // namespace crossrand::gpu
