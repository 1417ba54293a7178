// The samples as a user runs them, against known lines and plain serial versions.
#include <png.h>

#include <fstream>

#include "support/samples.hpp"

namespace {
using namespace support;
using testing::HasSubstr;
namespace fs = std::filesystem;

using Samples = sample_test;
INSTANTIATE_TEST_SUITE_P(, Samples, testing::Values(backend::cpu, backend::gpu),
                         testing::PrintToStringParamName());

TEST_P(Samples, PrintTheKnownLines) {
    for (const auto& [command, line] : known_lines()) {
        const outcome result = run(command);
        EXPECT_THAT("\n" + result.output, HasSubstr("\n" + line + "\n")) << command;
        EXPECT_THAT(result.errors, HasSubstr(rocrand_cpp::device_name(where())));
    }
    EXPECT_EQ(known_lines().size(), 14U);
}

TEST_P(Samples, PiCountsAndWritesEachEnginesWords) {
    constexpr size_t points = 5001;
    const std::string table = run("pi --points 1000").output;
    for (const engine_info& info : rocrand_cpp::all_engines()) {
        any_engine engine = seeded(backend::cpu, info, 7, 2);
        const std::vector<unsigned> words = drawn_words(backend::cpu, engine, 2 * points);
        std::string lines;
        size_t inside = 0;
        for (size_t i = 0; i < points; ++i) {
            const unsigned x = words[info.is_quasi_random() ? i : 2 * i];
            const unsigned y = words[info.is_quasi_random() ? points + i : 2 * i + 1];
            inside += (__uint128_t{x} * x + __uint128_t{y} * y) >> 64 == 0 ? 1 : 0;
            lines += std::to_string(x) + "\n" + std::to_string(y) + "\n";
        }
        const std::string counts = "inside " + std::to_string(inside) + "\noutside " +
                                   std::to_string(points - inside) + "\n";
        const std::string command = "pi --seed 7 --points 5001 --engine " + info.name;
        EXPECT_THAT(run(command).output, testing::StartsWith(counts));
        EXPECT_THAT(run(command + " --output words").output, testing::StartsWith(counts));
        EXPECT_TRUE(contents(file("words")) == lines) << info.name;
        EXPECT_THAT(table, HasSubstr(info.name));
    }
    EXPECT_EQ(run("pi --engine XorWow --points 9").status, 0);
}

/// The file of `fire -r 19 -c 37 -b 45 -m 3 -t 60 -s 5`, from two copies of the forest.
std::string plain_fire(const engine_info& info) {
    constexpr int rows = 19;
    constexpr int columns = 37;
    any_engine engine = seeded(backend::cpu, info, 5);
    std::vector<int> trees(size_t{rows} * columns);
    trees[rows / 2 * columns + columns / 2] = 1;
    std::string text;
    for (int step = 0; step < 60; ++step) {
        const std::vector<unsigned> words = drawn_words(backend::cpu, engine, trees.size());
        const std::vector<int> old = trees;
        const auto burns = [&](int r, int c) {
            return r >= 0 && r < rows && c >= 0 && c < columns && old[r * columns + c] % 3 != 0;
        };
        text += "Time step " + std::to_string(step) + "\n";
        for (int i = 0; i < rows * columns; ++i) {
            const int r = i / columns;
            const int c = i % columns;
            text += std::to_string(old[i]) + (c + 1 == columns ? " \n" : " ");
            const bool is_exposed = old[i] == 0 && (burns(r - 1, c) || burns(r + 1, c) ||
                                                    burns(r, c - 1) || burns(r, c + 1));
            if (burns(r, c) || (is_exposed && words[i] * 100ULL >> 32 < 45)) ++trees[i];
        }
        text += "\n";
    }
    return text;
}

TEST_P(Samples, FireWritesThePlainModelsFileWithEveryEngineAndDraw) {
    const std::string command = "fire -r 19 -c 37 -b 45 -m 3 -t 60 -s 5 -o ";
    for (const engine_info& info : rocrand_cpp::all_engines()) {
        run(command + info.name + " --draw bulk --engine " + info.name);
        EXPECT_TRUE(contents(file(info.name)) == plain_fire(info)) << info.name;
    }
    run(command + "kernel --draw kernel");
    EXPECT_TRUE(contents(file("kernel")) == plain_fire(engine_named("philox4x32_10")));
    // More steps than a 16-bit time can count.
    EXPECT_EQ(run("fire -r 1 -c 3 -b 1 -m 60000 -t 70000").output,
              "100.00% of the trees were burned\n");
}

TEST_P(Samples, FiresPictureBrightensWithTimeAndLeavesTheUnburntGreen) {
    ASSERT_EQ(run("fire -r 3 -c 9 -t 2 --picture forest.png").status, 0);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    ASSERT_TRUE(png_image_begin_read_from_file(&image, file("forest.png").c_str()));
    ASSERT_EQ(std::pair(image.width, image.height), std::pair(9U, 3U));
    image.format = PNG_FORMAT_RGB;
    png_byte pixels[3][9][3];
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels, 0, nullptr));
    EXPECT_LT(pixels[1][4][1], pixels[1][5][1]);
    EXPECT_LT(pixels[1][5][1], pixels[1][6][1]);
    EXPECT_GT(pixels[1][7][1], pixels[1][7][0]);
}

