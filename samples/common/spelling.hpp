// Numbers and names as people type them, for the samples and for the crossrand program.
#pragma once

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <rocrand.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace spelling {

/// A bad option, as against a failure while working.
struct usage_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Such as -.5, 1_000, 1e3, 0xff or inf. A leading 0 does not mean octal. A long double holds every
/// 64-bit integer.
template <class Real = long double>
std::optional<Real> number_in(const std::string& text) {
    const auto is_digit = [&](size_t i) {
        return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    std::string digits;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '_' || !is_digit(i - 1) || !is_digit(i + 1)) digits += text[i];
    }
    char* end = nullptr;
    const Real value = sizeof(Real) == sizeof(double) ? std::strtod(digits.c_str(), &end)
                                                      : std::strtold(digits.c_str(), &end);
    const size_t length = end - digits.c_str();
    if (length == 0 || digits.find_first_not_of(" \t\r\n", length) != std::string::npos) return {};
    return value;
}

/// A whole number from 0 up, of any size.
inline std::optional<long double> natural_number_in(const std::string& text) {
    const std::optional<long double> number = number_in(text);
    return number && *number >= 0 && *number == std::floor(*number) ? number : std::nullopt;
}

/// What to add to the refusal of a number.
inline std::string hint_for(const std::string& text) {
    return text.find(',') == std::string::npos ? "" : "; write 0.5 and 1000, with no comma";
}

/// A name without its letter case, and without any -, _ or space.
inline std::string bare(const std::string& name) {
    std::string letters;
    for (const unsigned char letter : name) {
        if (letter != '-' && letter != '_' && std::isspace(letter) == 0)
            letters += static_cast<char>(std::tolower(letter));
    }
    return letters;
}

/// bare(), with Python's names and short forms turned into ours.
inline std::string meant(const std::string& name) {
    const std::string letters = bare(name);
    for (const auto& [other, ours] : {std::pair("philox", "philox4x3210"),
                                      {"chisquare", "chisquared"},
                                      {"standardt", "studentt"},
                                      {"standardnormal", "normal"},
                                      {"random", "closedopen"},
                                      {"positiveuniform", "uniform"}}) {
        if (letters == other) return ours;
    }
    return letters;
}

inline std::string listed(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list;
}

/// The place of the choice that `text` names, as the value of `flag`.
inline size_t place_among(const std::vector<std::string>& choices, const std::string& flag,
                          const std::string& text) {
    for (size_t i = 0; i < choices.size(); ++i) {
        if (bare(choices[i]) == meant(text)) return i;
    }
    throw usage_error("value for " + flag + " must be one of " + listed(choices) + ", not '" +
                      text + "'");
}

inline std::vector<std::string> engine_names() {
    std::vector<std::string> names;
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines())
        names.push_back(info.name);
    return names;
}

/// Says so if the engine will ignore the seed that it was given.
inline void warn_if_seedless(const std::string& engine) {
    if (engine != "sobol32" && engine != "sobol64") return;
    std::fprintf(stderr, "WARNING: %s ignores the seed; scrambled_%s takes one\n", engine.c_str(),
                 engine.c_str());
}

/// The value of --backend: auto, cpu, gpu or gpu:N. A GPU is also cuda, hip or rocm.
struct device {
    rocrand_cpp::backend where = rocrand_cpp::backend::automatic;
    std::optional<int> number;

    device() = default;
    explicit device(const std::string& text) {
        const size_t colon = text.find(':');
        const size_t place = place_among({"auto", "cpu", "gpu", "cuda", "hip", "rocm"}, "--backend",
                                         text.substr(0, colon));
        if (place > 0) where = place == 1 ? rocrand_cpp::backend::cpu : rocrand_cpp::backend::gpu;
        if (colon == std::string::npos) return;
        const std::optional<long double> given = natural_number_in(text.substr(colon + 1));
        if (where != rocrand_cpp::backend::gpu || !given || *given > 0xffff)
            throw usage_error("value for --backend must be gpu:N to number a device, not '" + text +
                              "'");
        number = static_cast<int>(*given);
    }

    /// Makes a numbered GPU the current one.
    void select() const {
        if (!number) return;
        rocrand_cpp::resolve(where);
#ifndef CROSSRAND_RUNTIME_NONE
        if (hipSetDevice(*number) == hipSuccess) return;
#endif
        throw std::runtime_error("there is no gpu:" + std::to_string(*number));
    }
};

}  // namespace spelling
