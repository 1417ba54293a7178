#pragma once

#include <crossrand/base.hpp>

namespace crossrand {

/// Direction vectors as [dimension][bits of Word], valid for the first `dimensions`. They are
/// expanded on demand, and stay at one address for the life of the process.
template <class Word>
const Word* sobol_directions(uint32 dimensions);

}  // namespace crossrand
