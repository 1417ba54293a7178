// The dimension-major layout. A coordinate is linear in the bits of its point's number, so it is
// the xor of a part that a thread keeps for its place in a row, and a part for the row.
#pragma once

#include "../layout/sobol_position.hpp"
#include "output.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// Rows start on a cache line, wherever a dimension does.
inline constexpr uint32 sobol_alignment = 128;
inline constexpr uint32 sobol_row_bytes = 16 * tuning::sobol_threads;
inline constexpr uint32 sobol_span_bytes = sobol_row_bytes * tuning::sobol_rows;

template <class Law>
__global__ __launch_bounds__(tuning::sobol_threads) void sobol_kernel(uint64 blocks, Law law,
                                                                      window first_dimension,
                                                                      const uint32* all_directions,
                                                                      uint32 first_point,
                                                                      uint32 spans) {
    constexpr int threads = tuning::sobol_threads;
    constexpr uint32 value_bytes = sizeof(typename Law::result_type);
    constexpr int values = 16 / value_bytes;
    constexpr uint32 row_points = threads * values;
    __shared__ uint32 directions[32];
    __shared__ uint32 row_parts[tuning::sobol_rows + 1];
    const uint32 thread = threadIdx.x;

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 dimension = block / spans;
        const uint32 span = block % spans;
        const uint64 start = dimension * first_dimension.end;
        const uint32 lead = (first_dimension.address() + start) % sobol_alignment;
        const window output{first_dimension.base + start - lead, lead, lead + first_dimension.end};
        const uint32 point =
            first_point - lead / value_bytes + span * (sobol_span_bytes / value_bytes);

        __syncthreads();
        if (thread < 32) directions[thread] = all_directions[32 * dimension + thread];
        __syncthreads();
        if (thread <= tuning::sobol_rows) {
            row_parts[thread] =
                sobol_coordinate(directions, (point / row_points + thread) * row_points);
        }
        uint32 own_parts[values];
        const uint32* own_rows[values];
        CROSSRAND_UNROLL
        for (int i = 0; i < values; ++i) {
            const uint32 place = point % row_points + thread * values + i;
            own_parts[i] = sobol_coordinate<12>(directions, place % row_points);
            own_rows[i] = row_parts + place / row_points;
        }
        __syncthreads();

        const auto draw = [&](int row) {
            uint32 words[values];
            CROSSRAND_UNROLL
            for (int i = 0; i < values; ++i) words[i] = own_parts[i] ^ own_rows[i][row];
            return make_chunk<quasi_format, values>(law, words);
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

class sobol_source final : public sobol_position<device_source> {
public:
    void reserve(const execution& how) override {
        if (dimensions_ <= uploaded_) return;
        uploaded_ = 0;
        upload(device_directions_, directions_, size_t{32} * dimensions_, how);
        uploaded_ = dimensions_;
    }

    void fill(const request& wanted, const execution& how) override {
        window first_dimension = window::of(wanted);
        first_dimension.end /= dimensions_;
        const bool is_aligned =
            (first_dimension.address() | first_dimension.end) % sobol_alignment == 0;
        const auto spans = static_cast<uint32>(
            divide_up(first_dimension.end + (is_aligned ? 0 : sobol_alignment), sobol_span_bytes));
        std::visit(
            [&](auto law) {
                launch(sobol_kernel<decltype(law)>, uint64{spans} * dimensions_,
                       tuning::sobol_threads, how, law, first_dimension, device_directions_.get(),
                       point_, spans);
            },
            wanted.law);
        skip(wanted.units, 1, how);
    }

private:
    device_words device_directions_;
    uint32 uploaded_ = 0;
};

}  // namespace crossrand::gpu
