/** @file
 * For hipRAND programs on a machine without HIP. With a HIP platform this is HIP's own header; with
 * CUDA, the common calls under their HIP names; and with neither, the same calls on the host. */
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#pragma GCC system_header
#include_next <hip/hip_runtime.h>
#elif !defined(CROSSRAND_HIP_RUNTIME_H_)
#define CROSSRAND_HIP_RUNTIME_H_

#include "../../crossrand/runtime.h"
#include "hip_version.h"

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#ifdef CROSSRAND_RUNTIME_CUDA
/* runtime.h has the names that the library uses itself. */
typedef enum cudaMemcpyKind hipMemcpyKind;
#define HIP_SYMBOL(name) name
#define hipErrorInvalidDevice cudaErrorInvalidDevice
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipEventBlockingSync cudaEventBlockingSync
#define hipEventDefault cudaEventDefault
#define hipEventQuery cudaEventQuery
#define hipGetErrorName cudaGetErrorName
#define hipHostFree cudaFreeHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipMemAttachGlobal cudaMemAttachGlobal
#define hipMemcpyFromSymbol cudaMemcpyFromSymbol
#define hipMemcpyHostToHost cudaMemcpyHostToHost
#define hipMemcpyToSymbol cudaMemcpyToSymbol
/* In C++ this one takes the flags or does without. */
#ifdef __cplusplus
#define hipHostMalloc cudaMallocHost
#else
#define hipHostMalloc cudaHostAlloc
#endif
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
#elif !defined(CROSSRAND_RUNTIME_COMPILER)
#include "host_runtime.h"
#endif

#endif
