#pragma once

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string>

namespace sample {

/// Removes a file when it goes out of scope or a signal ends the program, unless it is released.
class file_remover {
public:
    explicit file_remover(const std::string& path) : path_(path), older_(newest) {
        newest = this;
        for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
            if (std::signal(signal, remove_all) == SIG_IGN) std::signal(signal, SIG_IGN);
        }
    }
    file_remover(const file_remover&) = delete;
    file_remover& operator=(const file_remover&) = delete;
    /// The newest must go first.
    ~file_remover() {
        remove();
        newest = older_;
    }

    const char* path() const { return path_.c_str(); }
    void release() { is_released_ = true; }

private:
    void remove() const {
        if (!is_released_) unlink(path());
    }

    // NOLINTBEGIN(bugprone-signal-handler): it only reads atomics and calls unlink.
    static void remove_all(int signal) {
        for (const file_remover* file = newest; file != nullptr; file = file->older_)
            file->remove();
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    // NOLINTEND(bugprone-signal-handler)

    inline static std::atomic<const file_remover*> newest = nullptr;
    const std::string path_;
    const file_remover* const older_;
    std::atomic<bool> is_released_ = false;
};

}  // namespace sample
