// Programs include this name directly.
#pragma once

#include "device/functions.hpp"
