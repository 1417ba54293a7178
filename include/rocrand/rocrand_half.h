/** @file
 * `half`: the vendor's type in C++ programs that have a GPU runtime, and otherwise a structure with
 * the same bits that travels in the same register. */
#ifndef ROCRAND_HALF_H_
#define ROCRAND_HALF_H_

#include "../crossrand/runtime.h"

#ifdef __cplusplus
#include "../crossrand/math/half_bits.hpp"
#endif

#if defined(__cplusplus) && defined(CROSSRAND_RUNTIME_HIP)
#include <hip/hip_fp16.h>
#elif defined(__cplusplus) && defined(CROSSRAND_RUNTIME_CUDA)
#include <cuda_fp16.h>
#elif defined(__cplusplus)
struct __half {
    unsigned short bits;

    __half() = default;
    __half(float value) : bits(static_cast<unsigned short>(crossrand::round_to_half(value))) {}
    operator float() const { return crossrand::half_value(bits); }
};
#else
typedef struct __half {
    unsigned short bits;
} __half;
#endif

typedef __half half;

/** Has the bits of the vendors' bfloat16 types. */
typedef struct crossrand_bfloat16 {
    unsigned short bits;

#ifdef __cplusplus
    crossrand_bfloat16() = default;
    crossrand_bfloat16(float value) : bits(crossrand::round_to_bfloat16(value)) {}
    operator float() const { return crossrand::bfloat16_value(bits); }
#endif
} crossrand_bfloat16;

#endif
