// The C API: tables for use inside kernels.
#include <map>
#include <mutex>

#include "../support/fork_delay.hpp"
#include "../tables/alias_table.hpp"
#include "../tables/sobol_directions.hpp"
#include "boundary.hpp"

using namespace crossrand;

namespace {

// A handle is a bare address in either kind of memory, so its back end is looked up.
struct owner {
    const backend* where;
    int device;
};
std::mutex owners_mutex;

// A program's static distributions may be made before our statics, and released after them.
auto& owners() {
    static auto* const known = new std::map<const void*, owner>;
    return *known;
}

rocrand_discrete_distribution place(const backend& where, const alias_table& table) {
    using header = rocrand_discrete_distribution_st;
    const auto allocated = [&](const backend& holder) {
        const auto release = [&holder](header* memory) { holder.release(memory); };
        return std::unique_ptr<header, decltype(release)>(
            static_cast<header*>(holder.allocate(table.bytes())), release);
    };
    auto memory = allocated(where);
    if (&where == &cpu_backend()) {
        table.write(memory.get());
    } else {
        const auto image = allocated(cpu_backend());
        table.write(image.get());
        *image = table.header_at(memory.get());
        where.copy(memory.get(), image.get(), table.bytes());
    }

    const fork_delay for_the_lock;
    const std::lock_guard lock(owners_mutex);
    owners()[memory.get()] = {&where, where.current_device()};
    return memory.release();
}

template <class Word>
struct default_scramble {
    Word directions[8 * sizeof(Word) * sobol32::max_dimensions];
    Word shifts[sobol32::max_dimensions];

    default_scramble() {
        scramble_sobol(scramble::linear, 0, 0, sobol32::max_dimensions, directions, shifts);
    }

    static const default_scramble& tables() {
        static const default_scramble made;
        return made;
    }
};

template <class Word>
rocrand_status get_directions(const Word** vectors, rocrand_direction_vector_set set,
                              rocrand_direction_vector_set plain,
                              rocrand_direction_vector_set scrambled) {
    return guarded([&] {
        require_pointer(vectors, "vectors");
        if (set != plain && set != scrambled) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "there is no set %d of %zu-bit direction vectors",
                 set, 8 * sizeof(Word));
        }
        const fork_delay for_the_tables;
        *vectors = set == plain ? sobol_directions<Word>(sobol32::max_dimensions)
                                : default_scramble<Word>::tables().directions;
    });
}

template <class Word>
rocrand_status get_shifts(const Word** constants) {
    return guarded([&] {
        require_pointer(constants, "constants");
        const fork_delay for_the_tables;
        *constants = default_scramble<Word>::tables().shifts;
    });
}

}  // namespace

void crossrand::check_tables(const generator& user, const void* tables) {
    const fork_delay for_the_lock;
    const std::lock_guard lock(owners_mutex);
    const auto entry = owners().find(tables);
    if (entry == owners().end())
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the distribution is null or was destroyed");
    if (entry->second.where != &user.where || entry->second.device != user.device) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the distribution is not on the generator's back end and device");
    }
}

rocrand_status crossrand_create_discrete_distribution(
    crossrand_backend backend, const double* probabilities, unsigned int size, unsigned int offset,
    rocrand_discrete_distribution* discrete_distribution) {
    return guarded([&] {
        require_pointer(discrete_distribution, "distribution");
        const alias_table table(probabilities, size, offset, true);
        *discrete_distribution = place(find_backend(backend), table);
    });
}

rocrand_status crossrand_create_poisson_distribution(
    crossrand_backend backend, double lambda,
    rocrand_discrete_distribution* discrete_distribution) {
    return guarded([&] {
        require_pointer(discrete_distribution, "distribution");
        check_poisson_rate(lambda);
        poisson_weights distribution;
        distribution.compute(lambda);
        const alias_table table(distribution.weights.data(),
                                static_cast<uint32>(distribution.weights.size()),
                                distribution.smallest, true);
        *discrete_distribution = place(find_backend(backend), table);
    });
}

rocrand_status rocrand_create_discrete_distribution(
    const double* probabilities, unsigned int size, unsigned int offset,
    rocrand_discrete_distribution* discrete_distribution) {
    return crossrand_create_discrete_distribution(CROSSRAND_BACKEND_DEFAULT, probabilities, size,
                                                  offset, discrete_distribution);
}

rocrand_status rocrand_create_poisson_distribution(
    double lambda, rocrand_discrete_distribution* discrete_distribution) {
    return crossrand_create_poisson_distribution(CROSSRAND_BACKEND_DEFAULT, lambda,
                                                 discrete_distribution);
}

rocrand_status rocrand_destroy_discrete_distribution(
    rocrand_discrete_distribution discrete_distribution) {
    return guarded([&] {
        const fork_delay for_the_lock;
        const std::lock_guard lock(owners_mutex);
        const auto entry = owners().extract(discrete_distribution);
        if (entry.empty()) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "the distribution is null or was already destroyed");
        }
        entry.mapped().where->release(discrete_distribution);
    });
}

rocrand_status rocrand_get_direction_vectors32(const unsigned int** vectors,
                                               rocrand_direction_vector_set set) {
    return get_directions(vectors, set, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6,
                          ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

rocrand_status rocrand_get_direction_vectors64(const unsigned long long** vectors,
                                               rocrand_direction_vector_set set) {
    return get_directions(vectors, set, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6,
                          ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
}

rocrand_status rocrand_get_scramble_constants32(const unsigned int** constants) {
    return get_shifts(constants);
}

rocrand_status rocrand_get_scramble_constants64(const unsigned long long** constants) {
    return get_shifts(constants);
}
