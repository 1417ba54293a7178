// The generator's calls that go through staging memory.
#include <algorithm>
#include <cstdint>

#include "../registry/samplers.hpp"
#include "../support/failure.hpp"
#include "generator.hpp"

namespace crossrand {
namespace {

/// 32 MiB. A GPU needs this much work to hide the launches of a piece.
constexpr uint64 most_staged_words = 1 << 23;

struct staged_call {
    kind_facts kind;
    any_fused stage;
    uint32 words;
    bool takes_random_bits;
};

bool overlap(const void* a, uint64 a_bytes, const void* b, uint64 b_bytes) {
    const auto first = reinterpret_cast<uintptr_t>(a);
    const auto second = reinterpret_cast<uintptr_t>(b);
    return first < second + b_bytes && second < first + a_bytes;
}

}  // namespace

void generator::sample(const any_sampler& sampler, void* output, uint64 count) {
    const staged_call distribution = std::visit(
        [&](const auto& chosen) {
            using Sampler = std::decay_t<decltype(chosen)>;
            constexpr uint32 value_bytes = sizeof(typename Sampler::value);
            if (const char* fault = chosen.fault()) fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
            check_inversion(kind_of<Sampler>);
            if (count != 0) check_memory(output, "output", count, value_bytes);
            chosen.for_each_array([&](const auto* array) {
                if (count == 0) return;
                check_memory(array, "parameter", count, sizeof *array);
                if (overlap(array, count * sizeof *array, output, count * value_bytes) &&
                    (array != output || sizeof *array != value_bytes)) {
                    fail(ROCRAND_STATUS_OUT_OF_RANGE,
                         "a parameter array overlaps the output in part");
                }
            });
            return staged_call{kind_of<Sampler>, chosen.stage, Sampler::words,
                               Sampler::takes_random_bits};
        },
        sampler.chosen);
    if (count == 0) return;

    const unit_shape shape = distribution.kind.shape_in(*engine_);
    const uint64 points = checked(shape, output, count).count;
    const auto staging_of = [&](uint64 values, uint32* words) {
        return call{shape, reinterpret_cast<char*>(words),
                    values * distribution.kind.staged_values};
    };

    const philox4x32_10* const direct =
        distribution.takes_random_bits ? source_->direct_engine() : nullptr;
    if (direct != nullptr && source_->position().used == 0 &&
        direct->phase() % distribution.words == 0) {
        source_->transform(
            {sampler.chosen, {output, count, 0, count, 0, manner::in_full}, nullptr, direct}, how);
        return source_->move(nullptr, staging_of(count, nullptr), how);
    }

    const uint64 piece =
        std::min(points, most_staged_words / (uint64{distribution.words} * origin_.dimensions));
    // Transforms read four words at a time.
    uint32* const words = source_->staging(piece * distribution.words * origin_.dimensions + 3);
    source_->prepare(staging_of(piece, words), how);
    source_->prepare(staging_of(points % piece, words), how);
    const manner way = !engine_->is_quasi_random  ? manner::in_full
                       : engine_->word_bits == 32 ? manner::by_inversion_of_32_bits
                                                  : manner::by_inversion;
    const bool needs_mixing = engine_->has_related_words && distribution.takes_random_bits;
    for (uint64 first = 0; first < points; first += piece) {
        const uint64 run = std::min(piece, points - first);
        const uint64 gap = origin_.dimensions == 1 ? 0 : points - run;
        source_->move(&distribution.stage, staging_of(run, words), how);
        // A GPU mixes words as it loads them.
        if (needs_mixing && &where == &cpu_backend())
            std::transform(words, words + run * distribution.words, words,
                           [](uint32 word) { return mixed_word(word); });
        source_->transform({sampler.chosen,
                            {output, run * origin_.dimensions, first, run, gap, way},
                            words,
                            nullptr,
                            needs_mixing},
                           how);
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
    uint32* const key = source_->staging(4 + (needs_spare ? divide_up(bytes, 4) : 0));
    const any_fused stage = four_words();
    source_->move(&stage,
                  {permutation_kind.shape_in(*engine_), reinterpret_cast<char*>(key),
                   permutation_kind.staged_values},
                  how);
    source_->reorder({key, output, input, count, item_bytes / piece_bytes, piece_bytes,
                      needs_spare ? key + 4 : nullptr},
                     how);
}

}  // namespace crossrand
