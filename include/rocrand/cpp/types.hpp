/// @file
/// The types of values, as C++ and the C API name them.
#pragma once

#include <type_traits>

#include "../rocrand.h"

namespace rocrand_cpp {

using bfloat16 = crossrand_bfloat16;

/// The bytes of one value.
constexpr size_t size_of(crossrand_type type) {
    return type <= CROSSRAND_INT64    ? size_t{1} << type % CROSSRAND_INT8
           : type == CROSSRAND_DOUBLE ? 8
           : type == CROSSRAND_FLOAT  ? 4
                                      : 2;
}

namespace detail {

/// Whether T is among the others.
template <class T>
constexpr bool is_one_of() {
    return false;
}
template <class T, class First, class... Rest>
constexpr bool is_one_of() {
    return std::is_same<T, First>::value || is_one_of<T, Rest...>();
}

template <class T>
constexpr bool is_real() {
    return is_one_of<T, half, bfloat16, float, double>();
}

template <class T>
constexpr bool is_integer() {
    return std::is_integral<T>::value && sizeof(T) <= 8 && !std::is_same<T, bool>::value;
}

/// For an integer or a real. Each caller asserts which of them it takes.
template <class T>
constexpr crossrand_type type_of() {
    return static_cast<crossrand_type>(
        std::is_integral<T>::value ? (std::is_signed<T>::value ? CROSSRAND_INT8 : CROSSRAND_UINT8) +
                                         (sizeof(T) >= 8 ? 3 : sizeof(T) / 2)
        : std::is_same<T, half>::value ? size_t{CROSSRAND_HALF}
                                       : CROSSRAND_BFLOAT16 + (sizeof(T) < 8 ? sizeof(T) / 4 : 2));
}

/// Whether one of the codes stands for T.
template <class T>
constexpr bool has_type() {
    return false;
}
template <class T, crossrand_type First, crossrand_type... Rest>
constexpr bool has_type() {
    return ((is_integer<T>() || is_real<T>()) && type_of<T>() == First) || has_type<T, Rest...>();
}

}  // namespace detail
}  // namespace rocrand_cpp
