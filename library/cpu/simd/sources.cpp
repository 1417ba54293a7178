// Compiled once for each instruction set, with CROSSRAND_TARGET naming its namespace.
#include "linear_source.hpp"
#include "sobol_source.hpp"
#include "strands_source.hpp"
#include "tiles_source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {
namespace {

struct maker {
    template <class Engine>
    static auto make(linear<Engine> /*layout*/) {
        return std::make_unique<linear_source<Engine>>();
    }
    template <class Engine, uint32 Count>
    static auto make(strands<Engine, Count> /*layout*/) {
        return std::make_unique<strands_source<strands<Engine, Count>>>();
    }
    static auto make(tiles<mtgp32> /*layout*/) { return std::make_unique<tiles_source>(); }
    template <class Word>
    static auto make(dimension_major<sobol_engine<Word>> /*layout*/) {
        return std::make_unique<sobol_source<Word>>();
    }
};

}  // namespace

std::unique_ptr<source> make_source(const engine_facts& engine) {
    return make_source_with<maker>(engine);
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
