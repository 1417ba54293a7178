#pragma once

#include "../tables/sobol_directions.hpp"
#include "source.hpp"

namespace crossrand {

template <class Base>
class sobol_position : public Base {
public:
    void restart(const origin& start) override {
        dimensions_ = start.dimensions;
        directions_ = sobol_directions<uint32>(dimensions_);
        point_ = math::low_word(start.offset);
    }

    void skip(uint64 units, uint32 /*words_per_group*/, const execution& /*how*/) override {
        point_ += math::low_word(units);
    }

protected:
    const uint32* directions_ = nullptr;
    uint32 dimensions_ = 0;
    uint32 point_ = 0;
};

}  // namespace crossrand
