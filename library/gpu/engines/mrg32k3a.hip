#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<mrg32k3a>>() {
    return std::make_unique<strands_source<strands<mrg32k3a>>>();
}

}  // namespace crossrand::gpu
