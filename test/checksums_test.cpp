// Frozen checksums of every engine, distribution and type. Other tests show the values right; this
// one shows that a card, compiler or instruction set gives the very same bits.
#include <fstream>
#include <map>

#include "support/fixture.hpp"

namespace {
using namespace support;

SUITE_ON_EACH_BACKEND(Checksums);

TEST_P(Checksums, MatchTheFrozenOnes) {
    std::map<std::string, unsigned long> frozen;
    std::ifstream file(vector_file("checksums.txt"));
    for (std::string name; file >> name;) file >> std::hex >> frozen[name];

    std::vector<draw> laws = all_draws(0.25F, 1.5F);
    laws.push_back(draw_of("poisson_0.01", rocrand_cpp::poisson_distribution<>(0.01)));
    laws.push_back(draw_of("poisson_1e9", rocrand_cpp::poisson_distribution<>(1e9)));
    laws.push_back(draw_named("bits64"));
    // These reach subnormal numbers, zero and infinity.
    laws.push_back(draw_of("wide_half", rocrand_cpp::lognormal_distribution<half>(0.0F, 8.0F)));
    laws.push_back(draw_of("wide_float", rocrand_cpp::lognormal_distribution<float>(0, 50)));
    laws.push_back(draw_of("wide_double", rocrand_cpp::lognormal_distribution<double>(0, 400)));

    for (const engine_info& info : all_streams()) {
        for (const draw& law : laws) {
            if (law.kind == CROSSRAND_BITS_64 && !info.has_wide_words()) continue;
            any_engine engine = seeded(where(), info, 0x0123456789abcdef, 3);
            const std::string name = info.name + "/" + law.name;
            // Past the end of the first row of lanes, even at four values a group.
            const size_t count = law.value_bytes == 1 ? 540003 : 270003;
            const unsigned long actual = checksum(drawn(where(), engine, law, count));
            EXPECT_EQ(actual, frozen[name]) << "got " << name << " " << std::hex << actual;
        }
    }
}

TEST(SameBits, GpuEqualsCpuByteForByte) {
    SKIP_WITHOUT_GPU();
    for (const engine_info& info : all_streams()) {
        any_engine gpu = seeded(backend::gpu, info, 77, 7);
        any_engine cpu = seeded(backend::cpu, info, 77, 7);
        for (const draw& law : draws_for(info, -3, 0.75F)) {
            // Long enough that every kernel stays a while on its fast path.
            const size_t count = (20000000 / law.value_bytes / 7 + 1) * 7;
            EXPECT_TRUE(
                same(drawn(backend::gpu, gpu, law, count), drawn(backend::cpu, cpu, law, count)))
                << info.name << " " << law.name;
        }
    }
}

}  // namespace
