#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<lfsr113>>() {
    return std::make_unique<strands_source<strands<lfsr113>>>();
}

}  // namespace crossrand::gpu
