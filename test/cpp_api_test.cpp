// What programs written for rocrand.hpp rely on.
#include "support/fixture.hpp"

namespace {
using namespace support;
using namespace rocrand_cpp;

template <class Engine>
void expect_named_engine(const char* name, unsigned long long default_seed) {
    static_assert(!std::is_copy_constructible_v<Engine> && std::is_nothrow_destructible_v<Engine>);
    EXPECT_EQ(Engine::type(), engine_named(name).type);
    EXPECT_EQ(Engine::default_seed, default_seed);
    Engine named(backend::cpu);
    any_engine plain = seeded(backend::cpu, engine_named(name), default_seed);
    std::vector<typename Engine::result_type> words(9);
    auto expected = words;
    named.copy()(words.data(), words.size());
    plain(expected.data(), expected.size());
    EXPECT_EQ(words, expected) << name;
    EXPECT_EQ(sizeof words[0], engine_named(name).has_wide_words() ? 8U : 4U);
}

TEST(CppApi, NamedEnginesHaveRocrandsDefaults) {
    expect_named_engine<philox4x32_10>("philox4x32_10", 0xdeadbeefdeadbeef);
    expect_named_engine<default_random_engine>("xorwow", 0);
    expect_named_engine<mrg32k3a>("mrg32k3a", 12345);
    expect_named_engine<mtgp32_engine<5>>("mtgp32", 5);
    expect_named_engine<sobol32>("sobol32", 0);
    expect_named_engine<alfg>("alfg", 0);
    expect_named_engine<gfsr>("gfsr", 0);
    expect_named_engine<xorshift128>("xorshift128", 0);
    expect_named_engine<mrg31k3p>("mrg31k3p", 12345);
    expect_named_engine<mt19937>("mt19937", 0);
    expect_named_engine<threefry2x32>("threefry2x32_20", 0);
    expect_named_engine<threefry2x64>("threefry2x64_20", 0);
    expect_named_engine<threefry4x32>("threefry4x32_20", 0);
    expect_named_engine<threefry4x64>("threefry4x64_20", 0);
    expect_named_engine<scrambled_sobol32>("scrambled_sobol32", 0);
    expect_named_engine<sobol64>("sobol64", 0);
    expect_named_engine<scrambled_sobol64>("scrambled_sobol64", 0);
    expect_named_engine<pcg64dxsm>("pcg64dxsm", 0);
    lfsr113 named(backend::cpu);
    any_engine unseeded(backend::cpu, lfsr113::type());
    EXPECT_EQ(drawn_words(backend::cpu, named, 9), drawn_words(backend::cpu, unseeded, 9));
    EXPECT_EQ(std::vector<int>({alfg::type(), gfsr::type(), xorshift128::type()}),
              std::vector<int>({1000, 1001, 1002}));
}

TEST(CppApi, AnEngineTakesOverAGeneratorAndMoves) {
    for (const auto create :
         {rocrand_create_generator_host, rocrand_create_generator_host_blocking}) {
        rocrand_generator generator = nullptr;
        check(create(&generator, ROCRAND_RNG_PSEUDO_XORWOW));
        xorwow first(generator);
        EXPECT_EQ(generator, nullptr);
        EXPECT_THROW(xorwow{generator}, error);
        EXPECT_EQ(drawn_words(backend::cpu, first, 1)[0], 1658062815U);
        xorwow second(backend::cpu, 99);
        second = std::move(first);
        EXPECT_EQ(drawn_words(backend::cpu, second, 1)[0], 2775040388U);
    }
}

TEST(CppApi, DistributionsCarryTheirParameters) {
    normal_distribution<double> normal(0.1, 3);
    EXPECT_EQ(normal.mean(), 0.1);
    EXPECT_EQ(normal.param().stddev(), 3);
    EXPECT_EQ(normal, normal_distribution<double>(normal.param()));
    normal.param(normal_distribution<double>::param_type(0, 1));
    EXPECT_EQ(normal, normal_distribution<double>());
    EXPECT_NE(lognormal_distribution<>(1, 2), lognormal_distribution<>(1, 3));
    EXPECT_EQ(static_cast<float>(lognormal_distribution<half>(1.0F, 2.5F).s()), 2.5F);
    EXPECT_EQ(poisson_distribution<>(poisson_distribution<>::param_type(7.5)).mean(), 7.5);
    EXPECT_EQ(uniform_int_distribution<>(), uniform_int_distribution<>());
    EXPECT_EQ(uniform_int_distribution<unsigned short>::max(), 65535);
    EXPECT_EQ(uniform_real_distribution<>::min(), 0x1p-32F);
    EXPECT_EQ(normal_distribution<>::min(), std::numeric_limits<float>::lowest());
}

TEST(CppApi, ErrorsAndVersion) {
    const error failed(ROCRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(failed.error_string(), error::to_string(ROCRAND_STATUS_OUT_OF_RANGE));
    EXPECT_EQ(failed, error(ROCRAND_STATUS_OUT_OF_RANGE, "with a cause"));
    EXPECT_NE(failed, error(ROCRAND_STATUS_TYPE_ERROR));
    EXPECT_EQ(version(), 300200);
}

}  // namespace
