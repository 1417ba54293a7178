#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<curand::mrg32k3a, 81920>>() {
    return std::make_unique<strands_source<strands<curand::mrg32k3a, 81920>>>();
}

}  // namespace crossrand::gpu
