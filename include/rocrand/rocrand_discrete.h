// Programs include this name directly, and expect every state with it.
#pragma once

#include "rocrand_kernel.h"
