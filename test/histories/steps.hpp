// What both generators do: the model in the plainest way, and the subject in any that should equal
// it.
#pragma once

#include "disturbances.hpp"

namespace histories {

inline void draw_whole(generator_pair& pair, const call& distribution, size_t count) {
    pair.note("whole", count, distribution.name);
    const ledger::entry output =
        pair.room(count, distribution.value_bytes, distribution.value_bytes);
    distribution.fill(pair.model, output.expected, count, 0);
    distribution.fill(pair.subject, output.actual, count, 0);
}

/// The subject makes up to four pieces, some by a twin function, and discards some.
inline void draw_in_pieces(generator_pair& pair) {
    dice& roll = pair.roll;
    const call distribution = pair.some_call();
    const size_t count = pair.some_count();
    const size_t points = count / pair.dimensions;
    const size_t size = distribution.value_bytes;
    pair.note("draw", count, distribution.name);
    const ledger::entry output = pair.room(count, size, size);
    bytes whole(count * size);
    distribution.fill(pair.model, whole.data(), count, 0);

    for (size_t done = 0, cuts = roll.below(4); done < points; --cuts) {
        const size_t left = points - done;
        const size_t run =
            cuts == 0 ? left : 1 + roll.below(roll.percent(50) ? std::min<size_t>(left, 5) : left);
        const size_t first = done * pair.dimensions * size;
        if (roll.percent(20)) {
            pair.note("discard", run * pair.dimensions);
            distribution.discard(pair.subject, run * pair.dimensions);
        } else {
            const bool by_twin = distribution.twin && roll.percent(40);
            pair.note(by_twin ? "twin" : "piece", run * pair.dimensions);
            (by_twin ? distribution.twin : distribution.fill)(pair.subject, output.actual + first,
                                                              run * pair.dimensions, done);
            // Each piece has all the dimensions, one after another.
            for (size_t d = 0; d < pair.dimensions; ++d) {
                std::memcpy(output.expected + first + d * run * size,
                            &whole[(d * points + done) * size], run * size);
            }
        }
        done += run;
        if (roll.percent(35)) disturb(pair);
    }
}

inline void permute(generator_pair& pair) {
    if (pair.info.is_quasi_random()) return;
    const size_t count = pair.some_count(most_items);
    const size_t size = pair.roll.pick({4, 8});
    const crossrand_type type = size == 4 ? CROSSRAND_INT32 : CROSSRAND_UINT64;
    pair.note("permutation", count, "of", size, "bytes");
    const ledger::entry output = pair.room(count, size, size);
    check(crossrand_generate_permutation(pair.model.engine.handle(), output.expected, type, count));
    if (pair.roll.percent(30)) {
        pair.note("discard", "it");
        check(crossrand_discard(pair.subject.engine.handle(), CROSSRAND_PERMUTATION, 1));
        std::memset(output.expected, ledger::poison, count * size);
    } else {
        check(crossrand_generate_permutation(pair.subject.engine.handle(), output.actual, type,
                                             count));
    }
}

inline void shuffle(generator_pair& pair) {
    if (pair.info.is_quasi_random()) return;
    const size_t count = pair.some_count(most_items);
    const auto size = pair.roll.pick<size_t>({1, 2, 3, 8, most_item_bytes});
    const bool in_place = pair.roll.percent(50);
    pair.note("shuffle", count, "of", size, in_place ? "bytes in place" : "bytes");
    const ledger::entry output = pair.room(count, size, 1);
    check(crossrand_shuffle(pair.model.engine.handle(), output.expected,
                            pair.model.given.items.data(), count, size));
    const unsigned char* const items = pair.subject.given.items.data();
    if (in_place) pair.shop.work->copy(pair.queue, output.actual, items, count * size);
    check(crossrand_shuffle(pair.subject.engine.handle(), output.actual,
                            in_place ? output.actual : items, count, size));
}

inline bool can_jump(const engine_info& info) { return info.type != ROCRAND_RNG_PSEUDO_MTGP32; }

inline void discard_far_in_two(generator_pair& pair) {
    const call distribution = pair.some_call();
    // Sobol must not run out of points.
    const int bits = !can_jump(pair.info)           ? 20
                     : !pair.info.is_quasi_random() ? 63
                     : pair.info.has_wide_words()   ? 44
                                                    : 24;
    const uint64_t points = 1 + pair.roll.up_to_bits(bits);
    const uint64_t first = pair.roll.below(points + 1);
    pair.note("far", points, "cut at", first, distribution.name);
    distribution.discard(pair.model, points * pair.dimensions);
    distribution.discard(pair.subject, first * pair.dimensions);
    if (pair.roll.percent(30)) disturb(pair);
    distribution.discard(pair.subject, (points - first) * pair.dimensions);
}

inline void set_seed(generator_pair& pair) {
    const auto seed = pair.roll.pick<uint64_t>(
        {0, 1, ~0ULL, 1ULL << 32, unreduced_seed, pair.roll.word(), pair.roll.word()});
    pair.note("seed", seed);
    for (side* who : {&pair.model, &pair.subject}) who->engine.seed(seed);
}

inline void set_seed_words(generator_pair& pair) {
    static const std::map<std::string, size_t> counts{
        {"lfsr113", 4}, {"pcg64dxsm", 8}, {"alfg", 127}, {"gfsr", 127}};
    const auto count = counts.find(pair.info.name);
    if (count == counts.end()) return;
    pair.note("words");
    std::vector<unsigned> words(count->second);
    for (unsigned& word : words) word = static_cast<unsigned>(pair.roll.word());
    // pcg64dxsm's increment.
    if (words.size() > 4) words[4] |= 1;
    for (side* who : {&pair.model, &pair.subject}) {
        check(crossrand_set_seed_words(who->engine.handle(), words.data(), words.size()));
    }
}

/// Often just before a counter carries.
inline uint64_t some_offset(generator_pair& pair) {
    dice& roll = pair.roll;
    const int bits = !pair.info.is_quasi_random() ? 64 : pair.info.has_wide_words() ? 62 : 31;
    if (roll.percent(40)) return roll.size();
    if (roll.percent(70)) return roll.up_to_bits(bits);
    const uint64_t carry = 1ULL << std::min(roll.pick({32, 33, 34, 63}), bits);
    return carry - roll.below(600);
}

inline void set_offset(generator_pair& pair) {
    if (!can_jump(pair.info)) return;
    const uint64_t offset = some_offset(pair);
    pair.note("offset", offset);
    for (side* who : {&pair.model, &pair.subject}) who->engine.offset(offset);
}

inline void compare_an_offset_with_a_discard(generator_pair& pair) {
    // curand_philox's offset counts the values of whichever distribution comes next.
    if (!can_jump(pair.info) || pair.info.name == "curand_philox") return;
    const uint64_t offset = std::min<uint64_t>(some_offset(pair), ~0ULL / pair.dimensions);
    pair.note("skipped", offset, "by an offset and by a discard");
    pair.subject.engine.offset(offset);
    pair.model.engine.offset(0);
    check(crossrand_discard(pair.model.engine.handle(),
                            pair.info.has_wide_words() ? CROSSRAND_BITS_64 : CROSSRAND_BITS_32,
                            offset * pair.dimensions));
    const call distribution = pair.some_call();
    draw_whole(pair, distribution, pair.some_count());
    // Checkpoints hold the offset.
    set_offset(pair);
}

inline void set_dimensions(generator_pair& pair) {
    if (!pair.info.is_quasi_random()) return;
    pair.drop_graphs();
    const size_t any = 1 + pair.roll.below(pair.roll.percent(20) ? 20000 : 40);
    pair.dimensions = pair.roll.pick<size_t>({1, 2, 3, 17, 300, any});
    pair.note("dimensions", pair.dimensions);
    for (side* who : {&pair.model, &pair.subject}) who->engine.dimensions(pair.dimensions);
}

inline void compare_checkpoints(generator_pair& pair) {
    pair.note("checkpoints");
    const testing::AssertionResult result =
        same(pair.subject.engine.save(), pair.model.engine.save());
    if (!result) throw std::runtime_error(std::string("the checkpoints have ") + result.message());
}

/// This draws nothing yet, so the model has no part in it.
inline void capture(generator_pair& pair) {
    if (pair.graphs.size() == most_graphs) return;
    pair.move_to_queue(1 + pair.roll.below(queues::last_capturing));
    graph made;
    for (size_t left = 1 + pair.roll.below(most_captured_calls); left > 0; --left) {
        const call distribution = pair.some_call();
        made.calls.emplace_back(distribution, pair.some_count(slot_values));
        pair.note("capture", made.calls.back().second, distribution.name, "for graph",
                  pair.graphs.size(), "in stream", pair.queue);
    }
    const size_t first_slot = pair.graphs.size() * most_captured_calls;
    made.launch = pair.shop.work->capture(pair.queue, [&pair, calls = made.calls, first_slot] {
        size_t slot = first_slot;
        for (const auto& [distribution, count] : calls)
            distribution.fill(pair.subject, pair.shop.slot(slot++), count, 0);
    });
    pair.graphs.push_back(made);
}

inline void replay_a_graph(generator_pair& pair) {
    const size_t number = pair.roll.below(pair.graphs.size());
    pair.note("replay", number, "in stream", pair.queue);
    // The user orders a replay after earlier work in other streams.
    if (!pair.has_replayed) pair.shop.work->wait_for_all();
    pair.has_replayed = true;
    pair.graphs[number].launch(pair.queue);
    size_t slot = number * most_captured_calls;
    for (const auto& [distribution, count] : pair.graphs[number].calls) {
        const ledger::entry output =
            pair.room(count, distribution.value_bytes, distribution.value_bytes);
        distribution.fill(pair.model, output.expected, count, 0);
        pair.shop.work->copy(pair.queue, output.actual, pair.shop.slot(slot++),
                             count * distribution.value_bytes);
    }
}

/// Throws at the first difference between the two.
inline void live_one_history(generator_pair& pair) {
    for (size_t left = 10 + pair.roll.below(40); left > 0; --left) {
        take_one_of(pair, {{62, draw_in_pieces},
                           {2, permute},
                           {3, shuffle},
                           {5, discard_far_in_two},
                           {3, set_seed},
                           {2, set_seed_words},
                           {3, set_offset},
                           {2, compare_an_offset_with_a_discard},
                           {5, set_dimensions},
                           {5, compare_checkpoints},
                           {4, capture}});
        if (!pair.graphs.empty() && pair.roll.percent(45)) replay_a_graph(pair);
        if (pair.roll.percent(20)) disturb(pair);
    }
    draw_whole(pair, call_of<rocrand_cpp::uniform_int_distribution<>>("bits"),
               64 * pair.dimensions);
    pair.shop.outputs.settle();
}

}  // namespace histories
