#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<lanes<mrg32k3a>>() {
    return std::make_unique<lanes_source<lanes<mrg32k3a>>>();
}

}  // namespace crossrand::gpu
