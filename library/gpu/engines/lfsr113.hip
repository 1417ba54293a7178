#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<lanes<lfsr113>>() {
    return std::make_unique<lanes_source<lanes<lfsr113>>>();
}

}  // namespace crossrand::gpu
