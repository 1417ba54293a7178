/* HIP's own header where the program has a HIP platform: see hip_runtime.h. */
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#pragma GCC system_header
#include_next <hip/hip_version.h>
#elif !defined(HIP_VERSION)
/* The oldest release that crossrand supports, whose names the stand-ins follow. */
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 3
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)
#endif
