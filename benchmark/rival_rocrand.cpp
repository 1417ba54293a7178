// rocRAND exports the very names that we do, so it is loaded at run time and kept to its own
// symbols.
#include <dlfcn.h>

#include <map>
#include <rocrand.hpp>

#include "rival.hpp"

namespace bench {
namespace {

void* library() {
    static void* const handle = dlopen("librocrand.so.1", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    return handle;
}

#define THEIRS(function) reinterpret_cast<decltype(&(function))>(dlsym(library(), #function))

}  // namespace

std::vector<std::string> rival_orderings() {
    if (library() == nullptr) return {};
    if (THEIRS(rocrand_set_ordering) == nullptr) return {"rocrand_default"};
    return {"rocrand_default", "rocrand_dynamic"};
}

generator make_rival(const std::string& ordering, const std::string& engine, unsigned dimensions,
                     const std::string& distribution) {
    using generate = rocrand_status (*)(rocrand_generator, void*, size_t);
#define CALL(function, type, ...)                                        \
    [](rocrand_generator generator, void* output, size_t count) {        \
        static const auto call = THEIRS(function);                       \
        return call(generator, static_cast<type*>(output), __VA_ARGS__); \
    }
    static const std::map<std::string, generate> distributions = {
        {"bits8", CALL(rocrand_generate_char, unsigned char, count)},
        {"bits16", CALL(rocrand_generate_short, unsigned short, count)},
        {"bits32", CALL(rocrand_generate, unsigned, count)},
        {"bits64", CALL(rocrand_generate_long_long, unsigned long long, count)},
        {"uniform_half", CALL(rocrand_generate_uniform_half, half, count)},
        {"uniform_float", CALL(rocrand_generate_uniform, float, count)},
        {"uniform_double", CALL(rocrand_generate_uniform_double, double, count)},
        {"normal_half", CALL(rocrand_generate_normal_half, half, count, 0.0F, 1.0F)},
        {"normal_float", CALL(rocrand_generate_normal, float, count, 0, 1)},
        {"normal_double", CALL(rocrand_generate_normal_double, double, count, 0, 1)},
        {"lognormal_half", CALL(rocrand_generate_log_normal_half, half, count, 0.0F, 1.0F)},
        {"lognormal_float", CALL(rocrand_generate_log_normal, float, count, 0, 1)},
        {"lognormal_double", CALL(rocrand_generate_log_normal_double, double, count, 0, 1)},
        {"poisson_10", CALL(rocrand_generate_poisson, unsigned, count, 10)},
        {"poisson_1e5", CALL(rocrand_generate_poisson, unsigned, count, 1e5)},
    };
#undef CALL
    const auto check = [](rocrand_status status) {
        if (status != ROCRAND_STATUS_SUCCESS) throw rocrand_cpp::error(status, "from rocRAND");
    };
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines()) {
        if (info.name != engine || info.type >= ROCRAND_RNG_PSEUDO_ALFG) continue;
        if ((info.is_quasi_random() || engine == "mt19937") && ordering == "rocrand_dynamic")
            continue;
        rocrand_generator made = nullptr;
        // An older rocRAND lacks some of the engines, and 64-bit output.
        if (distribution == "bits64" && THEIRS(rocrand_generate_long_long) == nullptr) continue;
        const rocrand_status created = THEIRS(rocrand_create_generator)(&made, info.type);
        if (created == ROCRAND_STATUS_TYPE_ERROR) continue;
        check(created);
        const std::shared_ptr<rocrand_generator_base_type> owned(made,
                                                                 THEIRS(rocrand_destroy_generator));
        if (ordering == "rocrand_dynamic")
            check(THEIRS(rocrand_set_ordering)(made, ROCRAND_ORDERING_PSEUDO_DYNAMIC));
        if (info.is_quasi_random())
            check(THEIRS(rocrand_set_quasi_random_generator_dimensions)(made, dimensions));
        return {[=, call = distributions.at(distribution)](void* output, size_t count) {
                    check(call(owned.get(), output, count));
                },
                [=](unsigned long long seed) {
                    check(info.is_quasi_random() ? THEIRS(rocrand_set_offset)(made, 0)
                                                 : THEIRS(rocrand_set_seed)(made, seed));
                }};
    }
    return {};
}

}  // namespace bench
