// The dimension-major order. A coordinate is linear in the bits of its point's number, so it is
// the xor of a part that a thread keeps for its place in a row, and a part for the row.
#pragma once

#include "../backend/sobol_position.hpp"
#include "one_word_chunk.hpp"
#include "planning.hpp"
#include "shared_table.hpp"
#include "sobol_columns.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// Rows start on a cache line, wherever a dimension does.
inline constexpr uint32 sobol_alignment = 128;
inline constexpr uint32 sobol_row_bytes = 16 * tuning::sobol_threads;

struct point_position : memory_position {
    __device__ static void drop(const movement& /*move*/) {}
};

/// The distributions that gain by drawing every value as a central one, and then mending the few
/// others.
template <class Distribution>
inline constexpr bool mends_tails =
    is_same<Distribution, normal<float>> || is_same<Distribution, lognormal<float>> ||
    is_same<Distribution, normal<double>> || is_same<Distribution, lognormal<double>>;

/// A block makes a span of `rows` rows. `shifts` may be null.
template <class Word, class Distribution,
          int LeastBlocks = tuning::sobol_least_blocks<Word, Distribution>>
__global__ __launch_bounds__(tuning::sobol_threads, LeastBlocks) void sobol_kernel(
    uint64 blocks, Distribution distribution, units_job plan, const Word* all_directions,
    const Word* shifts, uint32 spans, uint32 rows) {
    using format = typename sobol_engine<Word>::format;
    using value = typename Distribution::result_type;
    constexpr int bits = 8 * sizeof(Word);
    constexpr int threads = tuning::sobol_threads;
    constexpr int values = 16 / sizeof(value);
    constexpr uint32 row_points = threads * values;
    static_assert(row_points <= 1 << 12 && (!mends_tails<Distribution> || row_points <= 1024));
    __shared__ Word directions[bits];
    constexpr int unroll = tuning::sobol_unroll;
    // The second copy is a row ahead, so that a pass reads either with one aligned load.
    __shared__ __attribute__((aligned(16))) Word row_parts[2][tuning::sobol_most_rows + unroll];
    // A row has one point in each of `row_points` equal cells, which makes this a permutation.
    __shared__ uint16 place_in_cell[mends_tails<Distribution> ? row_points : 1];
    const auto cell_of = [](Word word) { return word / (~Word{0} / row_points + 1); };
    const auto words_of = [](auto all) {
        return leading_bytes<array<uint32, sizeof all / 4>>(all);
    };
    const auto job = plan.get();
    const window first_dimension = job.output;
    const uint32 thread = threadIdx.x;
    const auto shared = shared_by_block<threads>(distribution);

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 dimension = block / spans;
        const uint64 span_offset = uint64{block % spans} * rows * sobol_row_bytes;
        const uint64 start = dimension * first_dimension.end;
        const uint32 lead = (first_dimension.address() + start) % sobol_alignment;
        const window output{
            first_dimension.base + start - lead, lead,
            math::min(lead + first_dimension.end, span_offset + rows * sobol_row_bytes)};
        const Word point = job.first + span_offset / sizeof(value) - lead / sizeof(value);
        const uint32 phase = point % row_points;

        __syncthreads();
        if (thread < bits) directions[thread] = all_directions[bits * dimension + thread];
        __syncthreads();
        if (thread <= rows) {
            const Word part =
                sobol_coordinate<bits>(directions, (point / row_points + thread) * row_points) ^
                (shifts != nullptr ? shifts[dimension] : 0);
            row_parts[0][thread] = part;
            if (thread != 0) row_parts[1][thread - 1] = part;
        }
        Word own_parts[values];
        uint32 own_copies[values];
        CROSSRAND_UNROLL
        for (int i = 0; i < values; ++i) {
            const uint32 place = (phase + thread * values + i) % row_points;
            own_parts[i] = i == 0       ? sobol_coordinate<12>(directions, place)
                           : place == 0 ? 0
                                        : own_parts[i - 1] ^ directions[sobol_direction_to(place)];
            own_copies[i] = place < phase ? 1 : 0;
            if constexpr (mends_tails<Distribution>) place_in_cell[cell_of(own_parts[i])] = place;
        }
        __syncthreads();

        const auto draw = [&](auto its_format, uint32 row) {
            array<Word, values> words;
            CROSSRAND_UNROLL
            for (int i = 0; i < values; ++i)
                words[i] = own_parts[i] ^ row_parts[own_copies[i]][row];
            return make_chunk<decltype(its_format), values>(shared, words_of(words).elements);
        };
        using hurried = conditional<mends_tails<Distribution>, central_format<format>, format>;
        bool may_hurry = true;
        if constexpr (mends_tails<Distribution>) may_hurry = distribution.is_moderate();
        uint32 pass = 0;
        for (uint64 offset = span_offset; offset < output.end;) {
            constexpr uint32 pass_bytes = unroll * sobol_row_bytes;
            if (may_hurry && output.holds(offset, pass_bytes, 16)) {
                auto* target = output.at<chunk<16>>(offset) + thread;
                const uint32 passes = math::low_word(output.end - offset) / pass_bytes;
                offset += passes * pass_bytes;
                CROSSRAND_NO_UNROLL
                for (const uint32 last = pass + passes; pass != last;
                     ++pass, target += unroll * threads) {
                    CROSSRAND_UNROLL
                    for (int i = 0; i < unroll; ++i)
                        target[i * threads] = draw(hurried(), pass * unroll + i);
                }
                continue;
            }
            uint64 own = offset + 16 * thread;
            CROSSRAND_NO_UNROLL
            for (uint32 row = pass * unroll; row < (pass + 1) * unroll && own < output.end;
                 ++row, own += sobol_row_bytes) {
                output.store_wanted<value>(own,
                                           may_hurry ? draw(hurried(), row) : draw(format(), row));
            }
            offset += pass_bytes;
            ++pass;
        }

        if constexpr (mends_tails<Distribution>) {
            __syncthreads();
            if (thread / 2 > rows) continue;
            // Two threads a row redraw its points in the first cell and in the last.
            const Word row_part = row_parts[0][thread / 2];
            const uint32 place = place_in_cell[cell_of(thread % 2 == 0 ? row_part : ~row_part)];
            const uint32 index = thread / 2 * row_points + place;
            const uint64 offset = span_offset + (index - phase) * sizeof(value);
            if (index < phase || offset < output.begin || offset >= output.end) continue;
            const Word word = row_part ^ sobol_coordinate<12>(directions, place);
            *output.at<value>(offset) =
                distribution.template map<format>(words_of(word).elements)[0];
        }
    }
}

