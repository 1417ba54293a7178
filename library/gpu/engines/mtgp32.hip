#include "../tiles_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<tiles<mtgp32>>() {
    return std::make_unique<tiles_source>();
}

}  // namespace crossrand::gpu