TEST_P(Samples, FiresSweepCrossesTheThresholdNearOneHalf) {
    const std::string table = run("fire --sweep -r 31 -c 31 --forests 20").output;
    std::istringstream rows(table.substr(table.find('\n')));
    std::vector<double> means;
    for (double percent = 0, mean = 0, error = 0; rows >> percent >> mean >> error;)
        means.push_back(mean);
    ASSERT_EQ(means.size(), 101U);
    EXPECT_EQ(means[0], 0.1);
    EXPECT_LT(means[35], 10);
    EXPECT_GT(means[65], 80);
    EXPECT_EQ(means[100], 100);
    const std::string small = "fire --sweep -r 5 -c 6 --forests 9 --draw ";
    EXPECT_EQ(run(small + "bulk").output, run(small + "kernel").output);
}

std::string plain_mersenne(uint64_t exponent, uint64_t max_k, uint64_t bound) {
    size_t survivors = 0;
    std::string factors;
    for (uint64_t k = 1; k <= max_k; ++k) {
        const uint64_t q = 2 * k * exponent + 1;
        bool survives = q % 8 == 1 || q % 8 == 7;
        for (uint64_t d = 3; survives && d <= bound && d < q; d += 2) survives = q % d != 0;
        if (!survives) continue;
        ++survivors;
        __uint128_t power = 1;
        for (int bit = 63; bit >= 0; --bit)
            power = (power * power % q << (exponent >> bit & 1)) % q;
        if (power == 1) factors += " " + std::to_string(q);
    }
    return "survivors " + std::to_string(survivors) + "\nfactors" +
           (factors.empty() ? " none" : factors) + "\n";
}

TEST_P(Samples, MersenneAgreesWithTrialDivisionAtTheEdges) {
    using numbers = std::array<uint64_t, 3>;
    for (const auto& [exponent, max_k, bound] : {numbers{3, 1, 1},
                                                 {3, 9000, 7},
                                                 {5, 9000, 4},
                                                 {11, 200, 2},
                                                 {13, 20000, 13},
                                                 {37, 400000, 50},
                                                 {43, 30000, 5000},
                                                 {2305843009213693951, 4, 100},
                                                 {1000000000000000003, 9, 3}}) {
        EXPECT_EQ(run("mersenne --exponent " + std::to_string(exponent) + " --max-k " +
                      std::to_string(max_k) + " --sieve-bound " + std::to_string(bound))
                      .output,
                  plain_mersenne(exponent, max_k, bound))
            << exponent;
    }
    // Cole's factor of 2^67 - 1, and for a GPU the one of 2^101 - 1, which lies many segments on.
    EXPECT_THAT(run("mersenne --exponent 67 --max-k 1500000").output,
                HasSubstr("factors 193707721\n"));
    if (where() == backend::cpu) return;
    EXPECT_THAT(run("mersenne --exponent 101 --max-k 40000000000").output,
                HasSubstr("factors 7432339208719\n"));
}

struct asian_call {
    double strike;
    double rate;
    double volatility;
    int dates;

    std::string command() const {
        return "asian --points 4096 --replicates 16 --strike " + std::to_string(strike) +
               " --rate " + std::to_string(rate) + " --volatility " + std::to_string(volatility) +
               " --dates " + std::to_string(dates);
    }

    /// Kemna and Vorst's closed form: a geometric average is log-normal.
    double geometric_price() const {
        const double n = dates;
        const double mean = (rate - volatility * volatility / 2) * (n + 1) / (2 * n);
        const double deviation = volatility * std::sqrt((n + 1) * (2 * n + 1) / 6) / n;
        const double z = (std::log(100 / strike) + mean) / deviation;
        const auto cdf = [](double x) { return std::erfc(-x / std::sqrt(2)) / 2; };
        return std::exp(-rate) *
               (100 * std::exp(mean + deviation * deviation / 2) * cdf(z + deviation) -
                strike * cdf(z));
    }

