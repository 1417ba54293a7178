// Strands are kept in blocks. A block is seeded when first used, and stays in the cache while all
// the rows of a fill are drawn from it.
#pragma once

#include "../threads.hpp"
#include "host_source.hpp"
#include "members.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Layout>
class strands_source final : public host_source {
public:
    void read_state(uint32* words, const execution& /*how*/) override {
        for_each_saved_word([&](const uint32& word, size_t place) { words[place] = word; });
    }

    void write_state(const uint32* words, const execution& /*how*/) override {
        for_each_saved_word([&](uint32& word, size_t place) { word = words[place]; });
    }

    void copy_position(const source& from, const execution& how) override {
        source::copy_position(from, how);
        const auto& other = static_cast<const strands_source&>(from);
        strand_zero_ = other.strand_zero_;
        offset_ = other.offset_;
        blocks_.copy(other.blocks_, how);
    }

private:
    void reserve(const execution& /*how*/) override { blocks_.reserve(); }

    void start_from(const engine_facts& /*engine*/, const origin& start) override {
        strand_zero_ = start.seeded<Engine>();
        offset_ = start.offset;
        blocks_.unseed();
    }

    void fill(const request& wanted, const execution& how) override {
        const sink values(wanted, typename Engine::format());
        const int unit_words = static_cast<int>(wanted.shape.groups * wanted.shape.words);
        const uint64 begin = strand_of(wanted.first);
        const uint64 end = begin + wanted.units;

        const auto write_rows = [&](block & strands, uint64 row, uint64 last)
            __attribute__((noinline)) {
            alignas(64) uint32 tile[most_unit_words * tile_plane];
            for (; row < last; row += strand_count) {
                const size_t high = place_in_block(end, row);
                for (size_t low = place_in_block(begin, row); low < high; low += tile_strands) {
                    const size_t count = std::min(high - low, tile_strands);
                    if (step_words == 1 && unit_words == 1 && count == block_strands) {
                        step_all(strands, tile);
                    } else {
                        update<2>(strands, low, low + count, [&](auto& now, size_t strand) {
                            draw(now, unit_words, tile + (strand - low));
                        });
                    }
                    write_units(values, wanted.shape, tile, row + low - begin, count);
                }
            }
        };
        for_each_block(wanted, wanted.count, how, [&](block& strands, uint64 first_strand) {
            in_pieces(first_strand, end, values_per_piece / block_strands * strand_count, how,
                      [&](uint64 row, uint64 last) { write_rows(strands, row, last); });
        });

        if (wanted.partial) {
            const size_t strand = end % strand_count;
            auto now =
                read<uint32>(planes_of(seeded(strand / block_strands)), strand % block_strands);
            uint32 unit[most_unit_words + tile_slack];
            Layout::draw(now, unit_words, unit);
            values.write(unit, interleaved, wanted.units * wanted.shape.groups,
                         wanted.shape.groups);
        }
    }

    void skip(const movement& wanted, const execution& how) override {
        const uint64 begin = strand_of(wanted.first);
        const uint64 end = begin + wanted.units % strand_count;
        constexpr uint64 values_a_jump_is_worth = 256;
        const uint64 work = std::min<uint64>(wanted.units, strand_count) * values_a_jump_is_worth;
        for_each_block(wanted, work, how, [&](block& strands, uint64 first_strand) {
            jump(strands, 0, block_strands, wanted.units / strand_count * wanted.shape.steps);
            for (uint64 row = first_strand; row < end; row += strand_count) {
                jump(strands, place_in_block(begin, row), place_in_block(end, row),
                     wanted.shape.steps);
            }
        });
    }

    using Engine = typename Layout::engine;
    using rule = typename Engine::rule;
    template <class Word>
    using state = typename rule::template state<Word>;

    static constexpr int state_words = state<uint32>::size();
    static constexpr uint32 strand_count = Layout::members;
    static constexpr int step_words = sizeof(rule::step(std::declval<state<uint32>&>())) / 4;
    static constexpr int most_unit_words = step_words == 1 ? 4 : 8;
    static constexpr size_t block_strands = 1024;
    static constexpr size_t block_count = strand_count / block_strands;
    /// Not a power of two, so that the words of a strand fall in different cache sets.
    static constexpr size_t plane = block_strands + 80;
    static constexpr size_t tile_strands = tile_words / most_unit_words;
    static constexpr size_t tile_plane = tile_strands + 80;

    /// The words that shift at each step; any others are updated where they are.
    static constexpr int shifting_words = state_words / rule::order * rule::order;

    struct alignas(64) block {
        uint32 words[state_words][plane];
        /// How far the shift registers have been turned by renaming, in place of moving.
        int turn;
    };

    /// Where each word of the state is, for strand 0 of the block.
    CROSSRAND_INLINE static array<uint32*, state_words> planes_of(block& strands) {
        array<uint32*, state_words> planes;
        CROSSRAND_UNROLL
        for (int j = 0; j < state_words; ++j) {
            planes[j] = strands.words[j < shifting_words
                                          ? j - j % rule::order + (j + strands.turn) % rule::order
                                          : j];
        }
        return planes;
    }

    template <class State>
    CROSSRAND_INLINE static void draw(State& now, int count, uint32* planes) {
        for (int j = 0; j < count; j += step_words) {
            std::decay_t<decltype(now[0])> words[step_words];
            Layout::draw(now, step_words, words);
            CROSSRAND_UNROLL
            for (int i = 0; i < step_words; ++i) store(words[i], planes + (j + i) * tile_plane);
        }
    }

