// Estimates pi with every engine. Unlike pi.cpp, it needs no other library and has no options.
#include <cstdio>
#include <rocrand.hpp>
#include <stdexcept>

int main(int argc, char** /*argv*/) try {
    if (argc > 1) throw std::invalid_argument("options need the `pi` sample, and that needs CLI11");
    constexpr size_t points = 1 << 22;
    const auto where = rocrand_cpp::backend::automatic;
    std::printf("%zu points on %s\n", points, rocrand_cpp::device_name(where).c_str());
    rocrand_cpp::buffer<float> coordinates(where, 2 * points);
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines()) {
        rocrand_cpp::any_engine engine(where, info.type);
        if (info.is_quasi_random()) {
            engine.dimensions(2);
            engine.order(CROSSRAND_ORDERING_POINT_MAJOR);
        }
        engine.draw(CROSSRAND_UNIFORM, coordinates.data(), {points, 2});
        const std::vector<float> drawn = coordinates.to_host();
        size_t inside = 0;
        for (size_t i = 0; i < drawn.size(); i += 2) {
            // Products of floats are exact in double, so no compiler can change the count.
            const double x = drawn[i], y = drawn[i + 1];
            inside += x * x + y * y <= 1 ? 1 : 0;
        }
        std::printf("%-18s %.6f\n", info.name.c_str(), 4.0 * static_cast<double>(inside) / points);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "ERROR: %s\n", error.what());
    return 1;
}
