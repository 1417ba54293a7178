// The CPU back end: host memory, and the choice of instruction set.
#include "../backend/backend.hpp"

#include <strings.h>

#include <cstdlib>
#include <cstring>

#include "../support/failure.hpp"

namespace crossrand {
namespace cpu {

// simd/sources.cpp and keyed_source.cpp, compiled once for each instruction set.
using source_maker = std::unique_ptr<source>(const engine_facts&);
using keyed_maker = std::unique_ptr<source>();
// clang-format off
namespace portable { source_maker make_source; keyed_maker make_keyed_source; }
namespace avx2 { source_maker make_source; keyed_maker make_keyed_source; }
namespace avx512 { source_maker make_source; keyed_maker make_keyed_source; }
namespace neon { source_maker make_source; keyed_maker make_keyed_source; }
// clang-format on

namespace {

struct instruction_set {
    const char* name;
    bool is_supported;
    source_maker* make_source;
    keyed_maker* make_keyed_source;
};

instruction_set choose_instruction_set() {
    const instruction_set best_first[] = {
#ifdef CROSSRAND_HAS_avx512
        {"avx512",
         __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
             __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
             __builtin_cpu_supports("avx512bw"),
         avx512::make_source, avx512::make_keyed_source},
#endif
#ifdef CROSSRAND_HAS_avx2
        {"avx2",
         __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
             __builtin_cpu_supports("bmi2"),
         avx2::make_source, avx2::make_keyed_source},
#endif
#ifdef CROSSRAND_HAS_neon
        {"neon", true, neon::make_source, neon::make_keyed_source},
#endif
        {"portable", true, portable::make_source, portable::make_keyed_source},
    };
    const char* const forced = std::getenv("CROSSRAND_CPU_TARGET");
    const bool is_forced = forced != nullptr && *forced != '\0';
    std::string offered;
    for (const instruction_set& set : best_first) {
        if (!set.is_supported) continue;
        if (!is_forced || strcasecmp(forced, set.name) == 0) return set;
        offered.append(offered.empty() ? "" : ", ").append(set.name);
    }
    fail(ROCRAND_STATUS_NO_DEVICE, "CROSSRAND_CPU_TARGET is '%s', but this CPU and build offer: %s",
         forced, offered.c_str());
}

class host final : public backend {
public:
    std::string device_name() const override {
        return std::string("CPU (") + choose_instruction_set().name + ")";
    }

    int current_device() const override { return 0; }

    std::unique_ptr<source> make_source(const engine_facts& engine, int /*device*/) const override {
        return choose_instruction_set().make_source(engine);
    }

    std::unique_ptr<source> make_keyed_source(int /*device*/) const override {
        return choose_instruction_set().make_keyed_source();
    }

    void* allocate(size_t bytes) const override {
        constexpr size_t cache_line = 64;
        void* memory = std::aligned_alloc(cache_line, divide_up(bytes, cache_line) * cache_line);
        if (memory == nullptr) {
            fail(ROCRAND_STATUS_ALLOCATION_FAILED, "the host cannot allocate %zu bytes", bytes);
        }
        return memory;
    }

    void release(void* memory) const override { std::free(memory); }

    void copy(void* destination, const void* from, size_t bytes) const override {
        std::memmove(destination, from, bytes);
    }

    void wait_for(void* /*stream*/) const override {}
};

/// Made by the compiler and never destroyed, since a program's static buffers may be made before
/// our statics and released after them.
union lasting_host {
    constexpr lasting_host() noexcept : instance() {}
    ~lasting_host() {}
    host instance;
} the_host;

}  // namespace
}  // namespace cpu

const backend& cpu_backend() { return cpu::the_host.instance; }

}  // namespace crossrand
