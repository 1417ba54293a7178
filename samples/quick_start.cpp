#include <iostream>
#include <rocrand.hpp>

int main() {
    const auto where = rocrand_cpp::backend::automatic;  // the GPU if there is one
    rocrand_cpp::philox4x32_10 engine(where, 42);
    rocrand_cpp::buffer<float> values(where, 1000000);
    rocrand_cpp::normal_distribution<float>(0, 1)(engine, values.data(), values.size());
    std::cout << values.to_host().back() << '\n';
}
