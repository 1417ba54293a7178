// The crossrand program as a user runs it.
#include <gmock/gmock.h>

#include "support/commands.hpp"

namespace {
using namespace support;
using testing::HasSubstr;

class Cli : public command_test {
protected:
    outcome generate(const std::string& options) const {
        return shell("crossrand generate --backend " + testing::PrintToString(where()) + " " +
                     options);
    }

    static std::string bulk(const char* engine_name, const char* law, size_t count,
                            unsigned dimensions = 1) {
        any_engine engine = seeded(backend::cpu, engine_named(engine_name), 7, dimensions);
        const bytes raw = drawn(backend::cpu, engine, draw_named(law), count);
        return {raw.begin(), raw.end()};
    }
};
INSTANTIATE_TEST_SUITE_P(, Cli, testing::Values(backend::cpu, backend::gpu),
                         testing::PrintToStringParamName());

TEST_P(Cli, GivesKnownWords) {
    EXPECT_EQ(generate("--engine MT19937 --seed 5489 --offset 9999 --count 1").output,
              "4123659995\n");
    EXPECT_EQ(generate("--engine pcg64dxsm --count 1").output, "15672045205194312304\n");
    EXPECT_EQ(generate("--engine xorwow --ordering cuRAND --count 1").output, "3179217846\n");
    EXPECT_EQ(
        generate("--engine sobol32 --dimensions 2 --offset 1 --count 4 --distribution closed-open")
            .output,
        "0.5 0.5\n0.75 0.25\n");
    EXPECT_EQ(generate("--count 0").output, "");
}

TEST_P(Cli, EachDistributionIsTheLibrarysHoweverItIsTyped) {
    for (const auto& [options, law] :
         {std::pair("bits --type UINT8", "bits8"),
          {"uniform --type float64", "uniform_double"},
          {"normal --type half", "normal_half"},
          {"log-normal 0.25 1.5 --type bfloat16", "lognormal_bfloat16"},
          {"integers -100 99 --type int8", "integers_int8"},
          {"integers 5 13835058055282163712 --type uint64", "integers_uint64"},
          {"open_closed -0.1 3", "interval_float"},
          {"open_open --type bfloat16", "interval_bfloat16"},
          {"exponential:1.5", "exponential_float"},
          {"gamma 2.5 3", "gamma_float"},
          {"'Gamma(2.5, 3)'", "gamma_float"},
          {"'gamma: scale = 3; shape = 2.5'", "gamma_float"},
          {"beta 0.5,3 --type double", "beta_double"},
          {"student_t 1.5", "student_t_float"},
          {"cauchy 1 2", "cauchy_float"},
          {"weibull 1.5 2", "weibull_float"},
          {"truncated_normal low=8 high=9", "truncated_tail_float"},
          {"bernoulli .3", "bernoulli"},
          {"packed_bernoulli .3", "packed_bernoulli"},
          {"binomial 1e2 0.3", "binomial_100"},
          {"geometric 0.1", "geometric_uint32"},
          {"poisson 10", "poisson_10"}}) {
        const outcome result =
            generate(std::string("--seed 7 --count 1e3 --format raw --distribution ") + options);
        EXPECT_TRUE(result.output == bulk("philox4x32_10", law, 1000)) << options << result.errors;
    }
    EXPECT_EQ(generate("--distribution discrete 0 0 1 --count 2").output, "2\n2\n");
    EXPECT_EQ(generate("--distribution permutation --count 4 | sort").output, "0\n1\n2\n3\n");
    EXPECT_EQ(generate("--distribution chi_squared 5 --count 9").output,
              generate("--distribution gamma 2.5 2 --count 9").output);
}

TEST_P(Cli, TextReadsBackExactlyAndNpyHasNumpysHeader) {
    const std::string expected = bulk("xorwow", "normal_double", 500);
    const std::string options =
        "--engine xorwow --seed 0x7 --count 500 --distribution normal --type double";
    std::istringstream text(generate(options).output);
    const std::vector<double> values{std::istream_iterator<double>(text), {}};
    EXPECT_EQ(values, viewed_as<double>({expected.begin(), expected.end()}));

    EXPECT_EQ(generate(options + " --format NPY -o 'a b.npy'").status, 0);
    std::string header = std::string("\x93NUMPY\1\0v\0", 10) +
                         "{'descr': '<f8', 'fortran_order': False, 'shape': (500,), }";
    header.resize(127, ' ');
    EXPECT_TRUE(contents(file("a b.npy")) == header + "\n" + expected);
    EXPECT_THAT(generate("--engine sobol64 --dimensions 3 --count 12 --format npy").output,
                HasSubstr("'<u8', 'fortran_order': False, 'shape': (4, 3), }"));
}

TEST_P(Cli, IsEndlessWithoutACountAndQuietOnAClosedPipe) {
    const outcome result =
        shell("(crossrand generate --seed 7 --format raw; echo $? >status) | head -c 10000000");
    EXPECT_TRUE(result.output == bulk("philox4x32_10", "bits32", 2500000));
    EXPECT_EQ(result.errors, "");
    EXPECT_EQ(contents(file("status")), "0\n");
}

TEST_P(Cli, ARefusalNamesItsCauseAndLeavesTheFileAlone) {
    shell("echo precious >kept");
    for (const auto& [options, cause] :
         {std::pair("--engine nothing --count 1", "nothing"),
          {"--count -1", "--count"},
          {"--count 1.5", "--count"},
          {"--count 1 --seed 18446744073709551616", "--seed"},
          {"", "--count is needed"},
          {"--count 1 --distribution zipf", "zipf"},
          {"--count 1 --distribution gamma", "shape is missing"},
          {"--count 1 --distribution gamma -1", "shape must"},
          {"--count 1 --distribution gamma 1 2 3", "unexpected '3'"},
          {"--count 1 --distribution gamma two", "not a number"},
          {"--count 1 --distribution integers 0 2.5", "whole number"},
          {"--count 1 --distribution gamma 1 --type half", "float, double"},
          {"--count 1 --type uint64", "32-bit words"},
          {"--count 1 --engine sobol32 --distribution gamma 1", "no inversion"},
          {"--count 1 --engine mtgp32 --offset 1", "no offset"},
          {"--count 5e9 --engine sobol32", "points left"},
          {"--count 3 --engine sobol32 --dimensions 2", "multiple"},
          {"--count 1 --distribution discrete", "weights"},
          {"--count 1 --distribution uniform --type bfloat16 --format npy", "npy has no"},
          {"--count 1 --format csv", "csv"}}) {
        const outcome result = generate(std::string("-o kept ") + options);
        EXPECT_GT(result.status, 0) << options;
        EXPECT_THAT(result.errors, HasSubstr(cause));
    }
    EXPECT_EQ(contents(file("kept")), "precious\n");
    EXPECT_THAT(generate("--count 9 -o /dev/full").errors, HasSubstr("No space"));
    EXPECT_THAT(generate("--count 9 -o absent/file").errors, HasSubstr("No such file"));
}

TEST_P(Cli, ListsAndTimesEveryEngine) {
    const outcome listed = shell("crossrand list");
    const outcome timed = shell("crossrand bench --backend " + testing::PrintToString(where()));
    for (const engine_info& info : rocrand_cpp::all_engines()) {
        EXPECT_THAT(listed.output, HasSubstr(info.name));
        EXPECT_THAT(timed.output, testing::ContainsRegex(info.name + "( +[0-9]+\\.[0-9]){5}"));
    }
    EXPECT_THAT(listed.output, HasSubstr("shape scale=1"));
    EXPECT_EQ(shell("crossrand").status, 2);
}

TEST_P(Cli, VerifiesThisDevice) {
    const outcome result = shell("crossrand verify");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.output, HasSubstr(rocrand_cpp::device_name(where()) + ": "));
    EXPECT_THAT(result.output, testing::EndsWith("\nPASS\n"));
}

TEST_P(Cli, AGpuThatWasAskedForAndIsMissingIsAFailure) {
    const outcome result =
        shell("CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1 crossrand verify --backend gpu");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr("GPU not checked: "), HasSubstr("\nFAIL")));
}

}  // namespace
