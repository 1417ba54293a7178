#include "../runs_kernel.hpp"

namespace crossrand::gpu {

template <>
std::unique_ptr<source> make_source<linear<xorshift128>>() {
    return std::make_unique<runs_source<xorshift128>>();
}

}  // namespace crossrand::gpu
