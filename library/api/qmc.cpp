// The C API: blocks of dimensions, Brownian paths and error bars.
#include <cstring>

#include "../tables/brownian_table.hpp"
#include "../tables/estimates.hpp"
#include "boundary.hpp"

using namespace crossrand;

rocrand_status crossrand_set_dimensions(rocrand_generator generator, unsigned int first,
                                        unsigned int count) {
    return guarded(generator, [&] { generator->set_dimensions(first, count, sobol_dimensions); });
}

rocrand_status crossrand_get_first_dimension(rocrand_generator generator, unsigned int* first) {
    return guarded_saving(generator, [&] {
        require_pointer(first, "result");
        *first = generator->start().first_dimension;
    });
}

rocrand_status crossrand_generate_brownian(rocrand_generator generator, void* output,
                                           crossrand_type type, size_t paths,
                                           const crossrand_brownian* motion) {
    return in_stream_order(generator, [&] {
        require_pointer(motion, "motion");
        generator->draw_paths(output, type, paths, *motion);
    });
}

rocrand_status crossrand_brownian_from_normals(rocrand_generator generator, void* values,
                                               crossrand_type type, size_t paths,
                                               const crossrand_brownian* motion) {
    return in_stream_order(generator, [&] {
        require_pointer(motion, "motion");
        generator->build_paths(values, type, paths, *motion);
    });
}

rocrand_status crossrand_get_brownian_table(const crossrand_brownian* motion, crossrand_type type,
                                            void* table, size_t capacity, size_t* size) {
    return guarded([&] {
        require_pointer(motion, "motion");
        require_pointer(size, "size");
        *size = brownian_table_bytes(*motion, type);
        if (table == nullptr) return;
        if (capacity < *size) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "the table takes %zu bytes, and there are %zu", *size,
                 capacity);
        }
        std::memcpy(table, brownian_table(*motion, type).data(), *size);
    });
}

rocrand_status crossrand_mean(const double* values, size_t count, double* mean) {
    return guarded([&] {
        require_pointer(mean, "result");
        *mean = mean_of(values, count);
    });
}

rocrand_status crossrand_summarize(const double* replicates, size_t count,
                                   crossrand_estimate* estimate) {
    return guarded([&] {
        require_pointer(estimate, "result");
        *estimate = estimate_from(replicates, count);
    });
}
