// The C API: the distributions that rocRAND lacks.
#include <cmath>

#include "../registry/samplers.hpp"
#include "boundary.hpp"

namespace crossrand {
namespace {

/// `make` returns an entry of `sampler_list`.
template <class Make>
rocrand_status sample(rocrand_generator generator, void* output, size_t n, Make make) {
    return in_stream_order(generator, [&] { generator->sample({make()}, output, n); });
}

/// Returns `make(Value())` for the type that `type` names.
template <class Value, class... Others, class Make>
sampler_list with_type(int type, const char* allowed, Make make) {
    if (type == type_code<Value>) return make(Value());
    if constexpr (sizeof...(Others) != 0) {
        return with_type<Others...>(type, allowed, make);
    } else {
        fail(ROCRAND_STATUS_TYPE_ERROR, "the type must be %s", allowed);
    }
}

template <class Make>
rocrand_status sample_reals(rocrand_generator generator, void* output, crossrand_type type,
                            size_t n, Make make) {
    return sample(generator, output, n,
                  [&] { return with_type<float, double>(type, "float or double", make); });
}

template <int Kind, class Distribution>
alike<Kind, Distribution> listed(const Distribution& distribution) {
    return alike<Kind, Distribution>(distribution);
}

/// For a distribution that `needs_lowest_bit`.
template <int Kind, class Distribution>
sampler_list listed_for(const engine_facts& engine, const Distribution& distribution) {
    if (engine.lacks_lowest_bit) return alike_from_31_bits<Kind, Distribution>(distribution);
    return alike<Kind, Distribution>(distribution);
}

template <int Kind, template <class> class Distribution, class... Parameters>
rocrand_status sample_distribution(rocrand_generator generator, void* output, crossrand_type type,
                                   size_t n, Parameters... parameters) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        using Real = decltype(real);
        return listed<Kind>(Distribution<Real>(static_cast<Real>(parameters)...));
    });
}

/// The size of an integer type that holds both numbers.
uint32 bytes_holding(crossrand_type type, __int128_t least, __int128_t most) {
    if (type < CROSSRAND_UINT8 || type > CROSSRAND_INT64)
        fail(ROCRAND_STATUS_TYPE_ERROR, "the type must be an integer");
    const bool is_signed = type >= CROSSRAND_INT8;
    const int bits = 8 << type % CROSSRAND_INT8;
    const __int128_t end = __int128_t{1} << (bits - (is_signed ? 1 : 0));
    if (std::min(least, most) < (is_signed ? -end : 0) || std::max(least, most) >= end) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the integers do not all fit in %sint%d",
             is_signed ? "" : "u", bits);
    }
    return bits / 8;
}

rocrand_status sample_integers(rocrand_generator generator, void* output, crossrand_type type,
                               size_t n, __int128_t least, __int128_t most) {
    return sample(generator, output, n, [&] {
        const int width = __builtin_ctz(bytes_holding(type, least, most));
        return with_type<uint8, uint16, uint32, uint64>(width, "an integer", [&](auto value) {
            // From 0, where the type's sign does not matter, and then moved into place.
            using Value = decltype(value);
            integer<Value> distribution(0, static_cast<Value>(most - least));
            distribution.start = static_cast<uint64>(least);
            distribution.is_ordered = least <= most;
            return listed<CROSSRAND_INTEGERS>(
                generator->engine().lacks_lowest_bit ? distribution.for_31_bits() : distribution);
        });
    });
}

template <class T>
column<T> column_of(const crossrand_parameter& given) {
    if (given.each != nullptr) return {static_cast<const T*>(given.each), 1};
    if constexpr (is_same<T, uint32>) {
        if (!(given.all >= 0 && given.all < 0x1p32) || given.all != std::floor(given.all)) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE,
                 "the trials must be a whole number under 2^32, not %g", given.all);
        }
    }
    return {nullptr, static_cast<T>(given.all)};
}

template <int Family, class Stage>
rocrand_status sample_bfloat16(rocrand_generator generator, void* output, size_t n, Stage stage) {
    return sample(generator, output, n, [&] { return in_bfloat16<Family, Stage>{{stage}}; });
}

}  // namespace
}  // namespace crossrand

