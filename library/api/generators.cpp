// The C API: making generators and setting them up.
#include <exception>

#include "boundary.hpp"

using namespace crossrand;
using stream_use = rocrand_generator_base_type::stream_use;

namespace {

const engine_facts& find_engine(rocrand_rng_type type) {
    if (type == ROCRAND_RNG_PSEUDO_DEFAULT) type = ROCRAND_RNG_PSEUDO_XORWOW;
    if (type == ROCRAND_RNG_QUASI_DEFAULT) type = ROCRAND_RNG_QUASI_SOBOL32;
    const engine_facts* found = nullptr;
    for_each_engine([&](const engine_facts& engine) {
        if (engine.type == type) found = &engine;
    });
    if (found == nullptr) fail(ROCRAND_STATUS_TYPE_ERROR, "there is no engine of type %d", type);
    return *found;
}

// In a library that dlopen has loaded, thread-local data is allocated at first use, and a lack of
// memory then ends the process. So what a failure needs is used before there is one.
[[gnu::constructor]] void prepare_for_failure() {
    [[maybe_unused]] const volatile int in_flight = std::uncaught_exceptions();
    [[maybe_unused]] const volatile char letter = *crossrand_last_error();
}

}  // namespace

rocrand_status crossrand_create_generator(rocrand_generator* generator, rocrand_rng_type rng_type,
                                          crossrand_backend backend) {
    return guarded([&] {
        prepare_for_failure();
        require_pointer(generator, "generator");
        const engine_facts& engine = find_engine(rng_type);
        const auto& where = find_backend(backend);
        *generator = new rocrand_generator_base_type(where, where.current_device(), engine);
    });
}

rocrand_status crossrand_create_keyed_generator(rocrand_generator* generator,
                                                crossrand_backend backend) {
    return guarded([&] {
        prepare_for_failure();
        require_pointer(generator, "generator");
        const auto& where = find_backend(backend);
        *generator = new rocrand_generator_base_type(where, where.current_device(), key_setting());
    });
}

rocrand_status rocrand_create_generator(rocrand_generator* generator, rocrand_rng_type rng_type) {
    return crossrand_create_generator(generator, rng_type, CROSSRAND_BACKEND_DEFAULT);
}

rocrand_status rocrand_create_generator_host_blocking(rocrand_generator* generator,
                                                      rocrand_rng_type rng_type) {
    return crossrand_create_generator(generator, rng_type, CROSSRAND_BACKEND_CPU);
}

rocrand_status rocrand_create_generator_host(rocrand_generator* generator,
                                             rocrand_rng_type rng_type) {
    const rocrand_status status = rocrand_create_generator_host_blocking(generator, rng_type);
    if (status == ROCRAND_STATUS_SUCCESS) (*generator)->host_stream_use = stream_use::wait_once_set;
    return status;
}

rocrand_status crossrand_get_backend(rocrand_generator generator, crossrand_backend* backend) {
    return guarded(generator, [&] {
        require_pointer(backend, "result");
        *backend =
            &generator->where == &cpu_backend() ? CROSSRAND_BACKEND_CPU : CROSSRAND_BACKEND_GPU;
    });
}

rocrand_status crossrand_get_settings(rocrand_generator generator, crossrand_settings* settings) {
    return guarded_saving(generator, [&] {
        require_pointer(settings, "settings");
        const origin& start = generator->start();
        *settings = {
            generator->engine().type,
            generator->engine().ordering,
            start.seed,
            start.offset,
            start.dimensions,
            start.seed_words ? 1 : 0,
            &generator->where == &cpu_backend() ? CROSSRAND_BACKEND_CPU : CROSSRAND_BACKEND_GPU,
            generator->device};
    });
}

rocrand_status rocrand_destroy_generator(rocrand_generator generator) {
    delete generator;
    return ROCRAND_STATUS_SUCCESS;
}

rocrand_status rocrand_initialize_generator(rocrand_generator generator) {
    return guarded(generator, [&] { generator->initialize(); });
}

rocrand_status rocrand_set_stream(rocrand_generator generator, hipStream_t stream) {
    return guarded(generator, [&] {
        generator->how.stream = stream;
        ++generator->how.stream_setting;
        if (generator->host_stream_use == stream_use::wait_once_set && gpu_backend() != nullptr) {
            generator->host_stream_use = stream_use::wait;
        }
    });
}

rocrand_status crossrand_set_workers(rocrand_generator generator, unsigned int workers) {
    return guarded(generator, [&] { generator->how.workers = workers; });
}

rocrand_status crossrand_run_interruptibly(rocrand_generator generator,
                                           rocrand_status (*calls)(void* context),
                                           int (*should_stop)(void* context), void* context) {
    rocrand_status of_calls = ROCRAND_STATUS_SUCCESS;
    const rocrand_status own = guarded(generator, [&] {
        if (calls == nullptr || should_stop == nullptr) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "a function pointer is null");
        }
        interruption watch(should_stop, context);
        generator->begin_watch(watch);
        try {
            of_calls = calls(context);
            // A request that came during the last piece of work must also undo it.
            if (of_calls == ROCRAND_STATUS_SUCCESS) watch.ask();
            watch.fail_if_stopped();
        } catch (...) {
            generator->end_watch(true);
            throw;
        }
        generator->end_watch(of_calls != ROCRAND_STATUS_SUCCESS);
    });
    return own != ROCRAND_STATUS_SUCCESS ? own : of_calls;
}

rocrand_status rocrand_set_seed(rocrand_generator generator, unsigned long long seed) {
    return guarded(generator, [&] { generator->set_seed(seed); });
}

rocrand_status rocrand_set_seed_uint4(rocrand_generator generator, uint4 seed) {
    return guarded(generator, [&] {
        if (generator->engine().type != ROCRAND_RNG_PSEUDO_LFSR113) {
            fail(ROCRAND_STATUS_TYPE_ERROR, "only lfsr113 takes a uint4 seed, and this is %s",
                 generator->engine().name);
        }
        const uint32 words[] = {seed.x, seed.y, seed.z, seed.w};
        generator->set_seed_words(words, 4);
    });
}

rocrand_status crossrand_set_seed_words(rocrand_generator generator, const unsigned int* words,
                                        size_t count) {
    return guarded(generator, [&] { generator->set_seed_words(words, count); });
}

rocrand_status rocrand_set_offset(rocrand_generator generator, unsigned long long offset) {
    return guarded(generator, [&] { generator->set_offset(offset); });
}

rocrand_status rocrand_set_ordering(rocrand_generator generator, rocrand_ordering order) {
    return guarded(generator, [&] { generator->set_ordering(order); });
}

rocrand_status rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator,
                                                             unsigned int dimensions) {
    return guarded(generator,
                   [&] { generator->set_dimensions(0, dimensions, sobol32::max_dimensions); });
}
