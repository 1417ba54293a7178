// The earlier name of distribution.hpp.
#pragma once

#include "distribution.hpp"
