#pragma once

#include <string>

#include "../common/base.hpp"

namespace sample::forest {

struct options {
    uint64 rows = 21;
    uint64 columns = 21;
    uint64 percent = 100;
    uint64 burn_steps = 2;
    uint64 steps = 21;
    uint64 seed = 1;
    uint64 forests = 1;
    bool starts_anywhere = false;
    bool is_sweep = false;
    std::string engine = "philox4x32_10";
    std::string draw;
    std::string output;
    std::string picture;

    uint64 trees() const { return rows * columns; }
};

}  // namespace sample::forest
