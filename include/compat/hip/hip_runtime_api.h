/* HIP's own header where the program has a HIP platform: see hip_runtime.h. */
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#pragma GCC system_header
#include_next <hip/hip_runtime_api.h>
#else
#include "hip_runtime.h"
#endif
