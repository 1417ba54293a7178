#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace histories {

inline constexpr size_t most_values = 1500000;

/// The choices that make a history. They do not come from the library that is on trial.
class dice {
public:
    explicit dice(std::initializer_list<uint64_t> seeds) {
        std::vector<uint32_t> halves;
        for (const uint64_t seed : seeds) {
            halves.insert(halves.end(),
                          {static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32)});
        }
        std::seed_seq sequence(halves.begin(), halves.end());
        engine_.seed(sequence);
    }

    uint64_t word() { return engine_(); }
    uint64_t below(uint64_t end) { return word() % end; }
    bool percent(uint64_t chance) { return below(100) < chance; }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    /// A number of 1 to `most` bits, each length being as likely.
    uint64_t up_to_bits(uint64_t most) {
        const uint64_t bits = 1 + below(most);
        return word() >> (64 - bits);
    }

    /// Mostly small, and often beside the size of a state, a tile or a row of lanes.
    size_t size() {
        const uint64_t kind = below(100);
        if (kind < 40) return 1 + below(9);
        if (kind < 70) return 1 + below(1100);
        if (kind >= 98) return 1 + below(most_values);
        const size_t edge = kind < 90 ? pick({127, 256, 624, 1024, 4096, 8192, 16384, 32768})
                                      : pick({65536, 81920, 131072, 262144, 524288});
        return edge + below(7) - 3;
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace histories
