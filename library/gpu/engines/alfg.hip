#include "../lagged_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<alfg>>() {
    return std::make_unique<lagged_source<alfg>>();
}

}  // namespace crossrand::gpu
