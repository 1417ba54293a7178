#include "generator.hpp"

#include <algorithm>
#include <cstdint>

#include "../failure.hpp"

namespace crossrand {

void generator::request_restart() {
    restart_pending_ = true;
    used_ = 0;
    drawn_ = 0;
}

void generator::set_seed(uint64 seed) {
    origin_.seed = seed;
    origin_.seed_words.reset();
    request_restart();
}

void generator::set_seed_words(const uint32* words, size_t count) {
    if (engine_.needed_seed_bits == 0) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s cannot be seeded with words", engine_.name);
    }
    require_pointer(words, "seed words");
    if (count != long_lag) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s takes 127 seed words, not %zu", engine_.name, count);
    }
    uint32 missing = engine_.needed_seed_bits;
    for (size_t i = 0; i < count; ++i) missing &= ~words[i];
    if (missing != 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "bit %d is zero in all the seed words, and %s needs it",
             __builtin_ctz(missing), engine_.name);
    }
    std::copy_n(words, count, origin_.seed_words.emplace().elements);
    request_restart();
}

void generator::set_offset(uint64 offset) {
    if (!engine_.has_offset) fail(ROCRAND_STATUS_TYPE_ERROR, "%s has no offset", engine_.name);
    if (engine_.is_quasi_random && offset > sobol32::points) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "offset %llu is past the 2^32 points of %s", offset,
             engine_.name);
    }
    origin_.offset = offset;
    request_restart();
}

void generator::set_ordering(rocrand_ordering ordering) {
    const bool is_pseudo =
        ordering >= ROCRAND_ORDERING_PSEUDO_BEST && ordering <= ROCRAND_ORDERING_PSEUDO_DYNAMIC;
    if (engine_.is_quasi_random ? ordering != ROCRAND_ORDERING_QUASI_DEFAULT : !is_pseudo) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s has no ordering %d", engine_.name, ordering);
    }
    request_restart();
}

void generator::set_dimensions(uint32 dimensions) {
    if (!engine_.is_quasi_random) {
        fail(ROCRAND_STATUS_TYPE_ERROR, "%s is not quasi-random, so it has no dimensions",
             engine_.name);
    }
    if (dimensions < 1 || dimensions > sobol32::max_dimensions) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the dimensions must be 1 to %u, not %u",
             sobol32::max_dimensions, dimensions);
    }
    origin_.dimensions = dimensions;
    request_restart();
}

void generator::initialize() {
    if (restart_pending_) source_->restart(origin_);
    restart_pending_ = false;
    source_->reserve(how);
}

void generator::check_size(size_t law, uint64 count) const {
    if (count > max_fill_bytes || count * engine_.shapes[law].value_bytes > max_fill_bytes) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "a size of %llu is over the limit of 16 TiB a call",
             count);
    }
}

void generator::check_output(size_t law, void* output, uint64 count) {
    const uint32 value_bytes = engine_.shapes[law].value_bytes;
    require_pointer(output, "output");
    if ((reinterpret_cast<uintptr_t>(output) & (value_bytes - 1)) != 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the output pointer is not aligned to its %u-byte values",
             value_bytes);
    }
    check_size(law, count);
    source_->check_output(output);
}

generator::movement generator::plan(size_t law, uint64 count) const {
    if (engine_.is_quasi_random) {
        const uint64 points = count / origin_.dimensions;
        if (count % origin_.dimensions != 0) {
            fail(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE,
                 "the size %llu is not a multiple of the %u dimensions", count, origin_.dimensions);
        }
        const uint64 left = sobol32::points - origin_.offset - drawn_;
        if (points > left) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s has %llu of its 2^32 points left, not %llu",
                 engine_.name, left, points);
        }
        return {0, points, 0};
    }
    const uint64 per_unit = uint64{engine_.shapes[law].values} * engine_.groups_per_unit;
    const uint64 skip = law == law_ ? used_ : 0;
    const uint64 rest = count % per_unit + skip;
    return {skip, count / per_unit + rest / per_unit, rest % per_unit};
}

void generator::change_law(size_t law) {
    if (law != law_ && used_ != 0) {
        source_->skip(1, engine_.shapes[law_].words, how);
        used_ = 0;
    }
    law_ = law;
}

void generator::commit(const movement& move) {
    used_ = move.used;
    drawn_ += move.units;
}

void generator::write(const any_law& law, void* output, uint64 count) {
    const movement move = plan(law.index(), count);
    initialize();
    change_law(law.index());
    source_->fill({law, engine_.shapes[law_], static_cast<char*>(output), move.skip, count,
                   move.units, move.used != 0},
                  how);
    commit(move);
}

void generator::fill(const any_law& law, void* output, uint64 count) {
    const char* const fault = std::visit([](const auto& known) { return known.fault(); }, law);
    if (fault != nullptr) fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
    if (count == 0) return;
    check_output(law.index(), output, count);
    write(law, output, count);
}

void generator::fill_poisson(double rate, void* output, uint64 count) {
    check_poisson_rate(rate);
    if (count == 0) return;
    check_output(CROSSRAND_POISSON - CROSSRAND_BITS_8, output, count);
    if (shared_poisson_ == nullptr || poisson_->rate() != rate) {
        shared_poisson_ = nullptr;
        shared_poisson_ = source_->share(poisson_.emplace(rate).words(), how);
    }
    write(poisson_->law(shared_poisson_), output, count);
}

void generator::discard(crossrand_distribution distribution, uint64 count) {
    const size_t law = static_cast<size_t>(distribution) - CROSSRAND_BITS_8;
    if (law >= law_count) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "there is no distribution %d", distribution);
    }
    if (count == 0) return;
    // An engine without an offset cannot jump, so it would draw all that it discards.
    if (!engine_.has_offset) check_size(law, count);
    const movement move = plan(law, count);
    initialize();
    change_law(law);
    if (move.units != 0) source_->skip(move.units, engine_.shapes[law].words, how);
    commit(move);
}

}  // namespace crossrand
