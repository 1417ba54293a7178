// What a generator asks of a back end.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engines.hpp"

namespace crossrand {

/// All that fixes where a stream starts.
struct origin {
    uint64 seed = 0;
    uint64 offset = 0;
    uint32 dimensions = 1;
    std::optional<lagged_words> seed_words;
};

/// How work is run, which changes no value.
struct execution {
    void* stream = nullptr;
    uint32 workers = 0;
};

/// Write values `skip` to `skip + count` of the units that come next, and move past `units` of
/// them. If the values end inside a unit, that one is `partial` and the source stays in front of
/// it.
struct request {
    any_law law;
    group_shape shape;
    char* output;
    uint64 skip;
    uint64 count;
    uint64 units;
    bool partial;

    uint64 units_touched() const { return units + (partial ? 1 : 0); }
};

/// One engine on one back end. Only the first three functions may allocate, so that a call that
/// fails has not moved.
class source {
public:
    source() = default;
    source(const source&) = delete;
    source& operator=(const source&) = delete;
    virtual ~source() = default;

    virtual void check_output(const void* /*output*/) {}
    /// Makes a table readable by the fills that follow, until the next call. `table` outlives them.
    virtual const uint32* share(const std::vector<uint32>& table, const execution& /*how*/) {
        return table.data();
    }
    /// Comes before each fill or skip.
    virtual void reserve(const execution& /*how*/) {}

    virtual void restart(const origin& start) = 0;
    virtual void fill(const request& wanted, const execution& how) = 0;
    virtual void skip(uint64 units, uint32 words_per_group, const execution& how) = 0;
};

/// The source of the engine `type`, where `Make::make(layout)` builds one for each layout.
template <class Make>
std::unique_ptr<source> make_source_with(rocrand_rng_type type) {
    std::unique_ptr<source> made;
    for_each_engine([&](const auto& entry) {
        if (entry.type == type) made = Make::make(typename std::decay_t<decltype(entry)>::layout{});
    });
    return made;
}

constexpr uint64 divide_up(uint64 dividend, uint64 divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace crossrand