using namespace crossrand;

rocrand_status crossrand_generate_integers(rocrand_generator generator, void* output,
                                           crossrand_type type, size_t n, long long least,
                                           long long most) {
    return sample_integers(generator, output, type, n, least, most);
}

rocrand_status crossrand_generate_unsigned_integers(rocrand_generator generator, void* output,
                                                    crossrand_type type, size_t n,
                                                    unsigned long long least,
                                                    unsigned long long most) {
    return sample_integers(generator, output, type, n, least, most);
}

rocrand_status crossrand_generate_interval(rocrand_generator generator, void* output,
                                           crossrand_type type, size_t n, double low, double high,
                                           crossrand_ends ends) {
    return sample(generator, output, n, [&] {
        if (ends < CROSSRAND_CLOSED_OPEN || ends > CROSSRAND_OPEN_OPEN)
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "there is no choice of ends %d", ends);
        return with_type<float16, bfloat16, float, double>(type, "a real one", [&](auto value) {
            return listed<CROSSRAND_INTERVAL>(
                interval<decltype(value)>(low, high, static_cast<crossrand::ends>(ends)));
        });
    });
}

rocrand_status crossrand_generate_uniform_bfloat16(rocrand_generator generator,
                                                   crossrand_bfloat16* output, size_t n) {
    return sample_bfloat16<CROSSRAND_UNIFORM_BFLOAT16>(generator, output, n, uniform<float>());
}

rocrand_status crossrand_generate_normal_bfloat16(rocrand_generator generator,
                                                  crossrand_bfloat16* output, size_t n, float mean,
                                                  float stddev) {
    return sample_bfloat16<CROSSRAND_NORMAL_BFLOAT16>(generator, output, n,
                                                      normal<float>(mean, stddev));
}

rocrand_status crossrand_generate_log_normal_bfloat16(rocrand_generator generator,
                                                      crossrand_bfloat16* output, size_t n,
                                                      float mean, float stddev) {
    return sample_bfloat16<CROSSRAND_LOG_NORMAL_BFLOAT16>(generator, output, n,
                                                          lognormal<float>(mean, stddev));
}

rocrand_status crossrand_generate_bernoulli(rocrand_generator generator, unsigned char* output,
                                            size_t n, double p) {
    return sample(generator, output, n, [&] { return listed<CROSSRAND_BERNOULLI>(bernoulli(p)); });
}

rocrand_status crossrand_generate_packed_bernoulli(rocrand_generator generator,
                                                   unsigned int* output, size_t n, double p) {
    return sample(generator, output, n, [&] {
        return listed_for<CROSSRAND_PACKED_BERNOULLI>(generator->engine(), packed_bernoulli(p));
    });
}

rocrand_status crossrand_generate_exponential(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n, double rate) {
    return sample_distribution<CROSSRAND_EXPONENTIAL, exponential>(generator, output, type, n,
                                                                   rate);
}

rocrand_status crossrand_generate_gamma(rocrand_generator generator, void* output,
                                        crossrand_type type, size_t n, double shape, double scale) {
    return sample_distribution<CROSSRAND_GAMMA, crossrand::gamma>(generator, output, type, n, shape,
                                                                  scale);
}

rocrand_status crossrand_generate_chi_squared(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n, double degrees) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        const chi_squared<decltype(real)> distribution(static_cast<decltype(real)>(degrees));
        if (distribution.fault() != nullptr)
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", distribution.fault());
        return listed<CROSSRAND_GAMMA, crossrand::gamma<decltype(real)>>(distribution);
    });
}

rocrand_status crossrand_generate_beta(rocrand_generator generator, void* output,
                                       crossrand_type type, size_t n, double a, double b) {
    return sample_distribution<CROSSRAND_BETA, beta>(generator, output, type, n, a, b);
}

rocrand_status crossrand_generate_student_t(rocrand_generator generator, void* output,
                                            crossrand_type type, size_t n, double degrees) {
    return sample_distribution<CROSSRAND_STUDENT_T, student_t>(generator, output, type, n, degrees);
}

