// The distributions by name, and what people type for them.
#pragma once

#include <functional>

#include "commands.hpp"

namespace cli {

struct value_type {
    const char* name;
    size_t bytes;
    /// Null if NumPy has no such type.
    const char* numpy_code;
    crossrand_type code;
};

/// A distribution with its parameters and type.
struct chosen_law {
    value_type type;
    /// Its values are made in one call, or not at all.
    bool is_whole;
    std::function<void(rocrand_cpp::any_engine&, void*, size_t)> fill;
};

/// `text` is a name and its parameters, such as "gamma 2 1", "gamma:2,1" or "gamma(shape=2)".
chosen_law parse_law(rocrand_cpp::backend where, const std::string& text, const std::string& type,
                     bool has_wide_words);

/// A line for each: its name, parameters and types.
std::string describe_laws();

}  // namespace cli
