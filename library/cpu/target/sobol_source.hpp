#pragma once

#include "../../layout/sobol_position.hpp"
#include "../threads.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

class sobol_source final : public sobol_position<source> {
public:
    void fill(const request& wanted, const execution& how) override {
        const sink values(wanted, sobol32::format());
        share_out(wanted.count, wanted.count, how, [&](uint64 begin, uint64 end) {
            // A tile gathers the runs of as many dimensions as fit.
            alignas(64) uint32 tile[tile_words + tile_slack];
            for (uint64 first = begin; first < end; first += tile_words) {
                const size_t size = std::min<uint64>(tile_words, end - first);
                for (size_t done = 0; done < size;) {
                    const uint64 dimension = (first + done) / wanted.units;
                    const uint64 point = (first + done) % wanted.units;
                    const size_t count = std::min<uint64>(size - done, wanted.units - point);
                    produce(directions_ + 32 * dimension, math::low_word(point_ + point), count,
                            tile + done);
                    done += count;
                }
                values.write(tile, interleaved, first, size);
            }
        });
        skip(wanted.units, 1, how);
    }

private:
    /// May write a vector's width past `count`.
    static void produce(const uint32* directions, uint32 point, size_t count, uint32* words) {
        using Word = words_in<2>;
        constexpr uint32 width = width_of<Word>;
        constexpr int low_bits = __builtin_ctz(width);
        const auto flipped_at = [&](uint32 next) {
            return directions[__builtin_ctz(next | 1U << 31)];
        };

        uint32 coordinate = sobol_coordinate(directions, point);
        for (; count != 0 && point % width != 0; --count) {
            *words++ = coordinate;
            coordinate ^= flipped_at(++point);
        }
        if (count == 0) return;

        // By linearity, every aligned run of points is its first point xor the very first run.
        uint32 indices[width];
        for (uint32 i = 0; i < width; ++i) indices[i] = i;
        const Word run = sobol_coordinate<low_bits>(directions, load<Word>(indices));
        const uint32 across_run = sobol_coordinate<low_bits>(directions, width - 1);
        for (size_t i = 0; i < count; i += width) {
            store(run ^ coordinate, words + i);
            coordinate ^= across_run ^ flipped_at(point += width);
        }
    }
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
