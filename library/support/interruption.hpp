#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include "failure.hpp"

namespace crossrand {

/// Asks the program, now and then, whether a long call should stop. Only the thread that made it
/// asks; the others learn the answer.
class interruption {
public:
    static constexpr std::chrono::milliseconds period{100};

    interruption(int (*should_stop)(void*), void* context)
        : should_stop_(should_stop), context_(context) {}
    interruption(const interruption&) = delete;
    interruption& operator=(const interruption&) = delete;
    ~interruption() { innermost_ = outer_; }

    /// For each step of a long loop on the caller's thread that has no generator, such as a
    /// table's.
    static void check_at(size_t step) {
        if (step % 65536 == 65535) check();
    }
    /// The same, for steps that are long.
    static void check() {
        if (innermost_ == nullptr || innermost_->is_asking_) return;
        if (innermost_->must_stop()) innermost_->fail_if_stopped();
    }

    /// Asks if it is time to.
    [[gnu::noinline]] bool must_stop() {
        if (std::this_thread::get_id() == owner_ && clock::now() >= next_question_) ask();
        return is_stopped_;
    }

    void ask() {
        if (is_stopped_) return;
        const pid_t process = getpid();
        is_asking_ = true;
        // If the answer forks, the child lacks the threads that had the rest of the work.
        is_stopped_ = should_stop_(context_) != 0 || getpid() != process;
        is_asking_ = false;
        next_question_ = clock::now() + period;
    }

    bool is_asking() const { return is_asking_; }

    void fail_if_stopped() const {
        if (is_stopped_) fail(CROSSRAND_STATUS_INTERRUPTED, "the call was asked to stop");
    }

private:
    using clock = std::chrono::steady_clock;

    static inline thread_local interruption* innermost_ = nullptr;
    interruption* outer_ = std::exchange(innermost_, this);
    int (*should_stop_)(void*);
    void* context_;
    std::thread::id owner_ = std::this_thread::get_id();
    clock::time_point next_question_ = clock::now() + period;
    bool is_asking_ = false;
    std::atomic<bool> is_stopped_ = false;
};

}  // namespace crossrand
