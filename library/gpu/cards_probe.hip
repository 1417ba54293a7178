#include <crossrand/runtime.h>

#include "cards.hpp"

namespace crossrand::gpu {
namespace {

__global__ void do_nothing() {}

}  // namespace

const void* probe_kernel() { return reinterpret_cast<const void*>(do_nothing); }

}  // namespace crossrand::gpu
