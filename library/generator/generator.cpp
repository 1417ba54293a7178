#include "generator.hpp"

#include <algorithm>
#include <cstdint>

#include "../support/failure.hpp"

namespace crossrand {
namespace {

void check_size(uint64 count, uint32 value_bytes) {
    if (count > generator::max_fill_bytes / value_bytes) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "a size of %llu is over the limit of 16 TiB a call",
             count);
    }
}

checkpoint checkpoint_of(const engine_facts& engine, const origin& start, source& from,
                         const execution& how) {
    checkpoint saved{&engine, start, from.position(), {}};
    // Replays may have run past the last point, and started again.
    if (engine.is_quasi_random && saved.at.units > engine.points()) {
        saved.at.units %= engine.points();
    }
    saved.state.resize(saved.state_size());
    from.read_state(saved.state.data(), how);
    return saved;
}

}  // namespace

generator::generator(const backend& its_backend, int its_device, const engine_facts& engine)
    : where(its_backend), device(its_device), engine_(&engine), source_(&source_for(engine)) {
    if (engine.type == ROCRAND_RNG_PSEUDO_LFSR113) {
        set_seed_words(lfsr113_rule::least_state().elements, 4);
    }
}

source& generator::source_for(const engine_facts& engine) {
    for (const auto& [its_engine, made] : sources_) {
        if (its_engine == &engine) return *made;
    }
    return *sources_.emplace_back(&engine, where.make_source(engine, device)).second;
}

void generator::use(const engine_facts& engine) {
    source_ = &source_for(engine);
    if (engine_ != &engine) shared_poisson_ = shared_weights_ = nullptr;
    engine_ = &engine;
}

void generator::request_restart() {
    restart_pending_ = true;
    // The next draw may be a replay, which we would not see.
    if (source_->is_replayable()) initialize();
}

void generator::set_seed(uint64 seed) {
    require_position("seed");
    origin_.seed = seed;
    origin_.seed_words.reset();
    request_restart();
}

void generator::set_seed_words(const uint32* words, size_t count) {
    const word_seeding& seeding = engine_->seeding;
    if (seeding.count == 0) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s cannot be seeded with words", engine_->name);
    }
    require_pointer(words, "seed words");
    if (count != seeding.count) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s takes %u seed words, not %zu", engine_->name,
             seeding.count, count);
    }
    uint32 missing = seeding.needed_bits;
    for (size_t i = 0; i < count; ++i) missing &= ~words[i];
    if (missing != 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "bit %d is zero in all the seed words, and %s needs it",
             __builtin_ctz(missing), engine_->name);
    }
    if (seeding.odd_word >= 0 && words[seeding.odd_word] % 2 == 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the increment of %s must be odd", engine_->name);
    }
    lagged_words& kept = origin_.seed_words.emplace();
    std::copy_n(words, count, kept.elements);
    if (engine_->type == ROCRAND_RNG_PSEUDO_LFSR113) {
        std::copy_n(lfsr113_rule::raised(leading_bytes<lfsr113::state_type>(kept)).elements, count,
                    kept.elements);
    }
    request_restart();
}

void generator::set_offset(uint64 offset) {
    require_position("offset");
    if (engine_->offset_scale == 0) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s has no offset", engine_->name);
    }
    if (engine_->is_quasi_random && offset > engine_->points()) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "offset %llu is past the 2^32 points of %s", offset,
             engine_->name);
    }
    origin_.offset = offset;
    request_restart();
}

void generator::set_ordering(rocrand_ordering ordering) {
    require_position("ordering");
    const bool is_pseudo =
        ordering >= ROCRAND_ORDERING_PSEUDO_BEST && ordering <= ROCRAND_ORDERING_PSEUDO_DYNAMIC;
    const engine_facts* found = nullptr;
    for_each_stream([&](const engine_facts& stream) {
        const bool stands_in = ordering == CROSSRAND_ORDERING_CURAND_LEGACY &&
                               stream.ordering == CROSSRAND_ORDERING_CURAND_DEFAULT;
        if (stream.type == engine_->type &&
            (stream.ordering == (is_pseudo ? ROCRAND_ORDERING_PSEUDO_DEFAULT : ordering) ||
             (stands_in && found == nullptr))) {
            found = &stream;
        }
    });
    if (found == nullptr) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s has no ordering %d", engine_->name, ordering);
    }
    use(*found);
    request_restart();
}

void generator::set_dimensions(uint32 first, uint32 count, uint32 most) {
    if (!engine_->is_quasi_random) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s is not quasi-random, so it has no dimensions",
             engine_->name);
    }
    if (count < 1 || count > most)
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the dimensions must be 1 to %u, not %u", most, count);
    if (first > most - count) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%u dimensions from %u on pass the last, which is %u",
             count, first, most - 1);
    }
    origin_.first_dimension = first;
    origin_.dimensions = count;
    request_restart();
}

void generator::restart(const cursor& at) {
    origin start = origin_;
    start.offset /= std::max(engine_->offset_scale, 1U);
    source_->restart(*engine_, start, at);
    restart_pending_ = false;
}

void generator::initialize() {
    if (restart_pending_) {
        cursor at{engine_->members};
        at.used = origin_.offset % std::max(engine_->offset_scale, 1U);
        if (engine_->is_quasi_random) at.units = origin_.offset;
        restart(at);
    }
    source_->make_ready(how);
}

