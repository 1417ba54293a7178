// Two generators that must stay equal. The model is on the CPU, has one thread, and makes each call
// whole. The subject suffers all that should change no bit.
#pragma once

#include <map>

#include "calls.hpp"
#include "ledger.hpp"

namespace histories {

inline constexpr size_t most_graphs = 3;
inline constexpr size_t most_captured_calls = 3;
/// The most values of a call that writes to a slot.
inline constexpr size_t slot_values = 250000;

/// What all the histories on one back end share.
struct workshop {
    explicit workshop(backend subjects) : where(subjects) {}

    /// Memory of the subject, for captured calls. The last slot takes values that nobody reads.
    unsigned char* slot(size_t number = most_graphs * most_captured_calls) {
        return slots.data() + number * slot_values * 8;
    }

    backend where;
    std::unique_ptr<queues> work = queues_of(where);
    inputs model_inputs{backend::cpu};
    inputs subject_inputs{where};
    buffer<unsigned char> slots{where, (most_graphs * most_captured_calls + 1) * slot_values * 8};
    ledger outputs{where, *work};
    /// The steps of the latest history, for the report of a failure.
    std::vector<std::string> steps;
    /// How often each kind of step was taken, in all of them.
    std::map<std::string, size_t> tally;
};

struct graph {
    replay launch;
    std::vector<std::pair<call, size_t>> calls;
};

struct generator_pair {
    generator_pair(workshop& its_shop, const engine_info& its_info, const dice& its_dice)
        : shop(its_shop),
          info(its_info),
          roll(its_dice),
          model{seeded(backend::cpu, info, 0), shop.model_inputs},
          subject{seeded(shop.where, info, 0), shop.subject_inputs} {
        model.engine.workers(1);
        shop.steps.clear();
    }

    template <class... Details>
    void note(const char* kind, const Details&... details) {
        ++shop.tally[kind];
        std::ostringstream text;
        text << kind;
        ((text << ' ' << details), ...);
        shop.steps.push_back(text.str());
    }

    /// For the step that was noted last. Half of them are misaligned.
    ledger::entry room(size_t count, size_t value_bytes, size_t alignment) {
        const size_t shift = roll.percent(50) ? roll.below(8) * alignment : 0;
        return shop.outputs.add(shop.steps.size() - 1, count, value_bytes, shift);
    }

    /// Often of the last call's distribution, which then continues inside a group.
    call some_call() {
        if (roll.percent(70)) maker = &some_maker(roll);
        for (;; maker = &some_maker(roll)) {
            call made = (*maker)(roll);
            // In several dimensions, a cut pairs the points with other elements.
            if (made.suits(model) && (dimensions == 1 || !made.reads_arrays)) return made;
        }
    }

    /// A whole number of points.
    size_t some_count(size_t most = most_values) {
        return std::max<size_t>(1, std::min(roll.size(), most) / dimensions) * dimensions;
    }

    /// The library orders its own calls across streams, but replays are ordered by the user.
    void move_to_queue(size_t next) {
        if (has_replayed) shop.work->wait_for_all();
        has_replayed = false;
        queue = next;
        shop.work->assign(subject.engine, queue);
    }

    void drop_graphs() {
        shop.work->wait_for_all();
        graphs.clear();
    }

    void replace_subject(any_engine next) {
        drop_graphs();
        subject.engine = std::move(next);
        shop.work->assign(subject.engine, queue);
    }

    workshop& shop;
    engine_info info;
    dice roll;
    side model;
    side subject;
    const call_maker* maker = &some_maker(roll);
    size_t dimensions = 1;
    size_t queue = 0;
    /// Since the last change of queue.
    bool has_replayed = false;
    std::vector<graph> graphs;
};

/// Takes one of the steps, in proportion to their weights.
inline void take_one_of(
    generator_pair& pair,
    std::initializer_list<std::pair<uint64_t, void (*)(generator_pair&)>> steps) {
    uint64_t total = 0;
    for (const auto& [weight, step] : steps) total += weight;
    uint64_t rest = pair.roll.below(total);
    for (const auto& [weight, step] : steps) {
        if (rest < weight) return step(pair);
        rest -= weight;
    }
}

}  // namespace histories
