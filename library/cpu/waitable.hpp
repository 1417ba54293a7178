#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <ctime>

namespace crossrand::cpu {

/// A value that threads can wait on. Unlike a condition variable it has no lock for a fork to
/// copy, and no destructor to hang an exit.
template <class Value>
class waitable {
public:
    Value get() const { return value_; }

    void set(Value value) {
        value_ = value;
        if (sleepers_ != 0) syscall(SYS_futex, &value_, FUTEX_WAKE_PRIVATE, INT_MAX);
    }

    /// Wakes nobody.
    bool change(Value from, Value to) { return value_.compare_exchange_strong(from, to); }

    /// False if the time ran out. It may return early.
    bool wait_while(Value value, std::chrono::milliseconds most) {
        // Waking takes as long as a small fill, and the next one often follows at once.
        const auto end_of_spin = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
        while (std::chrono::steady_clock::now() < end_of_spin) {
            if (value_ != value) return true;
#if defined(__x86_64__)
            __builtin_ia32_pause();
#endif
        }
        const timespec limit{most.count() / 1000, most.count() % 1000 * 1000000};
        ++sleepers_;
        const bool is_late = syscall(SYS_futex, &value_, FUTEX_WAIT_PRIVATE, value, &limit) != 0 &&
                             errno == ETIMEDOUT;
        --sleepers_;
        return !is_late;
    }

private:
    static_assert(sizeof(Value) == 4, "a futex has 32 bits");
    std::atomic<Value> value_{};
    std::atomic<unsigned> sleepers_{};
};

}  // namespace crossrand::cpu
