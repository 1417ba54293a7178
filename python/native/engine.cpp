#include "engine.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace binding {
namespace {

using namespace nb::literals;

engine restore(const nb::bytes& checkpoint, int device) {
    const on_device current(device);
    rocrand_generator made = nullptr;
    check(crossrand_restore_generator(&made, checkpoint.data(), checkpoint.size(),
                                      backend_of(device)));
    return {{made, {}}, device};
}

engine copy_of(const engine& source) {
    const nb::gil_scoped_release unlocked;
    rocrand_generator made = nullptr;
    check(crossrand_copy_generator(&made, source.handle(), CROSSRAND_BACKEND_DEFAULT));
    return {{made, {}}, source.device};
}

engine reseeded(const engine& source, unsigned long long seed) {
    const crossrand_settings read = source.settings();
    engine made = create_engine(read.type, source.device);
    check(rocrand_set_ordering(made.handle(), read.ordering));
    check(rocrand_set_seed(made.handle(), seed));
    if (read.offset != 0) check(rocrand_set_offset(made.handle(), read.offset));
    if (read.dimensions != 1 || source.first_dimension() != 0)
        check(crossrand_set_dimensions(made.handle(), source.first_dimension(), read.dimensions));
    return made;
}

nb::bytes save(const engine& source) {
    std::vector<char> bytes;
    {
        const nb::gil_scoped_release unlocked;
        size_t size = 0;
        check(crossrand_save(source.handle(), nullptr, 0, &size));
        bytes.resize(size);
        check(crossrand_save(source.handle(), bytes.data(), size, &size));
    }
    return nb::bytes(bytes.data(), bytes.size());
}

std::tuple<int, std::optional<uint64_t>, unsigned> settings(const engine& source) {
    const crossrand_settings read = source.settings();
    const auto seed = read.has_seed_words ? std::nullopt : std::optional<uint64_t>(read.seed);
    return {read.type, seed, read.dimensions};
}

template <class Value, rocrand_status (*Function)(rocrand_generator, Value)>
void set(const engine& source, Value value) {
    check(Function(source.handle(), value));
}

}  // namespace

engine create_engine(int type, int device) {
    const on_device current(device);
    rocrand_generator made = nullptr;
    check(
        crossrand_create_generator(&made, static_cast<rocrand_rng_type>(type), backend_of(device)));
    return {{made, {}}, device};
}

void bind_engines(nb::module_& module) {
    nb::enum_<rocrand_ordering>(module, "Ordering")
        .value("default", ROCRAND_ORDERING_PSEUDO_DEFAULT)
        .value("best", ROCRAND_ORDERING_PSEUDO_BEST)
        .value("seeded", ROCRAND_ORDERING_PSEUDO_SEEDED)
        .value("legacy", ROCRAND_ORDERING_PSEUDO_LEGACY)
        .value("dynamic", ROCRAND_ORDERING_PSEUDO_DYNAMIC)
        .value("curand", CROSSRAND_ORDERING_CURAND_DEFAULT)
        .value("curand_legacy", CROSSRAND_ORDERING_CURAND_LEGACY)
        .value("point_major", CROSSRAND_ORDERING_POINT_MAJOR);

    nb::class_<engine> engines(module, "Engine",
                               "A generator of the C API. `with` locks it for one thread.");
    bind_fills(engines);
    bind_keys(module, engines);
    bind_qmc(module, engines);
    bind_short_cuts(module, engines);
    engines.def_static("create", create_engine, "type"_a, "device"_a)
        .def_static("restore", restore, "checkpoint"_a, "device"_a)
        .def("copy", copy_of, "One on the same device, which goes on as this one would.")
        .def("reseeded", reseeded, "One with these settings and that seed, at its start.")
        .def("__enter__", [](const engine& source) { source.lock->lock(); })
        .def(
            "__exit__", [](const engine& source, const nb::args&) { source.lock->unlock(); },
            nb::sig("def __exit__(self, *error: object) -> None"))
        .def("set_seed", set<unsigned long long, rocrand_set_seed>)
        .def("set_offset", set<unsigned long long, rocrand_set_offset>)
        .def("set_ordering", set<rocrand_ordering, rocrand_set_ordering>)
        .def("set_dimensions", set<unsigned, rocrand_set_quasi_random_generator_dimensions>)
        .def("set_dimension_range",
             [](const engine& source, unsigned first, unsigned count) {
                 check(crossrand_set_dimensions(source.handle(), first, count));
             })
        .def("first_dimension", &engine::first_dimension)
        .def("is_point_major",
             [](const engine& source) {
                 return source.settings().ordering == CROSSRAND_ORDERING_POINT_MAJOR;
             })
        .def("set_workers", set<unsigned, crossrand_set_workers>)
        .def("set_seed_words",
             [](const engine& source, const std::vector<unsigned>& words) {
                 check(crossrand_set_seed_words(source.handle(), words.data(), words.size()));
             })
        .def("set_stream",
             [](engine& source, uintptr_t stream) {
                 source.stream = stream_at(stream);
                 check(rocrand_set_stream(source.handle(), source.stream));
             })
        .def("settings", settings, "The type, the seed unless it has words, and the dimensions.")
        .def("save", save)
        .def("load", [](const engine& source, const nb::bytes& checkpoint) {
            check(crossrand_load(source.handle(), checkpoint.data(), checkpoint.size()));
        });
}

}  // namespace binding
