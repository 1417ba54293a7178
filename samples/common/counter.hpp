// A loop that runs on either back end. Its sum is an integer, so the order of the terms is free.
#pragma once

#include <algorithm>
#include <vector>

#include "base.hpp"

namespace sample {

#ifdef SAMPLE_HAS_KERNELS
template <class Term>
__global__ void sum_kernel(uint64 count, Term term, uint64* total) {
    __shared__ uint64 block_total;
    if (threadIdx.x == 0) block_total = 0;
    __syncthreads();
    uint64 sum = 0;
    for (uint64 i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        sum += term(i);
    if (sum != 0) atomicAdd(&block_total, sum);
    __syncthreads();
    if (threadIdx.x == 0 && block_total != 0) atomicAdd(total, block_total);
}
#endif

/// Adds up terms in parallel. The GPU runs ahead until the total is asked for.
class counter {
public:
    explicit counter(backend where) : total_(where, std::vector<uint64>{0}) {}

    /// Adds term(0) to term(count - 1).
    template <class Term>
    void add(uint64 count, const Term& term) {
#ifdef SAMPLE_HAS_KERNELS
        if (total_.where() == backend::gpu) {
            const auto blocks = static_cast<uint32>(std::min<uint64>(count / 256 + 1, 4096));
            sum_kernel<<<blocks, 256>>>(count, term, total_.data());
            return check_gpu(hipGetLastError());
        }
#endif
        uint64 sum = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : sum) if (count > 4096)
#endif
        for (uint64 i = 0; i < count; ++i) sum += term(i);
        *total_.data() += sum;
    }

    uint64 total() const { return total_.to_host()[0]; }

private:
    rocrand_cpp::buffer<uint64> total_;
};

}  // namespace sample
