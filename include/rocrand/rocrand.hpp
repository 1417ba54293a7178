/// @file
/// The C++ API, in namespace rocrand_cpp. It needs only C++11 and a host compiler.
///
///     rocrand_cpp::philox4x32_10 engine(rocrand_cpp::backend::automatic, 42);
///     rocrand_cpp::buffer<float> values(rocrand_cpp::backend::automatic, 1000);
///     rocrand_cpp::normal_distribution<float>()(engine, values.data(), values.size());
#pragma once

#include "cpp/array_distributions.hpp"
#include "cpp/buffer.hpp"
#include "cpp/described_distributions.hpp"
#include "cpp/distributions.hpp"
#include "cpp/engines.hpp"
#include "cpp/keys.hpp"
#include "cpp/qmc.hpp"
#include "cpp/special_distributions.hpp"