template <class Word>
class sobol_source final : public sobol_position<Word, planned_source<point_position>> {
    point_position host_position() const override { return {}; }

    using device_words = typename sobol_source::device_words;

    /// The directions, then the keys. Their places depend only on the memory's size.
    struct tables {
        static constexpr size_t dimension_words =
            (8 * sizeof(Word) + key_words_of(scramble::owen)) * sizeof(Word) / 4;
        device_words memory;

        size_t capacity() const { return memory.size / dimension_words; }
        Word* directions() const { return reinterpret_cast<Word*>(memory.words); }
        Word* keys() const {
            constexpr size_t bits = 8 * sizeof(Word);
            return directions() + capacity() * bits;
        }
    };

    // A replay must find the latest seed's tables where they were when it was captured.
    void publish_tables(const execution& how) override {
        const tables before = latest_;
        outgrown_.reserve(outgrown_.size() + 1);
        this->allocate(latest_.memory, this->table_dimensions_ * tables::dimension_words);
        if (this->is_replayable() && before.directions() != latest_.directions()) {
            outgrown_.push_back(before);
        }
        upload_to(latest_, how);
        for (const tables& earlier : outgrown_) upload_to(earlier, how);
    }

    void upload_to(const tables& target, const execution& how) {
        const size_t bytes =
            std::min<size_t>(this->table_dimensions_, target.capacity()) * sizeof(Word);
        this->upload(target.directions(), this->tables_.directions, bytes * this->bits, how);
        if (const uint32 key_words = key_words_of(this->tables_.kind))
            this->upload(target.keys(), this->tables_.keys, bytes * key_words, how);
    }

