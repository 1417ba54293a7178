// Each `produce` moves an engine past `count` words, and hands them to `consume` a tile at a time.
#pragma once

#include "../../layout/linear_position.hpp"
#include "../threads.hpp"
#include "sink.hpp"

#ifdef CROSSRAND_VECTORS
#include "philox_vectors.hpp"
#endif

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Engine, class Consume>
void produce_serially(Engine& engine, uint64 count, const Consume& consume) {
    alignas(64) uint32 tile[tile_words + tile_slack];
    for (uint64 done = 0; done < count; done += tile_words) {
        const size_t words = std::min<uint64>(tile_words, count - done);
        // A local copy stays in registers, where stores to the tile cannot alias it.
        conditional<sizeof(Engine) <= 64, Engine, Engine&> walker = engine;
        for (size_t i = 0; i < words; ++i) tile[i] = walker();
        if constexpr (sizeof(Engine) <= 64) engine = walker;
        consume(tile, words);
    }
}

template <class Consume>
void produce(philox4x32_10& engine, uint64 count, const Consume& consume) {
#ifdef CROSSRAND_VECTORS
    alignas(64) uint32 tile[tile_words + 2 * tile_slack];
    while (count > 16) {
        const size_t words = std::min<uint64>(tile_words, count);
        const size_t blocks = divide_up(engine.phase() + words, 4);
        const array<uint32, 4> counter = engine.counter().words();
        if (counter[0] > ~0U - blocks) {
            produce_serially(engine, words, consume);
        } else {
            philox_values(bits<uint32>(), counter, engine.key(), blocks,
                          reinterpret_cast<char*>(tile));
            consume(tile + engine.phase(), words);
            engine.discard(words);
        }
        count -= words;
    }
#endif
    produce_serially(engine, count, consume);
}

/// Each element of a vector walks its own run of the one sequence, then jumps over the others'.
template <class Rule, class Consume>
void produce(recurrence_engine<Rule>& engine, uint64 count, const Consume& consume) {
#ifdef CROSSRAND_VECTORS
    using Word = words_in<1>;
    constexpr size_t run = tile_words / register_words;
    if (count >= 2 * tile_words) {
        alignas(64) uint32 tile[tile_words + tile_slack];
        typename Rule::template state<Word> state;
        recurrence_engine<Rule> start = engine;
        for (int element = 0; element < register_words; ++element, start.discard(run)) {
            for (int j = 0; j < state.size(); ++j) {
                tile[j * register_words + element] = start.state()[j];
            }
        }
        for (int j = 0; j < state.size(); ++j) state[j] = load<Word>(tile + j * register_words);

        for (; count >= tile_words; count -= tile_words) {
            for (size_t i = 0; i < run; i += 4) {
                array<Word, 4> steps;
                CROSSRAND_UNROLL
                for (int j = 0; j < 4; ++j) steps[j] = Rule::step(state);
                store_runs(steps, tile + i, run);
            }
            consume(tile, tile_words);
            Rule::discard(state, tile_words - run);
        }
        for (int j = 0; j < state.size(); ++j) engine.state()[j] = hn::GetLane(state[j].parts[0]);
    }
#endif
    produce_serially(engine, count, consume);
}

template <class Ring, class Consume>
void produce(lagged_engine<Ring>& engine, uint64 count, const Consume& consume) {
    using Word = words_in<1>;
    if (count <= long_lag) return produce_serially(engine, count, consume);

    // New words, which start at long_lag, are stored at aligned addresses.
    alignas(64) uint32 storage[1 + long_lag + tile_words + tile_slack];
    uint32* const tile = storage + 1;
    lagged_words state = engine.state();
    for (uint64 done = 0; done < count; done += tile_words) {
        const size_t words = std::min<uint64>(tile_words, count - done);
        std::copy_n(&state[0], long_lag, tile);
        for (size_t i = 0; i < words; i += width_of<Word>) {
            store(Ring::add(load<Word>(tile + i), load<Word>(tile + i + long_lag - short_lag)),
                  tile + i + long_lag);
        }
        std::copy_n(tile + words, long_lag, &state[0]);
        consume(tile, words);
    }
    engine = lagged_engine<Ring>(state);
}

/// Writes up to `groups` groups straight to the output, if the engine can; returns how many.
template <class Engine>
uint64 write_fused(Engine& /*engine*/, const request& /*wanted*/, uint64 /*first*/,
                   uint64 /*groups*/) {
    return 0;
}

#ifdef CROSSRAND_VECTORS
inline uint64 write_fused(philox4x32_10& engine, const request& wanted, uint64 first,
                          uint64 groups) {
    const array<uint32, 4> counter = engine.counter().words();
    uint64 blocks = std::min<uint64>(groups * wanted.shape.words / 4, ~counter[0]);
    blocks -= blocks % philox_batch;
    if (blocks == 0 || engine.phase() != 0 || (first == 0 && wanted.skip != 0)) return 0;
    char* const output =
        wanted.output + (first * wanted.shape.values - wanted.skip) * wanted.shape.value_bytes;
    std::visit([&](auto law) { philox_values(law, counter, engine.key(), blocks, output); },
               wanted.law);
    engine.discard(4 * blocks);
    return 4 * blocks / wanted.shape.words;
}
#endif

template <class Engine>
class linear_source final : public linear_position<Engine, source> {
public:
    void fill(const request& wanted, const execution& how) override {
        const sink values(wanted, typename Engine::format());
        const uint32 group_words = wanted.shape.words;
        const auto write = [&](Engine& engine, uint64 first, uint64 groups) {
            const uint64 fused = write_fused(engine, wanted, first, groups);
            first += fused;
            produce(engine, (groups - fused) * group_words, [&](uint32* words, size_t count) {
                values.write(words, interleaved, first, count / group_words);
                first += count / group_words;
            });
        };

        Engine& engine = this->engine_;
        std::optional<Engine> end;
        share_out(wanted.units, wanted.count, how, [&](uint64 first, uint64 last) {
            if (last - first == wanted.units) return write(engine, 0, last);
            Engine share = engine;
            advance(share, first * group_words);
            write(share, first, last - first);
            if (last == wanted.units) end = share;
        });
        if (end) engine = *end;
        if (wanted.partial) {
            Engine copy = engine;
            write(copy, wanted.units, 1);
        }
    }
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
