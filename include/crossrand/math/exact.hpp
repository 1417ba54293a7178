// Keeps the including file's fast-math out of our arithmetic, and warns of what cannot be kept out.
// A header that computes with reals stands between CROSSRAND_BEGIN_EXACT and CROSSRAND_END_EXACT.
#pragma once

#include "../base.hpp"

#if defined(__CUDA_ARCH__) || defined(__AMDGCN__) || defined(__NVPTX__) || defined(__SPIR__)
#define CROSSRAND_DEVICE_PASS
#endif

// These modes also start a program with the CPU flushing subnormal numbers to zero. The last is
// Intel's default, which has no macro of its own.
#if defined(__FAST_MATH__) || (defined(__ASSOCIATIVE_MATH__) && defined(__RECIPROCAL_MATH__)) || \
    (defined(__INTEL_LLVM_COMPILER) && defined(__NO_MATH_ERRNO__))
#define CROSSRAND_FAST_MATH
#endif

#if defined(__clang__) && !defined(CROSSRAND_DEVICE_PASS) && \
    ((defined(__x86_64__) && __clang_major__ >= 12) ||       \
     (defined(__aarch64__) && __clang_major__ >= 16))
// Clang has no macro for most parts of fast-math, so this is used whatever the flags.
#define CROSSRAND_BEGIN_EXACT \
    _Pragma("float_control(precise, on, push)") _Pragma("clang fp contract(off)")
#define CROSSRAND_END_EXACT _Pragma("float_control(pop)")
#elif defined(__SPIR__) && defined(CROSSRAND_FAST_MATH) && __clang_major__ >= 19
// SYCL's devices cannot restore a mode, so the rest of the file keeps the stricter one.
#define CROSSRAND_BEGIN_EXACT _Pragma("clang fp reassociate(off) reciprocal(off)")
#define CROSSRAND_END_EXACT
#elif defined(CROSSRAND_RELAXED_GCC)
#define CROSSRAND_BEGIN_EXACT _Pragma("GCC push_options") _Pragma("GCC optimize(\"no-fast-math\")")
#define CROSSRAND_END_EXACT _Pragma("GCC pop_options")
#else
#define CROSSRAND_BEGIN_EXACT
#define CROSSRAND_END_EXACT
#define CROSSRAND_NO_EXACT_PRAGMA
#endif

// clang-format off
#if defined(CROSSRAND_ALLOW_INEXACT_MATH) || (defined(CROSSRAND_DEVICE_PASS) && !defined(__HIPCC_RTC__))
// A GPU compiler reads the file for the host too, and one warning is enough.
#elif defined(__FLT_EVAL_METHOD__) && (__FLT_EVAL_METHOD__ == 2 || (__FLT_EVAL_METHOD__ < 0 && !defined(__clang__)))
#warning "crossrand: x87 arithmetic changes the random values. Compile with -mfpmath=sse, or define CROSSRAND_ALLOW_INEXACT_MATH"
#elif (defined(CROSSRAND_NO_EXACT_PRAGMA) || defined(__HIP__) || defined(__CUDA__)) && (defined(CROSSRAND_FAST_MATH) || __FINITE_MATH_ONLY__ + 0)
#warning "crossrand: this compiler's fast-math changes the random values. Compile this file without it, or define CROSSRAND_ALLOW_INEXACT_MATH"
#elif defined(CROSSRAND_FAST_MATH)
#warning "crossrand: fast-math flushes subnormal numbers to zero, which changes the few random values that are almost as small. Define CROSSRAND_ALLOW_INEXACT_MATH to accept that"
#endif
// clang-format on
