#pragma once

#include "device/sobol.hpp"
