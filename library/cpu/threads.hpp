#pragma once

#include <algorithm>
#include <functional>

#include "../backend/source.hpp"
#include "../support/interruption.hpp"

namespace crossrand::cpu {

/// Less work than this is not worth waking a thread for.
inline constexpr uint64 values_per_thread = 1 << 17;
/// Few enough that an interruption is soon noticed, and enough to hide the start of a piece.
inline constexpr uint64 values_per_piece = 1 << 21;

/// Cuts [0, items) into one range a thread, for `most_threads` at the most.
void run_on_threads(uint64 items, uint64 most_threads, const execution& how,
                    const std::function<void(uint64, uint64)>& work);

/// Calls `work(begin, end)` over [0, items), which together make `values` values. Fails if the
/// work was interrupted.
template <class Work>
void share_out(uint64 items, uint64 values, const execution& how, const Work& work) {
    if (values < 2 * values_per_thread) {
        work(0, items);
    } else {
        run_on_threads(items, values / values_per_thread, how, std::cref(work));
    }
    if (how.watch != nullptr) how.watch->fail_if_stopped();
}

CROSSRAND_INLINE bool must_stop(const execution& how) {
    return how.watch != nullptr && how.watch->must_stop();
}

/// Within `share_out`: calls `work(first, last)` for each `piece` of a range, until interrupted.
template <class Work>
CROSSRAND_INLINE void in_pieces(uint64 begin, uint64 end, uint64 piece, const execution& how,
                                const Work& work) {
    for (; begin < end && !must_stop(how); begin += piece)
        work(begin, std::min(end, begin + piece));
}

}  // namespace crossrand::cpu
