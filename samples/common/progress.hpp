#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "base.hpp"

namespace sample {

inline double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Shows on a terminal how far a long run has come.
class progress {
public:
    progress() = default;
    progress(const progress&) = delete;
    progress& operator=(const progress&) = delete;
    ~progress() {
        if (is_shown_) std::fputs("\r      \r", stderr);
    }

    void show(uint64 done, uint64 total) {
        if (seconds_since(last_) < 0.5 || isatty(STDERR_FILENO) == 0) return;
        std::fprintf(stderr, "\r%5.1f%%",
                     100.0 * static_cast<double>(done) / static_cast<double>(total));
        last_ = std::chrono::steady_clock::now();
        is_shown_ = true;
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    bool is_shown_ = false;
};

}  // namespace sample
