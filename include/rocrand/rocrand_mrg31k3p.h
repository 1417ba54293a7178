#pragma once

#include "../crossrand/engine/mrg31k3p.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

template <>
struct particulars<crossrand::mrg31k3p> {
    static constexpr unsigned long long default_seed = ROCRAND_MRG31K3P_DEFAULT_SEED;
};

using mrg31k3p_engine = state<crossrand::mrg31k3p>;

}  // namespace rocrand_device

using rocrand_state_mrg31k3p = rocrand_device::mrg31k3p_engine;

/// A sequence is 2^134 words.
CROSSRAND_INLINE void skipahead_sequence(unsigned long long sequence,
                                         rocrand_state_mrg31k3p* state) {
    crossrand::mrg31k3p_rule::discard_sequences(static_cast<crossrand::mrg31k3p*>(state)->state(),
                                                sequence);
}
