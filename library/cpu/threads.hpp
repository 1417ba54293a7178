#pragma once

#include <functional>

#include "../layout/source.hpp"

namespace crossrand::cpu {

/// Less work than this is not worth waking a thread for.
inline constexpr uint64 values_per_thread = 1 << 17;

/// Cuts [0, items) into one range a thread, for `most_threads` at the most.
void run_on_threads(uint64 items, uint64 most_threads, const execution& how,
                    const std::function<void(uint64, uint64)>& work);

/// Calls `work(begin, end)` over [0, items), which together make `values` values.
template <class Work>
void share_out(uint64 items, uint64 values, const execution& how, const Work& work) {
    if (values < 2 * values_per_thread) {
        work(0, items);
    } else {
        run_on_threads(items, values / values_per_thread, how, std::cref(work));
    }
}

}  // namespace crossrand::cpu
