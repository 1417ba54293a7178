#pragma once

namespace crossrand {

/// While one lives, a fork on another thread waits. Have one around every lock that all generators
/// share, and every static made at first use: a child would find it held for ever.
class fork_delay {
public:
    fork_delay();
    fork_delay(const fork_delay&) = delete;
    fork_delay& operator=(const fork_delay&) = delete;
    ~fork_delay();
};

}  // namespace crossrand
