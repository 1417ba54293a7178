#include "../strands_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<strands<philox_strand, 65536>>() {
    return std::make_unique<strands_source<strands<philox_strand, 65536>>>();
}

}  // namespace crossrand::gpu
