// A generator apart from any back end, and its bytes. docs/checkpoints.md has the format.
#pragma once

#include "../backend/source.hpp"

namespace crossrand {

struct checkpoint {
    const engine_facts* engine = nullptr;
    origin start;
    cursor at;
    std::vector<uint32> state;

    size_t state_size() const {
        return size_t{engine->state_words} * (engine->members == 0 ? 1 : at.members_moved());
    }

    std::vector<uint8> encoded() const;
    /// Fails with the cause, unless the bytes are a position that a source can take.
    static checkpoint decoded(const uint8* bytes, size_t size);

    /// Only a lineage of over 1 MiB makes a checkpoint larger.
    static constexpr size_t max_bytes = 4 << 20;
};

}  // namespace crossrand
