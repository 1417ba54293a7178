// Draws from every added law, and records the bits of the results. Like exercise.hpp, it needs no
// system header.
#pragma once

#include "exercise.hpp"

namespace support {

/// Parameters are products, and results feed sums: both invite a compiler to fuse operations.
template <class Real>
CROSSRAND_FUNCTION void exercise_real_laws(crossrand::philox4x32_10& rng, Real x,
                                           recorder& record) {
    namespace law = crossrand;
    constexpr Real tenth = 0.1;
    record(law::interval<Real>(x * -0.3, x * 0.7, law::ends::neither)(rng) + tenth);
    record(law::exponential<Real>(x * tenth)(rng) + tenth);
    record(law::gamma<Real>(x * tenth * tenth, 3)(rng) + tenth);
    record(law::beta<Real>(x * tenth, Real{0.3})(rng) + tenth);
    record(law::student_t<Real>(x * tenth)(rng) + tenth);
    record(law::cauchy<Real>(x * tenth, 3)(rng) + tenth);
    record(law::weibull<Real>(x * tenth, 3)(rng) + tenth);
    record(law::truncated_normal<Real>(x * tenth, 3, 9, 10 + x * tenth * tenth)(rng) + tenth);
}

CROSSRAND_FUNCTION void exercise_laws(unsigned case_number, unsigned* words) {
    namespace law = crossrand;
    recorder record{words};
    law::philox4x32_10 rng(case_number);
    const double x = case_number + 1;
    exercise_real_laws(rng, static_cast<float>(x), record);
    exercise_real_laws(rng, x, record);
    record(law::integer<unsigned long long>(0, 0x9e3779b97f4a7c15 * case_number)(rng));
    record(law::binomial(case_number * case_number, x * 0.0001)(rng));
    record(law::geometric<>(x * 0.0001)(rng));
    record(law::packed_bernoulli(x * 0.0001)(rng) + law::bernoulli(x * 0.0001)(rng));
    record(static_cast<float>(law::normal<law::bfloat16>(0, 3)(rng)));
    record(static_cast<float>(law::interval<law::float16>(-x, 0.1)(rng)));
    record(law::permutation(case_number + 300, rng)[case_number]);
    record(static_cast<float>(law::as_float16<law::normal>(0, 3)(rng)));
    record(law::normal(x, 0.5)(rng));
    law::xorwow related(case_number);
    law::gamma<float> changed(2);
    changed.shape = static_cast<float>(x);
    record(changed(related));
    law::mrg31k3p narrow(case_number);
    record(law::packed_bernoulli(0.3)(narrow));
    // Words on both sides of the low end, which a float cannot tell apart.
    const unsigned near_an_end[2] = {2799165400U + case_number % 1024 * 2, case_number};
    record(law::truncated_normal<float>(0, 1, 0.39F, 1.48F).map<law::word_format>(near_an_end));
    record(law::pcg64dxsm(case_number, case_number, case_number)());
}

}  // namespace support
