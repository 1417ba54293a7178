/// @file
/// The native interface: every engine and distribution, for kernels and for the host. Header-only.
///
///     crossrand::philox4x32_10 rng(seed, subsequence);
///     float z = crossrand::normal<float>{}(rng);
#pragma once

#include "distribution/all.hpp"
#include "distribution/brownian.hpp"
#include "distribution/categorical.hpp"
#include "distribution/permuted.hpp"
#include "distribution/weighted_distinct.hpp"
#include "engine/curand.hpp"
#include "engine/key.hpp"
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
#include "engine/xoshiro256pp.hpp"
