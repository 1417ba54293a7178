// The C API: the typed calls whose forms follow no rule, and shuffles.
#include "boundary.hpp"
#include "drawing.hpp"

using namespace crossrand;

namespace {

crossrand_argument argument_of(const crossrand_parameter& given, crossrand_type type,
                               const size_t& n) {
    return given.each != nullptr ? crossrand_array(given.each, type, 1, &n, nullptr)
                                 : crossrand_real(given.all);
}

/// The type of the arrays, where that is not the output's.
rocrand_status check_reals(rocrand_generator generator, crossrand_type type) {
    return guarded(generator, [&] {
        if (type != CROSSRAND_FLOAT && type != CROSSRAND_DOUBLE)
            fail(ROCRAND_STATUS_TYPE_ERROR, "the type must be float or double");
    });
}

/// There a number is rounded to that type too.
crossrand_argument real_of(crossrand_parameter given, crossrand_type type, const size_t& n) {
    if (type == CROSSRAND_FLOAT) given.all = static_cast<float>(given.all);
    return argument_of(given, type, n);
}

}  // namespace

rocrand_status crossrand_generate_integers(rocrand_generator generator, void* output,
                                           crossrand_type type, size_t n, long long least,
                                           long long most) {
    return draw_vector(generator, CROSSRAND_INTEGERS, output, type, n,
                       {crossrand_integer(least), crossrand_integer(most)});
}

rocrand_status crossrand_generate_unsigned_integers(rocrand_generator generator, void* output,
                                                    crossrand_type type, size_t n,
                                                    unsigned long long least,
                                                    unsigned long long most) {
    return draw_vector(generator, CROSSRAND_INTEGERS, output, type, n,
                       {crossrand_unsigned_integer(least), crossrand_unsigned_integer(most)});
}

rocrand_status crossrand_generate_interval(rocrand_generator generator, void* output,
                                           crossrand_type type, size_t n, double low, double high,
                                           crossrand_ends ends) {
    return draw_vector(generator, CROSSRAND_INTERVAL, output, type, n,
                       {crossrand_real(low), crossrand_real(high), crossrand_integer(ends)});
}

rocrand_status crossrand_generate_uniform_bfloat16(rocrand_generator generator,
                                                   crossrand_bfloat16* output, size_t n) {
    return draw_vector(generator, CROSSRAND_UNIFORM, output, CROSSRAND_BFLOAT16, n, {});
}

rocrand_status crossrand_generate_normal_bfloat16(rocrand_generator generator,
                                                  crossrand_bfloat16* output, size_t n, float mean,
                                                  float stddev) {
    return draw_vector(generator, CROSSRAND_NORMAL, output, CROSSRAND_BFLOAT16, n,
                       {crossrand_real(mean), crossrand_real(stddev)});
}

rocrand_status crossrand_generate_log_normal_bfloat16(rocrand_generator generator,
                                                      crossrand_bfloat16* output, size_t n,
                                                      float mean, float stddev) {
    return draw_vector(generator, CROSSRAND_LOGNORMAL, output, CROSSRAND_BFLOAT16, n,
                       {crossrand_real(mean), crossrand_real(stddev)});
}

rocrand_status crossrand_generate_discrete(rocrand_generator generator, unsigned int* output,
                                           size_t n, rocrand_discrete_distribution tables) {
    return draw_vector(generator, CROSSRAND_DISCRETE, output, CROSSRAND_UINT32, n,
                       {crossrand_table(tables)});
}

rocrand_status crossrand_generate_normal_each(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n,
                                              crossrand_parameter mean,
                                              crossrand_parameter stddev) {
    return draw_vector(generator, CROSSRAND_NORMAL, output, type, n,
                       {argument_of(mean, type, n), argument_of(stddev, type, n)});
}

rocrand_status crossrand_generate_gamma_each(rocrand_generator generator, void* output,
                                             crossrand_type type, size_t n,
                                             crossrand_parameter shape, crossrand_parameter scale) {
    return draw_vector(generator, CROSSRAND_GAMMA, output, type, n,
                       {argument_of(shape, type, n), argument_of(scale, type, n)});
}

rocrand_status crossrand_generate_poisson_each(rocrand_generator generator, unsigned int* output,
                                               size_t n, crossrand_type type,
                                               crossrand_parameter rate) {
    if (const rocrand_status refusal = check_reals(generator, type)) return refusal;
    return draw_vector(generator, CROSSRAND_POISSON_EACH, output, CROSSRAND_UINT32, n,
                       {real_of(rate, type, n)});
}

rocrand_status crossrand_generate_binomial_each(rocrand_generator generator, unsigned int* output,
                                                size_t n, crossrand_parameter trials,
                                                crossrand_type type, crossrand_parameter p) {
    if (const rocrand_status refusal = check_reals(generator, type)) return refusal;
    return draw_vector(generator, CROSSRAND_BINOMIAL, output, CROSSRAND_UINT32, n,
                       {argument_of(trials, CROSSRAND_UINT32, n), real_of(p, type, n)});
}

rocrand_status crossrand_generate_permutation(rocrand_generator generator, void* output,
                                              crossrand_type type, size_t n) {
    return draw_vector(generator, CROSSRAND_PERMUTATION, output, type, n, {});
}

rocrand_status crossrand_shuffle(rocrand_generator generator, void* output, const void* input,
                                 size_t n, size_t item_bytes) {
    return in_stream_order(generator, [&] {
        if (n != 0) require_pointer(input, "input");
        generator->reorder(output, input, n, item_bytes);
    });
}
