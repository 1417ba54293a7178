// A kernel for each fault that scripts/inspect_amd_code.py must find. scripts/check_amd compiles
// them with subnormal numbers flushed, which is one more.
#include <hip/hip_runtime.h>

#if defined(__HIP_DEVICE_COMPILE__) && HIP_VERSION_MAJOR < 6
#error "an older HIP's headers were found first"
#endif

extern "C" {

__global__ void approximate(float* x) { *x = __builtin_amdgcn_sinf(*x); }

__global__ void bare_root(float* x) { *x = __builtin_amdgcn_sqrtf(*x); }

__global__ void bare_reciprocal(float* x) { *x = __builtin_amdgcn_rcpf(*x) * x[1]; }

#ifdef __gfx90a__
__global__ void unfused(float* x) { asm("v_mac_f32 %0, %1, %2" : "+v"(*x) : "v"(x[1]), "v"(x[2])); }

__global__ __launch_bounds__(64) void greedy() { asm volatile("" ::: "v255", "a63"); }
#endif

__global__ void scratch(unsigned* x) {
    volatile unsigned table[64];
    table[x[1] % 64] = x[2];
    *x = table[x[3] % 64];
}

__global__ void narrow_sobol_kernel(unsigned* x) { x[threadIdx.x] = 1; }
}
