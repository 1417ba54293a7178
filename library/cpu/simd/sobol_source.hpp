#pragma once

#include "../../backend/batch.hpp"
#include "../../backend/sobol_position.hpp"
#include "../threads.hpp"
#include "host_source.hpp"
#include "paths.hpp"
#include "sink.hpp"
#include "sobol_rows.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Word>
class sobol_source final : public sobol_position<Word, host_source> {
    static constexpr int bits = 8 * sizeof(Word);
    static constexpr size_t width = bits / 32;

    using format = typename sobol_engine<Word>::format;

    void publish_tables(const execution& /*how*/) override { rows_.forget(); }

    void prepare(const call& wanted, const execution& /*how*/) override {
        if (wanted.is_point_major && wanted.output != nullptr && !rows_.has(this->dimensions_))
            rows_.make(this->tables_, this->dimensions_);
    }

    /// Calls `consume(words, first, count)` for runs of a movement's point-major values.
    template <class Consume>
    void walk_points(const movement& wanted, uint64 cost, const execution& how,
                     const Consume& consume) const {
        const uint64 dimensions = this->dimensions_;
        const auto walk = [&](uint64 begin, uint64 end) {
            rows_.walk(wanted.first + begin, end - begin,
                       [&](uint32* words, uint64 first, size_t count) {
                           consume(words, begin * dimensions + first, count);
                       });
        };
        share_out(
            wanted.count, wanted.count * dimensions * cost, how, [&](uint64 begin, uint64 end) {
                in_pieces(begin, end, divide_up(values_per_piece / cost, dimensions), how, walk);
            });
    }

    bool sample_in_tiles(const any_fused& stage, const call& staged, const batch& work,
                         uint64 /*points*/, const execution& how) override {
        if (!staged.is_point_major) return false;
        direct_sampler* const directly = width == 1 ? direct_sampler_of(work) : nullptr;
        this->move_by(staged, how, [&](const movement& all) {
            walk_points(all, host_source::sample_cost, how,
                        [&](uint32* words, uint64 first, size_t count) {
                            if (directly != nullptr) return directly(work, words, first, count);
                            alignas(64) uint32 values[2 * sobol_rows<Word>::run_columns];
                            request run{all, stage};
                            run.output = reinterpret_cast<char*>(values);
                            // The sink is quicker for whole vectors, and any words will do to fill
                            // the last.
                            run.count = divide_up(count, 64) * 64;
                            sink(run, format()).write(words, interleaved, 0, run.count);
                            host_source::transform_words(work, values, first, first + count);
                        });
        });
        return true;
    }

    bool draw_whole_paths(const path_batch& work, const execution& how) override {
        if constexpr (width == 1)
            draw_sobol_paths(*this, this->tables_, this->position().units, work, how);
        return width == 1;
    }

    void fill(const request& wanted, const execution& how) override {
        const uint64 points = wanted.count;
        request whole = wanted;
        whole.count *= this->dimensions_;
        const sink values(whole, format());
        if (wanted.is_point_major) {
            return walk_points(wanted, 1, how, [&](uint32* words, uint64 first, size_t count) {
                values.write(words, interleaved, first, count);
            });
        }
        const auto write = [&](uint64 begin, uint64 end) {
            // A tile gathers the runs of as many dimensions as fit.
            alignas(64) uint32 tile[tile_words + tile_slack];
            for (uint64 first = begin; first < end; first += tile_words / width) {
                const size_t size = std::min<uint64>(tile_words / width, end - first);
                for (size_t done = 0; done < size;) {
                    const uint64 point = (first + done) % points;
                    const size_t count = std::min<uint64>(size - done, points - point);
                    produce((first + done) / points, static_cast<Word>(wanted.first + point), count,
                            tile + done * width);
                    if (this->tables_.kind == scramble::owen) {
                        nest(tile + done * width, tile + done * width, count,
                             this->tables_.nested_of((first + done) / points));
                    }
                    done += count;
                }
                values.write(tile, interleaved, first, size);
            }
        };
        share_out(whole.count, whole.count, how, [&](uint64 begin, uint64 end) {
            in_pieces(begin, end, values_per_piece, how, write);
        });
    }

    void skip(const movement& /*wanted*/, const execution& /*how*/) override {}

    /// May write up to 15 points past `count`.
    void produce(uint64 dimension, Word point, size_t count, uint32* words) const {
        constexpr int run_bits = 4;
        constexpr int run_points = 1 << run_bits;
        const Word* const directions = this->tables_.directions_of(dimension);
        Word coordinate =
            sobol_coordinate<bits>(directions, point) ^ this->tables_.shift_of(dimension);
        for (; count != 0 && (point % run_points != 0 || count < run_points); --count) {
            std::memcpy(words, &coordinate, sizeof coordinate);
            words += width;
            coordinate ^= directions[sobol_direction_to(++point)];
        }
        if (count == 0) return;

        // By linearity, every aligned run of points is its first point xor the very first run.
        Word run[run_points];
        CROSSRAND_UNROLL
        for (int i = 0; i < run_points; ++i) run[i] = sobol_coordinate<run_bits>(directions, i);
        using Lane = words_in<1>;
        uint32 run_words[run_points * width];
        std::memcpy(run_words, run, sizeof run);
        for (size_t done = 0; done < count; done += run_points, words += run_points * width) {
            CROSSRAND_UNROLL
            for (size_t i = 0; i < run_points * width; i += width_of<Lane>) {
                store(load<Lane>(run_words + i) ^ repeated<Lane>(coordinate, i), words + i);
            }
            coordinate ^= run[run_points - 1] ^ directions[sobol_direction_to(point += run_points)];
        }
    }

    sobol_rows<Word> rows_;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
