#include "threads.hpp"

#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>

#include <algorithm>

#include "ieee_mode.hpp"
#endif

namespace crossrand::cpu {

#ifdef _OPENMP
namespace {

// libgomp's threads do not survive a fork, and a child would wait for them for ever. The program
// may have started them itself, so the handler is in place from the time we are loaded.
bool is_forked_child = false;
[[maybe_unused]] const int fork_watch =
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });

constexpr uint64 thread_limit = 1024;

uint64 thread_count(const execution& how) {
    if (is_forked_child) return 1;
    // The number of processors follows the affinity mask as it is now.
    return how.workers != 0 ? how.workers : std::min(omp_get_max_threads(), omp_get_num_procs());
}

}  // namespace
#endif

void run_on_threads(uint64 items, [[maybe_unused]] uint64 most_threads,
                    [[maybe_unused]] const execution& how,
                    const std::function<void(uint64, uint64)>& work) {
#ifdef _OPENMP
    const uint64 threads = std::min({thread_count(how), most_threads, items, thread_limit});
    if (threads > 1) {
#pragma omp parallel for num_threads(threads) schedule(static)
        for (uint64 i = 0; i < threads; ++i) {
            const ieee_mode mode;
            work(items * i / threads, items * (i + 1) / threads);
        }
        return;
    }
#endif
    work(0, items);
}

}  // namespace crossrand::cpu
