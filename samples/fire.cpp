// The forest-fire model that Shodor uses for teaching, with its flags and file format.
//
// A tree keeps only the time at which it caught fire. That gives its state at any step, so a step
// needs no second copy of the forest.
#include <png.h>

#include <cmath>
#include <filesystem>
#include <optional>

#include "sample.hpp"

namespace {
using namespace sample;

struct options {
    uint64 rows = 21;
    uint64 columns = 21;
    uint64 percent = 100;
    uint64 burn_steps = 2;
    uint64 steps = 21;
    uint64 seed = 1;
    uint64 forests = 1;
    bool starts_anywhere = false;
    bool is_sweep = false;
    std::string engine = "philox4x32_10";
    std::string draw;
    std::string output;
    std::string picture;

    uint64 trees() const { return rows * columns; }
};

/// The rows or columns that the fire can have reached.
struct reach {
    uint32 first;
    uint32 count;

    reach(uint64 centre, uint64 radius, uint64 size)
        : first(centre - std::min(centre, radius)),
          count(std::min(centre + radius + 1, size) - first) {}
};

/// One step for the trees of one colour on a chessboard. Their neighbours have the other colour,
/// so no tree is read while it is written. A `Time` is 0 if unburnt, else 1 + the step of ignition.
template <class Time>
struct spread {
    static constexpr uint32 strip = 8;

    Time* times;
    /// This step's words, or null to draw them here.
    const uint32* words;
    crossrand::philox4x32_10 engine;
    uint64 first_word;
    uint32 rows;
    uint32 columns;
    reach down;
    reach across;
    uint32 step;
    uint32 burn_steps;
    uint32 percent;
    uint32 colour;

    CROSSRAND_INLINE uint32 strips() const { return (across.count - 1) / (2 * strip) + 1; }

    CROSSRAND_INLINE bool is_burning(uint64 tree) const {
        const uint32 time = times[tree];
        return time != 0 && step + 1 - time < burn_steps - 1;
    }

    /// Returns how many trees of strip `index` catch fire.
    CROSSRAND_INLINE uint32 operator()(uint64 index) const {
        const uint32 line = static_cast<uint32>(index) / strips();
        const uint32 row = down.first + line % down.count;
        const uint64 row_start = (uint64{line / down.count} * rows + row) * columns;
        const uint32 first = across.first + static_cast<uint32>(index) % strips() * 2 * strip;
        uint32 caught = 0;
        for (uint32 i = 0, column = first + (first + row + colour) % 2;
             i < strip && column < columns; ++i, column += 2) {
            const uint64 tree = row_start + column;
            if (times[tree] != 0) continue;
            if ((row > 0 && is_burning(tree - columns)) ||
                (row + 1 < rows && is_burning(tree + columns)) ||
                (column > 0 && is_burning(tree - 1)) ||
                (column + 1 < columns && is_burning(tree + 1))) {
                const uint64 word = words != nullptr
                                        ? words[tree]
                                        : crossrand::bits<>().at(engine, first_word + tree);
                if (word * 100 >> 32 >= percent) continue;
                times[tree] = static_cast<Time>(step + 2);
                ++caught;
            }
        }
        return caught;
    }
};

template <class Time>
struct plant {
    Time* times;
    uint64 trees;
    uint64 start;

    CROSSRAND_INLINE uint32 operator()(uint64 tree) const {
        return times[tree] = tree % trees == start ? 1 : 0;
    }
};

/// One forest or several. Several draw as one tall forest would, but no fire crosses between them.
template <class Time>
class woodland {
public:
    woodland(backend where, const options& chosen)
        : chosen_(chosen), times_(where, chosen.trees() * chosen.forests), burned_(where) {
        start_ = chosen.starts_anywhere
                     ? crossrand::philox4x32_10(chosen.seed, 1)() * chosen.trees() >> 32
                     : chosen.rows / 2 * chosen.columns + chosen.columns / 2;
        burned_.add(times_.size(), plant<Time>{times_.data(), chosen.trees(), start_});
        if (chosen.draw == "bulk") {
            engine_.emplace(where, engine_named(chosen.engine).type).seed(chosen.seed);
            words_.emplace(where, times_.size());
        }
    }

    /// Returns false, having done nothing, once the fire is out.
    bool advance(uint64 step) {
        const uint64 count = burned();
        if (count != known_burned_) last_ignition_ = step;
        known_burned_ = count;
        if (step - last_ignition_ >= chosen_.burn_steps - 1 || count == times_.size()) return false;

        if (engine_) (*engine_)(words_->data(), words_->size());
        const auto narrow = [](uint64 value) { return static_cast<uint32>(value); };
        for (const uint32 colour : {0, 1}) {
            const spread<Time> half_step{times_.data(),
                                         words_ ? words_->data() : nullptr,
                                         crossrand::philox4x32_10(chosen_.seed),
                                         step * times_.size(),
                                         narrow(chosen_.rows),
                                         narrow(chosen_.columns),
                                         reach(start_ / chosen_.columns, step + 1, chosen_.rows),
                                         reach(start_ % chosen_.columns, step + 1, chosen_.columns),
                                         narrow(step),
                                         narrow(chosen_.burn_steps),
                                         narrow(chosen_.percent),
                                         colour};
            burned_.add(chosen_.forests * half_step.down.count * half_step.strips(), half_step);
        }
        return true;
    }

