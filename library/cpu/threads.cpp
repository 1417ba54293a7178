// A pool of our own. GCC's OpenMP runtime hangs in a forked child once any library has used it, and
// ends the process when a thread cannot start.
#include "threads.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <csignal>
#include <exception>
#include <new>
#include <utility>

#include "../support/ieee_mode.hpp"
#include "processors.hpp"
#include "waitable.hpp"

namespace crossrand::cpu {
namespace {

struct job {
    const std::function<void(uint64, uint64)>& work;
    uint64 items;
    cpu_set_t processors;
    uint64 shares = 1;
    std::atomic<bool> has_failed = false;
    std::exception_ptr first_failure = nullptr;

    void run(uint64 share) noexcept {
        try {
            work(items * share / shares, items * (share + 1) / shares);
        } catch (...) {
            if (!has_failed.exchange(true)) first_failure = std::current_exception();
        }
    }
};

/// False if the system has no thread to give, or the program would be left with no address space.
bool start_thread(void* (*body)(void*), void* argument) {
    constexpr size_t stack_bytes = 1 << 20;
    constexpr size_t spared_bytes = 32 << 20;
    void* const spared = mmap(nullptr, spared_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (spared == MAP_FAILED) return false;

    // Signals are for the program's threads, but for faults and profilers.
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (const int own : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS, SIGPROF})
        sigdelset(&blocked, own);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread{};
    int error = pthread_create(&thread, &attributes, body, argument);
    // A stack also holds the program's thread-local data, which may not fit.
    if (error == EINVAL) error = pthread_create(&thread, nullptr, body, argument);
    if (error == 0) pthread_detach(thread);

    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    munmap(spared, spared_bytes);
    return error == 0;
}

/// A place for one thread, which serves one caller at a time. It never allocates, because the C
/// library would reserve a heap for it.
class alignas(64) worker {
public:
    bool hire() { return !is_hired_.exchange(true); }
    void dismiss() { is_hired_ = false; }

    bool ensure_thread() {
        if (state_.change(state::absent, state::idle) && !start_thread(serve, this)) {
            state_.set(state::absent);
        }
        return state_.get() == state::idle;
    }

    void offer(job& task, uint64 share) {
        task_ = &task;
        share_ = share;
        state_.set(state::offered);
    }

    /// Does the share on the caller's thread, if this one has not yet begun it.
    void take_back() {
        if (state_.change(state::offered, state::idle)) task_->run(share_);
    }

    void await(const execution& how) {
        while (state_.get() == state::working) {
            if (!state_.wait_while(state::working, interruption::period)) must_stop(how);
        }
    }

    void forget_thread() noexcept {
        if (is_hired_ || state_.get() != state::absent) new (this) worker;
    }

    /// In its caller's team.
    worker* next = nullptr;

private:
    enum class state : int { absent, idle, offered, working };

    static void* serve(void* self) {
        static_cast<worker*>(self)->serve_until_unneeded();
        return nullptr;
    }

    /// An idle thread ends, so that it cannot outlive the program's last.
    void serve_until_unneeded() {
        constexpr std::chrono::seconds longest_idle{1};
        const ieee_mode mode;
        cpu_set_t processors{};
        do {
            if (!state_.change(state::offered, state::working)) continue;
            if (!CPU_EQUAL(&processors, &task_->processors)) {
                processors = task_->processors;
                sched_setaffinity(0, sizeof processors, &processors);
            }
            task_->run(share_);
            state_.set(state::idle);
        } while (state_.wait_while(state::idle, longest_idle) || !hire());
        state_.set(state::absent);
        dismiss();
    }

    std::atomic<bool> is_hired_ = false;
    waitable<state> state_;
    job* task_ = nullptr;
    uint64 share_ = 0;
};

worker pool[1023];

[[maybe_unused]] const int fork_watch = pthread_atfork(nullptr, nullptr, []() noexcept {
    for (worker& place : pool) place.forget_thread();
});

/// Adds a share to the job for each worker that it finds. The first free ones are taken, so that
/// call after call a thread meets the data that is in its cache.
worker* hire_team(job& task, uint64 most_shares) {
    worker* team = nullptr;
    for (worker& candidate : pool) {
        if (task.shares >= most_shares) break;
        if (!candidate.hire()) continue;
        if (!candidate.ensure_thread()) {
            candidate.dismiss();
            break;
        }
        candidate.next = std::exchange(team, &candidate);
        ++task.shares;
    }
    return team;
}

}  // namespace

void run_on_threads(uint64 items, uint64 most_threads, const execution& how,
                    const std::function<void(uint64, uint64)>& work) {
    if (how.workers == 1) return work(0, items);
    job task{work, items, usable_processors()};
    worker* team =
        hire_team(task, std::min({allowed_threads(how, task.processors), most_threads, items}));
    uint64 share = task.shares;
    for (worker* member = team; member != nullptr; member = member->next) {
        member->offer(task, --share);
    }
    task.run(0);
    for (worker* member = team; member != nullptr; member = member->next) member->take_back();
    while (team != nullptr) {
        team->await(how);
        std::exchange(team, team->next)->dismiss();
    }
    if (task.first_failure) std::rethrow_exception(task.first_failure);
}

}  // namespace crossrand::cpu
