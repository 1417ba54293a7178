// Lanes are kept in blocks. A block is seeded when first used, and stays in the cache while all the
// rows of a fill are drawn from it.
#pragma once

#include "../threads.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Engine>
class lanes_source final : public source {
public:
    void reserve(const execution& /*how*/) override {
        // Left uninitialised, so that the pages of unused blocks are never touched.
        if (!blocks_) blocks_.reset(new block[block_count]);  // NOLINT(modernize-make-unique)
    }

    void restart(const origin& start) override {
        seed_ = start.seed;
        offset_ = start.offset;
        next_lane_ = start.offset % lane_count;
        is_seeded_.fill(false);
    }

    void fill(const request& wanted, const execution& how) override {
        const sink values(wanted, typename Engine::format());
        const uint32 group_words = wanted.shape.words;
        const uint64 end = next_lane_ + wanted.units;

        for_each_block(wanted.units, wanted.count, how, [&](block& lanes, uint64 first_lane) {
            alignas(64) uint32 tile[4 * plane];
            for (uint64 row = first_lane; row < end; row += lane_count) {
                const size_t low = place_in_block(next_lane_, row);
                const size_t high = place_in_block(end, row);
                if (low == high) continue;
                if (group_words == 1 && high - low == block_lanes) {
                    step_all(lanes, tile);
                } else {
                    update<2>(lanes, low, high, [&](auto& state, size_t lane) {
                        uint32* const group = tile + (lane - low);
                        for (uint32 j = 0; j < group_words; ++j)
                            store(rule::step(state), group + j * plane);
                    });
                }
                values.write(tile, plane, row + low - next_lane_, high - low);
            }
        });

        next_lane_ = end % lane_count;
        if (wanted.partial) {
            auto state =
                read<uint32>(planes_of(seeded(next_lane_ / block_lanes)), next_lane_ % block_lanes);
            uint32 group[4 + tile_slack];
            for (uint32 j = 0; j < group_words; ++j) group[j] = rule::step(state);
            values.write(group, interleaved, wanted.units, 1);
        }
    }

    void skip(uint64 units, uint32 group_words, const execution& how) override {
        const uint64 end = next_lane_ + units % lane_count;
        constexpr uint64 values_a_jump_is_worth = 256;
        const uint64 work = std::min<uint64>(units, lane_count) * values_a_jump_is_worth;
        for_each_block(units, work, how, [&](block& lanes, uint64 first_lane) {
            discard(lanes, 0, block_lanes, units / lane_count * group_words);
            for (uint64 row = first_lane; row < end; row += lane_count) {
                discard(lanes, place_in_block(next_lane_, row), place_in_block(end, row),
                        group_words);
            }
        });
        next_lane_ = end % lane_count;
    }

private:
    using rule = typename Engine::rule;
    template <class Word>
    using state = typename rule::template state<Word>;

    static constexpr int state_words = state<uint32>::size();
    static constexpr size_t block_lanes = 1024;
    static constexpr size_t block_count = lane_count / block_lanes;
    /// Not a power of two, so that the words of a lane fall in different cache sets.
    static constexpr size_t plane = block_lanes + 80;

    /// The words that shift at each step; any others are updated where they are.
    static constexpr int shifting_words = state_words / rule::order * rule::order;

    struct alignas(64) block {
        uint32 words[state_words][plane];
        /// How far the shift registers have been turned by renaming, in place of moving.
        int turn;
    };

    /// Where each word of the state is, for lane 0 of the block.
    CROSSRAND_INLINE static array<uint32*, state_words> planes_of(block& lanes) {
        array<uint32*, state_words> planes;
        CROSSRAND_UNROLL
        for (int j = 0; j < state_words; ++j) {
            planes[j] =
                lanes
                    .words[j < shifting_words ? j - j % rule::order + (j + lanes.turn) % rule::order
                                              : j];
        }
        return planes;
    }