    uint64 burned() const { return burned_.total(); }
    /// The times of `count` trees, from tree `first` on.
    std::vector<Time> times(uint64 first, uint64 count) const {
        return times_.to_host(first, count);
    }

private:
    const options& chosen_;
    rocrand_cpp::buffer<Time> times_;
    counter burned_;
    uint64 start_;
    uint64 known_burned_ = 0;
    uint64 last_ignition_ = 0;
    std::optional<rocrand_cpp::any_engine> engine_;
    std::optional<rocrand_cpp::buffer<uint32>> words_;
};

template <class Time>
void write_step(const output_file& file, const options& chosen, const woodland<Time>& forest,
                uint64 step) {
    constexpr uint64 batch = 1 << 20;
    std::fprintf(file.get(), "Time step %llu\n", step);
    for (uint64 tree = 0; tree < chosen.trees();) {
        for (const Time time : forest.times(tree, std::min(batch, chosen.trees() - tree))) {
            const uint64 burned_for = time == 0 ? 0 : std::min(step + 2 - time, chosen.burn_steps);
            std::fprintf(file.get(), ++tree % chosen.columns == 0 ? "%llu \n" : "%llu ",
                         burned_for);
        }
    }
    std::fputc('\n', file.get());
    file.flush();
}

/// Unburnt trees are green; the rest run from dark red, the first to burn, to yellow, the last.
template <class Time>
void write_picture(const output_file& file, const options& chosen, const std::vector<Time>& times) {
    std::vector<png_byte> palette = {18, 64, 38};
    for (int shade = 0; shade < 255; ++shade) {
        for (const int channel :
             {std::min(255, 60 + 3 * shade / 2), shade * shade / 270, shade / 3})
            palette.push_back(channel);
    }
    const uint64 latest = *std::max_element(times.begin(), times.end());
    std::vector<png_byte> pixels;
    pixels.reserve(times.size());
    for (const uint64 time : times) pixels.push_back(time == 0 ? 0 : 1 + time * 254 / latest);

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = chosen.columns;
    image.height = chosen.rows;
    image.format = PNG_FORMAT_RGB_COLORMAP;
    image.colormap_entries = 256;
    if (png_image_write_to_stdio(&image, file.get(), 0, pixels.data(), 0, palette.data()) == 0) {
        throw std::runtime_error("cannot write '" + chosen.picture + "': " + image.message);
    }
    file.flush();
}

template <class Time>
void burn(backend where, const options& chosen) {
    woodland<Time> forest(where, chosen);
    std::optional<output_file> steps;
    std::optional<output_file> picture;
    if (!chosen.output.empty()) steps.emplace(chosen.output, "wx");
    try {
        if (!chosen.picture.empty()) picture.emplace(chosen.picture, "wbx");
    } catch (const std::runtime_error&) {
        if (steps) std::filesystem::remove(chosen.output);
        throw;
    }

    progress meter;
    bool is_alight = true;
    for (uint64 step = 0; step < chosen.steps && (is_alight || steps); ++step) {
        if (steps) write_step(*steps, chosen, forest, step);
        is_alight = forest.advance(step);
        meter.show(step, chosen.steps);
    }
    if (picture) write_picture(*picture, chosen, forest.times(0, chosen.trees()));
    std::printf("%.2f%% of the trees were burned\n",
                100.0 * static_cast<double>(forest.burned()) / static_cast<double>(chosen.trees()));
}

template <class Time>
void sweep(backend where, options chosen) {
    const auto forests = static_cast<double>(chosen.forests);
    std::printf("percent  mean burned %%  standard error\n");
    for (chosen.percent = 0; chosen.percent <= 100; ++chosen.percent) {
        woodland<Time> all(where, chosen);
        for (uint64 step = 0; step < chosen.steps && all.advance(step);) ++step;

        const double mean = static_cast<double>(all.burned()) / forests;
        double squares = 0;
        for (uint64 forest = 0; forest < chosen.forests; ++forest) {
            const std::vector<Time> times = all.times(forest * chosen.trees(), chosen.trees());
            const auto burned =
                static_cast<double>(times.size() - std::count(times.begin(), times.end(), 0));
            squares = std::fma(burned - mean, burned - mean, squares);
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
    if (!chosen.picture.empty() && std::max(chosen.rows, chosen.columns) > PNG_USER_WIDTH_MAX) {
        throw usage_error("--picture takes at most 1000000 rows and columns");
    }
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
    app.add_integer("-s", chosen.seed, 1, ~0ULL, "The seed");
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

    return app.run(argc, argv, [&](backend where) {
        if (chosen.is_sweep) chosen.forests = sweep_forests;
        if (chosen.is_sweep && steps->count() == 0) chosen.steps = largest_number;
        check_together(chosen);
        const auto run = [&](auto time) {
            chosen.is_sweep ? sweep<decltype(time)>(where, chosen)
                            : burn<decltype(time)>(where, chosen);
        };
        chosen.steps < 0xffff ? run(crossrand::uint16()) : run(uint32());
    });
}