    sobol_tables<Word> on_device() const {
        return {latest_.directions(), latest_.keys(), this->tables_.kind};
    }

    std::optional<sobol_tables<uint32>> direct_points() const override {
        if constexpr (is_same<Word, uint32>) {
            if (!this->is_replayable()) return on_device();
        }
        return std::nullopt;
    }

    bool draws_tabled() const override { return true; }
    bool draws_one_word() const override { return true; }

    void fill(const request& wanted, const execution& how) override {
        if (wanted.one_word != nullptr) {
            fill_with(one_word_choice(wanted), wanted, how, tuning::tabled_rows);
        } else if (wanted.tabled == nullptr) {
            fill_with(wanted.distribution, wanted, how,
                      [&](uint64 rows) { return tuning::sobol_rows(wanted.distribution, rows); });
        } else {
            fill_with(wanted.tabled->chosen, wanted, how, tuning::tabled_rows);
        }
    }

    template <class Choice, class RowsFor>
    void fill_with(const Choice& choice, const movement& wanted, const execution& how,
                   RowsFor rows_for) {
        if ((wanted.is_point_major && this->dimensions_ != 1) ||
            this->tables_.kind == scramble::owen)
            return fill_by_columns(choice, wanted, how);
        const window first_dimension = window::of(wanted);
        const bool is_aligned =
            (first_dimension.address() | first_dimension.end) % sobol_alignment == 0;
        const uint64 all_rows =
            divide_up(first_dimension.end + (is_aligned ? 0 : sobol_alignment), sobol_row_bytes);
        const uint32 rows = rows_for(all_rows * this->dimensions_ / this->multiprocessors());
        const auto spans = static_cast<uint32>(divide_up(all_rows, rows));
        const Word* const directions = latest_.directions();
        const Word* const shifts = this->tables_.kind == scramble::none ? nullptr : latest_.keys();
        std::visit(
            [&](auto distribution) {
                this->launch(sobol_kernel<Word, decltype(distribution)>,
                             uint64{spans} * this->dimensions_, tuning::sobol_threads, how,
                             distribution, this->plan(wanted, how), directions, shifts, spans,
                             rows);
            },
            choice);
    }

    template <class Choice>
    void fill_by_columns(const Choice& choice, const movement& wanted, const execution& how) {
        constexpr uint32 threads = tuning::sobol_threads;
        sobol_columns layout{this->dimensions_, 0, 0, wanted.is_point_major};
        // A row has a block's worth of values side by side, if there are that many.
        const uint64 point_values = layout.is_point_major ? layout.dimensions : 1;
        while (point_values << layout.points_log2 < threads &&
               wanted.count >> layout.points_log2 > 1)
            ++layout.points_log2;
        layout.rows = tuning::sobol_column_rows(wanted.count * layout.dimensions / threads /
                                                this->multiprocessors());
        const uint64 spans = divide_up(wanted.count, uint64{layout.rows} << layout.points_log2);
        const uint64 blocks = divide_up(spans * layout.dimensions << layout.points_log2, threads);
        std::visit(
            [&](auto distribution) {
                this->launch(sobol_columns_kernel<Word, decltype(distribution)>, blocks, threads,
                             how, distribution, this->plan(wanted, how), on_device(), layout);
            },
            choice);
    }

    void skip(const movement& wanted, const execution& how) override { this->plan(wanted, how); }

    tables latest_;
    std::vector<tables> outgrown_;
};

}  // namespace crossrand::gpu