rocrand_status crossrand_generate_cauchy(rocrand_generator generator, void* output,
                                         crossrand_type type, size_t n, double location,
                                         double scale) {
    return sample_distribution<CROSSRAND_CAUCHY, cauchy>(generator, output, type, n, location,
                                                         scale);
}

rocrand_status crossrand_generate_weibull(rocrand_generator generator, void* output,
                                          crossrand_type type, size_t n, double shape,
                                          double scale) {
    return sample_distribution<CROSSRAND_WEIBULL, weibull>(generator, output, type, n, shape,
                                                           scale);
}

rocrand_status crossrand_generate_truncated_normal(rocrand_generator generator, void* output,
                                                   crossrand_type type, size_t n, double mean,
                                                   double stddev, double low, double high) {
    return sample_distribution<CROSSRAND_TRUNCATED_NORMAL, truncated_normal>(
        generator, output, type, n, mean, stddev, low, high);
}

rocrand_status crossrand_generate_binomial(rocrand_generator generator, unsigned int* output,
                                           size_t n, unsigned int trials, double p) {
    return sample(generator, output, n,
                  [&] { return listed<CROSSRAND_BINOMIAL>(binomial(trials, p)); });
}

rocrand_status crossrand_generate_geometric(rocrand_generator generator, void* output,
                                            crossrand_type type, size_t n, double p) {
    return sample(generator, output, n, [&] {
        return with_type<uint32, uint64>(type, "uint32 or uint64", [&](auto value) {
            return listed<CROSSRAND_GEOMETRIC>(geometric<decltype(value)>(p));
        });
    });
}

rocrand_status crossrand_generate_discrete(rocrand_generator generator, unsigned int* output,
                                           size_t n, rocrand_discrete_distribution tables) {
    return sample(generator, output, n, [&] {
        check_tables(*generator, tables);
        return listed_for<CROSSRAND_DISCRETE>(generator->engine(), discrete(tables));
    });
}

rocrand_status crossrand_generate_normal_each(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n,
                                              crossrand_parameter mean,
                                              crossrand_parameter stddev) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        using Real = decltype(real);
        constexpr int kind = sizeof(Real) == 4 ? CROSSRAND_NORMAL_FLOAT : CROSSRAND_NORMAL_DOUBLE;
        return each_normal<kind, Real>{{column_of<Real>(mean), column_of<Real>(stddev)}, {}};
    });
}

rocrand_status crossrand_generate_gamma_each(rocrand_generator generator, void* output,
                                             crossrand_type type, size_t n,
                                             crossrand_parameter shape, crossrand_parameter scale) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        using Real = decltype(real);
        return each<CROSSRAND_GAMMA, crossrand::gamma<Real>, Real>{
            {column_of<Real>(shape), column_of<Real>(scale)}, {}};
    });
}

rocrand_status crossrand_generate_poisson_each(rocrand_generator generator, unsigned int* output,
                                               size_t n, crossrand_type type,
                                               crossrand_parameter rate) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        using Real = decltype(real);
        return each<CROSSRAND_POISSON_EACH, poisson, Real>{{column_of<Real>(rate), {}}, {}};
    });
}

rocrand_status crossrand_generate_binomial_each(rocrand_generator generator, unsigned int* output,
                                                size_t n, crossrand_parameter trials,
                                                crossrand_type type, crossrand_parameter p) {
    return sample_reals(generator, output, type, n, [&](auto real) {
        using Real = decltype(real);
        return each<CROSSRAND_BINOMIAL, binomial, uint32, Real>{
            {column_of<uint32>(trials), column_of<Real>(p)}, {}};
    });
}

rocrand_status crossrand_generate_permutation(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n) {
    return in_stream_order(generator, [&] {
        generator->reorder(output, nullptr, n, bytes_holding(type, 0, n == 0 ? 0 : n - 1));
    });
}

rocrand_status crossrand_shuffle(rocrand_generator generator, void* output, const void* input,
                                 size_t n, size_t item_bytes) {
    return in_stream_order(generator, [&] {
        if (n != 0) require_pointer(input, "input");
        generator->reorder(output, input, n, item_bytes);
    });
}
