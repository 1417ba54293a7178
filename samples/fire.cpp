// The forest-fire model that Shodor uses for teaching, with its flags and file format.
#include <cmath>

#include "common/program.hpp"
#include "forest/picture.hpp"
#include "forest/woodland.hpp"

namespace {
using namespace sample;
using namespace sample::forest;

/// Only the leader has a `file`.
template <class Time>
void write_step(const output_file* file, const options& chosen, const woodland<Time>& forest,
                uint64 step) {
    if (file) std::fprintf(file->get(), "Time step %llu\n", step);
    uint64 tree = 0;
    forest.funnel_times([&](const std::vector<Time>& times) {
        for (const Time time : times) {
            const uint64 burned_for = time == 0 ? 0 : std::min(step + 2 - time, chosen.burn_steps);
            std::fprintf(file->get(), ++tree % chosen.columns == 0 ? "%llu \n" : "%llu ",
                         burned_for);
        }
    });
    if (!file) return;
    std::fputc('\n', file->get());
    file->flush();
}

template <class Time>
void burn(backend where, team& ranks, const options& chosen) {
    woodland<Time> forest(where, ranks, chosen);
    const auto create = [&](const std::string& path) {
        return ranks.is_leader() && !path.empty()
                   ? std::make_unique<output_file>(path, if_present::refuse)
                   : nullptr;
    };
    const std::unique_ptr<output_file> steps = create(chosen.output);
    const std::unique_ptr<output_file> picture = create(chosen.picture);

    progress meter;
    const bool writes_steps = !chosen.output.empty();
    bool is_alight = true;
    for (uint64 step = 0; step < chosen.steps && (is_alight || writes_steps); ++step) {
        if (writes_steps) write_step(steps.get(), chosen, forest, step);
        is_alight = forest.advance(step);
        meter.show(step, chosen.steps);
    }
    if (steps) steps->finish();
    if (!chosen.picture.empty()) write_picture(picture.get(), chosen, forest);
    std::printf("%.2f%% of the trees were burned\n",
                100.0 * static_cast<double>(forest.burned()) / static_cast<double>(chosen.trees()));
}

template <class Time>
void sweep(backend where, team& ranks, options chosen) {
    constexpr uint64 batch = 1 << 16;
    const auto forests = static_cast<double>(chosen.forests);
    std::printf("percent  mean burned %%  standard error\n");
    for (chosen.percent = 0; chosen.percent <= 100; ++chosen.percent) {
        woodland<Time> all(where, ranks, chosen);
        for (uint64 step = 0; step < chosen.steps && all.advance(step);) ++step;

        const double mean = static_cast<double>(all.burned()) / forests;
        double squares = 0;
        for (uint64 first = 0; first < chosen.forests; first += batch) {
            for (const uint64 burned :
                 all.burned_in({first, std::min(batch, chosen.forests - first)})) {
                const double deviation = static_cast<double>(burned) - mean;
                squares = std::fma(deviation, deviation, squares);
            }
        }
        const double to_percent = 100 / static_cast<double>(chosen.trees());
        std::printf("%7llu %14.2f %15.2f\n", chosen.percent, mean * to_percent,
                    std::sqrt(squares / (forests - 1) / forests) * to_percent);
    }
}

constexpr uint64 largest_number = 0x7fffffff;
constexpr uint64 most_trees = 1ULL << 32;

void check_together(options& chosen) {
    const rocrand_cpp::engine_info engine = engine_named(chosen.engine);
    const bool is_counter_based = engine.type == ROCRAND_RNG_PSEUDO_PHILOX4_32_10;
    if (chosen.draw.empty()) chosen.draw = is_counter_based ? "kernel" : "bulk";
    if (chosen.draw == "kernel" && !is_counter_based) {
        throw usage_error("--draw kernel needs a counter-based engine, which " + engine.name +
                          " is not");
    }
    if (chosen.trees() > most_trees / chosen.forests) {
        throw usage_error("-r and -c must give at most 2^32 trees, over all the forests");
    }
    if (engine.is_quasi_random() && !engine.has_wide_words() &&
        chosen.trees() * chosen.forests > crossrand::sobol32::points / chosen.steps) {
        throw usage_error("--engine " + engine.name + " has 2^32 words, fewer than trees times -t");
    }
    if (!chosen.picture.empty()) check_picture(chosen);
}

}  // namespace

int main(int argc, char** argv) {
    options chosen;
    uint64 sweep_forests = 100;
    program app("fire", "Burns a forest, one step at a time.");
    app.add_integer("-r", chosen.rows, 1, largest_number, "Rows of trees");
    app.add_integer("-c", chosen.columns, 1, largest_number, "Columns of trees");
    auto* const percent = app.add_integer("-b", chosen.percent, 0, 100,
                                          "Chance in percent that a tree beside a fire catches it",
                                          "integer from 0 to 100");
    app.add_integer("-m", chosen.burn_steps, 2, largest_number, "Steps until a tree is burnt out",
                    "integer greater than 1");
    auto* const steps = app.add_integer("-t", chosen.steps, 1, largest_number, "Time steps");
    auto* const seed = app.add_integer("-s", chosen.seed, 1, ~0ULL, "The seed");
    auto* const output =
        app.add_path("-o", chosen.output, "Write the forest before each step to a new file");
    app.options.add_flag("-f", chosen.starts_anywhere,
                         "Start the fire at a random tree, not the middle one");
    app.add_choice("--engine", chosen.engine, engine_names(), "The engine");
    app.add_choice("--draw", chosen.draw, {"bulk", "kernel"},
                   "Fill a buffer each step, or draw only where needed (Philox's default)");
    auto* const picture =
        app.add_path("--picture", chosen.picture,
                     "Write a new PNG, coloured by the step in which each tree caught fire");
    auto* const is_sweep =
        app.options.add_flag("--sweep", chosen.is_sweep,
                             "Burn many forests at each percent; without -t, until they are out");
    is_sweep->excludes(percent, output, picture);
    app.add_integer("--forests", sweep_forests, 2, largest_number, "Forests at each percent",
                    "integer greater than 1")
        ->needs(is_sweep);

    return app.run(argc, argv, [&](backend where, team& ranks) {
        if (chosen.is_sweep) chosen.forests = sweep_forests;
        if (chosen.is_sweep && steps->count() == 0) chosen.steps = largest_number;
        check_together(chosen);
        if (seed->count() != 0 && ranks.is_leader()) spelling::warn_if_seedless(chosen.engine);
        const auto run = [&](auto time) {
            chosen.is_sweep ? sweep<decltype(time)>(where, ranks, chosen)
                            : burn<decltype(time)>(where, ranks, chosen);
        };
        chosen.steps < 0xffff ? run(crossrand::uint16()) : run(uint32());
    });
}
