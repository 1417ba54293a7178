// Bad input gets a status and a cause, and changes neither the output nor the position.
#include <cmath>

#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace rocrand_cpp;

SUITE_ON_EACH_BACKEND(Errors);

template <class Real>
void expect_bad_normals_refused(any_engine& engine, void* memory) {
    auto* const output = static_cast<Real*>(memory);
    for (const auto& [mean, stddev, cause] : {std::tuple(0.0F, -1.0F, "negative"),
                                              {0.0F, NAN, "deviation must be finite"},
                                              {0.0F, HUGE_VALF, "deviation must be finite"},
                                              {NAN, 1.0F, "mean"},
                                              {-HUGE_VALF, 1.0F, "mean"}}) {
        const normal_distribution<Real> normal(mean, stddev);
        const lognormal_distribution<Real> lognormal(mean, stddev);
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, cause, [&] { normal(engine, output, 6); });
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, cause, [&] { lognormal(engine, output, 6); });
    }
}

TEST_P(Errors, ARefusedCallLosesNothing) {
    constexpr rocrand_status range = ROCRAND_STATUS_OUT_OF_RANGE;
    constexpr rocrand_status type = ROCRAND_STATUS_TYPE_ERROR;
    const draw normals = draw_named("normal_float");
    for (const engine_info& info : all_engines()) {
        SCOPED_TRACE(info.name);
        any_engine engine = seeded(where(), info, 6, 3);
        any_engine untouched = seeded(where(), info, 6, 3);
        drawn(where(), engine, normals, 3);
        drawn(where(), untouched, normals, 3);
        buffer<unsigned> memory(where(), std::vector<unsigned>(64, 7));

        for (const draw& distribution : all_draws()) {
            distribution.fill(engine, nullptr, 0);
            expect_error(range, "null", [&] { distribution.fill(engine, nullptr, 6); });
            expect_error(range, "limit",
                         [&] { distribution.fill(engine, memory.data(), SIZE_MAX); });
            if (distribution.value_bytes == 1) continue;
            char* const odd = reinterpret_cast<char*>(memory.data()) + 1;
            expect_error(range, "aligned", [&] { distribution.fill(engine, odd, 6); });
        }
        expect_bad_normals_refused<half>(engine, memory.data());
        expect_bad_normals_refused<float>(engine, memory.data());
        expect_bad_normals_refused<double>(engine, memory.data());
        for (const double rate : {0.0, -1.0, 1e10, 1e9 + 1, double{NAN}, HUGE_VAL}) {
            const poisson_distribution<> poisson(rate);
            expect_error(range, "Poisson rate", [&] { poisson(engine, memory.data(), 6); });
        }
        expect_error(range, "ordering", [&] {
            engine.order(info.is_quasi_random() ? ROCRAND_ORDERING_PSEUDO_BEST
                                                : ROCRAND_ORDERING_QUASI_DEFAULT);
        });
        expect_error(range, "no distribution", [&] {
            check(crossrand_discard(engine.handle(), static_cast<crossrand_distribution>(7), 6));
        });
        const bool is_lagged = info.name == "alfg" || info.name == "gfsr";
        std::array<unsigned, 127> words{};
        words.fill(info.name == "alfg" ? ~1U : ~32U);
        expect_error(is_lagged || info.name == "lfsr113" || info.name == "pcg64dxsm" ? range : type,
                     !is_lagged            ? "words"
                     : info.name == "alfg" ? "bit 0"
                                           : "bit 5",
                     [&] { engine.seed_words(words); });
        if (!info.has_wide_words()) {
            const draw wide = draw_named("bits64");
            expect_error(type, "32-bit words", [&] { wide.fill(engine, memory.data(), 6); });
            expect_error(type, "32-bit words", [&] { wide.discard(engine, 6); });
        }
        if (info.name != "lfsr113") {
            expect_error(type, "uint4",
                         [&] { check(rocrand_set_seed_uint4(engine.handle(), {})); });
        }
        if (info.name != "xorwow" && info.name != "mrg32k3a" && info.name != "philox4x32_10") {
            expect_error(range, "ordering",
                         [&] { engine.order(CROSSRAND_ORDERING_CURAND_LEGACY); });
        }
        if (info.name == "mtgp32") {
            expect_error(type, "no offset", [&] { engine.offset(1); });
            expect_error(range, "limit", [&] { normals.discard(engine, 1ULL << 43); });
        }
        if (info.is_quasi_random() && !info.has_wide_words()) {
            expect_error(range, "2^32", [&] { engine.offset((1ULL << 32) + 1); });
            expect_error(range, "2^32", [&] { normals.discard(engine, 3ULL << 32); });
        }
        if (info.is_quasi_random()) {
            expect_error(range, "not 0", [&] { engine.dimensions(0); });
            expect_error(range, "not 20001", [&] { engine.dimensions(20001); });
            expect_error(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE, "3 dimensions",
                         [&] { engine(memory.data(), 4); });
        } else {
            expect_error(type, "dimensions", [&] { engine.dimensions(2); });
        }

        EXPECT_EQ(memory.to_host(), std::vector<unsigned>(64, 7));
        EXPECT_TRUE(
            same(drawn(where(), engine, normals, 9), drawn(where(), untouched, normals, 9)));
    }
}

