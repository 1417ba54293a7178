#pragma once

#include "../threads.hpp"
#include "host_source.hpp"
#include "members.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

class tiles_source final : public host_source {
public:
    void read_state(uint32* words, const execution& /*how*/) override {
        for (uint32 i = 0; i < cursor_.members_moved(); ++i) {
            words = std::copy_n(seeded(i).state, mtgp32::state_words, words);
        }
    }

    void write_state(const uint32* words, const execution& /*how*/) override {
        for (uint32 i = 0; i < cursor_.members_moved(); ++i, words += mtgp32::state_words) {
            std::copy_n(words, mtgp32::state_words, seeded(i).state);
        }
    }

    void copy_position(const source& from, const execution& how) override {
        source::copy_position(from, how);
        const auto& other = static_cast<const tiles_source&>(from);
        seed_ = other.seed_;
        twisters_.copy(other.twisters_, how);
    }

private:
    void reserve(const execution& /*how*/) override { twisters_.reserve(); }

    void start_from(const engine_facts& /*engine*/, const origin& start) override {
        seed_ = start.seed;
        twisters_.unseed();
    }

    void fill(const request& wanted, const execution& how) override {
        const sink values(wanted, mtgp32::format());
        const auto write = [&](uint32* tile, uint64 unit) {
            values.write(tile, batch, unit * batch, batch);
        };
        run(wanted, how, write);
        if (wanted.partial) {
            alignas(64) uint32 tile[4 * batch];
            const uint32 index = (wanted.first + wanted.units) % mtgp32::generators;
            twister copy = seeded(index);
            copy.produce(parameters[index], wanted.shape.words, tile);
            write(tile, wanted.units);
        }
    }

    void skip(const movement& wanted, const execution& how) override {
        run(wanted, how, [](uint32* /*tile*/, uint64 /*unit*/) {});
    }

    static constexpr size_t batch = mtgp32::batch_words;
    static constexpr mtgp32_parameters parameters[mtgp32::generators] = {
#include <crossrand/engine/mtgp32_11213.inc>
    };

    struct twister {
        uint32 recursion[16];
        uint32 tempering[16];
        uint32 state[mtgp32::state_words];

        void produce(const mtgp32_parameters set, size_t batches, uint32* tile) {
            using Word = words_in<2>;
            uint32 x[mtgp32::state_words + 4 * batch];
            std::copy_n(state, mtgp32::state_words, x);
            for (size_t i = 0; i < batches * batch; i += width_of<Word>) {
                const uint32* const picked = x + i + set.pick_up;
                const Word fresh =
                    mtgp32::recur(load<Word>(x + i), load<Word>(x + i + 1), load<Word>(picked),
                                  set.left_shift, set.right_shift, recursion);
                store(fresh, x + i + mtgp32::state_words);
                store(mtgp32::temper(fresh, load<Word>(picked - 1), tempering), tile + i);
            }
            std::copy_n(x + batches * batch, mtgp32::state_words, state);
        }
    };

    twister& seeded(uint32 index) {
        return twisters_.seeded(index, [&](twister& made) {
            for (uint32 i = 0; i < 16; ++i) {
                made.recursion[i] = mtgp32::table_entry(parameters[index].recursion_basis, i);
                made.tempering[i] = mtgp32::table_entry(parameters[index].tempering_basis, i);
            }
            mtgp32::seed(made.state, seed_, index, made.recursion[4], made.recursion[8]);
        });
    }

    template <class Consume>
    void run(const movement& wanted, const execution& how, const Consume& consume) {
        constexpr uint64 rows_per_piece = values_per_piece / (mtgp32::generators * batch);
        const uint64 units = wanted.units;
        const uint64 used = std::min<uint64>(units, mtgp32::generators);
        share_out(used, units * batch, how, [&](uint64 begin, uint64 end) {
            alignas(64) uint32 tile[4 * batch];
            in_pieces(
                0, units, rows_per_piece * mtgp32::generators, how, [&](uint64 row, uint64 last) {
                    for (; row < last; row += mtgp32::generators) {
                        for (uint64 unit = row + begin; unit < std::min(row + end, units); ++unit) {
                            const uint32 index = (wanted.first + unit) % mtgp32::generators;
                            seeded(index).produce(parameters[index], wanted.shape.steps, tile);
                            consume(tile, unit);
                        }
                    }
                });
        });
    }

    members<twister, mtgp32::generators> twisters_;
    uint64 seed_ = 0;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
