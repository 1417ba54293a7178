// Rows, of which a thread makes one, and maps, of which it makes one value.
#include "../backend/row_batch.hpp"
#include "device.hpp"

namespace crossrand::gpu {
namespace {

constexpr uint32 threads = 128;
/// Shorter rows are made in shared memory and stored together. A longer one fills cache lines
/// alone.
constexpr uint32 tiled_row_bytes = 128;

template <class Row>
__global__ __launch_bounds__(threads) void row_kernel(uint64 blocks, row_batch work) {
    using value = typename Row::value;
    __shared__ value tile[threads * tiled_row_bytes / sizeof(value)];
    // An odd pitch keeps the threads in different banks.
    const uint32 pitch = work.length | 1;
    const bool is_tiled = pitch * sizeof(value) <= tiled_row_bytes;
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint64 first = block * threads;
        const uint32 rows = math::low_word(math::min(work.rows - first, threads));
        value* const output = static_cast<value*>(work.output) + first * work.length;
        const uint32 own = threadIdx.x;
        if (own < rows) {
            work.distribution_of<Row>(first + own)
                .from(work.input_of<Row>(first + own),
                      is_tiled ? tile + own * pitch : output + own * work.length);
        }
        if (!is_tiled) continue;
        __syncthreads();
        for (uint32 i = own; i < rows * work.length; i += threads)
            output[i] = tile[i / work.length * pitch + i % work.length];
        __syncthreads();
    }
}

/// A batch has under 2^32 values, since each has a staged normal.
template <class Row>
__global__ __launch_bounds__(threads) void map_kernel(uint64 blocks, row_batch work) {
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint32 index = math::low_word(block) * threads + threadIdx.x;
        const uint32 row = index / work.length;
        const uint32 place = index % work.length;
        if (row >= work.rows) return;
        const auto distribution = work.distribution_of<Row>(row);
        typename Row::value sum;
        distribution.combine(work.input_of<Row>(row), place, 1, &sum);
        static_cast<typename Row::value*>(work.output)[index] = distribution.finish(sum, place);
    }
}

}  // namespace

void device_source::draw_rows(const row_batch& work, const execution& how) {
    with_listed_row(work.number, work.type, [&](auto listed) {
        using Row = decltype(listed);
        if constexpr (Row::is_map) {
            launch(map_kernel<Row>, divide_up(work.rows * work.length, threads), threads, how,
                   work);
        } else {
            launch(row_kernel<Row>, divide_up(work.rows, threads), threads, how, work);
        }
    });
}

}  // namespace crossrand::gpu
