#include "../lagged_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<gfsr>>() {
    return std::make_unique<lagged_source<gfsr>>();
}

}  // namespace crossrand::gpu
