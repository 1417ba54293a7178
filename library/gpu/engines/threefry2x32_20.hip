#include "../counter_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<threefry2x32_20>>() {
    return std::make_unique<counter_source<threefry2x32_20>>();
}

}  // namespace crossrand::gpu
