// Whether this build has code for a card.
#pragma once

namespace crossrand::gpu {

/// Why the current card, whose number is `device`, cannot run our kernels; or null if it can.
const char* card_fault(int device);

/// A kernel that does nothing, built for the same cards as the others.
const void* probe_kernel();

}  // namespace crossrand::gpu
