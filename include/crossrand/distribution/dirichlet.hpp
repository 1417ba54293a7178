#pragma once

#include "gamma.hpp"
#include "row.hpp"

/* description
name = "dirichlet"
number = 1440
form = "row"
types = ["float", "double"]
summary = "Dirichlet: shares that sum to 1, with means alpha / sum(alpha)."
formula = "f(x) = Gamma(sum(alpha)) prod(x[i]^(alpha[i] - 1) / Gamma(alpha[i])), for sum(x) = 1"
cases = [["dirichlet", "float double", [0.5, 1, 300]],
         ["small_dirichlet", "float double", [0.001, 0, 0.03]]]
[parameters.alpha]
axes = 1
example = [1, 2, 3]
meaning = "the shape of each share"
limits = "each 0, or 1e-20 to 1e20; not all 0"
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Shares that sum to 1 within rounding, as float or double. A share is 0 if its alpha is, and else
/// at least the least normal number. Invalid parameters give a row of NaN.
///
///     const float alpha[] = {1, 2, 3};
///     float shares[3];
///     crossrand::dirichlet<float>(3, alpha)(rng, shares);
///
/// They are gamma values divided by their sum. At a shape of 0.001 most gamma values are below the
/// range of float, so small ones are kept as logarithms until the greatest is known.
template <class Value = float>
struct dirichlet : row_base<dirichlet<Value>, checked_real<Value>> {
    using Real = checked_real<Value>;
    using limits = real_limits<Real>;

    uint32 length;
    /// Not copied: it must be readable wherever the distribution draws.
    const Real* alpha;

    CROSSRAND_INLINE dirichlet(uint32 its_length, const Real* its_alpha)
        : length(its_length), alpha(its_alpha) {}

    CROSSRAND_INLINE const char* fault() const {
        bool has_share = false;
        for (uint32 i = 0; i < length; ++i) {
            if (alpha[i] == 0) continue;
            if (!limits::is_shape(alpha[i])) return "each alpha but 0" CROSSRAND_SHAPE_LIMITS;
            has_share = true;
        }
        return has_share ? nullptr : "at least one alpha must be above 0";
    }

    CROSSRAND_INLINE void from(const row_stream& stream, Real* row) const {
        Real peak = -limits::largest;
        uint32 peak_place = length;
        for (uint32 i = 0; i < length; ++i) {
            const Real shape = alpha[i];
            if (shape != 0 && !limits::is_shape(shape)) {
                peak_place = length;
                break;
            }
            const Real drawn = shape == 0 ? 0 : gamma_or_its_log(stream, i, shape);
            row[i] = drawn;
            if (drawn != 0 && drawn > peak) {
                peak = drawn;
                peak_place = i;
            }
        }
        if (peak_place == length) {
            for (uint32 i = 0; i < length; ++i) row[i] = dirichlet::on_fault();
            return;
        }

        const Real log_peak = peak > 0 ? math::log(peak) : peak;
        double sum = 0;
        for (uint32 i = 0; i < length; ++i) {
            Real weight = row[i];
            if (i == peak_place) {
                weight = 1;
            } else if (weight > 0) {
                weight = limits::positive(math::divide(weight, peak));
            } else if (weight < 0) {
                // Two huge logarithms that round alike are still far apart.
                weight = limits::positive(
                    math::exp(weight == peak ? peak * lost_share<Real> : weight - log_peak));
            }
            row[i] = weight;
            sum += weight;
        }
        for (uint32 i = 0; i < length; ++i) {
            if (row[i] != 0)
                row[i] = limits::positive(math::divide(row[i], static_cast<Real>(sum)));
        }
    }

private:
    /// The sign tells which: a logarithm is under -10, since a shape under 1 has a base under 200.
    CROSSRAND_INLINE static Real gamma_or_its_log(const row_stream& stream, uint32 place,
                                                  Real shape) {
        constexpr int count = words_in_real<Real>;
        const gamma_proposal<Real> proposal(shape);
        typename gamma_proposal<Real>::value drawn{};
        CROSSRAND_NO_UNROLL
        for (uint32 attempt = 0; attempt < most_attempts; ++attempt) {
            const auto words = stream.words<2 * count>(place, attempt);
            if (proposal.template attempt<count>(words.elements, drawn)) break;
        }
        if (shape >= 1) return drawn.base;
        return drawn.log_factor > -16 ? drawn.base * math::exp(drawn.log_factor)
                                      : math::settled(drawn.log_factor) + math::log(drawn.base);
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
