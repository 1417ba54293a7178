#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<lanes<xorwow>>() {
    return std::make_unique<lanes_source<lanes<xorwow>>>();
}

}  // namespace crossrand::gpu
