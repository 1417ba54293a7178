#pragma once

#include <optional>

#include "../common/counter.hpp"
#include "../common/team.hpp"
#include "../common/word_stream.hpp"
#include "kernels.hpp"
#include "options.hpp"

namespace sample::forest {

/// One forest or several. Several draw as one tall forest would, but no fire crosses between them.
///
/// Each rank owns a band of the tall forest's rows. Where a band ends inside a forest, the rank
/// also holds a halo: a copy of its neighbour's nearest row.
template <class Time>
class woodland {
public:
    woodland(backend where, team& ranks, const options& chosen)
        : chosen_(chosen),
          ranks_(ranks),
          band_(ranks.share(chosen.rows * chosen.forests)),
          halo_above_(band_.first % chosen.rows == 0 ? 0 : chosen.columns),
          halo_below_(band_.end() % chosen.rows == 0 ? 0 : chosen.columns),
          times_(where, halo_above_ + own_trees().count + halo_below_),
          caught_(where),
          start_(chosen.starts_anywhere
                     ? crossrand::philox4x32_10(chosen.seed, 1)() * chosen.trees() >> 32
                     : chosen.rows / 2 * chosen.columns + chosen.columns / 2),
          burned_(chosen.forests) {
        caught_.add(times_.size(),
                    plant<Time>{times_.data(), first_held(), chosen.trees(), start_});
        if (chosen.draw == "bulk" && band_.count > 0) {
            stream_.emplace(where, engine_named(chosen.engine), chosen.seed);
            words_.emplace(where, own_trees().count);
        }
        ranks.roll_call();
    }

    /// Returns false, having done nothing, once the fire is out.
    bool advance(uint64 step) {
        const uint64 all_trees = chosen_.trees() * chosen_.forests;
        if (step + 1 - latest_time_ >= chosen_.burn_steps - 1 || burned_ == all_trees) return false;

        const reach down(start_ / chosen_.columns, step + 1, chosen_.rows);
        const reach across(start_ % chosen_.columns, step + 1, chosen_.columns);
        exchange_halos(down, across);
        if (stream_ && words_)
            stream_->fill(words_->data(), step * all_trees + own_trees().first, words_->size());

        const uint64 first_line = lines_before(band_.first, down);
        const uint64 lines = lines_before(band_.end(), down) - first_line;
        const auto narrow = [](uint64 value) { return static_cast<uint32>(value); };
        for (const uint32 colour : {0, 1}) {
            const spread<Time> half_step{times_.data(),
                                         first_held(),
                                         narrow(halo_above_),
                                         narrow(first_line),
                                         words_ ? words_->data() : nullptr,
                                         crossrand::philox4x32_10(chosen_.seed),
                                         step * all_trees + first_held(),
                                         narrow(chosen_.rows),
                                         narrow(chosen_.columns),
                                         down,
                                         across,
                                         narrow(step),
                                         narrow(chosen_.burn_steps),
                                         narrow(chosen_.percent),
                                         colour};
            caught_.add(lines * half_step.strips(), half_step);
        }

        const uint64 burned = chosen_.forests + ranks_.sum(caught_.total());
        if (burned != burned_) latest_time_ = step + 2;
        burned_ = burned;
        return true;
    }

    /// These two are over all ranks.
    uint64 burned() const { return burned_; }
    uint64 latest_time() const { return latest_time_; }

    /// Hands the leader's `write` the time of every tree, in order and a batch at a time.
    template <class Write>
    void funnel_times(Write write) const {
        const auto read = [&](range part) {
            return times_.to_host(halo_above_ + part.first, part.count);
        };
        ranks_.funnel(own_trees().count, read, write);
    }

    /// How many trees have burned in each of these forests, over all ranks.
    std::vector<uint64> burned_in(range forests) const {
        std::vector<uint64> counts(forests.count);
        for (uint64 i = 0; i < forests.count; ++i) {
            const uint64 forest_start = (forests.first + i) * chosen_.trees();
            const uint64 first = std::max(forest_start, own_trees().first);
            const uint64 end = std::min(forest_start + chosen_.trees(), own_trees().end());
            if (first >= end) continue;
            const std::vector<Time> times = times_.to_host(first - first_held(), end - first);
            counts[i] = times.size() - std::count(times.begin(), times.end(), 0);
        }
        return ranks_.sums(std::move(counts));
    }

private:
    range own_trees() const {
        return {band_.first * chosen_.columns, band_.count * chosen_.columns};
    }
    uint64 first_held() const { return own_trees().first - halo_above_; }

    /// How many rows of the tall forest are within reach, and above `row`.
    uint64 lines_before(uint64 row, reach down) const {
        return row / chosen_.rows * down.count +
               std::clamp<uint64>(row % chosen_.rows, down.first, down.end()) - down.first;
    }

    /// Once a step is enough, as a tree that catches fire spreads it only from the next step on.
    /// Only what the fire can have reached is sent.
    void exchange_halos(reach down, reach across) {
        const auto edge = [&](uint64 border, uint64 own_row_start) {
            const uint64 row = border % chosen_.rows;
            return row > down.first && row < down.end()
                       ? times_.to_host(own_row_start + across.first, across.count)
                       : std::vector<Time>();
        };
        const auto store = [&](const std::vector<Time>& row, uint64 halo_start) {
            if (row.empty()) return;
            rocrand_cpp::check(crossrand_copy(static_cast<crossrand_backend>(times_.where()),
                                              times_.data() + halo_start + across.first, row.data(),
                                              row.size() * sizeof(Time)));
        };
        const uint64 own_end = halo_above_ + own_trees().count;
        std::vector<Time> above = edge(band_.first, halo_above_);
        std::vector<Time> below = edge(band_.end(), own_end - chosen_.columns);
        ranks_.trade_with_neighbours(above, below);
        store(above, 0);
        store(below, own_end);
    }

    const options& chosen_;
    team& ranks_;
    range band_;
    uint64 halo_above_;
    uint64 halo_below_;
    rocrand_cpp::buffer<Time> times_;
    counter caught_;
    uint64 start_;
    uint64 burned_;
    uint64 latest_time_ = 1;
    std::optional<word_stream> stream_;
    std::optional<rocrand_cpp::buffer<uint32>> words_;
};

}  // namespace sample::forest
