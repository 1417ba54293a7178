// rocrand.hpp as C++11, under both of the names that programs use.
#include <rocrand.hpp>
#include <rocrand/rocrand.hpp>

int main() {
    using namespace rocrand_cpp;
    xorwow engine(backend::cpu, std::min(xorwow::default_seed, mrg32k3a::default_seed));
    unsigned word = 0;
    half value = 0.0F;
    uniform_int_distribution<>()(engine, &word, 1);
    normal_distribution<half>(2.0F, 0.0F)(engine, &value, 1);
    return word == 1658062815 && static_cast<float>(value) == 2 && version() == ROCRAND_VERSION ? 0
                                                                                                : 1;
}
