#pragma once

#include <crossrand/base.hpp>
#include <cstdint>

namespace crossrand {

/// A copy of something in global memory. Where a kernel chooses between that and an argument, Clang
/// would otherwise move the argument to scratch memory, so that one load could read either.
template <class T>
CROSSRAND_INLINE T fetched(const T& from) {
#if defined(__HIP_DEVICE_COMPILE__)
    using global_word = __attribute__((address_space(1), may_alias)) const uint32;
    auto* const source = reinterpret_cast<global_word*>(reinterpret_cast<uintptr_t>(&from));
    array<uint32, sizeof(T) / 4> words;
    CROSSRAND_UNROLL
    for (int i = 0; i < words.size(); ++i) words[i] = source[i];
    return leading_bytes<T>(words);
#else
    return from;
#endif
}

}  // namespace crossrand
