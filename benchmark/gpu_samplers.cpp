// The distributions that rocRAND lacks, in values a second. against_pytorch.py has their rival.
#include "../catalog/draws.hpp"
#include "gpu_timer.hpp"

namespace bench {

void add_samplers(void* output) {
    constexpr size_t most_values = size_t{1} << 27;
    std::vector<catalog::draw> draws = catalog::sampler_draws();
    for (const catalog::described_case& given : catalog::vector_cases())
        draws.push_back(catalog::draw_of(given));
    for (const char* engine_name : {"philox4x32_10", "xorwow"}) {
        for (const catalog::draw& distribution : draws) {
            const size_t count = most_values - most_values % distribution.width;
            add_gpu_benchmark(
                "sampler/" + distribution.name + "/" + engine_name + "/crossrand",
                [=](benchmark::State& state) {
                    rocrand_cpp::any_engine engine(rocrand_cpp::backend::gpu,
                                                   rocrand_cpp::engine_named(engine_name).type);
                    time_on_gpu(state, [&] { distribution.fill(engine, output, count); });
                    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(count));
                });
        }
    }
}

}  // namespace bench
