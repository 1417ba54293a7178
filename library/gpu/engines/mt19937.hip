#include "../twister_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<mt19937>>() {
    return std::make_unique<twister_source>();
}

}  // namespace crossrand::gpu
