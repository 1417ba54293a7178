#pragma once

#include "../../backend/sobol_position.hpp"
#include "../threads.hpp"
#include "host_source.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Word>
class sobol_source final : public sobol_position<Word, host_source> {
    static constexpr int bits = 8 * sizeof(Word);
    static constexpr size_t width = bits / 32;

    void fill(const request& wanted, const execution& how) override {
        const uint64 points = wanted.count;
        request whole = wanted;
        whole.count *= this->dimensions_;
        const sink values(whole, typename sobol_engine<Word>::format());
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
        const Word* const directions = this->directions_ + bits * dimension;
        Word coordinate = sobol_coordinate<bits>(directions, point);
        if (this->shifts_ != nullptr) coordinate ^= this->shifts_[dimension];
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
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
