/// @file
/// The native interface: every engine and distribution, for kernels and for the host. Header-only.
///
///     crossrand::philox4x32_10 rng(seed, subsequence);
///     float z = crossrand::normal<float>{}(rng);
#pragma once

#if __cplusplus < 201703L
#error "crossrand.hpp needs C++17: compile with -std=c++17"
#else

#include "distribution/bernoulli.hpp"
#include "distribution/beta.hpp"
#include "distribution/bfloat16.hpp"
#include "distribution/binomial.hpp"
#include "distribution/bits.hpp"
#include "distribution/cauchy.hpp"
#include "distribution/chi_squared.hpp"
#include "distribution/discrete.hpp"
#include "distribution/exponential.hpp"
#include "distribution/gamma.hpp"
#include "distribution/geometric.hpp"
#include "distribution/integer.hpp"
#include "distribution/interval.hpp"
#include "distribution/lognormal.hpp"
#include "distribution/normal.hpp"
#include "distribution/permutation.hpp"
#include "distribution/poisson.hpp"
#include "distribution/student_t.hpp"
#include "distribution/truncated_normal.hpp"
#include "distribution/uniform.hpp"
#include "distribution/weibull.hpp"
#include "engine/curand.hpp"
#include "engine/lagged.hpp"
#include "engine/lfsr113.hpp"
#include "engine/mrg31k3p.hpp"
#include "engine/mrg32k3a.hpp"
#include "engine/mt19937.hpp"
#include "engine/pcg64dxsm.hpp"
#include "engine/philox.hpp"
#include "engine/sobol.hpp"
#include "engine/threefry.hpp"
#include "engine/xorshift128.hpp"
#include "engine/xorwow.hpp"

#endif
