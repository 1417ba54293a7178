/// @file
/// hipRAND's C++ API: rocrand.hpp's classes, with hipRAND's enumerations and its own exception.
#pragma once

#include "../../rocrand/rocrand.hpp"
#include "hiprand.h"

namespace hiprand_cpp {

class error : public std::exception {
public:
    using error_type = hiprandStatus_t;

    error(error_type status) : status_(status), message_(to_string(status)) {}
    error(error_type status, const std::string& cause)
        : status_(status), message_(to_string(status) + ": " + cause) {}

    error_type error_code() const noexcept { return status_; }
    std::string error_string() const { return message_; }
    const char* what() const noexcept override { return message_.c_str(); }

    static std::string to_string(error_type status) {
        return status < HIPRAND_STATUS_LAUNCH_FAILURE
                   ? rocrand_cpp::error::to_string(static_cast<rocrand_status>(status))
                   : "hipRAND status " + std::to_string(static_cast<int>(status));
    }

    friend bool operator==(const error& a, const error& b) { return a.status_ == b.status_; }
    friend bool operator!=(const error& a, const error& b) { return !(a == b); }

private:
    error_type status_;
    std::string message_;
};

namespace detail {

inline void check(hiprandStatus_t status) {
    if (status != HIPRAND_STATUS_SUCCESS) throw error(status, crossrand_last_error());
}

/// Its first argument is the seed or, if it is quasi-random, the dimensions.
template <hiprandRngType_t Type, unsigned long long Default,
          bool Quasi = (Type >= HIPRAND_RNG_QUASI_DEFAULT)>
class engine {
public:
    using result_type = typename std::conditional<(Type >= HIPRAND_RNG_QUASI_SOBOL64),
                                                  unsigned long long, unsigned int>::type;
    using seed_type = unsigned long long;
    using offset_type = unsigned long long;
    using order_type = hiprandOrdering_t;
    using dimensions_num_type = unsigned int;

    static constexpr seed_type default_seed = Quasi ? 0 : Default;
    static constexpr dimensions_num_type default_num_dimensions = Quasi ? Default : 1;
    static constexpr order_type default_order =
        Quasi ? HIPRAND_ORDERING_QUASI_DEFAULT : HIPRAND_ORDERING_PSEUDO_DEFAULT;

    engine(typename std::conditional<Quasi, dimensions_num_type, seed_type>::type first = Default,
           offset_type offset_value = 0, order_type order_value = default_order)
        : inner_(created()) {
        order(order_value);
        if (offset_value != 0) offset(offset_value);
        Quasi ? dimensions(static_cast<dimensions_num_type>(first)) : seed(first);
    }
    engine(seed_type seed_value, order_type order_value) : engine(seed_value, 0, order_value) {}

    /// Takes `generator` over, and sets it to null.
    explicit engine(hiprandGenerator_t& generator) : inner_(present(generator)) {}

    void seed(seed_type value) { check(hiprandSetPseudoRandomGeneratorSeed(handle(), value)); }
    void offset(offset_type value) { check(hiprandSetGeneratorOffset(handle(), value)); }
    void order(order_type value) { check(hiprandSetGeneratorOrdering(handle(), value)); }
    void stream(hipStream_t value) { check(hiprandSetStream(handle(), value)); }
    void dimensions(dimensions_num_type value) {
        check(hiprandSetQuasiRandomGeneratorDimensions(handle(), value));
    }

    void operator()(result_type* output, size_t size) {
        draw(rocrand_cpp::uniform_int_distribution<result_type>(), output, size);
    }

    template <class Distribution>
    void draw(const Distribution& distribution, typename Distribution::result_type* output,
              size_t size) {
        try {
            distribution(inner_, output, size);
        } catch (const rocrand_cpp::error& failure) {
            check(to_hiprand_status(failure.error_code()));
        }
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    static constexpr hiprandRngType_t type() { return Type; }
    hiprandGenerator_t handle() const noexcept { return inner_.handle(); }

private:
    static rocrand_cpp::any_engine created() {
        hiprandGenerator_t generator = nullptr;
        check(hiprandCreateGenerator(&generator, Type));
        return rocrand_cpp::any_engine(generator);
    }

    static hiprandGenerator_t& present(hiprandGenerator_t& generator) {
        if (generator == nullptr)
            throw error(HIPRAND_STATUS_NOT_INITIALIZED, "the generator is null");
        return generator;
    }

    rocrand_cpp::any_engine inner_;
};

#if __cplusplus < 201703L
template <hiprandRngType_t Type, unsigned long long Default, bool Quasi>
constexpr unsigned long long engine<Type, Default, Quasi>::default_seed;
template <hiprandRngType_t Type, unsigned long long Default, bool Quasi>
constexpr unsigned int engine<Type, Default, Quasi>::default_num_dimensions;
#endif

template <class Base>
struct distribution : Base {
    using Base::Base;

    template <class Engine>
    void operator()(Engine& generator, typename Base::result_type* output, size_t size) const {
        generator.draw(static_cast<const Base&>(*this), output, size);
    }
};

}  // namespace detail

// Classes and not aliases, so that `normal_distribution d;` can deduce the default.
// clang-format off
#define CROSSRAND_DISTRIBUTION(name, Default)                                   \
    template <class T = Default>                                                \
    struct name : detail::distribution<rocrand_cpp::name<T>> {                  \
        using detail::distribution<rocrand_cpp::name<T>>::distribution;         \
    };
CROSSRAND_DISTRIBUTION(uniform_int_distribution, unsigned int)
CROSSRAND_DISTRIBUTION(uniform_real_distribution, float)
CROSSRAND_DISTRIBUTION(normal_distribution, float)
CROSSRAND_DISTRIBUTION(lognormal_distribution, float)
CROSSRAND_DISTRIBUTION(poisson_distribution, unsigned int)
#undef CROSSRAND_DISTRIBUTION

#define CROSSRAND_ENGINE(name, type, first)                                     \
    template <unsigned long long Default = (first)>                             \
    using name##_engine = detail::engine<HIPRAND_RNG_##type, Default>;          \
    using name = name##_engine<>; /* NOLINT(bugprone-macro-parentheses) */
CROSSRAND_ENGINE(philox4x32_10, PSEUDO_PHILOX4_32_10, HIPRAND_PHILOX4x32_DEFAULT_SEED)
CROSSRAND_ENGINE(xorwow, PSEUDO_XORWOW, HIPRAND_XORWOW_DEFAULT_SEED)
CROSSRAND_ENGINE(mrg32k3a, PSEUDO_MRG32K3A, HIPRAND_MRG32K3A_DEFAULT_SEED)
CROSSRAND_ENGINE(mtgp32, PSEUDO_MTGP32, HIPRAND_MTGP32_DEFAULT_SEED)
CROSSRAND_ENGINE(mt19937, PSEUDO_MT19937, HIPRAND_MT19937_DEFAULT_SEED)
CROSSRAND_ENGINE(sobol32, QUASI_SOBOL32, 1)
CROSSRAND_ENGINE(scrambled_sobol32, QUASI_SCRAMBLED_SOBOL32, 1)
CROSSRAND_ENGINE(sobol64, QUASI_SOBOL64, 1)
CROSSRAND_ENGINE(scrambled_sobol64, QUASI_SCRAMBLED_SOBOL64, 1)
#undef CROSSRAND_ENGINE
// clang-format on

using default_random_engine = xorwow;
using random_device = std::random_device;

inline int version() {
    int value = 0;
    detail::check(hiprandGetVersion(&value));
    return value;
}

}  // namespace hiprand_cpp
