#pragma once

#include <optional>
#include <rocrand.hpp>
#include <string>
#include <vector>

#include "../samples/common/spelling.hpp"

namespace cli {

using spelling::usage_error;

struct generate_options {
    std::string engine = "philox4x32_10";
    std::optional<unsigned long long> seed;
    std::optional<unsigned long long> offset;
    std::optional<unsigned long long> count;
    std::optional<unsigned long long> dimensions;
    rocrand_ordering ordering = ROCRAND_ORDERING_PSEUDO_DEFAULT;
    std::string distribution = "bits";
    std::string type;
    /// Empty if the output's suffix is to say.
    std::string format;
    std::optional<std::string> output;
};

void generate(rocrand_cpp::backend where, const generate_options& chosen);
/// Whether every device gave the frozen bits. `automatic` takes the CPU and whatever GPUs there
/// are.
bool verify(rocrand_cpp::backend where);
/// Prints the lines that catalog/checksums.txt lacks.
void print_missing_lines(rocrand_cpp::backend where);
void bench(rocrand_cpp::backend where);

}  // namespace cli
