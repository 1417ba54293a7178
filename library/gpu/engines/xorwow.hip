#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<xorwow>>() {
    return std::make_unique<strands_source<strands<xorwow>>>();
}

}  // namespace crossrand::gpu