// Programs written for rocRAND probe an engine's width by this error.
void generator::check_width(size_t fused) const {
    if (fused == index_of(CROSSRAND_BITS_64) && engine_->word_bits != 64) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s has 32-bit words, so it has no 64-bit output",
             engine_->name);
    }
}

call generator::checked(const unit_shape& shape, void* output, uint64 count) {
    if (count % origin_.dimensions != 0) {
        fail(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE,
             "the size %llu is not a multiple of the %u dimensions", count, origin_.dimensions);
    }
    initialize();
    call wanted{shape, static_cast<char*>(output), count / origin_.dimensions};
    wanted.is_point_major = engine_->is_point_major();
    const uint64 left = engine_->points() - source_->position().units;
    if (engine_->is_quasi_random && wanted.count > left && !source_->is_replayable()) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s has %llu of its 2^%u points left, not %llu",
             engine_->name, left, engine_->word_bits, wanted.count);
    }
    return wanted;
}

void generator::check_memory(const void* memory, const char* name, uint64 count,
                             uint32 value_bytes) {
    require_pointer(memory, name);
    if ((reinterpret_cast<uintptr_t>(memory) & (value_bytes - 1)) != 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the %s pointer is not aligned to its %u-byte values",
             name, value_bytes);
    }
    check_size(count, value_bytes);
    source_->check_reach(memory, name);
}

void generator::check_inversion(const kind_facts& kind) const {
    if (engine_->is_quasi_random && !kind.inverts) {
        fail(ROCRAND_STATUS_TYPE_ERROR,
             "%s is quasi-random, and this distribution has no inversion", engine_->name);
    }
}

void generator::check_point_length(uint32 length) const {
    if (engine_->is_quasi_random && origin_.dimensions != length) {
        fail(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE,
             "each point is one draw, so %s needs %u dimensions, not %u", engine_->name, length,
             origin_.dimensions);
    }
}

call generator::checked_fill(size_t distribution, void* output, uint64 count) {
    check_memory(output, "output", count, engine_->shapes[distribution].value_bytes);
    return checked(engine_->shapes[distribution], output, count);
}

void generator::fill(const any_fused& distribution, void* output, uint64 count) {
    const char* const fault =
        std::visit([](const auto& known) { return known.fault(); }, distribution);
    if (fault != nullptr) fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
    check_width(distribution.index());
    if (count == 0) return;
    const call wanted = checked_fill(distribution.index(), output, count);
    start_draws(count, 1, wanted.shape);
    source_->move(&distribution, wanted, how);
}

void generator::discard(crossrand_distribution distribution, uint64 count) {
    require_position("position to move");
    const std::optional<kind_facts> kind = find_kind(distribution);
    if (!kind) fail(ROCRAND_STATUS_OUT_OF_RANGE, "there is no distribution %d", distribution);
    check_width(index_of(distribution));
    check_inversion(*kind);
    if (count == 0) return;
    const unit_shape shape = kind->shape_in(*engine_);
    // An engine without an offset cannot jump, so it would draw all that it discards.
    if (engine_->offset_scale == 0) check_size(count, shape.value_bytes * kind->staged_values);
    const call wanted = checked(shape, nullptr, count);
    // In turns, since the number of staged values can pass 2^64.
    for (uint32 i = 0; i < kind->staged_values; ++i) source_->move(nullptr, wanted, how);
}

void generator::begin_watch(interruption& watch) {
    if (&where != &cpu_backend()) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "only a generator on the CPU can be interrupted");
    }
    if (how.watch != nullptr) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the generator is already running interruptibly");
    }
    initialize();
    if (!key_) {
        auto& [engine, start, twin] = before_watch_;
        if (engine != engine_) twin = where.make_source(*engine_, device);
        engine = engine_;
        start = origin_;
        twin->make_ready(how);
        twin->copy_position(*source_, how);
    }
    how.watch = &watch;
}

void generator::end_watch(bool must_undo) {
    how.watch = nullptr;
    if (!must_undo || key_) return;
    const auto& [engine, start, twin] = before_watch_;
    use(*engine);
    origin_ = start;
    restart(twin->position());
    source_->copy_position(*twin, how);
}

// Its source has not been made ready, so it may borrow the other's states until either draws.
void generator::take_position(const generator& from) {
    from.require_position("position to copy");
    use(*from.engine_);
    origin_ = from.origin_;
    restart_pending_ = true;
    if (from.restart_pending_) return;
    restart(from.source_->position());
    source_->copy_position(*from.source_, how);
}

checkpoint generator::save() {
    require_position("position to save");
    if (is_paused()) {
        return checkpoint_of(*before_watch_.engine, before_watch_.start, *before_watch_.twin, how);
    }
    initialize();
    source_->synchronize(how);
    return checkpoint_of(*engine_, origin_, *source_, how);
}

void generator::load(const checkpoint& saved) {
    require_position("position to load");
    if (saved.engine->type != engine_->type) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "the checkpoint is of %s, and the generator is %s",
             saved.engine->name, engine_->name);
    }
    source& target = source_for(*saved.engine);
    target.synchronize(how);
    target.make_ready(how);
    use(*saved.engine);
    origin_ = saved.start;
    restart(saved.at);
    source_->write_state(saved.state.data(), how);
    if (source_->is_replayable()) initialize();
}

}  // namespace crossrand
