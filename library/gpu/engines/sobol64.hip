#include "../sobol_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<dimension_major<sobol64>>() {
    return std::make_unique<sobol_source<uint64>>();
}

}  // namespace crossrand::gpu
