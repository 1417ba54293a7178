// A Sobol position is the cursor alone. This keeps the tables that go with it.
#pragma once

#include <algorithm>

#include "../support/fork_delay.hpp"
#include "../tables/sobol_directions.hpp"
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
        is_scrambled_ = engine.is_scrambled();
        if (is_scrambled_ && start.seed != seed_) ready_dimensions_ = 0;
        seed_ = start.seed;
        dimensions_ = start.dimensions;
    }

    void reserve(const execution& how) override {
        if (dimensions_ <= ready_dimensions_) return;
        // A graph may have been captured with more dimensions than there are now.
        table_dimensions_ = std::max(dimensions_, this->is_replayable() ? table_dimensions_ : 0);
        make_tables();
        publish_tables(how);
        ready_dimensions_ = table_dimensions_;
    }

    virtual void publish_tables(const execution& /*how*/) {}

    uint32 dimensions_ = 0;
    uint32 table_dimensions_ = 0;
    const Word* directions_ = nullptr;
    /// Null without scrambling; else they follow the directions in memory.
    const Word* shifts_ = nullptr;

private:
    void make_tables() {
        const fork_delay for_the_directions;
        if (is_scrambled_) {
            scrambled_.resize(size_t{table_dimensions_} * (bits + 1));
            directions_ = scrambled_.data();
            shifts_ = directions_ + size_t{table_dimensions_} * bits;
            scramble_sobol(seed_, table_dimensions_, scrambled_.data(),
                           scrambled_.data() + size_t{table_dimensions_} * bits);
        } else {
            directions_ = sobol_directions<Word>(table_dimensions_);
        }
    }

    bool is_scrambled_ = false;
    uint64 seed_ = 0;
    uint32 ready_dimensions_ = 0;
    std::vector<Word> scrambled_;
};

}  // namespace crossrand
