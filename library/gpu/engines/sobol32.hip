#include "../sobol_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<dimension_major<sobol32>>() {
    return std::make_unique<sobol_source<uint32>>();
}

}  // namespace crossrand::gpu
