#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<mrg31k3p>>() {
    return std::make_unique<strands_source<strands<mrg31k3p>>>();
}

}  // namespace crossrand::gpu