    static void write_units(const sink& values, const unit_shape& shape, uint32* tile, uint64 first,
                            size_t units) {
        if constexpr (step_words == 1) {
            values.write(tile, tile_plane, first, units);
        } else {
            // A unit of several groups is easier to read with its words side by side.
            constexpr size_t batch = 128;
            alignas(64) uint32 words[most_unit_words * batch + tile_slack];
            for (size_t done = 0; done < units; done += batch) {
                const size_t count = std::min(batch, units - done);
                for (size_t step = 0; step < shape.steps; ++step) {
                    for (size_t i = 0; i < count; ++i) {
                        for (size_t j = 0; j < step_words; ++j) {
                            words[(i * shape.steps + step) * step_words + j] =
                                tile[(step * step_words + j) * tile_plane + done + i];
                        }
                    }
                }
                values.write(words, interleaved, (first + done) * shape.groups,
                             count * shape.groups);
            }
        }
    }

    /// One step of every strand. The states outgrow the L2 cache, so it pays to store only the new
    /// words.
    static void step_all(block& strands, uint32* tile) {
        using Word = words_in<2>;
        const auto before = planes_of(strands);
        strands.turn = (strands.turn + 1) % rule::order;
        const auto after = planes_of(strands);
        for (size_t strand = 0; strand < block_strands; strand += width_of<Word>) {
            state<Word> now = read<Word>(before, strand);
            draw(now, 1, tile + strand);
            CROSSRAND_UNROLL
            for (int j = 0; j < state_words; ++j) {
                if (j >= shifting_words || (j + 1) % rule::order == 0)
                    store(now[j], after[j] + strand);
            }
        }
    }

    static size_t place_in_block(uint64 position, uint64 block_start) {
        return std::clamp<uint64>(position, block_start, block_start + block_strands) - block_start;
    }

    template <class Word>
    CROSSRAND_INLINE static state<Word> read(const array<uint32*, state_words>& planes,
                                             size_t strand) {
        state<Word> now;
        CROSSRAND_UNROLL
        for (int j = 0; j < state_words; ++j) now[j] = load<Word>(planes[j] + strand);
        return now;
    }

    /// Applies `change(state, strand)` to strands [low, high), and stores them `shift` strands on.
    template <int Registers, class Change>
    CROSSRAND_INLINE static void update(block& strands, size_t low, size_t high,
                                        const Change& change, size_t shift = 0) {
        const auto planes = planes_of(strands);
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
        const size_t strand_total = high - low;
        run(Wide(0U), strand_total / width_of<Wide>);
        run(0U, strand_total % width_of<Wide>);
    }

    /// Out of line, as the next one is: a jump is long, and there are many callers.
    template <class Word>
    [[gnu::noinline]] static void jump(state<Word>& now, uint64 words, uint64 subsequences) {
        rule::discard_subsequences(now, subsequences);
        rule::discard(now, words);
    }

    [[gnu::noinline]] static void jump(block& strands, size_t low, size_t high, uint64 words,
                                       uint64 subsequences = 0) {
        if (words == 0 && subsequences == 0) return;
        update<1>(
            strands, low, high,
            [&](auto& now, size_t) {
                jump<std::decay_t<decltype(now[0])>>(now, words, subsequences);
            },
            subsequences);
    }

    /// Each doubling of the seeded strands costs one jump a strand.
    [[gnu::noinline]] block& seeded(size_t index) {
        return blocks_.seeded(index, [&](block& strands) {
            strands.turn = 0;
            state<uint32> first = strand_zero_.state();
            jump<uint32>(first, 0, index * block_strands);
            for (int j = 0; j < state_words; ++j) strands.words[j][0] = first[j];
            for (size_t count = 1; count < block_strands; count *= 2)
                jump(strands, 0, count, 0, count);
            jump(strands, 0, block_strands, offset_ / strand_count);
            jump(strands, 0, place_in_block(offset_ % strand_count, index * block_strands), 1);
        });
    }

    uint64 strand_of(uint64 unit) const { return (offset_ % strand_count + unit) % strand_count; }

    /// Calls `work(block, its first strand)` for the blocks whose strands the movement moves.
    template <class Work>
    void for_each_block(const movement& wanted, uint64 values, const execution& how,
                        const Work& work) {
        const uint64 first = strand_of(wanted.first);
        const uint64 span = first % block_strands + std::min<uint64>(wanted.units, strand_count);
        const uint64 count = std::min<uint64>(divide_up(span, block_strands), block_count);
        share_out(count, values, how, [&](uint64 begin, uint64 end) {
            for (uint64 i = begin; i < end && !must_stop(how); ++i) {
                const size_t index = (first / block_strands + i) % block_count;
                work(seeded(index), index * block_strands);
            }
        });
    }

    template <class Visit>
    void for_each_saved_word(const Visit& visit) {
        const size_t moved = cursor_.members_moved();
        for (size_t i = 0; i < moved; ++i) {
            const auto planes = planes_of(seeded(strand_of(i) / block_strands));
            for (int j = 0; j < state_words; ++j) {
                visit(planes[j][strand_of(i) % block_strands], j * moved + i);
            }
        }
    }

    members<block, block_count> blocks_;
    Engine strand_zero_;
    uint64 offset_ = 0;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
