// A stand-in for AMD's driver, libhsa-runtime64, on which the real HIP runtime runs without a card.
// Queues, signals and barriers work. Kernels are loaded and dispatched, but compute nothing.
//
// STAND_IN_GPUS lists its cards, as in "gfx942,gfx942". Kernels of the runtime's own are checked
// against a card's limits, and otherwise left out of what follows.
#pragma once

#include <string>
#include <vector>

namespace stand_in {

struct activity {
    /// The GPU of each kernel, in the order in which they started.
    std::vector<int> kernels;
    /// Kernels that started while another was running.
    int overlaps = 0;
    std::vector<std::string> broken_limits;
    /// The host waited for a held kernel, which was let go after some seconds.
    bool host_waited = false;
};

/// From now on a kernel that starts keeps running.
void hold_kernels();
void release_kernels();

/// Runs every queue as far as it can go, and returns what has happened since the last call.
activity take_activity();

/// Live allocations in a GPU's memory.
size_t allocations_on(int gpu);

/// Whether registered host memory gets another address on the GPU.
void move_registered_memory(bool moves);

}  // namespace stand_in
