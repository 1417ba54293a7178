#include <curand.h>

#include <map>
#include <memory>
#include <stdexcept>

#include "rival.hpp"

namespace bench {

std::vector<std::string> rival_orderings() { return {"curand_default", "curand_dynamic"}; }

generator make_rival(const std::string& ordering, const std::string& engine, unsigned dimensions,
                     const std::string& distribution) {
    using generate = curandStatus_t (*)(curandGenerator_t, void*, size_t);
#define CALL(function, type, ...)                                            \
    [](curandGenerator_t generator, void* output, size_t count) {            \
        return function(generator, static_cast<type*>(output), __VA_ARGS__); \
    }
    static const std::map<std::string, generate> distributions = {
        {"bits32", CALL(curandGenerate, unsigned, count)},
        {"bits64", CALL(curandGenerateLongLong, unsigned long long, count)},
        {"uniform_float", CALL(curandGenerateUniform, float, count)},
        {"uniform_double", CALL(curandGenerateUniformDouble, double, count)},
        {"normal_float", CALL(curandGenerateNormal, float, count, 0, 1)},
        {"normal_double", CALL(curandGenerateNormalDouble, double, count, 0, 1)},
        {"lognormal_float", CALL(curandGenerateLogNormal, float, count, 0, 1)},
        {"lognormal_double", CALL(curandGenerateLogNormalDouble, double, count, 0, 1)},
        {"poisson_10", CALL(curandGeneratePoisson, unsigned, count, 10)},
        {"poisson_1e5", CALL(curandGeneratePoisson, unsigned, count, 1e5)},
    };
#undef CALL
    static const std::map<std::string, curandRngType_t> engines = {
        {"philox4x32_10", CURAND_RNG_PSEUDO_PHILOX4_32_10},
        {"xorwow", CURAND_RNG_PSEUDO_XORWOW},
        {"mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
        {"mtgp32", CURAND_RNG_PSEUDO_MTGP32},
        {"sobol32", CURAND_RNG_QUASI_SOBOL32},
        {"mt19937", CURAND_RNG_PSEUDO_MT19937},
        {"scrambled_sobol32", CURAND_RNG_QUASI_SCRAMBLED_SOBOL32},
        {"sobol64", CURAND_RNG_QUASI_SOBOL64},
        {"scrambled_sobol64", CURAND_RNG_QUASI_SCRAMBLED_SOBOL64},
        {"curand_philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
        {"curand_xorwow", CURAND_RNG_PSEUDO_XORWOW},
        {"curand_mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
        {"curand_mrg32k3a_legacy", CURAND_RNG_PSEUDO_MRG32K3A},
    };
    if (engines.count(engine) == 0 || distributions.count(distribution) == 0) return {};
    const auto is = [&](const char* part) { return engine.find(part) != std::string::npos; };
    // cuRAND's own streams are timed against the ordering that gives them.
    if (ordering == "curand_dynamic" && (is("sobol") || is("mt19937") || is("curand_"))) return {};
    if (distribution == "bits32" && is("sobol64")) return {};

    const auto check = [](curandStatus_t status) {
        if (status != CURAND_STATUS_SUCCESS)
            throw std::runtime_error("cuRAND status " + std::to_string(status));
    };
    curandGenerator_t made = nullptr;
    check((ordering == "curand_host" ? curandCreateGeneratorHost : curandCreateGenerator)(
        &made, engines.at(engine)));
    const std::shared_ptr<curandGenerator_st> owned(made, curandDestroyGenerator);
    if (ordering == "curand_dynamic")
        check(curandSetGeneratorOrdering(made, CURAND_ORDERING_PSEUDO_DYNAMIC));
    if (is("legacy")) check(curandSetGeneratorOrdering(made, CURAND_ORDERING_PSEUDO_LEGACY));
    if (is("sobol")) check(curandSetQuasiRandomGeneratorDimensions(made, dimensions));
    return {[=, call = distributions.at(distribution)](void* output, size_t count) {
                check(call(owned.get(), output, count));
            },
            [=](unsigned long long seed) {
                if (engine.find("sobol") == std::string::npos)
                    check(curandSetPseudoRandomGeneratorSeed(made, seed));
                // cuRAND keeps its place in the stream unless it is told otherwise.
                if (engine != "mtgp32" && engine != "mt19937")
                    check(curandSetGeneratorOffset(made, 0));
            }};
}

}  // namespace bench
