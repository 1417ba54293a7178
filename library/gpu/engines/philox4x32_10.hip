#include "../counter_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<philox4x32_10>>() {
    return std::make_unique<counter_source<philox4x32_10>>();
}

}  // namespace crossrand::gpu
