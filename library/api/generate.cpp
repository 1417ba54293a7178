// The C API: drawing and discarding.
#include "boundary.hpp"

using namespace crossrand;

namespace {

rocrand_status fill(rocrand_generator generator, const any_fused& distribution, void* output,
                    size_t count) {
    return in_stream_order(generator, [&] { generator->fill(distribution, output, count); });
}

float widen(half value) { return half_value(leading_bytes<uint16>(value)); }

}  // namespace

rocrand_status rocrand_generate(rocrand_generator generator, unsigned int* output_data, size_t n) {
    return fill(generator, bits<uint32>(), output_data, n);
}

rocrand_status rocrand_generate_char(rocrand_generator generator, unsigned char* output_data,
                                     size_t n) {
    return fill(generator, bits<uint8>(), output_data, n);
}

rocrand_status rocrand_generate_short(rocrand_generator generator, unsigned short* output_data,
                                      size_t n) {
    return fill(generator, bits<uint16>(), output_data, n);
}

rocrand_status rocrand_generate_long_long(rocrand_generator generator,
                                          unsigned long long* output_data, size_t n) {
    return fill(generator, bits<uint64>(), output_data, n);
}

rocrand_status rocrand_generate_uniform(rocrand_generator generator, float* output_data, size_t n) {
    return fill(generator, uniform<float>(), output_data, n);
}

rocrand_status rocrand_generate_uniform_double(rocrand_generator generator, double* output_data,
                                               size_t n) {
    return fill(generator, uniform<double>(), output_data, n);
}

rocrand_status rocrand_generate_uniform_half(rocrand_generator generator, half* output_data,
                                             size_t n) {
    return fill(generator, uniform<float16>(), output_data, n);
}

rocrand_status rocrand_generate_normal(rocrand_generator generator, float* output_data, size_t n,
                                       float mean, float stddev) {
    return fill(generator, normal<float>(mean, stddev), output_data, n);
}

rocrand_status rocrand_generate_normal_double(rocrand_generator generator, double* output_data,
                                              size_t n, double mean, double stddev) {
    return fill(generator, normal<double>(mean, stddev), output_data, n);
}

rocrand_status rocrand_generate_normal_half(rocrand_generator generator, half* output_data,
                                            size_t n, half mean, half stddev) {
    return fill(generator, normal<float16>(widen(mean), widen(stddev)), output_data, n);
}

rocrand_status rocrand_generate_log_normal(rocrand_generator generator, float* output_data,
                                           size_t n, float mean, float stddev) {
    return fill(generator, lognormal<float>(mean, stddev), output_data, n);
}

rocrand_status rocrand_generate_log_normal_double(rocrand_generator generator, double* output_data,
                                                  size_t n, double mean, double stddev) {
    return fill(generator, lognormal<double>(mean, stddev), output_data, n);
}

rocrand_status rocrand_generate_log_normal_half(rocrand_generator generator, half* output_data,
                                                size_t n, half mean, half stddev) {
    return fill(generator, lognormal<float16>(widen(mean), widen(stddev)), output_data, n);
}

rocrand_status rocrand_generate_poisson(rocrand_generator generator, unsigned int* output_data,
                                        size_t n, double lambda) {
    return in_stream_order(generator, [&] { generator->fill_poisson(lambda, output_data, n); });
}

rocrand_status crossrand_discard(rocrand_generator generator, crossrand_distribution distribution,
                                 unsigned long long n) {
    return guarded(generator, [&] { generator->discard(distribution, n); });
}
