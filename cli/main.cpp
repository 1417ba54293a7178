// The crossrand program: its options, and the list of what there is.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>

#include "distributions.hpp"

namespace cli {
namespace {

using rocrand_cpp::backend;

/// CLI11 would read 010 as octal and -1 as 2^64 - 1, and refuse 1e6.
void add_number(CLI::App& command, const std::string& flag,
                std::optional<unsigned long long>& value, const std::string& help) {
    const auto parse = [flag, &value](const std::string& text) {
        const std::optional<long double> number = spelling::natural_number_in(text);
        if (!number || *number >= 0x1p64L) {
            throw usage_error(flag + " must be a whole number from 0 to 2^64 - 1, not '" + text +
                              "'" + spelling::hint_for(text));
        }
        value = static_cast<unsigned long long>(*number);
    };
    command.add_option_function<std::string>(flag, parse, help)->type_name("N");
}

/// Each of the `names` stands for the value in its place.
template <class Value>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Value& value,
                        const std::vector<std::string>& names, const std::vector<Value>& values,
                        const std::string& help) {
    const auto choose = [=, &value](const std::string& text) {
        value = values[spelling::place_among(names, flag, text)];
    };
    return command.add_option_function<std::string>(flag, choose, help)->type_name("NAME");
}

/// The arguments, last first as CLI11 takes them. It would read -.5 and -inf as options, and split
/// [1,2] by itself. A space in front keeps it from both.
std::vector<std::string> shielded_arguments(int argc, char** argv) {
    std::vector<std::string> arguments;
    for (int i = argc - 1; i > 0; --i) {
        const std::string before = argv[i - 1];
        const std::string lower = CLI::detail::to_lower(argv[i]);
        const auto starts = [&](const char* start) { return lower.rfind(start, 0) == 0; };
        const bool is_parameter = before != "-o" && before != "--output" &&
                                  (starts("-.") || starts("-inf") || starts("-nan") || starts("["));
        arguments.push_back((is_parameter ? " " : "") + std::string(argv[i]));
    }
    return arguments;
}

void add_generate_options(CLI::App& command, generate_options& chosen) {
    const std::vector<std::string> engines = spelling::engine_names();
    add_choice(command, "--engine", chosen.engine, engines, engines,
               "The engine: see crossrand list")
        ->default_str(chosen.engine);
    add_number(command, "--seed", chosen.seed, "The default is that of the C API: 0");
    add_number(command, "--offset", chosen.offset, "Words to skip; for Sobol, points");
    add_number(command, "--count", chosen.count, "How many values; endless without it");
    add_number(command, "--dimensions", chosen.dimensions,
               "For Sobol, which is written point by point");
    add_choice(command, "--ordering", chosen.ordering,
               {"default", "best", "seeded", "legacy", "dynamic", "curand", "curand_legacy"},
               {ROCRAND_ORDERING_PSEUDO_DEFAULT, ROCRAND_ORDERING_PSEUDO_BEST,
                ROCRAND_ORDERING_PSEUDO_SEEDED, ROCRAND_ORDERING_PSEUDO_LEGACY,
                ROCRAND_ORDERING_PSEUDO_DYNAMIC, CROSSRAND_ORDERING_CURAND_DEFAULT,
                CROSSRAND_ORDERING_CURAND_LEGACY},
               "Whose stream to give: default, curand or curand_legacy");
    const auto join = [&chosen](const std::vector<std::string>& words) {
        chosen.distribution = CLI::detail::join(words, " ");
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--distribution", join,
            "A name and its parameters, as in: gamma 2 0.5, or gamma:shape=2")
        ->default_str(chosen.distribution);
    command.add_option("--type", chosen.type,
                       "The default is the distribution's first; for bits, the engine's word");
    const std::vector<std::string> formats = {"text", "raw", "npy"};
    add_choice(command, "--format", chosen.format, formats, formats,
               "text, raw (little-endian) or npy; the default follows the file's suffix");
    command.add_option("-o,--output", chosen.output, "In place of standard output")
        ->type_name("FILE");
}

void list() {
    std::puts("Engines:");
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines()) {
        std::printf("  %-18s %d-bit %s-random\n", info.name.c_str(),
                    info.has_wide_words() ? 64 : 32, info.is_quasi_random() ? "quasi" : "pseudo");
    }
    std::printf("\nDistributions, their parameters and their types:\n%s",
                describe_distributions().c_str());
}

int run(int argc, char** argv) {
    CLI::App app("Random numbers with the same bits on every GPU and CPU", "crossrand");
    app.set_version_flag("--version", "crossrand " CROSSRAND_RELEASE);
    app.require_subcommand(0, 1);
    const CLI::App* const listing =
        app.add_subcommand("list", "Name the engines and distributions");
    CLI::App* const generating = app.add_subcommand("generate", "Write random values");
    CLI::App* const verifying =
        app.add_subcommand("verify", "Check that this machine's devices give the frozen bits");
    CLI::App* const timing =
        app.add_subcommand("bench", "Time the engines and distributions on this machine");

    generate_options chosen;
    add_generate_options(*generating, chosen);
    const CLI::Option* const missing = verifying->add_flag(
        "--missing", "Only print the lines that catalog/checksums.txt lacks, for new cases");
    spelling::device device;
    for (CLI::App* command : {generating, verifying, timing}) {
        command->add_option_function<std::string>(
            "--backend", [&](const std::string& text) { device = spelling::device(text); },
            command == verifying ? "auto, cpu or gpu; auto is every device that there is"
                                 : "auto, cpu, gpu or gpu:N; auto is the GPU if there is one");
    }
    try {
        app.parse(shielded_arguments(argc, argv));
    } catch (const CLI::Success& help) {
        return app.exit(help);
    } catch (const CLI::Error& error) {
        throw usage_error(error.what());
    }

    device.select();
    const backend where = device.where;
    if (generating->parsed()) {
        std::signal(SIGPIPE, SIG_IGN);
        if (chosen.output == "-") chosen.output.reset();
        generate(where, chosen);
        return 0;
    }
    bool is_right = true;
    if (listing->parsed()) {
        list();
    } else if (missing->count() != 0) {
        print_missing_lines(where);
    } else if (verifying->parsed()) {
        is_right = verify(where);
    } else if (timing->parsed()) {
        bench(where);
    } else {
        throw usage_error("a command is needed: list, generate, verify or bench");
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw std::runtime_error("cannot write the output");
    return is_right ? 0 : 1;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) try {
    return cli::run(argc, argv);
} catch (const cli::usage_error& error) {
    std::fprintf(stderr, "ERROR: %s\nRun with --help for the options.\n", error.what());
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "ERROR: %s\n", error.what());
    return 1;
}
