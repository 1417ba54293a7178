// The lanes layout. Word j of the lane that made unit i of the stream is at states[j * plane + i].
//
// A layout with too few lanes to fill a GPU is cut into segments of rows. Each segment gets copies
// of the lanes, jumped ahead, which follow the lanes themselves in each plane.
#pragma once

#include "planning.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

template <class Layout>
struct lane_states : memory_position {
    using rule = typename Layout::engine::rule;
    using state = typename Layout::engine::state_type;
    static constexpr uint32 count = Layout::members;
    static constexpr uint32 most_segments = std::max(1U, tuning::lanes_in_flight / count - 1);
    static constexpr uint32 plane = most_segments == 1 ? count : count * (most_segments + 1);

    uint32* words;

    __device__ state load(uint32 place) const {
        state now;
        CROSSRAND_UNROLL
        for (int j = 0; j < now.size(); ++j) now[j] = words[j * plane + place];
        return now;
    }

    __device__ void store(uint32 place, state now) const {
        CROSSRAND_UNROLL
        for (int j = 0; j < now.size(); ++j) words[j * plane + place] = now[j];
    }

    __device__ static uint32 place_of(uint64 first, uint32 unit) {
        return (math::low_word(first) + unit) % count;
    }

    __device__ void drop(const movement& move) const {
        state now = load(place_of(move.first, 0));
        for (uint32 i = 0; i < move.shape.steps; ++i) rule::step(now);
        store(place_of(move.first, 0), now);
    }
};

inline constexpr uint32 jump_threads = 128;

template <class Layout>
__global__ __launch_bounds__(jump_threads) void seed_lanes(uint64 blocks,
                                                           lane_states<Layout> states, uint32 first,
                                                           typename Layout::engine lane_zero,
                                                           uint64 offset) {
    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 place = first + block * jump_threads + threadIdx.x;
        const uint32 unit = offset % states.count + place;
        const typename Layout::engine lane(lane_zero.state(), unit % states.count,
                                           offset / states.count + unit / states.count);
        states.store(place, lane.state());
    }
}

/// Moves the lanes past the job's units; or with `segment_rows`, makes each segment's copies.
template <class Layout>
__global__ __launch_bounds__(jump_threads) void jump_lanes(uint64 blocks,
                                                           lane_states<Layout> states,
                                                           units_job plan, uint32 steps,
                                                           uint64 segment_rows) {
    const auto job = plan.get();
    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 unit = block * jump_threads + threadIdx.x;
        if (segment_rows == 0 && unit >= job.units) return;
        const uint32 place = states.place_of(job.first, unit);
        const uint64 rows = segment_rows != 0 ? unit / states.count * segment_rows
                                              : job.units / states.count +
                                                    (unit < job.units % states.count ? 1 : 0);
        auto state = states.load(place);
        Layout::engine::rule::discard(state, rows * steps);
        states.store(segment_rows != 0 ? states.count + unit : place, state);
    }
}

template <class Layout, class Law>
inline constexpr unit_shape lane_unit = Layout::unit_of(shape_of<Law, typename Layout::format>, 0);

/// A thread keeps enough neighbouring lanes to make one wide store.
template <class Layout, class Law>
inline constexpr int lanes_per_thread = std::max<int>(1, tuning::lanes_chunk_bytes /
                                                             (lane_unit<Layout, Law>.groups *
                                                              lane_unit<Layout, Law>.bytes()));

/// Draws the job's touched units. `segment_rows` is 0 where there is only one segment.
template <class Layout, class Law>
__global__ __launch_bounds__(tuning::lanes_threads<Layout>) void lanes_kernel(
    uint64 blocks, Law law, units_job plan, lane_states<Layout> states, uint64 segment_rows) {
    constexpr int threads = tuning::lanes_threads<Layout>;
    constexpr uint32 lane_count = Layout::members;
    constexpr int lanes = lanes_per_thread<Layout, Law>;
    constexpr unit_shape shape = lane_unit<Layout, Law>;
    constexpr int unit_groups = shape.groups;
    constexpr int unit_words = shape.groups * shape.words;
    constexpr int unit_bytes = shape.groups * shape.bytes();
    constexpr uint32 row_blocks = lane_count / (threads * lanes);
    using thread_states = array<typename Layout::engine::state_type, lanes>;
    const auto job = plan.get();
    const bool is_segmented = states.most_segments > 1 && segment_rows != 0;

    const auto draw = [&](thread_states& now) {
        uint32 words[lanes * unit_words];
        CROSSRAND_UNROLL
        for (int i = 0; i < lanes; ++i) Layout::draw(now[i], unit_words, words + i * unit_words);
        return make_chunk<typename Layout::format, lanes * unit_groups>(law, words);
    };

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 own = (block * threads + threadIdx.x) * lanes;
        uint64 row = block * threads * lanes;
        uint64 units = job.units;
        uint64 touched = job.touched;
        if (is_segmented) {
            const uint64 begin = block / row_blocks * segment_rows * lane_count;
            row = begin + block % row_blocks * threads * lanes;
            touched = math::min(touched, begin + segment_rows * lane_count);
            units = math::min(units, touched);
        }
        const uint64 own_first = row + threadIdx.x * lanes;
        thread_states now{};
        CROSSRAND_UNROLL
        for (int i = 0; i < lanes; ++i) {
            if (own_first + i >= touched) continue;
            now[i] = states.load(is_segmented ? lane_count + own + i
                                              : states.place_of(job.first, own + i));
        }

        while (row < touched) {
            if (job.output.holds(row * unit_bytes, threads * lanes * unit_bytes,
                                 lanes * unit_bytes)) {
                // Whole rows, up to the last that this block has.
                auto rows = static_cast<uint32>((units - row - threads * lanes) / lane_count + 1);
                auto* target =
                    job.output.template at<decltype(draw(now))>(row * unit_bytes) + threadIdx.x;
                row += uint64{rows} * lane_count;
                // After a multiple of its order, a state is back in the registers where it began.
                constexpr int order = Layout::engine::rule::order;
                constexpr int unroll = order == 1 ? 2 : order;
#pragma unroll unroll
                for (; rows != 0; --rows, target += lane_count / lanes) *target = draw(now);
                continue;
            }
            thread_states next = now;
            store_row<Law, threads>(job.output, row * unit_bytes, draw(next));
            CROSSRAND_UNROLL
            for (int i = 0; i < lanes; ++i) {
                if (row + threadIdx.x * lanes + i < units) now[i] = next[i];
            }
            row += lane_count;
        }

        // Only the segment that holds a lane's last unit has its new state.
        CROSSRAND_UNROLL
        for (int i = 0; i < lanes; ++i) {
            if (own_first + i < units &&
                (!is_segmented || own_first + i + segment_rows * lane_count >= job.units)) {
                states.store(states.place_of(job.first, own + i), now[i]);
            }
        }
    }
}

