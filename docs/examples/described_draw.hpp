// A draw by the generic call, with which the reference page's examples and claims are compared.
#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <rocrand.hpp>
#include <vector>

#include "require.hpp"

/// An argument, and what it points to.
struct held_argument {
    crossrand_argument argument;
    std::vector<std::shared_ptr<void>> held;
};

inline held_argument number(double value) { return {crossrand_real(value), {}}; }

inline held_argument array_of(rocrand_cpp::backend where, const std::vector<double>& values,
                              const std::vector<size_t>& lengths) {
    const auto memory = std::make_shared<rocrand_cpp::buffer<double>>(where, values);
    const auto shape = std::make_shared<std::vector<size_t>>(lengths);
    const auto rank = static_cast<unsigned>(shape->size());
    return {crossrand_array(memory->data(), CROSSRAND_DOUBLE, rank, shape->data(), nullptr),
            {memory, shape}};
}

inline held_argument vector_of(rocrand_cpp::backend where, const std::vector<double>& values) {
    return array_of(where, values, {values.size()});
}

/// A matrix is always in host memory.
inline held_argument matrix_of(const std::vector<std::vector<double>>& rows) {
    std::vector<double> values;
    for (const auto& row : rows) values.insert(values.end(), row.begin(), row.end());
    return array_of(rocrand_cpp::backend::cpu, values, {rows.size(), rows[0].size()});
}

inline held_argument table_of(rocrand_cpp::backend where, const std::vector<double>& weights) {
    rocrand_discrete_distribution table = nullptr;
    rocrand_cpp::check(crossrand_create_discrete_distribution(
        static_cast<crossrand_backend>(where), weights.data(),
        static_cast<unsigned>(weights.size()), 0, &table));
    return {crossrand_table(table), {{table, rocrand_destroy_discrete_distribution}}};
}

struct described_draw {
    const char* name;
    crossrand_distribution distribution;
    crossrand_type type;
    std::vector<size_t> shape;
    std::vector<held_argument> given;

    template <class T>
    void require_values(const rocrand_cpp::buffer<T>& example, unsigned long long seed) const {
        rocrand_cpp::philox4x32_10 engine(example.where(), seed);
        rocrand_cpp::buffer<T> values(example.where(), size());
        rocrand_cpp::check(draw(engine, values.data()));
        require(values.to_host() == example.to_host(), name);
    }

    void require_sobol(rocrand_cpp::backend where, bool is_taken) const {
        const auto dimensions = static_cast<unsigned>(size() / shape[0]);
        rocrand_cpp::sobol32 engine(where, dimensions);
        rocrand_cpp::buffer<double> room(where, size());
        const rocrand_status status = draw(engine, room.data());
        require(status == (is_taken ? ROCRAND_STATUS_SUCCESS : ROCRAND_STATUS_TYPE_ERROR), name);
    }

private:
    size_t size() const {
        return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies<>());
    }

    rocrand_status draw(rocrand_cpp::any_engine& engine, void* output) const {
        std::vector<crossrand_argument> arguments;
        arguments.reserve(given.size());
        for (const held_argument& each : given) arguments.push_back(each.argument);
        return crossrand_draw(engine.handle(), distribution, output, type,
                              static_cast<unsigned>(shape.size()), shape.data(), arguments.data(),
                              arguments.size());
    }
};
