#pragma once

#include <hsa/amd_hsa_signal.h>

#include <atomic>
#include <thread>

#include "driver.hpp"

namespace stand_in {

inline std::atomic<int64_t>& value_of(hsa_signal_t signal) {
    return behind<std::atomic<int64_t>>(signal.handle + offsetof(amd_signal_t, value));
}

inline bool is_met(uint32_t condition, int64_t value, int64_t compared) {
    switch (condition) {
        case HSA_SIGNAL_CONDITION_EQ:
            return value == compared;
        case HSA_SIGNAL_CONDITION_NE:
            return value != compared;
        case HSA_SIGNAL_CONDITION_LT:
            return value < compared;
        default:
            return value >= compared;
    }
}

inline void pause_briefly() { std::this_thread::sleep_for(std::chrono::microseconds(200)); }

}  // namespace stand_in
