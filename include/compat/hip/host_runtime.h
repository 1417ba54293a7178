/** @file
 * The little of HIP that a hipRAND program needs, on the host. Memory is the heap, every call has
 * finished when it returns, and a kernel's threads run one after another. So there is no __shared__
 * and no __syncthreads: a kernel that needs them does not compile. */
#ifndef CROSSRAND_HOST_RUNTIME_H_
#define CROSSRAND_HOST_RUNTIME_H_

#include <stdlib.h>
#include <string.h>

#include "../../crossrand/runtime.h"

typedef enum hipError_t { hipSuccess = 0, hipErrorOutOfMemory = 2 } hipError_t;
typedef enum hipMemcpyKind {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault
} hipMemcpyKind;

static inline hipError_t hipMalloc(void** memory, size_t bytes) {
    *memory = malloc(bytes);
    return *memory || bytes == 0 ? hipSuccess : hipErrorOutOfMemory;
}

static inline hipError_t hipFree(void* memory) {
    free(memory);
    return hipSuccess;
}

static inline hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
    (void)kind;
    memmove(to, from, bytes);
    return hipSuccess;
}

static inline hipError_t hipMemset(void* to, int value, size_t bytes) {
    memset(to, value, bytes);
    return hipSuccess;
}

static inline hipError_t hipStreamCreate(hipStream_t* stream) {
    *stream = NULL; /* NOLINT(modernize-use-nullptr): this is C too. */
    return hipSuccess;
}

static inline const char* hipGetErrorString(hipError_t status) {
    return status == hipSuccess ? "no error" : "out of memory";
}

static inline hipError_t hipDeviceSynchronize(void) { return hipSuccess; }
static inline hipError_t hipStreamSynchronize(hipStream_t stream) {
    (void)stream;
    return hipSuccess;
}

#define hipGetLastError hipDeviceSynchronize
#define hipPeekAtLastError hipDeviceSynchronize
#define hipStreamDestroy hipStreamSynchronize
#define hipMemcpyAsync(to, from, bytes, kind, stream) hipMemcpy(to, from, bytes, kind)

#if defined(__cplusplus) && __cplusplus >= 201703L
template <class T>
hipError_t hipMalloc(T** memory, size_t bytes) {
    void* untyped = nullptr;
    const hipError_t status = hipMalloc(&untyped, bytes);
    *memory = static_cast<T*>(untyped);
    return status;
}

#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)

struct dim3 {
    unsigned int x, y, z;

    constexpr dim3(unsigned int across = 1, unsigned int down = 1, unsigned int deep = 1) noexcept
        : x(across), y(down), z(deep) {}
};

inline thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;

template <class T, class Amount>
T atomicAdd(T* total, Amount amount) {
    const T before = *total;
    *total += amount;
    return before;
}

namespace crossrand {

template <class Visit>
void for_each_index(dim3& index, dim3 size, Visit visit) {
    for (index.z = 0; index.z < size.z; ++index.z) {
        for (index.y = 0; index.y < size.y; ++index.y) {
            for (index.x = 0; index.x < size.x; ++index.x) visit();
        }
    }
}

/// Takes the arguments once, as a launch does.
template <class Kernel>
auto serial_launch(dim3 grid, dim3 block, Kernel kernel) {
    return [=](auto... arguments) {
        gridDim = grid;
        blockDim = block;
        for_each_index(blockIdx, grid,
                       [&] { for_each_index(threadIdx, block, [&] { kernel(arguments...); }); });
    };
}

}  // namespace crossrand

#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    crossrand::serial_launch(grid, block, [](auto... given) { kernel(given...); })(__VA_ARGS__)
#endif

#endif
