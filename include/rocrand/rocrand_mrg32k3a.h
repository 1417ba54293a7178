#pragma once

#include "../crossrand/engine/mrg32k3a.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

template <>
struct particulars<crossrand::mrg32k3a> {
    static constexpr unsigned long long default_seed = ROCRAND_MRG32K3A_DEFAULT_SEED;
};

using mrg32k3a_engine = state<crossrand::mrg32k3a>;

}  // namespace rocrand_device

using rocrand_state_mrg32k3a = rocrand_device::mrg32k3a_engine;

/// A sequence is 2^127 words.
CROSSRAND_INLINE void skipahead_sequence(unsigned long long sequence,
                                         rocrand_state_mrg32k3a* state) {
    crossrand::mrg32k3a_rule::discard_sequences(static_cast<crossrand::mrg32k3a*>(state)->state(),
                                                sequence);
}
