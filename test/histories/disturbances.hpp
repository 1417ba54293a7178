// What only the subject suffers. None of it may change a bit.
#pragma once

#include "pair.hpp"

namespace histories {

inline void change_workers(generator_pair& pair) {
    const unsigned workers =
        pair.roll.pick({0U, 1U, 2U, 3U, 7U, pair.shop.where == backend::cpu ? 5U : 133U});
    pair.note("workers", workers);
    pair.subject.engine.workers(workers);
}

inline void change_queue(generator_pair& pair) {
    const size_t queue = pair.roll.below(queues::count);
    pair.note("stream", queue);
    pair.move_to_queue(queue);
}

inline void initialize(generator_pair& pair) {
    pair.note("initialize");
    check(rocrand_initialize_generator(pair.subject.engine.handle()));
}

inline void continue_in_a_copy(generator_pair& pair) {
    pair.note("copy");
    pair.replace_subject(pair.subject.engine.copy());
}

inline void restore_on_the_cpu_and_copy_back(generator_pair& pair) {
    pair.note("restore");
    const bytes saved = pair.subject.engine.save();
    const any_engine restored = any_engine::restore(backend::cpu, saved);
    if (restored.save() != saved)
        throw std::runtime_error("a restored checkpoint saves other bytes");
    pair.replace_subject(restored.copy(pair.shop.where));
}

inline void save_wander_and_load(generator_pair& pair) {
    pair.note("wander");
    dice& roll = pair.roll;
    any_engine& engine = pair.subject.engine;
    void* const unread = pair.shop.slot();
    const bytes saved = engine.save();
    draw_named("normal_float").fill(engine, unread, pair.some_count(slot_values));
    if (roll.percent(50)) engine.seed(roll.word());
    if (pair.info.is_quasi_random()) {
        // A graph keeps the dimensions that it was captured with.
        if (pair.graphs.empty() && roll.percent(50)) engine.dimensions(1 + roll.below(9));
    } else if (roll.percent(50)) {
        const rocrand_ordering ordering =
            roll.pick({CROSSRAND_ORDERING_CURAND_DEFAULT, ROCRAND_ORDERING_PSEUDO_DEFAULT});
        // Most engines refuse cuRAND's. The rate is one that draws use, so its table may be stale.
        if (rocrand_set_ordering(engine.handle(), ordering) == ROCRAND_STATUS_SUCCESS) {
            check(rocrand_generate_poisson(engine.handle(), static_cast<unsigned*>(unread), 5, 3));
        }
    }
    engine.load(saved);
}

inline void make_empty_calls(generator_pair& pair) {
    const call distribution = pair.some_call();
    pair.note("empty", distribution.name);
    void* const output = pair.shop.outputs.untouched();
    distribution.fill(pair.subject, output, 0, 0);
    distribution.discard(pair.subject, 0);
    if (pair.info.is_quasi_random()) return;
    check(crossrand_generate_permutation(pair.subject.engine.handle(), output, CROSSRAND_INT32, 0));
}

inline rocrand_status load_damaged_checkpoint(generator_pair& pair) {
    bytes saved = pair.subject.engine.save();
    const size_t place = pair.roll.below(saved.size());
    if (pair.roll.percent(50)) {
        saved[place] ^= 1 << pair.roll.below(8);
    } else {
        saved.resize(place);
    }
    return crossrand_load(pair.subject.engine.handle(), saved.data(), saved.size());
}

inline void make_a_bad_call(generator_pair& pair) {
    rocrand_generator generator = pair.subject.engine.handle();
    const size_t n = 4 * pair.dimensions;
    void* const output = pair.shop.outputs.untouched();
    const std::pair<const char*, std::function<rocrand_status()>> calls[] = {
        {"mean",
         [&] {
             return rocrand_generate_normal(generator, static_cast<float*>(output), n, NAN, 1);
         }},
        {"rate",
         [&] {
             return rocrand_generate_poisson(generator, static_cast<unsigned*>(output), n, -1);
         }},
        {"alignment",
         [&] {
             return crossrand_generate_exponential(generator, static_cast<char*>(output) + 1,
                                                   CROSSRAND_FLOAT, n, 1);
         }},
        {"type",
         [&] { return crossrand_generate_gamma(generator, output, CROSSRAND_HALF, n, 1, 1); }},
        {"size",
         [&] { return rocrand_generate(generator, static_cast<unsigned*>(output), n << 43); }},
        {"items",
         [&] { return crossrand_generate_permutation(generator, output, CROSSRAND_UINT8, 257); }},
        {"ordering",
         [&] { return rocrand_set_ordering(generator, static_cast<rocrand_ordering>(7)); }},
        {"dimensions",
         [&] { return rocrand_set_quasi_random_generator_dimensions(generator, 21201); }},
        {"checkpoint", [&] { return load_damaged_checkpoint(pair); }},
    };
    const auto& [fault, make] = calls[pair.roll.below(std::size(calls))];
    pair.note("bad", fault);
    if (make() == ROCRAND_STATUS_SUCCESS) throw std::runtime_error("a bad call was accepted");
}

inline void disturb(generator_pair& pair) {
    take_one_of(pair, {{7, change_queue},
                       {3, change_workers},
                       {2, make_a_bad_call},
                       {1, make_empty_calls},
                       {1, initialize},
                       {1, continue_in_a_copy},
                       {1, restore_on_the_cpu_and_copy_back},
                       {1, save_wander_and_load}});
}

}  // namespace histories
