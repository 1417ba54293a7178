#pragma once

#include <algorithm>

#include "base.hpp"

namespace sample {

/// An engine's words, of which each rank draws only its own.
class word_stream {
public:
    word_stream(backend where, const rocrand_cpp::engine_info& info, uint64 seed,
                uint32 quasi_random_dimensions = 1)
        : engine_(where, info.type) {
        engine_.seed(seed);
        if (info.is_quasi_random()) engine_.dimensions(quasi_random_dimensions);
    }

    /// Draws `count` words from word `first` on, which must not lie before the last one drawn.
    void fill(uint32* words, uint64 first, uint64 count) {
        // mtgp32 steps through what it skips, and refuses too long a skip.
        constexpr uint64 longest_skip = 1ULL << 40;
        while (position_ < first) {
            const uint64 skip = std::min(longest_skip, first - position_);
            engine_.discard(rocrand_cpp::uniform_int_distribution<uint32>(), skip);
            position_ += skip;
        }
        engine_(words, count);
        position_ += count;
    }

private:
    rocrand_cpp::any_engine engine_;
    uint64 position_ = 0;
};

}  // namespace sample
