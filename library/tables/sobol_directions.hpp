#pragma once

#include <crossrand/base.hpp>

namespace crossrand {

/// Direction vectors as [dimension][bits of Word], valid for the first `dimensions`. They are
/// expanded on demand, and stay at one address for the life of the process.
template <class Word>
const Word* sobol_directions(uint32 dimensions);

/// A random linear scramble and digital shift: J. Matousek, "On the L2-discrepancy for anchored
/// boxes" (1998). Writes the scrambled vectors, laid out as above, and a shift for each dimension.
template <class Word>
void scramble_sobol(uint64 seed, uint32 dimensions, Word* directions, Word* shifts);

}  // namespace crossrand
