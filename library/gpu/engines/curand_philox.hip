#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<lanes<philox_lane, 65536>>() {
    return std::make_unique<lanes_source<lanes<philox_lane, 65536>>>();
}

}  // namespace crossrand::gpu
