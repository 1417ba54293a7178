#include "../leapfrog_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<pcg64dxsm>>() {
    return std::make_unique<leapfrog_source>();
}

}  // namespace crossrand::gpu
