#include "fork_delay.hpp"

#include <pthread.h>

namespace crossrand {
namespace {

pthread_rwlock_t delays = PTHREAD_RWLOCK_INITIALIZER;

// The child's thread has a new identity, so it cannot unlock what the parent's locked.
[[maybe_unused]] const int fork_watch =
    pthread_atfork([] { pthread_rwlock_wrlock(&delays); }, [] { pthread_rwlock_unlock(&delays); },
                   [] { pthread_rwlock_init(&delays, nullptr); });

}  // namespace

fork_delay::fork_delay() { pthread_rwlock_rdlock(&delays); }
fork_delay::~fork_delay() { pthread_rwlock_unlock(&delays); }

}  // namespace crossrand
