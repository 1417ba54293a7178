#include <chrono>
#include <cstdio>

#include "../catalog/draws.hpp"
#include "commands.hpp"

namespace cli {

void bench(rocrand_cpp::backend where) {
    using clock = std::chrono::steady_clock;
    const size_t bytes =
        rocrand_cpp::resolve(where) == rocrand_cpp::backend::gpu ? 1 << 29 : 1 << 24;
    const char* const laws[] = {"bits32", "uniform_float", "uniform_double", "normal_float",
                                "normal_double"};
    rocrand_cpp::buffer<unsigned char> output(where, bytes);

    std::printf("%s: GB/s, the fastest of 5 fills of %zu MiB\n%-18s",
                rocrand_cpp::device_name(where).c_str(), bytes >> 20, "engine");
    for (const char* name : laws) std::printf(" %15s", name);
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines()) {
        std::printf("\n%-18s", info.name.c_str());
        rocrand_cpp::any_engine engine = catalog::seeded(where, info, 1, 128);
        for (const char* name : laws) {
            const catalog::draw law = catalog::draw_named(name);
            clock::duration fastest = clock::duration::max();
            for (int run = 0; run < 5; ++run) {
                const auto start = clock::now();
                law.fill(engine, output.data(), bytes / law.value_bytes);
                // Reading a byte waits for the GPU.
                output.to_host(0, 1);
                fastest = std::min(fastest, clock::now() - start);
            }
            std::printf(" %15.1f", static_cast<double>(bytes) /
                                       std::chrono::duration<double, std::nano>(fastest).count());
        }
    }
    std::puts("");
}

}  // namespace cli
