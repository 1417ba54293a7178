// Brownian paths of 42 values, as cases that fill an output of a multiple of that size.
#pragma once

#include "draws.hpp"

namespace catalog {

template <class Real>
void add_paths(std::vector<draw>& draws, const std::string& suffix) {
    using rocrand_cpp::construction;
    using motion = rocrand_cpp::brownian_motion<Real>;
    // Uneven, from 0 on, and with one time twice.
    const auto times = [](size_t count) {
        std::vector<double> squares(count);
        for (size_t i = 0; i < count; ++i)
            squares[i] = i == 5 ? 0.16 : static_cast<double>(i * i) / 100;
        return squares;
    };
    const auto add = [&](const char* name, const motion& drawn) {
        draws.push_back(
            draw_of({name + suffix, CROSSRAND_GAUSSIAN, rocrand_cpp::detail::type_of<Real>(), {}}));
        draws.back().fill = [drawn](rocrand_cpp::any_engine& engine, void* output, size_t count) {
            crossrand_settings settings{};
            rocrand_cpp::check(crossrand_get_settings(engine.handle(), &settings));
            if (settings.dimensions != 1) engine.dimensions(drawn.length());
            drawn(engine, static_cast<Real*>(output), count / drawn.length());
        };
    };
    const std::vector<std::vector<double>> pair = {{1, -0.7}, {-0.7, 1}};
    add("steps", motion(times(21), construction::steps, pair));
    add("bridge", motion(times(42), construction::bridge));
    add("pca", motion(times(21), construction::pca, pair));
    add("increments",
        motion(times(14), construction::bridge, {{1, 1, 0.5}, {1, 1, 0.5}, {0.5, 0.5, 1}})
            .increments());
}

inline std::vector<draw> path_draws() {
    std::vector<draw> draws;
    add_paths<float>(draws, "_float");
    add_paths<double>(draws, "_double");
    return draws;
}

}  // namespace catalog
