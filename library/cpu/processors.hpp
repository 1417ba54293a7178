#pragma once

#include <sched.h>

#include "../backend/source.hpp"

namespace crossrand::cpu {

/// Where the threads of a call from this thread may run.
cpu_set_t usable_processors();

/// How many threads a call from this thread may use, counting itself.
uint64 allowed_threads(const execution& how, const cpu_set_t& processors);

}  // namespace crossrand::cpu
