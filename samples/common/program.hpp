// A sample's frame: its options, and how it starts and ends.
#pragma once

#include <CLI/CLI.hpp>

#include "device.hpp"
#include "progress.hpp"

namespace sample {

using spelling::engine_names;
using spelling::usage_error;

class program {
public:
    program(const std::string& name, const std::string& description) : options(description, name) {
        options.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        const auto parse = [this](const std::string& text) { device_ = spelling::device(text); };
        options
            .add_option_function<std::string>(
                "--backend", parse, "auto, cpu, gpu or gpu:N; auto is the GPU if there is one")
            ->default_str("auto");
    }

    /// Of a value that is no whole number in range, it says that it must be `must_be`.
    CLI::Option* add_integer(const std::string& flag, uint64& value, uint64 least, uint64 most,
                             const std::string& help,
                             const std::string& must_be = "positive integer") {
        const auto parse = [=, &value](const std::string& text) {
            const std::optional<long double> number = spelling::natural_number_in(text);
            const bool is_too_large = number && *number > most;
            if (!number || is_too_large || *number < least) {
                throw usage_error("value for " + flag + " must be " + must_be +
                                  (is_too_large ? ", at most " + std::to_string(most) : "") +
                                  spelling::hint_for(text));
            }
            value = static_cast<uint64>(*number);
        };
        return options.add_option_function<std::string>(flag, parse, help)
            ->type_name("N")
            ->default_str(value >= least ? std::to_string(value) : "");
    }

    CLI::Option* add_real(const std::string& flag, double& value, double least, double most,
                          const std::string& help) {
        const auto parse = [=, &value](const std::string& text) {
            value = spelling::number_in<double>(text).value_or(NAN);
            if (value >= least && value <= most) return;
            throw usage_error("value for " + flag + " must be a number from " + shortly(least) +
                              " to " + shortly(most) + spelling::hint_for(text));
        };
        return options.add_option_function<std::string>(flag, parse, help)
            ->type_name("X")
            ->default_str(shortly(value));
    }

    CLI::Option* add_choice(const std::string& flag, std::string& value,
                            const std::vector<std::string>& choices, const std::string& help) {
        const auto parse = [=, &value](const std::string& text) {
            value = choices[spelling::place_among(choices, flag, text)];
        };
        return options
            .add_option_function<std::string>(flag, parse, help + ": " + spelling::listed(choices))
            ->type_name("NAME")
            ->default_str(value);
    }

    CLI::Option* add_path(const std::string& flag, std::string& path, const std::string& help) {
        return options.add_option(flag, path, help)
            ->type_name("FILE")
            ->check(
                [](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
    }

    /// Calls `body(backend, team&)` on each rank, which checks the options together and does the
    /// work. However many ranks fail, one of them says why.
    template <class Body>
    int run(int argc, char** argv, Body body) {
        team ranks;
        const ending mine = attempt(argc, argv, ranks, body);
        const team::verdict verdict = ranks.leave(mine.status);
        if (verdict.rank == ranks.rank()) std::fputs(mine.message.c_str(), stderr);
        return verdict.status;
    }

    CLI::App options;

private:
    struct ending {
        int status;
        std::string message;
    };

    template <class Body>
    ending attempt(int argc, char** argv, team& ranks, Body& body) {
        const std::string prefix =
            ranks.is_leader() ? "ERROR: " : "ERROR: rank " + std::to_string(ranks.rank()) + ": ";
        const auto refusal = [&](const std::exception& error) {
            return ending{2, prefix + error.what() + "\n\n" + options.help()};
        };
        try {
            // Every rank has the results, but only the leader's are heard.
            if (!ranks.is_leader() && std::freopen("/dev/null", "w", stdout) == nullptr)
                throw std::runtime_error("cannot open /dev/null");
            options.parse(argc, argv);
            require_same_options(ranks);
            const backend where = claim_device(device_, ranks);
            std::string device = rocrand_cpp::device_name(where);
            if (ranks.size() > 1) device += ", first of " + std::to_string(ranks.size()) + " ranks";
            ranks.roll_call();
            const auto start = std::chrono::steady_clock::now();
            body(where, ranks);
            if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the results");
            char time[32];
            std::snprintf(time, sizeof time, ", %.3f s\n", seconds_since(start));
            return {0, device + time};
        } catch (const team::disbanded&) {
            return {1, ""};
        } catch (const CLI::Success& help) {
            return {options.exit(help), ""};
        } catch (const CLI::Error& error) {
            return refusal(error);
        } catch (const usage_error& error) {
            return refusal(error);
        } catch (const std::exception& error) {
            return {1, prefix + error.what() + "\n"};
        }
    }

    /// Ranks that set out on different work would wait for each other for ever.
    void require_same_options(team& ranks) const {
        std::string given = options.get_name();
        for (const CLI::Option* option : options.get_options()) {
            if (option->get_name() == "--backend") continue;
            for (const std::string& value : option->results()) given += value + '\0';
            given += '\n';
        }
        const uint64 hash = std::hash<std::string>()(given);
        if (ranks.sum(hash) != hash * ranks.size())
            throw usage_error("every rank needs the same options, but for --backend");
    }

    static std::string shortly(double value) {
        char text[32];
        std::snprintf(text, sizeof text, "%g", value);
        return text;
    }

    spelling::device device_;
};

}  // namespace sample
