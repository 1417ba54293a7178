#pragma once

#include "../math/exp.hpp"
#include "bernoulli.hpp"

/* description
name = "binomial"
number = 1320
types = ["uint32"]
summary = "The successes in that many trials, each of probability p."
formula = "P(k) = C(trials, k) p^k (1 - p)^(trials - k)"
cases = [["binomial_20", "uint32", 20, 0.7], ["binomial_100", "uint32", 100, 0.3]]
cpp = { names = ["t", "p"], defaults = [1, 0.5] }
python = { names = ["n", "p"] }
[parameters]
trials = { type = "uint32", example = 20, meaning = "the trials", limits = "0 to 2^32 - 1" }
p = { type = "double", default = 0.5, example = 0.3, meaning = "P(success)", limits = "0 to 1" }
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// The successes in `trials` trials, for any 32-bit number of them and 0 <= p <= 1.
///
/// The rarer outcome is counted: by inversion if fewer than 10 are expected, and else by W.
/// Hormann's BTRS, "The generation of binomial random variates" (1993).
struct binomial : sampler<binomial, uint32, 2> {
    static constexpr bool rejects = true;

    uint32 trials;
    double p;

    CROSSRAND_INLINE constexpr explicit binomial(uint32 count = 1, double success = 0.5)
        : trials(count), p(math::settled(success)) {}

    CROSSRAND_INLINE constexpr const char* fault() const { return probability_fault(p); }

    CROSSRAND_INLINE bool attempt(const uint32* words, uint32& value) const {
        const double rare = math::min(p, 1 - p);
        uint32 count = 0;
        if (trials * rare < 10) {
            count = search(unit_from<double>(words), rare);
        } else if (!propose(words, rare, count)) {
            return false;
        }
        value = p <= 0.5 ? count : trials - count;
        return true;
    }

private:
    CROSSRAND_INLINE uint32 search(double uniform, double rare) const {
        const double n = trials;
        const double odds = rare / (1 - rare);
        double probability = math::exp(n * math::log(1 - rare, -rare));
        double k = 0;
        // Multiplying both sides by k saves a division at each step.
        for (double factorial = 1;
             uniform > probability && k < n && (k < 10 || probability > factorial * 0x1p-54);) {
            const double growth = (n - k) * odds;
            factorial *= ++k;
            uniform = math::fma(uniform - probability, k, 0);
            probability = math::fma(probability, growth, 0);
        }
        return static_cast<uint32>(k);
    }

    CROSSRAND_INLINE bool propose(const uint32* words, double rare, uint32& count) const {
        const double n = trials;
        const double deviation = math::sqrt(n * rare * (1 - rare));
        const double b = math::fma(deviation, 2.53, 1.15);
        const double a = math::fma(rare, 0.01, math::fma(b, 0.0248, -0.0873));
        const double u = unit_from<double, 1>(words) - 0.5;
        const double v = unit_from<double, 1>(words + 1);
        const double margin = 0.5 - (u < 0 ? -u : u);
        const double x = math::fma(2 * (a / margin) + b, u, math::fma(n, rare, 0.5));
        if (x < 0 || x >= n + 1) return false;
        count = static_cast<uint32>(x);
        if (margin >= 0.07 && v * b <= math::fma(b, 0.92, -4.2)) return true;

        const double hat = v * math::fma(b, 2.83, 5.1) * deviation * (margin * margin) /
                           (b * math::fma(b, margin * margin, a));
        // The log of P(k) / P(mode) by Stirling's series, in terms that are no larger than k -
        // mode.
        const double mode = static_cast<uint32>((n + 1) * rare);
        const double k = count;
        const double ratio =
            math::fma(k - mode, math::log(rare * (n - k + 1) / ((1 - rare) * (k + 1))),
                      math::fma(mode + 0.5, log_ratio(mode + 1, k + 1),
                                math::fma(n - mode + 0.5, log_ratio(n - mode + 1, n - k + 1),
                                          (stirling(mode) - stirling(k)) +
                                              (stirling(n - mode) - stirling(n - k)))));
        return math::log(hat) <= ratio;
    }

    CROSSRAND_INLINE static double log_ratio(double above, double below) {
        const double reciprocal = 1 / below;
        return math::log(math::fma(above, reciprocal, 0), (above - below) * reciprocal);
    }

    /// log(k!) - (k + 1/2) log(k + 1) + (k + 1) - log(2 pi) / 2.
    CROSSRAND_INLINE static double stirling(double k) {
        if (k < 2) return k == 0 ? 0.08106146679532726 : 0.04134069595540929;
        if (k < 4) return k == 2 ? 0.02767792568499834 : 0.02079067210376509;
        const double reciprocal = 1 / (k + 1);
        return math::fma(reciprocal,
                         math::horner(reciprocal * reciprocal, 1.0 / 12, -1.0 / 360, 1.0 / 1260,
                                      -1.0 / 1680, 1.0 / 1188),
                         0);
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
