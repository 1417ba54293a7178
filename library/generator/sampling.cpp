// The generator's draws that go through staging memory.
#include <algorithm>
#include <cstdint>

#include "../backend/batch.hpp"
#include "../registry/one_word.hpp"
#include "../registry/sampler_list.hpp"
#include "../registry/tabled.hpp"
#include "../support/failure.hpp"
#include "arguments.hpp"
#include "generator.hpp"
#include "overlap.hpp"

namespace crossrand {
namespace {

/// What the generator needs to know of a sampler, whatever its type.
struct sampler_facts {
    kind_facts kind;
    any_fused stage;
    uint32 words;
    bool takes_random_bits;
    bool may_be_direct;
    /// Null if it has one set of parameters.
    parameters* per_value;
    std::optional<any_tabled> tabled;
    std::optional<any_one_word> one_word;
    uint32 value_bytes;

    template <class Sampler>
    sampler_facts(Sampler& sampler, [[maybe_unused]] bool needs_mixing)
        : kind(kind_of<Sampler>),
          stage(sampler.stage),
          words(Sampler::words),
          takes_random_bits(Sampler::takes_random_bits),
          may_be_direct(can_draw_directly<Sampler>),
          per_value(nullptr),
          value_bytes(sizeof(typename Sampler::value)) {
        if constexpr (std::is_base_of_v<parameters, Sampler>) per_value = &sampler;
        if constexpr (Sampler::is_alike) {
            if constexpr (is_tabled<decltype(sampler.distribution)>)
                tabled = any_tabled{sampler.distribution};
            if constexpr (any_one_word::includes<decltype(sampler.distribution)>)
                one_word.emplace(sampler.distribution, needs_mixing);
        }
    }
};

bool is_dense(const strided_array& array) {
    return array.rank == 1 && (array.strides[0] == 1 || array.lengths[0] == 1);
}

/// Transforms read four words at a time.
uint64 whole_chunks(uint64 words) { return divide_up(words, 4) * 4; }

}  // namespace

void generator::draw(const arguments& given, void* output, const extent& shape) {
    const uint64 count = shape.count();
    if (given.description.form == CROSSRAND_FORM_PERMUTATION) {
        if (key_ && count != 0)
            return draw_distinct(output, given.type, count, key_->places(count).whole);
        require_fit(count == 0 ? 0 : count - 1, given.type);
        return reorder(output, nullptr, count, bytes_of(given.type));
    }
    if (given.has_rows()) return draw_rows(given, output, shape);
    parameters numbers = given.numbers();
    numbers.lacks_lowest_bit = engine_->lacks_lowest_bit;
    crossrand_distribution number = given.description.number;
    if (number == CROSSRAND_POISSON) {
        if (!given.has_arrays())
            return fill_poisson(numbers.columns[0].at<double>(0), output, count, given.counts);
        number = CROSSRAND_POISSON_EACH;
    }
    const entry& listed = find_entry(number, given.type);
    if (listed.fused != nullptr && !given.has_arrays())
        return fill(listed.fused(numbers), output, count);

    check_inversion(listed.kind);
    if (count != 0) check_memory(output, "output", count, given.output_bytes());
    std::vector<parameter_array> arrays;
    for (size_t i = 0; i < given.size(); ++i) {
        if (!given.is_array(i)) continue;
        arrays.push_back({broadcast(given[i], given.name(i), shape), i, listed.held[i]});
        if (count != 0) check_array(arrays.back().elements, output, count, given.output_bytes());
    }
    if (count != 0)
        sample(listed.sampler(numbers, !arrays.empty(), *engine_), arrays, output, count,
               given.counts);
}

void generator::check_array(const strided_array& array, const void* output, uint64 count,
                            uint32 value_bytes) {
    const uint32 bytes = bytes_of(array.type);
    uint64 before = 0;
    uint64 span = 1;
    for (int axis = 0; axis < array.rank; ++axis) {
        const uint64 reach = (array.lengths[axis] - 1) * std::abs(array.strides[axis]);
        span += reach;
        if (array.strides[axis] < 0) before += reach;
    }
    check_memory(array.first, "parameter", span, bytes);
    const bool is_output = array.first == output && bytes == value_bytes && is_dense(array);
    const char* const lowest = static_cast<const char*>(array.first) - before * bytes;
    if (!is_output && overlap(lowest, span * bytes, output, count * value_bytes)) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "a parameter array overlaps the output in part");
    }
}

