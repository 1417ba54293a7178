// The earlier name of these three.
#pragma once

#include "array_distributions.hpp"
#include "described_distributions.hpp"
#include "special_distributions.hpp"
