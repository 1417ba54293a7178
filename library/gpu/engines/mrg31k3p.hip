#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<lanes<mrg31k3p>>() {
    return std::make_unique<lanes_source<lanes<mrg31k3p>>>();
}

}  // namespace crossrand::gpu
