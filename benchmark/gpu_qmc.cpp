// Point-major Sobol points, and Brownian paths, in bytes a second.
#include "../catalog/draws.hpp"
#include "gpu_timer.hpp"

namespace bench {
namespace {

using rocrand_cpp::construction;

constexpr size_t most_values = size_t{1} << 28;

void add(const std::string& name, const char* engine_name, unsigned dimensions, size_t bytes,
         const std::function<void(rocrand_cpp::any_engine&)>& fill) {
    add_gpu_benchmark(
        "qmc/" + name + "/" + engine_name + "/crossrand", [=](benchmark::State& state) {
            const rocrand_cpp::engine_info info = rocrand_cpp::engine_named(engine_name);
            auto engine = catalog::seeded(rocrand_cpp::backend::gpu, info, 1, dimensions);
            if (info.is_quasi_random()) engine.order(CROSSRAND_ORDERING_POINT_MAJOR);
            time_on_gpu(
                state, [&] { fill(engine); }, 5, [&] { engine.offset(0); });
            state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(bytes));
        });
}

template <class Real>
void add_paths(const std::string& name, const char* engine, size_t times, construction by,
               void* output, const std::vector<std::vector<double>>& correlation = {}) {
    const rocrand_cpp::brownian_motion<Real> motion(rocrand_cpp::even_times(times), by,
                                                    correlation);
    const size_t paths = most_values / motion.length();
    add(name + "_" + std::to_string(times), engine, motion.length(),
        paths * motion.length() * sizeof(Real),
        [=](rocrand_cpp::any_engine& from) { motion(from, static_cast<Real*>(output), paths); });
}

}  // namespace

void add_qmc(void* output) {
    for (const char* engine :
         {"scrambled_sobol32", "owen_sobol32", "philox4x32_10", "philox4x32_7", "xorwow"}) {
        add_paths<float>("bridge_float", engine, 256, construction::bridge, output);
        add_paths<double>("bridge_double", engine, 256, construction::bridge, output);
    }
    const char* const sobol = "scrambled_sobol32";
    for (const size_t times : {12, 252, 512, 4096})
        add_paths<float>("bridge_float", sobol, times, construction::bridge, output);
    add_paths<float>("two_factors_float", sobol, 128, construction::bridge, output,
                     {{1, -0.7}, {-0.7, 1}});
    add_paths<float>("steps_float", sobol, 256, construction::steps, output);
    add_paths<float>("pca_float", sobol, 256, construction::pca, output);

    for (const char* engine : {"scrambled_sobol32", "owen_sobol32"}) {
        for (const char* name : {"uniform_float", "gaussian_float", "interval_double"}) {
            const catalog::draw distribution = catalog::draw_named(name);
            for (const unsigned dimensions : {3, 256}) {
                const size_t count = most_values / dimensions * dimensions;
                add(name + ("_" + std::to_string(dimensions)), engine, dimensions,
                    count * distribution.value_bytes,
                    [=](rocrand_cpp::any_engine& from) { distribution.fill(from, output, count); });
            }
        }
    }
}

}  // namespace bench
