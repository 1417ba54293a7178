// The distributions by name, and what people type for them.
#pragma once

#include "commands.hpp"

namespace cli {

/// `text` is a name and its parameters, such as "gamma 2 1", "gamma:2,1" or "gamma(shape=2)".
rocrand_cpp::any_distribution parse_distribution(rocrand_cpp::backend where,
                                                 const std::string& text, std::string type,
                                                 bool has_wide_words);

/// A line for each: its name, parameters and types.
std::string describe_distributions();

}  // namespace cli
