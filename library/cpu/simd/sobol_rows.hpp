// Sobol's coordinates with a point's side by side. A *row* is 2^k points. A coordinate is linear in
// the bits of its point's number, so each row is the one before it xor a row of a table.
#pragma once

#include <vector>

#include "../../backend/sobol_tables.hpp"
#include "coordinates.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Word>
class sobol_rows {
public:
    /// The most columns that are walked together.
    static constexpr size_t run_columns = 2048 / sizeof(Word);

    bool has(uint32 dimensions) const { return dimensions_ == dimensions; }
    void forget() { dimensions_ = 0; }

    void make(const sobol_tables<Word>& from, uint32 dimensions) {
        forget();
        for (points_log2_ = 0; size_t{dimensions} << (points_log2_ + 1) <= run_columns;)
            ++points_log2_;
        columns_ = size_t{dimensions} << points_log2_;
        is_nested_ = from.kind == scramble::owen;
        table_.resize((first_step + bits - points_log2_) * columns_ * width + tile_slack);
        for (size_t column = 0; column < columns_; ++column) {
            const size_t dimension = column % dimensions;
            const Word* const directions = from.directions_of(dimension);
            const auto set = [&](int row, Word word) {
                std::memcpy(&table_[(row * columns_ + column) * width], &word, sizeof word);
            };
            for (int i = 0; i < first_row; ++i) set(i, from.nested_of(dimension).key[i]);
            set(first_row,
                sobol_coordinate<10>(directions, column / dimensions) ^ from.shift_of(dimension));
            const Word carry = points_log2_ == 0 ? 0 : directions[points_log2_ - 1];
            for (int bit = points_log2_; bit < bits; ++bit)
                set(first_step + bit - points_log2_, directions[bit] ^ carry);
        }
        dimensions_ = dimensions;
    }

    /// Calls `consume(words, first, count)` for runs that together make `points` points from
    /// `start` on. `first` counts the coordinates since `start`. It may overwrite a tile's slack
    /// after them.
    template <class Consume>
    void walk(uint64 start, uint64 points, const Consume& consume) const {
        const uint64 lead = (start & ((1ULL << points_log2_) - 1)) * dimensions_;
        const uint64 end = lead + points * dimensions_;
        alignas(64) uint32 state[run_columns * width + tile_slack] = {};
        alignas(64) uint32 nested[std::size(state)] = {};
        for (size_t left = 0; left < columns_; left += run_columns) {
            const size_t count = std::min(run_columns, columns_ - left);
            const auto row_of = [&](int number) {
                return &table_[(number * columns_ + left) * width];
            };
            const auto step = [&](int number) {
                const uint32* const steps = row_of(first_step + number);
                for (size_t i = 0; i < count * width; i += width_of<Lane>)
                    store(load<Lane>(state + i) ^ load<Lane>(steps + i), state + i);
            };
            uint64 row = start >> points_log2_;
            std::copy_n(row_of(first_row), count * width, state);
            for (uint64 gray = row ^ row >> 1; gray != 0; gray &= gray - 1)
                step(__builtin_ctzll(gray));

            for (uint64 place = left;; step(__builtin_ctzll(++row))) {
                if (is_nested_) {
                    nest<Word>(state, nested, count,
                               [keys = row_of(0), pitch = columns_ * width](int word, size_t i) {
                                   return load_coordinates<Word>(keys + word * pitch + i);
                               });
                }
                const size_t skip = place < lead ? lead - place : 0;
                consume((is_nested_ ? nested : state) + skip * width, place + skip - lead,
                        std::min<uint64>(count, end - place) - skip);
                place += columns_;
                if (place >= end) break;
            }
        }
    }

private:
    using Lane = words_in<4>;
    static constexpr int bits = 8 * sizeof(Word);
    static constexpr size_t width = bits / 32;
    /// The table's rows: the words of Owen's keys, the first row, and the step for each bit.
    static constexpr int first_row = owen_scramble<Word>::key_words;
    static constexpr int first_step = first_row + 1;

    std::vector<uint32> table_;
    size_t columns_ = 0;
    uint32 dimensions_ = 0;
    int points_log2_ = 0;
    bool is_nested_ = false;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
