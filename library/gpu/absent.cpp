// Stands for the GPU back end in the CPU-only build.
#include "../backend/backend.hpp"

namespace crossrand {

const bool is_gpu_build = false;

const backend* gpu_backend() { return nullptr; }

const char* gpu_absence() { return "this build of crossrand has no GPU back end"; }

bool is_gpu_memory(const void* /*memory*/) { return false; }

}  // namespace crossrand