    /// By quadrature, with no random numbers. With returns R, the sum of the prices over the spot
    /// is e^R1 (1 + e^R2 (1 + ...)), and this carries the density of its logarithm from the inside
    /// out.
    double arithmetic_price() const {
        const double mean = (rate - volatility * volatility / 2) / dates;
        const double deviation = volatility / std::sqrt(dates);
        const double spacing = deviation / 8;
        // Each is a value of log(1 + the inner sum), with its probability.
        std::vector<std::pair<double, double>> inner = {{0, 1}};
        for (int date = 1; date < dates; ++date) {
            std::vector<std::pair<double, double>> outer;
            for (int node = 0; node * spacing < std::log(dates) + 16 * volatility; ++node) {
                const double x = node * spacing - 8 * volatility;
                double density = 0;
                for (const auto& [y, weight] : inner)
                    density += weight * std::exp(-std::pow((x - y - mean) / deviation, 2) / 2);
                outer.emplace_back(std::log1p(std::exp(x)),
                                   density * spacing / deviation / std::sqrt(2 * M_PI));
            }
            inner = outer;
        }
        // Over the first return, the payoff is that of a plain call.
        double price = 0;
        for (const auto& [y, weight] : inner) {
            const double scale = std::exp(y) / dates;
            price += weight * scale *
                     asian_call{strike / scale, rate / dates, deviation, 1}.geometric_price();
        }
        return price * std::exp(rate / dates - rate);
    }
};

TEST_P(Samples, AsianAgreesWithTheClosedFormAndWithQuadrature) {
    EXPECT_NEAR((asian_call{100, 0.05, 0.2, 1}.arithmetic_price()), 10.4506, 1e-4)
        << "Black and Scholes";
    for (const asian_call& call :
         {asian_call{100, 0.05, 0.2, 12}, {120, -0.02, 0.5, 7}, {90, 0.1, 0.3, 1}}) {
        for (const std::string options : {"", " --average geometric", " --distribution gaussian"}) {
            const bool is_geometric = options == " --average geometric";
            const std::string command = call.command() + options;
            SCOPED_TRACE(command);
            const std::string table = run(command).output;
            std::istringstream row(table.substr(table.find(" 4096 ")));
            double points = 0, sobol = 0, sobol_error = 0, philox = 0, philox_error = 0;
            ASSERT_TRUE(row >> points >> sobol >> sobol_error >> philox >> philox_error);
            const double exact = is_geometric ? call.geometric_price() : call.arithmetic_price();
            EXPECT_NEAR(sobol, exact, 4 * sobol_error);
            EXPECT_NEAR(philox, exact, 4 * philox_error);
            EXPECT_LT(sobol_error, philox_error / 10);
            EXPECT_LT(philox_error, exact / 40);
        }
    }
}

TEST_P(Samples, AsianAveragesEachReplicatesOwnPaths) {
    // The CPU takes the last row's points in two batches.
    constexpr size_t points = 1 << 20;
    const std::string table =
        run("asian --dates 2 --replicates 2 --seed 3 --average geometric --points 1048576").output;
    std::istringstream row(table.substr(table.find(' ', table.find("1048576"))));
    for (const char* name : {"scrambled_sobol32", "philox4x32_10"}) {
        const engine_info info = engine_named(name);
        double prices[2] = {};
        for (const int replicate : {0, 1}) {
            any_engine engine = seeded(backend::cpu, info, (3ULL << 32) + replicate, 2);
            std::vector<double> z(2 * points);
            rocrand_cpp::normal_distribution<double>()(engine, z.data(), z.size());
            for (size_t i = 0; i < points; ++i) {
                const double end = 0.03 + 0.2 * z[info.is_quasi_random() ? i : 2 * i];
                const double middle =
                    end / 2 + 0.1 * z[info.is_quasi_random() ? points + i : 2 * i + 1];
                prices[replicate] += std::max(100 * std::exp((middle + end) / 2) - 100, 0.0);
            }
            prices[replicate] *= std::exp(-0.05) / points;
        }
        double price = 0, error = 0;
        ASSERT_TRUE(row >> price >> error);
        EXPECT_NEAR(price, (prices[0] + prices[1]) / 2, 1e-8) << name;
        EXPECT_NEAR(error, std::abs(prices[0] - prices[1]) / 2, error / 1000) << name;
    }
    if (where() == backend::cpu) return;
    EXPECT_EQ(run("asian --points 4096").output, shell("asian --points 4096 --backend cpu").output);
}

