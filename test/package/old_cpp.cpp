// rocrand.hpp as C++11, under both of the names that programs use.
#include <rocrand.hpp>
#include <rocrand/rocrand.hpp>

using namespace rocrand_cpp;

// With the static library, this is made before any static of the library's.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const discrete_distribution<> only_two(backend::cpu, {0, 0, 1});

int main() {
    xorwow engine(backend::cpu, std::min(xorwow::default_seed, mrg32k3a::default_seed));
    unsigned word = 0;
    half value = 0.0F;
    unsigned index = 0;
    uniform_int_distribution<>()(engine, &word, 1);
    normal_distribution<half>(2.0F, 0.0F)(engine, &value, 1);
    only_two(engine, &index, 1);
    const bool is_right = word == 1658062815 && static_cast<float>(value) == 2 && index == 2;
    return is_right && version() == ROCRAND_VERSION ? 0 : 1;
}
