// The library's threads are its own, but it obeys the program's OpenMP settings.
#include "processors.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

// Null unless the program has an OpenMP runtime. None of them starts a thread.
extern "C" {
[[gnu::weak]] int omp_in_parallel();
[[gnu::weak]] int omp_get_max_threads();
[[gnu::weak]] int omp_get_proc_bind();
[[gnu::weak]] int omp_get_num_places();
[[gnu::weak]] int omp_get_place_num_procs(int place);
[[gnu::weak]] void omp_get_place_proc_ids(int place, int* ids);
}

namespace crossrand::cpu {
namespace {

/// The first number of a list, or 0.
uint64 number_in(const char* variable) noexcept {
    const char* const text = std::getenv(variable);
    return text == nullptr ? 0 : std::strtoull(text, nullptr, 10);
}

// Read once, since another thread may be changing the environment during a call.
const uint64 default_threads = number_in("OMP_NUM_THREADS");
const uint64 thread_limit = number_in("OMP_THREAD_LIMIT");

uint64 limited(uint64 count, uint64 limit) { return limit == 0 ? count : std::min(count, limit); }

}  // namespace

cpu_set_t usable_processors() {
    cpu_set_t processors{};
    sched_getaffinity(0, sizeof processors, &processors);
    // OMP_PROC_BIND narrows the first thread's mask to one of the program's places.
    if (omp_get_place_proc_ids != nullptr && omp_get_proc_bind() != 0) {
        for (int place = 0; place < omp_get_num_places(); ++place) {
            int ids[CPU_SETSIZE];
            const int count = omp_get_place_num_procs(place);
            if (count > CPU_SETSIZE) continue;
            omp_get_place_proc_ids(place, ids);
            for (int i = 0; i < count; ++i) CPU_SET(ids[i], &processors);
        }
    }
    return processors;
}

uint64 allowed_threads(const execution& how, const cpu_set_t& processors) {
    if (omp_in_parallel != nullptr && omp_in_parallel() != 0) return 1;
    if (how.workers != 0) return limited(how.workers, thread_limit);
    // The set is empty on a machine with more processors than it can hold.
    const uint64 count = CPU_COUNT(&processors);
    const uint64 present = count != 0 ? count : std::thread::hardware_concurrency();
    const uint64 wanted = omp_get_max_threads != nullptr ? omp_get_max_threads() : default_threads;
    return limited(limited(present, wanted), thread_limit);
}

}  // namespace crossrand::cpu
