// The ceiling for every fill: a kernel that only stores. The data varies, since constant data can
// run faster than real data will.
#include "gpu_timer.hpp"

namespace bench {
namespace {

constexpr unsigned threads = 256;

template <int Rows>
__global__ void store(uint4* output) {
    for (int row = 0; row < Rows; ++row) {
        const unsigned i = (blockIdx.x * Rows + row) * threads + threadIdx.x;
        output[i] = make_uint4(i * 0x9e3779b9U, i * 0x85ebca6bU, i * 0xc2b2ae35U, i * 0x27d4eb2fU);
    }
}

template <int Rows>
void add_store(void* output, size_t bytes) {
    add_gpu_benchmark(
        "ceiling/" + std::to_string(Rows) + "_stores_a_thread", [=](benchmark::State& state) {
            time_on_gpu(state, [&] {
                store<Rows><<<bytes / 16 / threads / Rows, threads>>>(static_cast<uint4*>(output));
            });
            state.SetBytesProcessed(state.iterations() * bytes);
        });
}

}  // namespace

void add_store_ceiling(void* output, size_t bytes) {
    add_store<1>(output, bytes);
    add_store<2>(output, bytes);
    add_store<8>(output, bytes);
}

}  // namespace bench
