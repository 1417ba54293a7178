// Sobol's coordinates with a point's side by side. A *row* is 2^k points. A coordinate is linear in
// the bits of its point's number, so each row is the one before it xor a row of a table.
#pragma once

#include <vector>

#include "../../backend/sobol_tables.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

template <class Word>
class sobol_rows {
public:
    /// The most columns that are walked together.
    static constexpr size_t run_words = 2048 / sizeof(Word);

    bool has(uint32 dimensions) const { return dimensions_ == dimensions; }
    void forget() { dimensions_ = 0; }

    void make(const sobol_tables<Word>& from, uint32 dimensions) {
        forget();
        for (points_log2_ = 0; size_t{dimensions} << (points_log2_ + 1) <= run_words;)
            ++points_log2_;
        columns_ = size_t{dimensions} << points_log2_;
        is_nested_ = from.kind == scramble::owen;
        table_.resize((first_step + bits - points_log2_) * columns_);
        for (size_t column = 0; column < columns_; ++column) {
            const size_t dimension = column % dimensions;
            const Word* const directions = from.directions_of(dimension);
            Word* const entry = &table_[column];
            for (int i = 0; i < first_row; ++i)
                entry[i * columns_] = from.nested_of(dimension).key[i];
            entry[first_row * columns_] =
                sobol_coordinate<10>(directions, column / dimensions) ^ from.shift_of(dimension);
            const Word carry = points_log2_ == 0 ? 0 : directions[points_log2_ - 1];
            for (int bit = points_log2_; bit < bits; ++bit)
                entry[(first_step + bit - points_log2_) * columns_] = directions[bit] ^ carry;
        }
        dimensions_ = dimensions;
    }

    /// Calls `consume(words, first, count)` for runs that together make `points` points from
    /// `start` on. `first` counts the coordinates since `start`. There is a tile's slack after the
    /// words.
    template <class Consume>
    void walk(uint64 start, uint64 points, const Consume& consume) const {
        const uint64 lead = (start & ((1ULL << points_log2_) - 1)) * dimensions_;
        const uint64 end = lead + points * dimensions_;
        for (size_t left = 0; left < columns_; left += run_words) {
            const size_t count = std::min(run_words, columns_ - left);
            const auto row_of = [&](int number) { return &table_[number * columns_ + left]; };
            alignas(64) Word state[run_words];
            alignas(64) uint32 words[run_words * sizeof(Word) / 4 + tile_slack];
            uint64 row = start >> points_log2_;
            std::copy_n(row_of(first_row), count, state);
            for (uint64 gray = row ^ row >> 1; gray != 0; gray &= gray - 1)
                move(state, row_of(first_step + __builtin_ctzll(gray)), count);

            for (uint64 place = left;;) {
                const size_t skip = place < lead ? lead - place : 0;
                const size_t wanted = std::min<uint64>(count, end - place) - skip;
                finish(state + skip, row_of(0) + skip, wanted, words);
                consume(words, place + skip - lead, wanted);
                if ((place += columns_) >= end) break;
                move(state, row_of(first_step + __builtin_ctzll(++row)), count);
            }
        }
    }

private:
    static constexpr int bits = 8 * sizeof(Word);
    /// The table's rows: the words of Owen's keys, the first row, and the step for each bit.
    static constexpr int first_row = owen_scramble<Word>::key_words;
    static constexpr int first_step = first_row + 1;

    static void move(Word* __restrict state, const Word* step, size_t count) {
        for (size_t i = 0; i < count; ++i) state[i] ^= step[i];
    }

    void finish(const Word* state, const Word* keys, size_t count, uint32* __restrict words) const {
        if (!is_nested_) return static_cast<void>(std::memcpy(words, state, count * sizeof(Word)));
        for (size_t i = 0; i < count; ++i) {
            const owen_scramble<Word> nested{
                {{keys[i], keys[i + columns_], keys[i + 2 * columns_], keys[i + 3 * columns_]}}};
            store_word(nested.from_reversed(state[i]), words, i);
        }
    }

    static void store_word(Word word, uint32* words, size_t index) {
        std::memcpy(words + index * (bits / 32), &word, sizeof word);
    }

    std::vector<Word> table_;
    size_t columns_ = 0;
    uint32 dimensions_ = 0;
    int points_log2_ = 0;
    bool is_nested_ = false;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
