#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<curand::xorwow, 4096>>() {
    return std::make_unique<strands_source<strands<curand::xorwow, 4096>>>();
}

}  // namespace crossrand::gpu
