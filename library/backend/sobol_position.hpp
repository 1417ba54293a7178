// A Sobol position is the cursor alone. This keeps the tables that go with it.
#pragma once

#include <algorithm>

#include "../support/fork_delay.hpp"
#include "sobol_tables.hpp"
#include "source.hpp"

namespace crossrand {

template <class Word, class Base>
class sobol_position : public Base {
public:
    void read_state(uint32* /*words*/, const execution& /*how*/) override {}
    void write_state(const uint32* /*words*/, const execution& /*how*/) override {}

protected:
    static constexpr int bits = 8 * sizeof(Word);

    void start_from(const engine_facts& engine, const origin& start) override {
        tables_.kind = engine.scrambling();
        if ((tables_.kind != scramble::none && start.seed != seed_) ||
            start.first_dimension != first_dimension_) {
            ready_dimensions_ = 0;
        }
        seed_ = start.seed;
        first_dimension_ = start.first_dimension;
        dimensions_ = start.dimensions;
    }

    void reserve(const execution& how) override {
        if (dimensions_ <= ready_dimensions_) return;
        // A graph may have been captured with more dimensions than there are now.
        table_dimensions_ = std::clamp(this->is_replayable() ? table_dimensions_ : 0, dimensions_,
                                       sobol_dimensions - first_dimension_);
        make_tables();
        publish_tables(how);
        ready_dimensions_ = table_dimensions_;
    }

    /// Follows each change of the tables.
    virtual void publish_tables(const execution& how) = 0;

    uint32 dimensions_ = 0;
    uint32 table_dimensions_ = 0;
    sobol_tables<Word> tables_{};

private:
    void make_tables() {
        const fork_delay for_the_directions;
        if (tables_.kind == scramble::none) {
            tables_.directions = sobol_directions<Word>(first_dimension_ + table_dimensions_) +
                                 size_t{first_dimension_} * bits;
            return;
        }
        scrambled_.resize(size_t{table_dimensions_} * (bits + key_words_of(tables_.kind)));
        Word* const keys = scrambled_.data() + size_t{table_dimensions_} * bits;
        scramble_sobol(tables_.kind, seed_, first_dimension_, table_dimensions_, scrambled_.data(),
                       keys);
        tables_.directions = scrambled_.data();
        tables_.keys = keys;
    }

    uint64 seed_ = 0;
    uint32 first_dimension_ = 0;
    uint32 ready_dimensions_ = 0;
    std::vector<Word> scrambled_;
};

}  // namespace crossrand
