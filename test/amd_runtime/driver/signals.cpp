// The stand-in's signals: counters that queues lower, and that the host waits for.
#include "signals.hpp"

#include <list>
#include <mutex>

using namespace stand_in;

namespace {

struct watch {
    hsa_signal_t signal;
    hsa_signal_condition_t condition;
    hsa_signal_value_t compared;
    hsa_amd_signal_handler handler;
    void* argument;
};

std::mutex& mutex = *new std::mutex;
auto& new_watches = *new std::list<watch>;

[[noreturn]] void call_handlers() {
    for (std::list<watch> watches;; pause_briefly()) {
        {
            const std::lock_guard lock(mutex);
            watches.splice(watches.end(), new_watches);
        }
        watches.remove_if([](const watch& each) {
            const int64_t value = value_of(each.signal);
            return is_met(each.condition, value, each.compared) &&
                   !each.handler(value, each.argument);
        });
    }
}

}  // namespace

uint64_t stand_in::nanoseconds() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

extern "C" {

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t /*num_consumers*/,
                               const hsa_agent_t* /*consumers*/, hsa_signal_t* signal) {
    signal->handle = handle_of(new amd_signal_t{});
    value_of(*signal) = initial_value;
    return ok;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                                   const hsa_agent_t* consumers, uint64_t /*attributes*/,
                                   hsa_signal_t* signal) {
    return hsa_signal_create(initial_value, num_consumers, consumers, signal);
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal,
                                          volatile hsa_signal_value_t** value_ptr) {
    *value_ptr = &behind<amd_signal_t>(signal.handle).value;
    return ok;
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal) { return value_of(signal); }
hsa_signal_value_t hsa_signal_load_scacquire(hsa_signal_t signal) { return value_of(signal); }

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
    value_of(signal) = value;
}
void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
    value_of(signal) = value;
}
void hsa_signal_silent_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
    value_of(signal) = value;
}
void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
    value_of(signal) += value;
}
void hsa_signal_subtract_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
    value_of(signal) -= value;
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t compare_value,
                                             uint64_t timeout_hint,
                                             hsa_wait_state_t /*wait_state_hint*/) {
    const uint64_t start = nanoseconds();
    while (!is_met(condition, value_of(signal), compare_value) &&
           nanoseconds() - start < timeout_hint) {
        pause_briefly();
    }
    return value_of(signal);
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t cond,
                                          hsa_signal_value_t value, hsa_amd_signal_handler handler,
                                          void* arg) {
    static std::once_flag started;
    std::call_once(started, [] { std::thread(call_handlers).detach(); });
    const std::lock_guard lock(mutex);
    new_watches.push_back({signal, cond, value, handler, arg});
    return ok;
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t /*agent*/, hsa_signal_t /*signal*/,
                                                 hsa_amd_profiling_dispatch_time_t* time) {
    *time = {nanoseconds(), nanoseconds()};
    return ok;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t /*signal*/,
                                                   hsa_amd_profiling_async_copy_time_t* time) {
    *time = {nanoseconds(), nanoseconds()};
    return ok;
}
}
