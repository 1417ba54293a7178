#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace crossrand {

/// While it lives, this thread rounds to nearest, keeps subnormal numbers and traps on nothing.
/// <cfenv> costs as much as a small fill, so the two main architectures go to the register.
class ieee_mode {
public:
    ieee_mode(const ieee_mode&) = delete;
    ieee_mode& operator=(const ieee_mode&) = delete;

#if defined(__x86_64__)
    ieee_mode() : saved_(_mm_getcsr()) {
        if (differs()) _mm_setcsr(standard);
    }
    ~ieee_mode() {
        if (differs()) _mm_setcsr(saved_);
    }

private:
    static constexpr unsigned standard = 0x1f80;
    static constexpr unsigned sticky_flags = 0x3f;
    bool differs() const { return (saved_ & ~sticky_flags) != standard; }
    unsigned saved_;
#elif defined(__aarch64__)
    ieee_mode() {
        asm volatile("mrs %0, fpcr" : "=r"(saved_));
        if (saved_ != 0) asm volatile("msr fpcr, xzr" ::: "memory");
    }
    ~ieee_mode() {
        if (saved_ != 0) asm volatile("msr fpcr, %0" : : "r"(saved_) : "memory");
    }

private:
    unsigned long saved_;
#else
    ieee_mode() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~ieee_mode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_;
#endif
};

}  // namespace crossrand
