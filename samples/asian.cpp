// Prices an Asian call under Black and Scholes's model, with scrambled Sobol points and with
// Philox, and shows how the error of each falls as the points double.
//
// Every back end gives the same bits: no plain product feeds a plain sum, and payoffs are added as
// integers.
#include "common/counter.hpp"
#include "common/program.hpp"

namespace {
using namespace sample;
namespace math = crossrand::math;

constexpr double spot = 100;
/// Payoffs are counted in spot / 2^32. With `most_points`, their mean may be 64 times the spot.
constexpr double ticks_per_spot = 0x1p32;
constexpr uint64 fewest_points = 16;
constexpr uint64 most_points = 1 << 26;

struct options {
    double strike = 100;
    double rate = 0.05;
    double volatility = 0.2;
    uint64 dates = 12;
    std::string average = "arithmetic";
    std::string distribution = "normal";
    uint64 points = 65536;
    uint64 replicates = 32;
    uint64 seed = 1;
};

/// Returns the payoff of one Brownian path, in ticks.
struct payoff {
    const double* paths;
    uint32 dates;
    double drift_per_date;
    double volatility;
    double strike_over_spot;
    bool is_geometric;

    CROSSRAND_INLINE uint64 operator()(uint64 point) const {
        double sum = 0;
        for (uint32 i = 0; i < dates; ++i) {
            const double growth =
                math::fma(volatility, paths[point * dates + i], drift_per_date * (i + 1));
            sum += is_geometric ? growth : math::exp(growth);
        }
        const double mean = math::divide(sum, static_cast<double>(dates));
        const double gain = (is_geometric ? math::exp(mean) : mean) - strike_over_spot;
        return static_cast<uint64>(math::fma(math::max(gain, 0), ticks_per_spot, 0.5));
    }
};

/// For each number of points, from `fewest_points` on and doubling, each replicate's total payoff.
std::vector<std::vector<uint64>> simulate(backend where, team& ranks, const options& chosen,
                                          const rocrand_cpp::engine_info& info) {
    const rocrand_cpp::brownian_motion<double> motion(rocrand_cpp::even_times(chosen.dates));
    const auto dates = static_cast<uint32>(chosen.dates);
    const uint64 batch =
        std::min(chosen.points, (where == backend::gpu ? 1 << 24 : 1 << 19) / chosen.dates);
    rocrand_cpp::buffer<double> paths(where, batch * dates);
    const double drift = math::fma(-chosen.volatility / 2, chosen.volatility, chosen.rate);
    const payoff of_path{paths.data(),         dates,
                         drift / dates,        chosen.volatility,
                         chosen.strike / spot, chosen.average == "geometric"};
    rocrand_cpp::any_engine engine(where, info.type);
    if (info.is_quasi_random()) {
        engine.dimensions(0, dates);
        engine.order(CROSSRAND_ORDERING_POINT_MAJOR);
    }
    const auto distribution =
        chosen.distribution == "normal" ? CROSSRAND_NORMAL : CROSSRAND_GAUSSIAN;

    std::vector<std::vector<uint64>> totals;
    for (uint64 points = fewest_points; points <= chosen.points; points *= 2)
        totals.emplace_back(chosen.replicates);
    const range mine = ranks.share(chosen.replicates);
    progress meter;
    for (uint64 replicate = mine.first; replicate < mine.end(); ++replicate) {
        engine.seed(chosen.seed << 32 | replicate);
        counter ticks(where);
        uint64 done = 0;
        for (size_t row = 0; row < totals.size(); ++row) {
            while (const uint64 count = std::min(batch, (fewest_points << row) - done)) {
                engine.draw(distribution, paths.data(), {count, dates});
                motion.from_normals(engine, paths.data(), count);
                ticks.add(count, of_path);
                done += count;
            }
            totals[row][replicate] = ticks.total();
        }
        meter.show(replicate + 1 - mine.first, mine.count);
    }
    for (std::vector<uint64>& row : totals) row = ranks.sums(row);
    return totals;
}

/// Prints the mean of the replicates and its standard error, each times `scale`.
void print_estimate(const std::vector<uint64>& totals, double scale) {
    const crossrand_estimate found =
        rocrand_cpp::summarize(std::vector<double>(totals.begin(), totals.end()));
    std::printf(" %13.8f %13.3e", found.mean * scale, found.standard_error * scale);
}

void price(backend where, team& ranks, const options& chosen) {
    if ((chosen.points & (chosen.points - 1)) != 0)
        throw usage_error(
            "value for --points must be a power of two, as Sobol points are even only then");
    const auto sobol = simulate(where, ranks, chosen, engine_named("scrambled_sobol32"));
    const auto philox = simulate(where, ranks, chosen, engine_named("philox4x32_10"));

    const double tick_today = spot / ticks_per_spot * math::exp(-chosen.rate);
    std::printf("%8s %13s %13s %13s %13s\n", "points", "sobol_price", "sobol_error", "philox_price",
                "philox_error");
    for (size_t row = 0; row < sobol.size(); ++row) {
        const uint64 points = fewest_points << row;
        std::printf("%8llu", points);
        print_estimate(sobol[row], tick_today / static_cast<double>(points));
        print_estimate(philox[row], tick_today / static_cast<double>(points));
        std::printf("\n");
    }
}

}  // namespace

int main(int argc, char** argv) {
    options chosen;
    program app("asian", "Prices a one-year call on the average of a share that costs 100 today.");
    app.add_real("--strike", chosen.strike, 0, 1000, "The strike price");
    app.add_real("--rate", chosen.rate, -0.5, 0.5,
                 "The yearly interest rate, compounded continuously");
    app.add_real("--volatility", chosen.volatility, 0, 1, "The yearly volatility");
    app.add_integer("--dates", chosen.dates, 1, crossrand::sobol_dimensions,
                    "Evenly spaced dates in the average, the last at expiry");
    app.add_choice("--average", chosen.average, {"arithmetic", "geometric"}, "The kind of average");
    app.add_choice("--distribution", chosen.distribution, {"normal", "gaussian"},
                   "What draws the normals: rocRAND's method, or the faster one");
    app.add_integer("--points", chosen.points, fewest_points, most_points,
                    "Paths in each replicate", "a power of two from 16");
    app.add_integer("--replicates", chosen.replicates, 2, 1 << 16,
                    "Independent runs, whose spread gives the error", "integer greater than 1");
    app.add_integer("--seed", chosen.seed, 0, 0xffffffff, "The seed", "non-negative integer");
    return app.run(argc, argv, [&](backend where, team& ranks) { price(where, ranks, chosen); });
}
