#pragma once

#include "../math/exp.hpp"
#include "../math/log.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Foresees in float what `poisson::attempt_in_double` would do, at a fraction of the cost. It is
/// sure only where every comparison is clear by several times its error, so its own rounding never
/// shows.
class poisson_estimate {
public:
    bool is_sure = false;
    bool accepts = false;
    uint32 value = 0;

    CROSSRAND_INLINE poisson_estimate(double rate, const uint32* words) {
        if (rate < 10) {
            search(static_cast<float>(rate), static_cast<float>(words[1]) * 0x1p-32F);
        } else if (rate < 1e6) {
            propose(rate, words);
        }
    }

private:
    static constexpr float tolerance = 2e-5F;

    CROSSRAND_INLINE static float size_of(float x) { return math::max(x, -x); }

    /// All three numbers are kept times k!, which saves a division at each step.
    CROSSRAND_INLINE void search(float rate, float uniform) {
        float probability = math::exp(-rate);
        float rest = uniform - probability;
        float doubt = tolerance;
        float k = 0;
        while (rest > doubt) {
            k += 1;
            probability *= rate;
            rest = math::fma(rest, k, -probability);
            doubt *= k;
        }
        is_sure = accepts = rest < -doubt;
        value = static_cast<uint32>(k);
    }

    CROSSRAND_INLINE void propose(double exact_rate, const uint32* words) {
        const auto whole = static_cast<int32>(exact_rate);
        const auto fraction = static_cast<float>(exact_rate - whole);
        const auto rate = static_cast<float>(exact_rate);
        const float b = math::fma(math::sqrt(rate), 2.53F, 0.931F);
        const float a = math::fma(b, 0.02483F, -0.059F);
        const float u = static_cast<float>(static_cast<int32>(words[0] ^ 0x80000000U)) * 0x1p-32F;
        const float v = math::fma(static_cast<float>(words[1]), 0x1p-32F, 0x1p-33F);
        const float margin = 0.5F - size_of(u);
        if (margin < 0.013F + tolerance) {
            is_sure = margin < 0.013F - tolerance && v > 0.013F + tolerance;
            return;
        }

        // One division serves two quotients.
        const float reciprocal = math::reciprocal(margin * rate);
        const float per_margin = reciprocal * rate;
        const float offset = math::fma(math::fma(2 * a, per_margin, b), u, fraction + 0.43F);
        const float rounded = offset - 0.5F + 0x1.8p23F;
        const int32 steps = math::bit_cast<int32>(rounded) - 0x4b400000;
        const auto step = static_cast<float>(steps);
        if (size_of(offset - step - 0.5F) > 0.5F - tolerance * (1 + size_of(offset) / 2)) return;
        if (whole + steps <= 0) {
            is_sure = whole + steps < 0;
            return;
        }
        value = whole + steps;

        // By Stirling's series, the hat over the probability of k is under 1 where `excess` is
        // under 0.
        const auto k = static_cast<float>(value);
        const float spread = math::fma(a * per_margin, per_margin, b) * (b - 3.4F);
        const float shared = math::reciprocal(spread * k);
        const float hat = v * math::fma(b - 3.4F, 1.1239F, 1.1328F) * (shared * k);
        const float per_k = shared * spread;
        const float above = step - fraction;
        const float per_rate = reciprocal * margin;
        const float deviance = math::fma(k, math::log(k * per_rate, above * per_rate), -above);
        const float excess = math::fma(math::log(hat * hat * k * 6.2831853F), 0.5F, deviance) +
                             per_k * math::fma(per_k * per_k, -1.0F / 360, 1.0F / 12);
        const float doubt =
            math::fma(size_of(above), 2e-6F, math::fma(per_k * per_k, 1e-3F, 1e-4F));
        const float squeeze = math::fma(0.9277F - v, b - 2, -3.6224F);
        accepts = excess < 0;
        is_sure = size_of(excess) > doubt &&
                  (accepts || margin < 0.07F - tolerance || squeeze < -tolerance * b);
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