void generator::sample(any_sampler sampler, const std::vector<parameter_array>& arrays,
                       void* output, uint64 count, const count_storage& counts, sampling use) {
    const auto facts = sampler.visit(
        [&](auto& chosen) { return sampler_facts(chosen, engine_->has_related_words); });
    const unit_shape shape = facts.kind.shape_in(*engine_);
    const uint64 dimensions = origin_.dimensions;
    const bool is_in_pairs = std::holds_alternative<bits<uint16>>(facts.stage);
    if (key_ && is_in_pairs) {
        fail(ROCRAND_STATUS_TYPE_ERROR,
             "with a key and an array of parameters, draw halves from gaussian or log_gaussian");
    }
    call whole = checked(shape, output, count);
    if (use == sampling::of_values) {
        start_draws(count, facts.kind.staged_values, shape);
    } else {
        whole.is_point_major = true;
    }
    const bool has_gaps = dimensions != 1 && !whole.is_point_major;
    if (facts.tabled && source_->draws_tabled()) {
        whole.shape.value_bytes = facts.value_bytes;
        whole.tabled = &*facts.tabled;
        return source_->move(&facts.stage, whole, how);
    }
    if (facts.one_word && source_->draws_one_word()) {
        whole.one_word = &*facts.one_word;
        return source_->move(&facts.stage, whole, how);
    }
    const uint64 points = whole.count;
    const auto staging_of = [&](uint64 values, uint32* words) {
        call staging{shape, reinterpret_cast<char*>(words), values * facts.kind.staged_values,
                     is_in_pairs};
        staging.is_point_major = whole.is_point_major;
        return staging;
    };
    // Any other array is gathered a piece at a time, in the order and type that the sampler reads.
    const auto is_read_in_place = [&](const parameter_array& array) {
        const crossrand_type type = array.elements.type;
        return !has_gaps && is_dense(array.elements) &&
               array.elements.reading == CROSSRAND_AS_GIVEN &&
               (type == array.held || (type == CROSSRAND_FLOAT && array.held == CROSSRAND_DOUBLE));
    };

    const std::optional<philox_place> philox = source_->direct_engine();
    const bool is_direct = philox && facts.may_be_direct && source_->position().used == 0 &&
                           philox->phase % shape.words == 0;
    const uint64 value_words = is_direct ? 0 : facts.words;
    uint64 point_words = value_words * dimensions;
    for (const parameter_array& array : arrays) {
        if (!is_read_in_place(array)) point_words += bytes_of(array.held) / 4 * dimensions;
    }
    // A power of two keeps every piece of the output aligned.
    uint64 piece = points;
    uint32* words = nullptr;
    if (point_words != 0) {
        piece = std::min(points, 1ULL << (63 - __builtin_clzll(most_staged_words / point_words)));
        words = source_->staging(piece * point_words + 4 * (1 + arrays.size()));
        source_->prepare(staging_of(piece, words), how);
        source_->prepare(staging_of(points % piece, words), how);
    }

    const manner way = !engine_->is_quasi_random  ? manner::in_full
                       : engine_->word_bits == 32 ? manner::by_inversion_of_32_bits
                                                  : manner::by_inversion;
    for (uint64 first = 0; first < points; first += piece) {
        const uint64 run = std::min(piece, points - first);
        const uint64 values = run * dimensions;
        const placement to =
            has_gaps ? placement{output, values, first, run, points - run, way, counts}
                     : placement{output, values, first * dimensions, values, 0, way, counts};
        uint32* spare = words + whole_chunks(to.count * value_words);
        for (const parameter_array& array : arrays) {
            column& read = facts.per_value->columns[array.place];
            if (is_read_in_place(array)) {
                read = {static_cast<const char*>(array.elements.first) +
                            to.first * bytes_of(array.elements.type),
                        0, array.elements.type != array.held};
            } else {
                source_->gather({array.elements, to, spare, array.held}, how);
                read = {spare, 0, false};
                spare += whole_chunks(to.count * bytes_of(array.held) / 4);
            }
        }
        if (is_direct) {
            source_->transform({sampler, to, nullptr, *source_->direct_engine()}, how);
            source_->move(nullptr, staging_of(run, nullptr), how);
            continue;
        }
        const batch work{
            sampler, to, words, {}, engine_->has_related_words && facts.takes_random_bits};
        const call staging = staging_of(run, words);
        if (!staging.in_pairs && source_->sample_in_tiles(facts.stage, staging, work, run, how))
            continue;
        source_->move(&facts.stage, staging, how);
        if (facts.per_value != nullptr) {
            facts.per_value->pairs = {words,
                                      {source_->resident_used(), source_->position().used, false},
                                      math::low_word(run)};
        }
        source_->transform(work, how);
    }
}

void generator::reorder(void* output, const void* input, uint64 count, uint64 item_bytes) {
    check_inversion(permutation_kind);
    if (item_bytes == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "an item must have at least one byte");
    if (count == 0) return;
    if (count > max_fill_bytes / item_bytes) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "%llu items of %llu bytes are over the limit of 16 TiB a call", count, item_bytes);
    }
    const uint64 bytes = count * item_bytes;
    check_memory(output, "output", count, input == nullptr ? static_cast<uint32>(item_bytes) : 1);
    if (input != nullptr) check_memory(input, "input", count, 1);
    const uint32 piece_bytes =
        1U << __builtin_ctzll(8 | item_bytes | reinterpret_cast<uintptr_t>(output) |
                              reinterpret_cast<uintptr_t>(input));
    const bool needs_spare = input != nullptr && overlap(input, bytes, output, bytes);

    initialize();
    start_whole("a shuffle", permutation_kind.shape_in(*engine_));
    reordering work{nullptr, output, input, count, item_bytes / piece_bytes, piece_bytes, nullptr};
    uint32* const key =
        source_->staging(4 + (needs_spare ? divide_up(source_->spare_bytes(work, bytes), 4) : 0));
    work.key = key;
    work.spare = needs_spare ? key + 4 : nullptr;
    const any_fused stage = four_words();
    source_->move(&stage,
                  {permutation_kind.shape_in(*engine_), reinterpret_cast<char*>(key),
                   permutation_kind.staged_values},
                  how);
    source_->reorder(work, how);
}

}  // namespace crossrand
