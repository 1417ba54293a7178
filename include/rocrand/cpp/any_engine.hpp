#pragma once

#include <array>
#include <limits>
#include <memory>
#include <vector>

#include "argument.hpp"

namespace rocrand_cpp {
namespace detail {

/// What crossrand_discard() counts for so many values. any_distribution has its own.
inline unsigned long long discard_count(const void* /*distribution*/, unsigned long long values) {
    return values;
}

}  // namespace detail

/// An engine chosen at run time, and the base of the named ones. It owns a generator of the C API,
/// and rocrand.h describes each setting. It moves, and is copied only by `copy`. A call that fails
/// throws rocrand_cpp::error.
class any_engine {
public:
    using result_type = unsigned int;
    using seed_type = unsigned long long;
    using offset_type = unsigned long long;
    using order_type = rocrand_ordering;
    using dimensions_num_type = unsigned int;

    /// With the C API's default settings.
    any_engine(backend where, rocrand_rng_type type) {
        rocrand_generator generator = nullptr;
        check(crossrand_create_generator(&generator, type, static_cast<crossrand_backend>(where)));
        generator_.reset(generator);
    }

    /// Takes `generator` over, and sets it to null.
    explicit any_engine(rocrand_generator& generator) : generator_(generator) {
        if (generator == nullptr) throw error(ROCRAND_STATUS_NOT_CREATED, "the generator is null");
        generator = nullptr;
    }

    /// An engine of whichever kind `save` was called on.
    static any_engine restore(backend where, const std::vector<unsigned char>& checkpoint) {
        rocrand_generator generator = nullptr;
        check(crossrand_restore_generator(&generator, checkpoint.data(), checkpoint.size(),
                                          static_cast<crossrand_backend>(where)));
        return any_engine(generator);
    }

    /// An engine that goes on as this one would; by default, on the same back end.
    any_engine copy(backend where = backend::standard) const {
        rocrand_generator generator = copied_generator(where);
        return any_engine(generator);
    }

    /// The engine, its settings and its position, as bytes that load on any back end.
    std::vector<unsigned char> save() const {
        size_t size = 0;
        check(crossrand_save(handle(), nullptr, 0, &size));
        std::vector<unsigned char> checkpoint(size);
        check(crossrand_save(handle(), checkpoint.data(), size, &size));
        return checkpoint;
    }
    /// The checkpoint must be of this kind of engine.
    void load(const std::vector<unsigned char>& checkpoint) {
        check(crossrand_load(handle(), checkpoint.data(), checkpoint.size()));
    }
    /// An existing file is replaced only once the new one is whole.
    void save(const std::string& path) const { check(crossrand_save_file(handle(), path.c_str())); }
    void load(const std::string& path) { check(crossrand_load_file(handle(), path.c_str())); }

    /// Restarts the engine, as setting the offset, order or dimensions does.
    void seed(seed_type value) { check(rocrand_set_seed(handle(), value)); }
    /// For alfg and gfsr: the first 127 words of the stream.
    void seed_words(const std::array<unsigned int, 127>& words) {
        check(crossrand_set_seed_words(handle(), words.data(), words.size()));
    }
    /// For pcg64dxsm: NumPy's `state` and `inc`, each as {low, high}.
    void seed_state(std::array<unsigned long long, 2> state,
                    std::array<unsigned long long, 2> increment) {
        unsigned int words[8];
        for (size_t i = 0; i < 8; ++i) {
            words[i] =
                static_cast<unsigned int>((i < 4 ? state : increment)[i / 2 % 2] >> i % 2 * 32);
        }
        check(crossrand_set_seed_words(handle(), words, 8));
    }
    /// Counts words; for Sobol, points. mtgp32 has none.
    void offset(offset_type value) { check(rocrand_set_offset(handle(), value)); }
    void order(order_type value) { check(rocrand_set_ordering(handle(), value)); }
    /// The sequence continues, and needs no synchronisation with the old stream.
    void stream(hipStream_t value) { check(rocrand_set_stream(handle(), value)); }
    /// The most CPU threads or GPU blocks that a fill may use; 0 is automatic. No value changes.
    void workers(unsigned int value) { check(crossrand_set_workers(handle(), value)); }
    /// For Sobol: 1 to 20000.
    void dimensions(dimensions_num_type value) {
        check(rocrand_set_quasi_random_generator_dimensions(handle(), value));
    }
    /// For Sobol: `count` dimensions from `first` on, out of 21201.
    void dimensions(dimensions_num_type first, dimensions_num_type count) {
        check(crossrand_set_dimensions(handle(), first, count));
    }

