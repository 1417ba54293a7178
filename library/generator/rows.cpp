// Draws that fill the output's last axis: their checks, and their way through staging memory.
#include <algorithm>
#include <cstring>

#include "../backend/batch.hpp"
#include "../backend/row_batch.hpp"
#include "arguments.hpp"
#include "generator.hpp"

namespace crossrand {
namespace {

/// One thread makes a row, with no pause for an interruption.
constexpr uint32 longest_row = 1 << 20;
/// Its weights take time as the cube of the length, and memory as the square.
constexpr uint32 longest_map = 1 << 12;

uint32 checked_length(const arguments& given) {
    if (given[0].rank == 0) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the parameter %s must be an array with at least one axis", given.name(0));
    }
    const bool is_map = given.description.form == CROSSRAND_FORM_MAP;
    const size_t length = given[0].shape[given[0].rank - 1];
    const uint32 longest = is_map ? longest_map : longest_row;
    if (length == 0 || length > longest) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the length of %s must be from 1 to %u, not %zu",
             given.name(0), longest, length);
    }
    if (is_map &&
        (given[1].rank != 2 || given[1].shape[0] != length || given[1].shape[1] != length)) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the parameter %s must be one matrix of %zu by %zu, to match %s", given.name(1),
             length, length, given.name(0));
    }
    return static_cast<uint32>(length);
}

/// Of an array in host memory, in row-major order.
template <class Held>
std::vector<Held> elements_of(const arguments& given, size_t place, uint64 first, uint64 count) {
    const strided_array array =
        broadcast(given[place], given.name(place), {given[place].rank, given[place].shape});
    std::vector<Held> elements(count);
    array.with_elements([&](const auto* start) {
        for (Held& element : elements) element = held_as<Held>(start[array.offset_of(first++)]);
    });
    return elements;
}

std::vector<uint32> weights_of(const arguments& given, uint32 length) {
    std::vector<uint32> words;
    with_listed_row(given.description.number, given.type, [&](auto listed) {
        using Row = decltype(listed);
        if constexpr (Row::is_map) {
            std::vector<typename Row::value> weights(size_t{length} * length);
            std::vector<double> work(Row::distribution::work_size(length));
            const auto prepare = [&](auto entry) {
                return Row::distribution::prepare(
                    length, elements_of<decltype(entry)>(given, 1, 0, weights.size()).data(),
                    weights.data(), work.data(), interruption::check);
            };
            const bool is_narrow =
                given[1].type >= CROSSRAND_HALF && given[1].type != CROSSRAND_DOUBLE;
            if (const char* fault = is_narrow ? prepare(float()) : prepare(double()))
                fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
            words.resize(weights.size() * words_in_real<typename Row::value>);
            std::memcpy(words.data(), weights.data(), 4 * words.size());
        }
    });
    return words;
}

}  // namespace

void arguments::check_rows() const {
    row_batch one{};
    one.length = checked_length(*this);
    const uint64 count = extent{all_[0].rank, all_[0].shape}.count();
    with_listed_row(description.number, type, [&](auto listed) {
        using Row = decltype(listed);
        for (uint64 first = 0; first < count; first += one.length) {
            interruption::check();
            const auto vector = elements_of<typename Row::held>(*this, 0, first, one.length);
            one.vectors = vector.data();
            if (const char* fault = one.distribution_of<Row>(0).fault())
                fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
        }
    });
    weights_of(*this, one.length);
}

const uint32* generator::shared_weights(const arguments& given, uint32 length) {
    if (&where != &cpu_backend() && is_gpu_memory(given[1].array))
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the parameter %s must be in host memory", given.name(1));
    std::tuple wanted(given.description.number, given.type, given[1].type,
                      elements_of<double>(given, 1, 0, uint64{length} * length));
    if (wanted != weighed_) {
        weights_ = weights_of(given, length);
        weighed_ = std::move(wanted);
        shared_weights_ = nullptr;
    }
    if (shared_weights_ == nullptr) {
        shared_poisson_ = nullptr;
        shared_weights_ = source_->share(weights_, how);
    }
    return shared_weights_;
}

void generator::draw_rows(const arguments& given, void* output, const extent& shape) {
    const entry& listed = find_entry(given.description.number, given.type);
    const bool is_map = given.description.form == CROSSRAND_FORM_MAP;
    const bool is_quasi = engine_->is_quasi_random;
    const uint32 length = checked_length(given);
    if (shape.rank == 0 || shape.lengths[shape.rank - 1] != length) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the output's last axis must have the length of %s, which is %u", given.name(0),
             length);
    }
    check_inversion(listed.kind);
    if (is_quasi && origin_.dimensions != length) {
        fail(ROCRAND_STATUS_LENGTH_NOT_MULTIPLE,
             "each point is one draw, so %s needs %u dimensions, not %u", engine_->name, length,
             origin_.dimensions);
    }
    const strided_array vectors = broadcast(given[0], given.name(0), shape);
    const uint64 count = shape.count();
    const uint32 value_bytes = bytes_of(given.type);
    if (count == 0) return static_cast<void>(weights_of(given, length));
    check_memory(output, "output", count, value_bytes);
    check_array(vectors, output, count, value_bytes);
    const uint64 rows = count / length;
    const unit_shape unit =
        checked(listed.kind.shape_in(*engine_), output, is_map ? count : rows).shape;
    const uint32* const weights = is_map ? shared_weights(given, length) : nullptr;

    // Staging holds a piece's words, and then its vectors or the one that all rows share.
    const bool is_shared = extent{given[0].rank, given[0].shape}.count() == length;
    const uint64 row_words = is_map ? length * value_bytes / 4 : 4;
    const uint64 vector_words = length * bytes_of(listed.held[0]) / 4;
    const uint64 piece =
        std::min(rows, most_staged_words / (row_words + (is_shared ? 0 : vector_words)));
    const uint64 staged_words = divide_up(piece * row_words, 2) * 2;
    uint32* const words = source_->staging(staged_words + (is_shared ? 1 : piece) * vector_words);
    const any_fused stage = !is_map            ? any_fused(four_words())
                            : value_bytes == 4 ? any_fused(normal<float>())
                                               : normal<double>();
    const auto staging_of = [&](uint64 run) {
        return call{unit, reinterpret_cast<char*>(words),
                    run * (is_map ? length / origin_.dimensions : listed.kind.staged_values)};
    };
    source_->prepare(staging_of(piece), how);
    source_->prepare(staging_of(rows % piece), how);
    for (uint64 first = 0; first < rows; first += piece) {
        const uint64 run = std::min(piece, rows - first);
        const uint64 elements = (is_shared ? 1 : run) * length;
        const placement part{nullptr, elements, first * length, elements, 0, manner::in_full};
        source_->gather({vectors, part, words + staged_words, listed.held[0]}, how);
        source_->move(&stage, staging_of(run), how);
        source_->draw_rows(
            {listed.number, given.type, static_cast<char*>(output) + first * length * value_bytes,
             run, length, words, is_quasi ? 1 : length, is_quasi ? run : 1,
             engine_->has_related_words, words + staged_words, is_shared ? 0 : length, weights},
            how);
    }
}

}  // namespace crossrand
