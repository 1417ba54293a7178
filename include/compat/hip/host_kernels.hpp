// HIP's kernels on the host. The cores share out the blocks, and a block's threads run one after
// another. So there is no __shared__ and no __syncthreads: a kernel that needs them does not
// compile.
#pragma once

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)

struct dim3 {
    unsigned int x, y, z;

    constexpr dim3(unsigned int across = 1, unsigned int down = 1, unsigned int deep = 1) noexcept
        : x(across), y(down), z(deep) {}
};

inline thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace crossrand {

/// Replaces a number by `change` of it, and returns what it was.
template <class T, class Change>
T change_atomically(T* number, Change change) {
    T before, after;
    __atomic_load(number, &before, __ATOMIC_RELAXED);
    do {
        after = static_cast<T>(change(before));
    } while (!__atomic_compare_exchange(number, &before, &after, true, __ATOMIC_ACQ_REL,
                                        __ATOMIC_RELAXED));
    return before;
}

/// Calls `run_block(number)` for each, on as many of the process's cores as that is worth.
template <class RunBlock>
void share_out_blocks(unsigned long long blocks, double threads_in_block,
                      const RunBlock& run_block) {
    // Starting the cores would outlast a small kernel, so each kernel's last launch tells its cost.
    constexpr double seconds_worth_a_core = 1e-4;
    static std::atomic<double> seconds_a_thread{1};
    const double work = static_cast<double>(blocks) * threads_in_block;
    cpu_set_t cores;
    const int allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    const double wanted = std::min({static_cast<double>(allowed), static_cast<double>(blocks),
                                    work * seconds_a_thread / seconds_worth_a_core});

    std::atomic<unsigned long long> next{0};
    const unsigned long long together = blocks / 64 / static_cast<unsigned>(allowed) + 1;
    const auto take_blocks = [&] {
        unsigned long long taken = 0;
        for (unsigned long long first = 0; (first = next.fetch_add(together)) < blocks;) {
            for (auto block = first; block < std::min(blocks, first + together); ++block, ++taken)
                run_block(block);
        }
        return static_cast<double>(taken);
    };
    std::vector<std::future<double>> helpers;
    for (int core = 2; core <= wanted; ++core)
        helpers.push_back(std::async(std::launch::async, take_blocks));
    const auto start = std::chrono::steady_clock::now();
    if (const double own = take_blocks() * threads_in_block; own != 0)
        seconds_a_thread =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / own;
    for (std::future<double>& helper : helpers) helper.get();
}

/// Takes the arguments once, as a launch does.
template <class Kernel>
auto launch_on_host(dim3 grid, dim3 block, Kernel kernel) {
    return [=](auto... arguments) {
        const auto run_block = [&](unsigned long long number) {
            gridDim = grid;
            blockDim = block;
            blockIdx = dim3(number % grid.x, number / grid.x % grid.y, number / grid.x / grid.y);
            for (threadIdx.z = 0; threadIdx.z < block.z; ++threadIdx.z) {
                for (threadIdx.y = 0; threadIdx.y < block.y; ++threadIdx.y) {
                    for (threadIdx.x = 0; threadIdx.x < block.x; ++threadIdx.x)
                        kernel(arguments...);
                }
            }
        };
        share_out_blocks(1ULL * grid.x * grid.y * grid.z, 1.0 * block.x * block.y * block.z,
                         run_block);
    };
}

}  // namespace crossrand

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    (static_cast<void>(stream),                                            \
     crossrand::launch_on_host(grid, block, [](auto... given) { kernel(given...); })(__VA_ARGS__))

#define CROSSRAND_ATOMIC(name, result)                                                             \
    template <class T, class Operand>                                                              \
    T name(T* number, Operand operand) { /* NOLINT(bugprone-macro-parentheses) */                  \
        return crossrand::change_atomically(                                                       \
            number, [given = static_cast<T>(operand)]([[maybe_unused]] T old) { return result; }); \
    }
CROSSRAND_ATOMIC(atomicAdd, (old + given))
CROSSRAND_ATOMIC(atomicSub, (old - given))
CROSSRAND_ATOMIC(atomicMin, std::min(old, given))
CROSSRAND_ATOMIC(atomicMax, std::max(old, given))
CROSSRAND_ATOMIC(atomicAnd, (old & given))
CROSSRAND_ATOMIC(atomicOr, (old | given))
CROSSRAND_ATOMIC(atomicXor, (old ^ given))
CROSSRAND_ATOMIC(atomicExch, given)
#undef CROSSRAND_ATOMIC

template <class T, class Expected, class Operand>
T atomicCAS(T* number, Expected expected, Operand operand) {
    return crossrand::change_atomically(number, [=](T old) {
        return old == static_cast<T>(expected) ? static_cast<T>(operand) : old;
    });
}