    /// Writes `size` values of 32 random bits to memory of the engine's back end.
    void operator()(result_type* output, size_t size) {
        check(rocrand_generate(handle(), output, size));
    }
    /// For the engines with 64-bit words.
    template <class Word>
    typename std::enable_if<std::is_same<Word, unsigned long long>::value>::type operator()(
        Word* output, size_t size) {
        check(rocrand_generate_long_long(handle(), output, size));
    }

    /// Fills a row-major array of that `shape` from any distribution. Each argument is a number, or
    /// an array in the engine's memory that broadcasts to `shape`. crossrand_draw() has the rules.
    ///
    ///     // 1000 rows of three gamma values of shape 2.5, with a scale for each column
    ///     engine.draw(CROSSRAND_GAMMA, output, {1000, 3}, {2.5, {scales, {3}}});
    template <class T>
    void draw(crossrand_distribution distribution, T* output, const std::vector<size_t>& shape,
              const std::vector<argument>& arguments = {}) {
        static_assert(detail::is_integer<T>() || detail::is_real<T>(),
                      "draw writes integers, half, bfloat16, float or double");
        draw(distribution, output, detail::type_of<T>(), shape, arguments);
    }
    /// For a type that is chosen at run time.
    void draw(crossrand_distribution distribution, void* output, crossrand_type type,
              const std::vector<size_t>& shape, const std::vector<argument>& arguments) {
        const std::vector<crossrand_argument> plain(arguments.begin(), arguments.end());
        check(crossrand_draw(handle(), distribution, output, type,
                             static_cast<unsigned>(shape.size()), shape.data(), plain.data(),
                             plain.size()));
    }

    /// Leaves the engine as drawing `count` values from `distribution` would.
    template <class Distribution>
    void discard(const Distribution& distribution, unsigned long long count) {
        using detail::discard_count;
        check(
            crossrand_discard(handle(), distribution.kind(), discard_count(&distribution, count)));
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    /// `backend::gpu` or `backend::cpu`.
    backend where() const {
        crossrand_backend found = CROSSRAND_BACKEND_CPU;
        check(crossrand_get_backend(handle(), &found));
        return static_cast<backend>(found);
    }

    /// For calls of the C API. The engine still owns it.
    rocrand_generator handle() const noexcept { return generator_.get(); }

protected:
    rocrand_generator copied_generator(backend where) const {
        rocrand_generator generator = nullptr;
        check(
            crossrand_copy_generator(&generator, handle(), static_cast<crossrand_backend>(where)));
        return generator;
    }

private:
    struct destroy {
        void operator()(rocrand_generator generator) const noexcept {
            rocrand_destroy_generator(generator);
        }
    };

    std::unique_ptr<rocrand_generator_base_type, destroy> generator_;
};

/// Whether the engine's words have 64 bits.
constexpr bool has_wide_words(rocrand_rng_type type) {
    return type == ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 ||
           type == ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 || type == ROCRAND_RNG_QUASI_SOBOL64 ||
           type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 || type == ROCRAND_RNG_PSEUDO_PCG64_DXSM ||
           type == ROCRAND_RNG_PSEUDO_XOSHIRO256PP || type == ROCRAND_RNG_QUASI_OWEN_SOBOL64;
}

/// A kind of engine, with the name that `crossrand list` prints.
struct engine_info {
    std::string name;
    rocrand_rng_type type;

    bool is_quasi_random() const { return type / 100 == ROCRAND_RNG_QUASI_DEFAULT / 100; }
    bool has_wide_words() const { return rocrand_cpp::has_wide_words(type); }
};

inline std::vector<engine_info> all_engines() {
    std::vector<engine_info> engines;
    rocrand_rng_type type = ROCRAND_RNG_PSEUDO_DEFAULT;
    while (const char* name = crossrand_get_engine(engines.size(), &type)) {
        engines.push_back({name, type});
    }
    return engines;
}

/// Throws for a name that all_engines() lacks.
inline engine_info engine_named(const std::string& name) {
    for (const engine_info& info : all_engines()) {
        if (info.name == name) return info;
    }
    throw error(ROCRAND_STATUS_TYPE_ERROR, "there is no engine named '" + name + "'");
}

}  // namespace rocrand_cpp
