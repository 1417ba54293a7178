// Compiled once for each instruction set, with CROSSRAND_TARGET naming its namespace.
#include "lanes_source.hpp"
#include "linear_source.hpp"
#include "sobol_source.hpp"
#include "tiles_source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {
namespace {

struct maker {
    template <class Engine>
    static auto make(linear<Engine> /*layout*/) {
        return std::make_unique<linear_source<Engine>>();
    }
    template <class Engine>
    static auto make(lanes<Engine> /*layout*/) {
        return std::make_unique<lanes_source<Engine>>();
    }
    static auto make(tiles<mtgp32> /*layout*/) { return std::make_unique<tiles_source>(); }
    static auto make(dimension_major<sobol32> /*layout*/) {
        return std::make_unique<sobol_source>();
    }
};

}  // namespace

std::unique_ptr<source> make_source(rocrand_rng_type type) { return make_source_with<maker>(type); }

}  // namespace crossrand::cpu::CROSSRAND_TARGET
