#pragma once

#include <crossrand/crossrand.hpp>
#include <rocrand.hpp>
#include <stdexcept>

#if defined(__CUDACC__) || defined(__HIP__)
#define SAMPLE_HAS_KERNELS
#endif

namespace sample {

using crossrand::uint32;
using crossrand::uint64;
using rocrand_cpp::backend;
using rocrand_cpp::engine_named;

#ifdef SAMPLE_HAS_KERNELS
inline void check_gpu(hipError_t status) {
    if (status != hipSuccess) throw std::runtime_error(hipGetErrorString(status));
}
#endif

}  // namespace sample
