// Puts a piece of an array of parameters in the order and type that a sampler reads.
#include "../backend/batch.hpp"
#include "device.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {
namespace {

constexpr int threads = tuning::sample_threads;

template <class Held>
__global__ __launch_bounds__(threads) void gather_kernel(uint64 blocks, gathering work) {
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint64 number = block * threads + threadIdx.x;
        if (number < work.to.count) work.put<Held>(number, 1);
    }
}

}  // namespace

void device_source::gather(const gathering& work, const execution& how) {
    work.with_held_type([&](auto held) {
        launch(gather_kernel<decltype(held)>, divide_up(work.to.count, threads), threads, how,
               work);
    });
}

}  // namespace crossrand::gpu
