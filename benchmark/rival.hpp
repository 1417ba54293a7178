// The vendor's own library: cuRAND on NVIDIA, rocRAND on AMD.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

using filler = std::function<void(void* output, size_t count)>;

/// A generator with one distribution. It lives as long as `fill`.
struct generator {
    filler fill;
    /// A quasi-random one goes back to its first point.
    std::function<void(unsigned long long seed)> reseed;
};

/// A name for each ordering that is worth timing; none if the library is not installed.
std::vector<std::string> rival_orderings();

/// Empty if the rival lacks the engine, the ordering or the distribution.
generator make_rival(const std::string& ordering, const std::string& engine, unsigned dimensions,
                     const std::string& distribution);

}  // namespace bench
