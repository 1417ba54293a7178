// The vendor's own library: cuRAND on NVIDIA, rocRAND on AMD.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Fills `count` values. It owns its generator.
using filler = std::function<void(void* output, size_t count)>;

/// A name for each ordering that is worth timing; none if the library is not installed.
std::vector<std::string> rival_orderings();

/// Empty if the rival lacks the engine, the ordering or the distribution.
filler make_rival(const std::string& ordering, const std::string& engine, unsigned dimensions,
                  const std::string& distribution);

}  // namespace bench