TEST_P(Samples, ABadOptionIsNamedAndNothingIsWritten) {
    const std::pair<std::string, std::string> cases[] = {
        {"fire -o f -r 2.5", "ERROR: value for -r must be positive integer\n"},
        {"fire -o f -r 5x", "value for -r"},
        {"fire -o f -c 0", "value for -c"},
        {"fire -o f -c ''", "-c"},
        {"fire -o f -t -3", "value for -t"},
        {"fire -o f -s 0", "value for -s"},
        {"fire -o f -s 18446744073709551616", "value for -s"},
        {"fire -o f -b 101", "value for -b"},
        {"fire -o f -m 1", "value for -m"},
        {"fire -o f -r 70000 -c 70000", "2^32 trees"},
        {"fire -o f --engine dice", "--engine"},
        {"fire -o f --engine xorwow --draw kernel", "--draw"},
        {"fire -o f --engine sobol32 -t 2000000000", "sobol32"},
        {"fire -o f --sweep", "--sweep"},
        {"fire -o f --forests 5", "--forests"},
        {"fire -o f -x", "-x"},
        {"fire -o f --backend tpu", "--backend"},
        {"fire --picture f -r 1 -c 2000000", "--picture"},
        {"pi --output f", "--engine"},
        {"pi --output f --engine alfg --points 0", "--points"},
        {"pi --points 1e-3", "--points"},
        {"pi --points 1,000", "no comma"},
        {"pi --backend cpu:0", "--backend"},
        {"asian --rate 0,05", "no comma"},
        {"pi --output f --engine sobol32 --points 4294967297", "--points"},
        {"pi --seed -1", "--seed"},
        {"asian --points 100", "power of two"},
        {"asian --points 8", "--points"},
        {"asian --replicates 1", "--replicates"},
        {"asian --dates 21202", "--dates"},
        {"asian --volatility 20", "value for --volatility must be a number from 0 to 1\n"},
        {"asian --rate nan", "--rate"},
        {"asian --strike 90x", "--strike"},
        {"mersenne", "--exponent"},
        {"mersenne --exponent 2", "odd prime"},
        {"mersenne --exponent 561", "odd prime"},
        {"mersenne --exponent 3215031751", "odd prime"},
        {"mersenne --exponent 101 --max-k 91320515216383919", "2^64"},
        {"mersenne --exponent 29 --sieve-bound 16777217", "--sieve-bound"},
    };
    for (const auto& [command, cause] : cases) {
        const outcome result = run(command);
        EXPECT_EQ(result.status, 2) << command;
        EXPECT_THAT(result.errors.substr(0, result.errors.find('\n') + 1), HasSubstr(cause))
            << command;
        EXPECT_THAT(result.errors, HasSubstr("Usage")) << command;
        EXPECT_TRUE(result.output.empty() && fs::is_empty(file(""))) << command;
    }
    EXPECT_THAT(run("mersenne --help").output, HasSubstr("--max-k"));
}

TEST_P(Samples, TakeTheCommandLinesSpellings) {
    for (const auto& [typed, plain] :
         {std::pair("pi --engine philox --points 1e3 --seed 0xff",
                    "pi --engine philox4x32_10 --points 1000 --seed 255"),
          {"pi --engine 'Threefry4x32-20' --points 1_000",
           "pi --engine threefry4x32_20 --points 1000"},
          {"fire --engine 'XOR wow' -b 0x30 -r 3e1 -s 010",
           "fire --engine xorwow -b 48 -r 30 -s 10"},
          {"asian --points 0x10 --rate -.05 --strike 1_00 --average Geometric",
           "asian --points 16 --rate -0.05 --average geometric"},
          {"mersenne --exponent 0x1d --max-k 1e3", "mersenne --exponent 29 --max-k 1000"}}) {
        const outcome result = run(typed);
        EXPECT_EQ(result.status, 0) << result.errors;
        EXPECT_EQ(result.output, run(plain).output) << typed;
    }
    EXPECT_THAT(run("pi --engine sobol32 --seed 2 --points 9").errors,
                HasSubstr("ignores the seed"));
}

TEST_P(Samples, AFailedWriteKeepsTheOldFileAndLeavesNoOther) {
    std::ofstream(file("old")) << "keep";
    for (const std::string command : {"pi --engine philox --points 1e4 --output old", "fire -o new",
                                      "fire -r 300 -c 300 -t 600 -b 80 --picture new"}) {
        const outcome result = shell("ulimit -f 1; " + command + " --backend cpu");
        EXPECT_EQ(result.status, 1) << command;
        EXPECT_THAT(result.errors, HasSubstr("cannot write"));
        EXPECT_EQ(shell("ls -A; cat old").output, "old\nkeep");
    }
}

TEST_P(Samples, FireLeavesAnExistingFileAlone) {
    std::ofstream(file("old")) << "keep";
    for (const char* options : {"-o old", "-o new --picture old", "-o old --picture new"}) {
        const outcome result = run(std::string("fire ") + options);
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.errors, "ERROR: File 'old' already exists\n");
        EXPECT_EQ(contents(file("old")), "keep");
        EXPECT_FALSE(fs::exists(file("new")));
    }
}

}  // namespace
