// Brownian paths and error bars.
#include <nanobind/stl/tuple.h>

#include "in_stream.hpp"

namespace binding {
namespace {

using namespace nb::literals;

using doubles = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;

void brownian(const engine& source, const view& output, const doubles& times,
              const doubles& correlation, int construction, bool are_increments) {
    const crossrand_brownian motion{times.data(),
                                    times.size(),
                                    correlation.data(),
                                    correlation.shape(0),
                                    static_cast<crossrand_construction>(construction),
                                    are_increments ? 1 : 0};
    const size_t length = motion.time_count * motion.factors;
    const size_t paths = length == 0 ? 0 : output.array.size() / length;
    const crossrand_type type = output.known().type;
    // The table of principal components takes time as the cube of the times.
    const uint64_t weight = construction == CROSSRAND_BY_PCA ? 1 + length / 64 : 1;
    draw_in_order(
        source, (paths + length) * length * weight, output, {}, [&](hipStream_t /*stream*/) {
            check(
                crossrand_generate_brownian(source.handle(), output.data(), type, paths, &motion));
        });
}

double mean(const doubles& values) {
    double found = 0;
    check(crossrand_mean(values.data(), values.size(), &found));
    return found;
}

std::tuple<double, double, double, double> summarize(const doubles& replicates) {
    crossrand_estimate found{};
    check(crossrand_summarize(replicates.data(), replicates.size(), &found));
    return {found.mean, found.standard_error, found.low, found.high};
}

}  // namespace

void bind_qmc(nb::module_& module, nb::class_<engine>& engines) {
    module.def("mean", mean, "values"_a).def("summarize", summarize, "replicates"_a);
    engines.def("brownian", brownian, "output"_a, "times"_a, "correlation"_a, "construction"_a,
                "are_increments"_a);
}

}  // namespace binding