    /// One step of every lane. The states outgrow the L2 cache, so it pays to store only the new
    /// words.
    static void step_all(block& lanes, uint32* tile) {
        using Word = words_in<2>;
        const auto before = planes_of(lanes);
        lanes.turn = (lanes.turn + 1) % rule::order;
        const auto after = planes_of(lanes);
        for (size_t lane = 0; lane < block_lanes; lane += width_of<Word>) {
            state<Word> now = read<Word>(before, lane);
            store(rule::step(now), tile + lane);
            CROSSRAND_UNROLL
            for (int j = 0; j < state_words; ++j) {
                if (j >= shifting_words || (j + 1) % rule::order == 0)
                    store(now[j], after[j] + lane);
            }
        }
    }

    static size_t place_in_block(uint64 position, uint64 block_start) {
        return std::clamp<uint64>(position, block_start, block_start + block_lanes) - block_start;
    }

    template <class Word>
    CROSSRAND_INLINE static state<Word> read(const array<uint32*, state_words>& planes,
                                             size_t lane) {
        state<Word> now;
        CROSSRAND_UNROLL
        for (int j = 0; j < state_words; ++j) now[j] = load<Word>(planes[j] + lane);
        return now;
    }

    /// Applies `change(state, lane)` to lanes [low, high), and stores them `shift` lanes on.
    template <int Registers, class Change>
    CROSSRAND_INLINE static void update(block& lanes, size_t low, size_t high, const Change& change,
                                        size_t shift = 0) {
        const auto planes = planes_of(lanes);
        const auto run = [&](auto word, size_t count) __attribute__((always_inline)) {
            using Word = decltype(word);
            for (; count != 0; --count, low += width_of<Word>) {
                state<Word> now = read<Word>(planes, low);
                change(now, low);
                CROSSRAND_UNROLL
                for (int j = 0; j < state_words; ++j) store(now[j], planes[j] + low + shift);
            }
        };
        using Wide = words_in<Registers>;
        const size_t lane_total = high - low;
        run(Wide(0U), lane_total / width_of<Wide>);
        run(0U, lane_total % width_of<Wide>);
    }

    static void discard(block& lanes, size_t low, size_t high, uint64 words) {
        if (words == 0) return;
        update<1>(lanes, low, high, [&](auto& now, size_t) { rule::discard(now, words); });
    }

    /// Each doubling of the seeded lanes costs one jump a lane.
    block& seeded(size_t index) {
        block& lanes = blocks_[index];
        if (is_seeded_[index]) return lanes;
        lanes.turn = 0;
        Engine first(seed_, index * block_lanes);
        for (int j = 0; j < state_words; ++j) lanes.words[j][0] = first.state()[j];
        for (size_t count = 1; count < block_lanes; count *= 2) {
            const auto jump = [&](auto& now, size_t) { rule::discard_subsequences(now, count); };
            update<1>(lanes, 0, count, jump, count);
        }
        discard(lanes, 0, block_lanes, offset_ / lane_count);
        discard(lanes, 0, place_in_block(offset_ % lane_count, index * block_lanes), 1);
        is_seeded_[index] = true;
        return lanes;
    }

    /// Calls `work(block, its first lane)` for the blocks that the next `groups` groups use.
    template <class Work>
    void for_each_block(uint64 groups, uint64 values, const execution& how, const Work& work) {
        const uint64 span = next_lane_ % block_lanes + std::min<uint64>(groups, lane_count);
        const uint64 count = std::min<uint64>(divide_up(span, block_lanes), block_count);
        share_out(count, values, how, [&](uint64 begin, uint64 end) {
            for (uint64 i = begin; i < end; ++i) {
                const size_t index = (next_lane_ / block_lanes + i) % block_count;
                work(seeded(index), index * block_lanes);
            }
        });
    }

    std::unique_ptr<block[]> blocks_;
    std::array<bool, block_count> is_seeded_{};
    uint64 seed_ = 0;
    uint64 offset_ = 0;
    uint64 next_lane_ = 0;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
