#pragma once

#include <crossrand/distribution/tabulated.hpp>
#include <vector>

namespace crossrand {

void check_poisson_rate(double rate);

/// Numbers in proportion to the probabilities of `smallest`, `smallest + 1` and so on. What is left
/// out on either side weighs under 2^-55 of the whole.
struct poisson_weights {
    explicit poisson_weights(double rate);

    uint32 smallest;
    std::vector<double> weights;
};

/// The guide of `tabulated`, for one rate.
class poisson_table {
public:
    explicit poisson_table(double rate);

    double rate() const { return rate_; }
    const std::vector<uint32>& words() const { return words_; }
    /// The distribution that reads a copy of `words()`.
    tabulated distribution(const uint32* copy) const;

private:
    double rate_;
    tabulated distribution_;
    std::vector<uint32> words_;
};

}  // namespace crossrand
