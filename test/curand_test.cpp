// cuRAND's streams, against libcurand's host generator and its device functions run on the host.
#define QUALIFIERS static inline __host__ __device__
// First, which is the harder order for names that both have.
#include <rocrand_kernel.h>
//
#include <curand.h>
#include <curand_kernel.h>

#include "support/fixture.hpp"

namespace {
using namespace support;

SUITE_ON_EACH_BACKEND(Curand);

curandStatus_t generate(curandGenerator_t generator, const draw& distribution, void* output,
                        size_t count) {
    auto* const floats = static_cast<float*>(output);
    auto* const doubles = static_cast<double*>(output);
    switch (distribution.kind) {
        case CROSSRAND_BITS_32:
            return curandGenerate(generator, static_cast<unsigned*>(output), count);
        case CROSSRAND_UNIFORM_FLOAT:
            return curandGenerateUniform(generator, floats, count);
        case CROSSRAND_UNIFORM_DOUBLE:
            return curandGenerateUniformDouble(generator, doubles, count);
        case CROSSRAND_NORMAL_FLOAT:
            return curandGenerateNormal(generator, floats, count, 0, 1);
        case CROSSRAND_NORMAL_DOUBLE:
            return curandGenerateNormalDouble(generator, doubles, count, 0, 1);
        case CROSSRAND_LOG_NORMAL_FLOAT:
            return curandGenerateLogNormal(generator, floats, count, 0, 1);
        default:
            return curandGenerateLogNormalDouble(generator, doubles, count, 0, 1);
    }
}

testing::AssertionResult near(double actual, double expected, double tolerance) {
    if (std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected))) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << std::setprecision(17) << actual << " is not " << expected;
}

/// On the GPU, the oracle is cuRAND's GPU generator.
void expect_stream(backend where, rocrand_rng_type type, curandRngType_t their_type, bool is_legacy,
                   unsigned long long seed, unsigned long long offset) {
    SCOPED_TRACE(testing::Message() << type << " legacy " << is_legacy << " offset " << offset);
    curandGenerator_t theirs = nullptr;
    ASSERT_EQ((where == backend::gpu ? curandCreateGenerator : curandCreateGeneratorHost)(
                  &theirs, their_type),
              0);
    const std::shared_ptr<curandGenerator_st> owner(theirs, curandDestroyGenerator);
    ASSERT_EQ(curandSetPseudoRandomGeneratorSeed(theirs, seed), 0);
    ASSERT_EQ(curandSetGeneratorOffset(theirs, offset), 0);
    ASSERT_EQ(curandSetGeneratorOrdering(theirs, is_legacy ? CURAND_ORDERING_PSEUDO_LEGACY
                                                           : CURAND_ORDERING_PSEUDO_DEFAULT),
              0);
    any_engine ours(where, type);
    ours.seed(seed);
    ours.offset(offset);
    ours.order(is_legacy ? CROSSRAND_ORDERING_CURAND_LEGACY : CROSSRAND_ORDERING_CURAND_DEFAULT);

    // cuRAND takes only even numbers of normals.
    for (const auto& [name, count] : {std::pair("bits32", 1000003),
                                      {"uniform_double", 3},
                                      {"normal_float", 6},
                                      {"uniform_float", 300002},
                                      {"normal_double", 600002},
                                      {"bits32", 1},
                                      {"normal_float", 600000},
                                      {"uniform_double", 700001},
                                      {"lognormal_float", 1002},
                                      {"lognormal_double", 1002},
                                      {"uniform_float", 600000}}) {
        const draw distribution = draw_named(name);
        rocrand_cpp::buffer<unsigned char> memory(where, count * distribution.value_bytes);
        ASSERT_EQ(generate(theirs, distribution, memory.data(), count), 0);
        const std::vector<double> expected = numbers(memory.to_host(), distribution);
        const std::vector<double> actual =
            numbers(drawn(where, ours, distribution, count), distribution);
        const double tolerance = distribution.kind < CROSSRAND_NORMAL_HALF ? 0
                                 : distribution.value_bytes == 4           ? 1e-5
                                                                           : 1e-13;
        for (int i = 0; i < count; ++i) {
            ASSERT_TRUE(near(actual[i], expected[i], tolerance))
                << name << " " << count << " at " << i;
        }
    }
}

TEST_P(Curand, BulkStreamsInBothOrderings) {
    for (const auto& [type, theirs] :
         {std::pair(ROCRAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_XORWOW),
          {ROCRAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MRG32K3A},
          {ROCRAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_PHILOX4_32_10}}) {
        expect_stream(where(), type, theirs, false, 0, 0);
        expect_stream(where(), type, theirs, true, 0xfedcba9876543210, 5);
        expect_stream(where(), type, theirs, false, 1234, (1ULL << 40) + 300001);
    }
}

template <class Ours, class Theirs>
void expect_device_functions() {
    for (const unsigned long long seed : {0ULL, 7ULL, 0xfedcba9876543210ULL}) {
        Ours ours;
        Theirs theirs;
        rocrand_init(seed, seed % 1000003, seed % 1009, &ours);
        curand_init(seed, seed % 1000003, seed % 1009, &theirs);
        for (unsigned i = 0; i < 2000; ++i) {
            ASSERT_EQ(rocrand(&ours), curand(&theirs)) << i;
            ASSERT_EQ(rocrand_uniform(&ours), curand_uniform(&theirs));
            ASSERT_EQ(rocrand_uniform_double(&ours), curand_uniform_double(&theirs));
            ASSERT_TRUE(near(rocrand_normal(&ours), curand_normal(&theirs), 1e-5));
            ASSERT_TRUE(near(rocrand_normal2(&ours).y, curand_normal2(&theirs).y, 1e-5));
            ASSERT_TRUE(near(rocrand_normal_double(&ours), curand_normal_double(&theirs), 1e-13));
            ASSERT_TRUE(
                near(rocrand_normal_double2(&ours).x, curand_normal2_double(&theirs).x, 1e-13));
            if constexpr (Ours::is_counter_based) {
                ASSERT_EQ(rocrand4(&ours).w, curand4(&theirs).w);
                ASSERT_EQ(rocrand_uniform4(&ours).z, curand_uniform4(&theirs).z);
                ASSERT_EQ(rocrand_uniform_double2(&ours).y, curand_uniform2_double(&theirs).y);
                ASSERT_TRUE(near(rocrand_normal4(&ours).w, curand_normal4(&theirs).w, 1e-5));
            }
            if (i % 500 != 1) continue;
            // Both spares are used up here.
            for (int j = 0; j < 2; ++j) {
                ASSERT_TRUE(near(rocrand_log_normal(&ours, 1, 0.5),
                                 curand_log_normal(&theirs, 1, 0.5), 1e-5));
                ASSERT_TRUE(near(rocrand_log_normal_double(&ours, 1, 0.5),
                                 curand_log_normal_double(&theirs, 1, 0.5), 1e-13));
            }
            skipahead(seed / 3 + i, &ours);
            skipahead(seed / 3 + i, &theirs);
            skipahead_sequence(i, &ours);
            skipahead_sequence(i, &theirs);
        }
    }
}

TEST(CurandDeviceApi, SeedingSkippingAndConversions) {
    expect_device_functions<rocrand_state_curand_xorwow, curandStateXORWOW_t>();
    expect_device_functions<rocrand_state_curand_mrg32k3a, curandStateMRG32k3a_t>();
    expect_device_functions<rocrand_state_curand_philox4x32_10, curandStatePhilox4_32_10_t>();
}

}  // namespace
