// What a generator asks of a back end.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "../registry/engines.hpp"
#include "cursor.hpp"
#include "philox_place.hpp"

namespace crossrand {

/// All that fixes where a stream starts.
struct origin {
    uint64 seed = 0;
    uint64 offset = 0;
    uint32 dimensions = 1;
    uint32 first_dimension = 0;
    /// In place of the seed; an engine may use only the first few.
    std::optional<lagged_words> seed_words;

    template <class Engine>
    Engine seeded() const {
        if constexpr (word_seeding_of<Engine>.count != 0) {
            using state = std::decay_t<decltype(std::declval<Engine>().state())>;
            if (seed_words) return Engine(leading_bytes<state>(*seed_words));
        }
        return Engine(seed);
    }
};

class interruption;
class keyed_calls;

/// How work is run, which changes no value.
struct execution {
    void* stream = nullptr;
    uint32 workers = 0;
    /// How often the stream has been set.
    uint64 stream_setting = 0;
    /// Null unless the work may be stopped part way.
    interruption* watch = nullptr;
};

struct batch;
struct categorical_batch;
struct gathering;
struct path_batch;
struct race_batch;
struct reordering;
struct row_batch;
struct slice_batch;

struct request : movement {
    const any_fused& distribution;
};

/// One engine on one back end. Only `make_ready`, `share`, `staging` and the two that prepare may
/// allocate, so that a call that fails has not moved.
class source {
public:
    source() = default;
    source(const source&) = delete;
    source& operator=(const source&) = delete;
    virtual ~source() = default;

    /// The offset counts units here.
    virtual void restart(const engine_facts& engine, const origin& start, const cursor& at) {
        cursor_ = at;
        start_from(engine, start);
    }

    /// Comes before each use.
    virtual void make_ready(const execution& how) { reserve(how); }
    virtual void check_reach(const void* /*memory*/, const char* /*name*/) {}
    /// Makes a table readable by the fills that follow, until the next call. `table` outlives them.
    virtual const uint32* share(const std::vector<uint32>& table, const execution& /*how*/) {
        return table.data();
    }

    /// A null distribution discards.
    virtual void move(const any_fused* distribution, const call& wanted, const execution& how) {
        move_by(wanted, how, [&](const movement& move) { carry_out(distribution, move, how); });
    }

    /// `move` and `transform` together, a tile at a time, if it can do that and would gain by it.
    virtual bool sample_in_tiles(const any_fused& /*stage*/, const call& /*staged*/,
                                 const batch& /*work*/, uint64 /*values*/,
                                 const execution& /*how*/) {
        return false;
    }

    /// Allocates what `move` would.
    virtual void prepare(const call& /*wanted*/, const execution& /*how*/) {}
    /// Memory for a sampler's words, valid until the next call.
    virtual uint32* staging(size_t words) = 0;
    virtual void transform(const batch& work, const execution& how) = 0;
    virtual void gather(const gathering& work, const execution& how) = 0;
    /// How much of `work.spare` it needs, where the output overlaps the input.
    virtual uint64 spare_bytes(const reordering& /*work*/, uint64 all_bytes) const {
        return all_bytes;
    }
    virtual void reorder(const reordering& work, const execution& how) = 0;
    virtual void draw_rows(const row_batch& work, const execution& how) = 0;
    /// Makes paths with no normals in between, if it can. It does not move.
    virtual bool draw_whole_paths(const path_batch& /*work*/, const execution& /*how*/) {
        return false;
    }
    /// Allocates what `build_paths` would, and returns how many paths to give it at a time.
    virtual uint64 prepare_paths(const path_batch& work, const execution& how) = 0;
    /// Turns the normals in the output into paths.
    virtual void build_paths(const path_batch& work, const execution& how) = 0;
    /// The first that is invalid, if the back end can tell without waiting; else a number past the
    /// last.
    virtual uint64 first_bad_row(const categorical_batch& /*work*/, const execution& /*how*/) {
        return ~0ULL;
    }
    virtual void draw_categorical(const categorical_batch& work, const execution& how) = 0;
    /// How much of `work.spare` it needs.
    virtual uint64 race_bytes(const race_batch& work) const = 0;
    virtual void race(const race_batch& work, const execution& how) = 0;
    virtual void permute(const slice_batch& work, const execution& how) = 0;
    /// The engine at this position, if `transform` can draw from it in place of staged words.
    virtual std::optional<philox_place> direct_engine() const { return std::nullopt; }
    /// Whether its own kernel draws the samplers of registry/tabled.hpp.
    virtual bool draws_tabled() const { return false; }
    /// Or those of registry/one_word.hpp.
    virtual bool draws_one_word() const { return false; }

    /// Null unless it draws from keys.
    virtual keyed_calls* keyed() { return nullptr; }

    /// Whether a graph may move the source without our knowing.
    virtual bool is_replayable() const { return false; }
    /// Catches up with any such moves.
    virtual void synchronize(const execution& /*how*/) {}
    /// Then this is where the device keeps the cursor's `used`; else null.
    virtual const uint32* resident_used() const { return nullptr; }
    const cursor& position() const { return cursor_; }
    /// On the CPU, moves to where another source of the same stream is. Both have been made ready.
    virtual void copy_position(const source& from, const execution& /*how*/) {
        cursor_ = from.cursor_;
    }

    /// The state of the engine, or of the members that have moved, as docs/checkpoints.md has it.
    virtual void read_state(uint32* words, const execution& how) = 0;
    virtual void write_state(const uint32* words, const execution& how) = 0;

protected:
    virtual void start_from(const engine_facts& engine, const origin& start) = 0;
    virtual void reserve(const execution& /*how*/) {}
    virtual void fill(const request& wanted, const execution& how) = 0;
    virtual void skip(const movement& wanted, const execution& how) = 0;

    /// The cursor follows only if `work(movement)` succeeds.
    template <class Work>
    void move_by(const call& wanted, const execution& how, const Work& work) {
        prepare(wanted, how);
        if (cursor_.must_leave_unit(wanted)) skip(cursor_.leave_unit(), how);
        cursor after = cursor_;
        work(after.take(wanted));
        cursor_ = after;
    }

    void carry_out(const any_fused* distribution, const movement& move, const execution& how) {
        if (distribution != nullptr) {
            fill({move, *distribution}, how);
        } else if (move.units != 0) {
            skip(move, how);
        }
    }

    cursor cursor_;
};

/// The source of a stream, where `Make::make(layout)` builds one for each layout.
template <class Make>
std::unique_ptr<source> make_source_with(const engine_facts& engine) {
    std::unique_ptr<source> made;
    for_each_stream([&](const auto& entry) {
        if (entry.type != engine.type || entry.ordering != engine.ordering) return;
        made = Make::make(typename std::decay_t<decltype(entry)>::layout{});
    });
    return made;
}

CROSSRAND_INLINE constexpr uint64 divide_up(uint64 dividend, uint64 divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace crossrand
