#pragma once

#include "rocrand_mtgp32.h"

#ifndef CROSSRAND_RUNTIME_COMPILER
/// The parameter sets of the bulk stream. Not const, since programs pass it to functions that take
/// a plain pointer.
inline mtgp32_fast_params mtgp32dc_params_fast_11213[crossrand::mtgp32::generators] = {
#include "../crossrand/engine/mtgp32_11213.inc"
};
#endif
