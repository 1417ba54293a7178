/// @file
/// Quasi-Monte Carlo inside kernels: the points of any seed, and Brownian paths. It is apart from
/// crossrand.hpp because it holds half a megabyte of constants.
///
///     auto rng = crossrand::sobol_sequence<>(crossrand::scramble::owen, seed).point(thread_index);
///     const crossrand::brownian<double> motion(table);
///     motion(rng, path);
#pragma once

#include "distribution/brownian.hpp"
#include "distribution/uniform.hpp"
#include "engine/sobol_sequence.hpp"
