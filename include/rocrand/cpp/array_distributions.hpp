/// @file
/// Draws that read or arrange whole arrays. any_engine::draw() takes arrays for every distribution.
#pragma once

#include "any_engine.hpp"

namespace rocrand_cpp {
namespace detail {

/// A parameter of the functions below: a number, or a pointer to one for each value.
template <class T>
struct each {
    crossrand_parameter given;

    each(double all) : given{nullptr, all} {}
    template <class Element>
    each(const Element* array) : given{array, std::numeric_limits<double>::quiet_NaN()} {
        static_assert(
            std::is_same<Element, T>::value,
            "an array of parameters must have the output's type; of trials, unsigned int");
    }
};

/// Only the output says what T is.
template <class T>
using each_of = typename std::decay<each<T>>::type;

}  // namespace detail

/// Each parameter is a number, or an array in the engine's memory with one for each value. An array
/// may be the output itself. A bad element gives NaN.
template <class T>
void normal_each(any_engine& engine, T* output, size_t size, detail::each_of<T> mean,
                 detail::each_of<T> stddev = 1) {
    static_assert(detail::is_one_of<T, float, double>(), "normal_each takes float or double");
    check(crossrand_generate_normal_each(engine.handle(), output, detail::type_of<T>(), size,
                                         mean.given, stddev.given));
}

/// Parameters are as for normal_each().
template <class T>
void gamma_each(any_engine& engine, T* output, size_t size, detail::each_of<T> shape,
                detail::each_of<T> scale = 1) {
    static_assert(detail::is_one_of<T, float, double>(), "gamma_each takes float or double");
    check(crossrand_generate_gamma_each(engine.handle(), output, detail::type_of<T>(), size,
                                        shape.given, scale.given));
}

/// `rates` is an array of float or double in the engine's memory. A bad rate gives 0.
template <class T>
void poisson_each(any_engine& engine, unsigned int* output, size_t size, const T* rates) {
    static_assert(detail::is_one_of<T, float, double>(),
                  "poisson_each takes rates in float or double");
    check(crossrand_generate_poisson_each(engine.handle(), output, size, detail::type_of<T>(),
                                          detail::each<T>(rates).given));
}

/// `trials` is a number or an array, and `p` an array, in the engine's memory. A bad p gives 0.
template <class T>
void binomial_each(any_engine& engine, unsigned int* output, size_t size,
                   detail::each<unsigned int> trials, const T* p) {
    static_assert(detail::is_one_of<T, float, double>(),
                  "binomial_each takes probabilities in float or double");
    check(crossrand_generate_binomial_each(engine.handle(), output, size, trials.given,
                                           detail::type_of<T>(), detail::each<T>(p).given));
}

/// With one p for all the values.
inline void binomial_each(any_engine& engine, unsigned int* output, size_t size,
                          detail::each<unsigned int> trials, double p) {
    check(crossrand_generate_binomial_each(engine.handle(), output, size, trials.given,
                                           CROSSRAND_DOUBLE, {nullptr, p}));
}

/// Writes 0 to size - 1 in a random order.
template <class T>
void permutation(any_engine& engine, T* output, size_t size) {
    static_assert(detail::is_integer<T>(),
                  "permutation takes an integer type of up to 64 bits, not bool");
    check(crossrand_generate_permutation(engine.handle(), output, detail::type_of<T>(), size));
}

/// output[i] = input[permutation[i]]. Items are moved as bytes.
template <class T>
void shuffle(any_engine& engine, T* output, const T* input, size_t size) {
    static_assert(std::is_trivially_destructible<T>::value, "a shuffle moves plain values");
    check(crossrand_shuffle(engine.handle(), output, input, size, sizeof(T)));
}

/// In place. The engine keeps room for a copy until it is destroyed.
template <class T>
void shuffle(any_engine& engine, T* values, size_t size) {
    rocrand_cpp::shuffle(engine, values, values, size);
}

}  // namespace rocrand_cpp
