// The dimension-major layout. A coordinate is linear in the bits of its point's number, so it is
// the xor of a part that a thread keeps for its place in a row, and a part for the row.
#pragma once

#include "../layout/sobol_position.hpp"
#include "planning.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// Rows start on a cache line, wherever a dimension does.
inline constexpr uint32 sobol_alignment = 128;
inline constexpr uint32 sobol_row_bytes = 16 * tuning::sobol_threads;
inline constexpr uint32 sobol_span_bytes = sobol_row_bytes * tuning::sobol_rows;

struct point_position : memory_position {
    __device__ static void drop(const movement& /*move*/) {}
};

/// `shifts` may be null.
template <class Word, class Law>
__global__ __launch_bounds__(tuning::sobol_threads) void sobol_kernel(uint64 blocks, Law law,
                                                                      units_job plan,
                                                                      const Word* all_directions,
                                                                      const Word* shifts,
                                                                      uint32 spans) {
    using format = typename sobol_engine<Word>::format;
    constexpr int bits = 8 * sizeof(Word);
    const auto job = plan.get();
    const window first_dimension = job.output;
    constexpr int threads = tuning::sobol_threads;
    constexpr uint32 value_bytes = sizeof(typename Law::result_type);
    constexpr int values = 16 / value_bytes;
    constexpr uint32 row_points = threads * values;
    __shared__ Word directions[bits];
    __shared__ Word row_parts[tuning::sobol_rows + 1];
    const uint32 thread = threadIdx.x;

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 dimension = block / spans;
        const uint32 span = block % spans;
        const uint64 start = dimension * first_dimension.end;
        const uint32 lead = (first_dimension.address() + start) % sobol_alignment;
        const window output{first_dimension.base + start - lead, lead, lead + first_dimension.end};
        const Word point = static_cast<Word>(job.first) - lead / value_bytes +
                           Word{span} * (sobol_span_bytes / value_bytes);

        __syncthreads();
        if (thread < bits) directions[thread] = all_directions[bits * dimension + thread];
        __syncthreads();
        if (thread <= tuning::sobol_rows) {
            row_parts[thread] =
                sobol_coordinate<bits>(directions, (point / row_points + thread) * row_points) ^
                (shifts != nullptr ? shifts[dimension] : 0);
        }
        Word own_parts[values];
        const Word* own_rows[values];
        CROSSRAND_UNROLL
        for (int i = 0; i < values; ++i) {
            const uint32 place = point % row_points + thread * values + i;
            own_parts[i] = sobol_coordinate<12>(directions, place % row_points);
            own_rows[i] = row_parts + place / row_points;
        }
        __syncthreads();

        const auto draw = [&](int row) {
            array<Word, values> words;
            CROSSRAND_UNROLL
            for (int i = 0; i < values; ++i) words[i] = own_parts[i] ^ own_rows[i][row];
            return make_chunk<format, values>(
                law, leading_bytes<array<uint32, sizeof words / 4>>(words).elements);
        };
        static_assert(row_points <= 1 << 12);
        uint64 offset = uint64{span} * sobol_span_bytes;
        for (int row = 0; row < tuning::sobol_rows && offset < output.end;) {
            constexpr int unroll = tuning::sobol_unroll;
            if (row + unroll <= tuning::sobol_rows &&
                output.holds(offset, unroll * sobol_row_bytes, 16)) {
                CROSSRAND_UNROLL
                for (int i = 0; i < unroll; ++i)
                    output.at<chunk<16>>(offset)[i * threads + thread] = draw(row + i);
                row += unroll;
                offset += unroll * sobol_row_bytes;
            } else {
                store_row<Law, threads>(output, offset, draw(row++));
                offset += sobol_row_bytes;
            }
        }
    }
}

template <class Word>
class sobol_source final : public sobol_position<Word, planned_source<point_position>> {
    point_position host_position() const override { return {}; }

    void publish_tables(const execution& how) override {
        const size_t entries =
            size_t{this->dimensions_} * (this->bits + (this->shifts_ != nullptr ? 1 : 0));
        this->allocate(tables_, entries * sizeof(Word) / sizeof(uint32));
        this->upload(tables_.words, this->directions_, entries * sizeof(Word), how);
    }

    void fill(const request& wanted, const execution& how) override {
        const window first_dimension = window::of(wanted);
        const bool is_aligned =
            (first_dimension.address() | first_dimension.end) % sobol_alignment == 0;
        const auto spans = static_cast<uint32>(
            divide_up(first_dimension.end + (is_aligned ? 0 : sobol_alignment), sobol_span_bytes));
        const auto* const directions = reinterpret_cast<const Word*>(tables_.words);
        const Word* const shifts =
            this->shifts_ == nullptr ? nullptr : directions + (this->shifts_ - this->directions_);
        std::visit(
            [&](auto law) {
                this->launch(sobol_kernel<Word, decltype(law)>, uint64{spans} * this->dimensions_,
                             tuning::sobol_threads, how, law, this->plan(wanted, how), directions,
                             shifts, spans);
            },
            wanted.law);
    }

    void skip(const movement& wanted, const execution& how) override { this->plan(wanted, how); }

    typename sobol_source::device_words tables_;
};

}  // namespace crossrand::gpu
