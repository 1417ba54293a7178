// Where a rank runs: its GPU, or its share of the CPU.
#pragma once

#include <thread>

#include "spelling.hpp"
#include "team.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace sample {

/// Left alone, every rank of a machine would start a thread on each core.
inline void share_cores([[maybe_unused]] const team& ranks) {
#ifdef _OPENMP
    if (ranks.local_size() == 1 || std::getenv("OMP_NUM_THREADS") != nullptr) return;
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    omp_set_num_threads(std::clamp(cores / ranks.local_size(), 1, omp_get_max_threads()));
#endif
}

/// Unless a GPU is numbered, the ranks of a machine take its GPUs in turn.
inline backend claim_device(const spelling::device& asked, const team& ranks) {
    share_cores(ranks);
    if (asked.where == backend::cpu) return backend::cpu;
#ifdef SAMPLE_HAS_KERNELS
    int gpus = 0;
    if (ranks.local_rank() > 0 && hipGetDeviceCount(&gpus) == hipSuccess && gpus > 0)
        check_gpu(hipSetDevice(ranks.local_rank() % gpus));
    asked.select();
    return rocrand_cpp::resolve(asked.where);
#else
    if (asked.where == backend::automatic) return backend::cpu;
    throw std::runtime_error(
        "--backend gpu: no GPU is available: this program was built without a GPU compiler");
#endif
}

}  // namespace sample
