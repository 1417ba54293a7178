#pragma once

#include <optional>
#include <rocrand.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

/// A bad option, as against a failure while working.
struct usage_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct generate_options {
    std::string engine = "philox4x32_10";
    std::optional<unsigned long long> seed;
    std::optional<unsigned long long> offset;
    std::optional<unsigned long long> count;
    std::optional<unsigned long long> dimensions;
    rocrand_ordering ordering = ROCRAND_ORDERING_PSEUDO_DEFAULT;
    std::string distribution = "bits";
    std::string type;
    std::string format = "text";
    std::optional<std::string> output;
};

void generate(rocrand_cpp::backend where, const generate_options& chosen);
/// Whether every device gave the frozen bits. `automatic` takes the CPU and whatever GPUs there
/// are.
bool verify(rocrand_cpp::backend where);
void bench(rocrand_cpp::backend where);

}  // namespace cli