TEST_P(Errors, SobolStopsAtItsLastPoint) {
    sobol32 engine(where(), 1, (1ULL << 32) - 2);
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "2 of its", [&] { drawn_words(where(), engine, 3); });
    EXPECT_EQ(drawn_words(where(), engine, 2), (std::vector<unsigned>{0x80000001, 1}));
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "0 of its", [&] { drawn_words(where(), engine, 1); });
    sobol64 wide(where(), 1, ~0ULL - 2);
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "2 of its", [&] { drawn_words(where(), wide, 3); });
}

TEST_P(Errors, UnknownEnginesAndImpossibleBuffers) {
    expect_error(ROCRAND_STATUS_TYPE_ERROR, "type 503",
                 [] { any_engine(where(), static_cast<rocrand_rng_type>(503)); });
    expect_error(ROCRAND_STATUS_ALLOCATION_FAILED, "limit",
                 [] { buffer<double>(where(), SIZE_MAX / 4); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "end", [] { buffer<int>(where(), 4).to_host(3, 2); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "dimensions",
                 [] { sobol32(where(), (1ULL << 32) + 1); });
}

TEST(NullArguments, GiveAStatus) {
    unsigned word = 0;
    EXPECT_EQ(rocrand_generate(nullptr, &word, 1), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(rocrand_generate_poisson(nullptr, &word, 1, 1), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(rocrand_set_seed(nullptr, 1), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(rocrand_set_stream(nullptr, nullptr), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(rocrand_initialize_generator(nullptr), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(rocrand_destroy_generator(nullptr), ROCRAND_STATUS_SUCCESS);
    EXPECT_EQ(rocrand_create_generator(nullptr, ROCRAND_RNG_PSEUDO_DEFAULT),
              ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(rocrand_get_version(nullptr), ROCRAND_STATUS_OUT_OF_RANGE);
}

TEST(NoDevice, IsNamedAndLeavesHostGeneratorsWorking) {
    if (has_gpu()) GTEST_SKIP() << "there is a GPU";
    expect_error(ROCRAND_STATUS_NO_DEVICE, "no GPU", [] { xorwow engine(backend::gpu); });
    expect_error(ROCRAND_STATUS_NO_DEVICE, "no GPU", [] { buffer<int>(backend::gpu, 1); });
    rocrand_generator generator = nullptr;
    EXPECT_EQ(rocrand_create_generator(&generator, ROCRAND_RNG_PSEUDO_DEFAULT),
              CROSSRAND_GPU_BUILD ? ROCRAND_STATUS_NO_DEVICE : ROCRAND_STATUS_SUCCESS);
    if (generator == nullptr)
        check(rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_DEFAULT));
    xorwow engine(generator);
    engine.stream(nullptr);
    EXPECT_EQ(drawn_words(backend::cpu, engine, 1)[0], 1658062815U);
}

}  // namespace