template <class Layout>
class lanes_source final : public planned_source<lane_states<Layout>> {
public:
    void read_state(uint32* words, const execution& how) override {
        const size_t moved = this->cursor_.members_moved();
        for (size_t j = 0; j < Layout::state_words && moved != 0; ++j) {
            this->download(words + j * moved, memory_.words + j * states::plane, 4 * moved, how);
        }
    }

    void write_state(const uint32* words, const execution& how) override {
        const size_t moved = this->cursor_.members_moved();
        seed_up_to(moved, how);
        for (size_t j = 0; j < Layout::state_words && moved != 0; ++j) {
            this->upload(memory_.words + j * states::plane, words + j * moved, 4 * moved, how);
        }
    }

private:
    using states = lane_states<Layout>;
    static constexpr uint64 lane_count = Layout::members;

    states host_position() const override { return {{}, memory_.words}; }

    void reserve(const execution& /*how*/) override {
        this->allocate(memory_, size_t{states::plane} * Layout::state_words);
    }

    void start_from(const engine_facts& /*engine*/, const origin& start) override {
        lane_zero_ = start.seeded<typename Layout::engine>();
        offset_ = start.offset;
        seeded_ = 0;
    }

    void send_position(const execution& how) override {
        seed_up_to(lane_count, how);
        planned_source<states>::send_position(how);
    }

    void fill(const request& wanted, const execution& how) override {
        uint64 lanes = std::min(wanted.units_touched(), lane_count);
        seed_up_to(wanted.first + lanes, how);
        const units_job job = this->plan(wanted, how);
        const uint64 rows = divide_up(wanted.units_touched(), lane_count);
        uint64 segment_rows = 0;
        if (states::most_segments > 1 && rows > 2 * tuning::shortest_lanes_segment) {
            segment_rows =
                std::max(divide_up(rows, states::most_segments), tuning::shortest_lanes_segment);
            lanes *= divide_up(rows, segment_rows);
            this->launch(jump_lanes<Layout>, lanes / jump_threads, jump_threads, how,
                         host_position(), job, wanted.shape.steps, segment_rows);
        }
        std::visit(
            [&](auto law) {
                using Law = decltype(law);
                constexpr int threads = tuning::lanes_threads<Layout>;
                this->launch(lanes_kernel<Layout, Law>,
                             divide_up(lanes, threads * lanes_per_thread<Layout, Law>), threads,
                             how, law, job, host_position(), segment_rows);
            },
            wanted.law);
    }

    void skip(const movement& wanted, const execution& how) override {
        const uint64 lanes = std::min(wanted.units, lane_count);
        seed_up_to(wanted.first + lanes, how);
        this->launch(jump_lanes<Layout>, divide_up(lanes, jump_threads), jump_threads, how,
                     host_position(), this->plan(wanted, how), wanted.shape.steps, 0);
    }

    /// Seeds the lanes of the stream's first `units` units.
    void seed_up_to(uint64 units, const execution& how) {
        // This many are seeded in about the time of one.
        constexpr uint64 batch = 16384;
        const auto needed =
            static_cast<uint32>(std::min(divide_up(units, batch) * batch, lane_count));
        if (needed <= seeded_) return;
        this->launch(seed_lanes<Layout>, (needed - seeded_) / jump_threads, jump_threads, how,
                     host_position(), seeded_, lane_zero_, offset_);
        seeded_ = needed;
    }

    typename lanes_source::device_words memory_;
    typename Layout::engine lane_zero_;
    uint64 offset_ = 0;
    uint32 seeded_ = 0;
};

}  // namespace crossrand::gpu
