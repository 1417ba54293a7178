#pragma once

#include "../../rocrand/rocrand_mtgp32_11213.h"
