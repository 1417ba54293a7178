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

/// Which parameter is which. A row with no vector takes its length as its first parameter.
struct row_parameters {
    std::optional<size_t> vector;
    /// Of which each draw may have its own.
    std::optional<size_t> number;
    crossrand_type vector_type = CROSSRAND_UINT32;

    explicit row_parameters(const arguments& given) {
        for (size_t i = 0; i < given.size(); ++i) {
            if (given.description.parameters[i].axes == 0) number = i;
            if (given.description.parameters[i].axes == 1) vector = i;
        }
        with_listed_row(given.description.number, given.type, [&](auto listed) {
            using Row = decltype(listed);
            if constexpr (has_vector<Row>) vector_type = type_code<typename Row::held>;
        });
    }
};

extent axes_of(const crossrand_argument& array) { return {array.rank, array.shape}; }

/// Without the last axis.
extent leading(const extent& all) { return {all.rank - 1, all.lengths}; }

uint32 checked_length(const arguments& given, const row_parameters& places) {
    const size_t place = places.vector.value_or(0);
    if (places.vector ? given[place].rank == 0 : given.is_array(place)) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the parameter %s must be %s", given.name(place),
             places.vector ? "an array with at least one axis" : "one number");
    }
    const bool is_map = given.description.form == CROSSRAND_FORM_MAP;
    const size_t length = places.vector ? given[place].shape[given[place].rank - 1]
                                        : given.numbers().columns[place].at<uint32>(0);
    const uint32 longest = is_map ? longest_map : longest_row;
    if (length == 0 || length > longest) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the length of %s must be from 1 to %u, not %zu",
             places.vector ? given.name(place) : "a draw", longest, length);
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
void read_elements(const strided_array& array, uint64 first, uint64 count, Held* elements) {
    array.with_elements([&](const auto* start) {
        for (uint64 i = 0; i < count; ++i)
            elements[i] = held_as<Held>(start[array.offset_of(first + i)]);
    });
}

template <class Held>
std::vector<Held> matrix_of(const arguments& given, uint32 length) {
    std::vector<Held> elements(size_t{length} * length);
    read_elements(broadcast(given[1], given.name(1), axes_of(given[1])), 0, elements.size(),
                  elements.data());
    return elements;
}

/// The row's number, unless that is an array.
column number_of(const arguments& given, const row_parameters& places) {
    return places.number ? given.numbers().columns[*places.number] : column{};
}

template <class Row>
void refuse_fault_of(const row_batch& one) {
    if (const char* fault = one.distribution_of<Row>(0).fault())
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s", fault);
}

/// The draws that the arrays broadcast to, and then the length.
std::vector<size_t> shape_of_arrays(const arguments& given, const row_parameters& places,
                                    uint32 length) {
    std::vector<size_t> shape;
    const auto include = [&](const extent& own) {
        if (own.rank > shape.size()) shape.insert(shape.begin(), own.rank - shape.size(), 1);
        for (uint32 back = 1; back <= own.rank; ++back) {
            size_t& known = shape[shape.size() - back];
            if (known == 1) known = own.lengths[own.rank - back];
        }
    };
    if (places.vector) include(leading(axes_of(given[*places.vector])));
    if (places.number && given.is_array(*places.number)) include(axes_of(given[*places.number]));
    shape.push_back(length);
    return shape;
}

/// Of each draw that arrays in host memory stand for.
template <class Row>
void check_each_row(const arguments& given, const row_parameters& places, const extent& whole) {
    row_batch one{};
    one.length = static_cast<uint32>(whole.lengths[whole.rank - 1]);
    one.numbers = number_of(given, places);
    std::vector<conditional<has_vector<Row>, typename Row::held, char>> vector;
    std::optional<strided_array> vectors;
    if (places.vector) {
        vectors = broadcast(given[*places.vector], given.name(*places.vector), whole);
        vector.resize(one.length);
        one.vectors = vector.data();
    }
    typename Row::value number = 0;
    std::optional<strided_array> numbers;
    if (places.number && given.is_array(*places.number)) {
        numbers = broadcast(given[*places.number], given.name(*places.number), leading(whole));
        one.numbers.each = &number;
    }
    const bool is_shared = places.vector && axes_of(given[*places.vector]).count() == one.length;
    const uint64 rows = leading(whole).count();
    for (uint64 row = 0; row < rows; ++row) {
        one.length < 256 ? interruption::check_at(row) : interruption::check();
        if constexpr (has_vector<Row>) {
            if (vectors && (row == 0 || !is_shared))
                read_elements(*vectors, row * one.length, one.length, vector.data());
        }
        if (numbers) read_elements(*numbers, row, 1, &number);
        refuse_fault_of<Row>(one);
    }
}

std::vector<uint32> weights_of(const arguments& given, uint32 length) {
    std::vector<uint32> words;
    with_listed_row(given.description.number, given.type, [&](auto listed) {
        using Row = decltype(listed);
        if constexpr (Row::is_map) {
            std::vector<typename Row::value> weights(size_t{length} * length);
            std::vector<double> work(Row::distribution::work_size(length));
            const auto prepare = [&](auto entry) {
                return Row::distribution::prepare(length,
                                                  matrix_of<decltype(entry)>(given, length).data(),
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
    const row_parameters places(*this);
    const uint32 length = checked_length(*this, places);
    for (size_t i = 0; i < size(); ++i) {
        // Reading would turn a negative number or a fraction into a valid one.
        if (description.parameters[i].kind == CROSSRAND_PARAMETER_WHOLE && is_array(i) &&
            axes_of(all_[i]).count() != 0)
            check_alone(i, {});
    }
    const std::vector<size_t> shape = shape_of_arrays(*this, places, length);
    with_listed_row(description.number, type, [&](auto listed) {
        check_each_row<decltype(listed)>(*this, places,
                                         {static_cast<uint32>(shape.size()), shape.data()});
    });
    weights_of(*this, length);
}

const uint32* generator::shared_weights(const arguments& given, uint32 length) {
    if (&where != &cpu_backend() && is_gpu_memory(given[1].array))
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "the parameter %s must be in host memory", given.name(1));
    return shared_table(
        {given.description.number, given.type, given[1].type, matrix_of<double>(given, length)},
        [&] { return weights_of(given, length); });
}

void generator::draw_rows(const arguments& given, void* output, const extent& shape) {
    const entry& listed = find_entry(given.description.number, given.type);
    const bool is_map = given.description.form == CROSSRAND_FORM_MAP;
    const bool is_quasi = engine_->is_quasi_random;
    const row_parameters places(given);
    const uint32 length = checked_length(given, places);
    if (shape.rank == 0 || shape.lengths[shape.rank - 1] != length) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the output's last axis must have the length of %s, which is %u",
             places.vector ? given.name(*places.vector) : "a draw", length);
    }
    check_inversion(listed.kind);
    check_point_length(length);
    row_batch work{};
    work.number = listed.number;
    work.type = given.type;
    work.length = length;
    work.needs_mixing = engine_->has_related_words;
    work.is_widened = given.counts.is_widened;
    work.numbers = number_of(given, places);
    std::optional<strided_array> vectors;
    std::optional<strided_array> numbers;
    if (places.vector)
        vectors = broadcast(given[*places.vector], given.name(*places.vector), shape);
    if (places.number && given.is_array(*places.number))
        numbers = broadcast(given[*places.number], given.name(*places.number), leading(shape));
    with_listed_row(listed.number, given.type, [&](auto row) {
        if constexpr (!has_vector<decltype(row)>) {
            if (!numbers) refuse_fault_of<decltype(row)>(work);
        }
    });
    const uint64 count = shape.count();
    const uint32 value_bytes = given.output_bytes();
    if (count == 0) return static_cast<void>(weights_of(given, length));
    check_memory(output, "output", count, value_bytes);
    if (vectors) check_array(*vectors, output, count, value_bytes);
    if (numbers) check_array(*numbers, output, count, value_bytes);
    if (numbers && numbers->first == output && length != 1)
        fail(ROCRAND_STATUS_OUT_OF_RANGE, "a parameter array overlaps the output in part");
    const uint64 rows = count / length;
    const unit_shape unit =
        checked(listed.kind.shape_in(*engine_), output, is_map ? count : rows).shape;
    start_draws(rows, is_map ? length : listed.kind.staged_values, unit);
    work.weights = is_map ? shared_weights(given, length) : nullptr;

    // Staging holds a piece's words, then its numbers, and then its vectors or the one that all
    // rows share.
    const bool is_shared = !places.vector || axes_of(given[*places.vector]).count() == length;
    const uint64 row_words = is_map ? length * value_bytes / 4 : 4;
    const uint64 number_words = numbers ? bytes_of(given.type) / 4 : 0;
    const uint64 vector_words = vectors ? length * bytes_of(places.vector_type) / 4 : 0;
    const uint64 piece = std::min(
        rows, most_staged_words / (row_words + number_words + (is_shared ? 0 : vector_words)));
    const uint64 staged_words = divide_up(piece * (row_words + number_words), 2) * 2;
    uint32* const words = source_->staging(staged_words + (is_shared ? 1 : piece) * vector_words);
    uint32* const staged_numbers = words + piece * row_words;
    work.staged = words;
    work.vectors = words + staged_words;
    work.vector_step = is_shared ? 0 : length;
    if (numbers) work.numbers.each = staged_numbers;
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
        const auto gather = [&](const strided_array& from, uint64 start, uint64 elements,
                                uint32* to, crossrand_type held) {
            const placement part{nullptr, elements, start, elements, 0, manner::in_full};
            source_->gather({from, part, to, held}, how);
        };
        if (vectors) {
            gather(*vectors, first * length, (is_shared ? 1 : run) * length, words + staged_words,
                   places.vector_type);
        }
        if (numbers) gather(*numbers, first, run, staged_numbers, given.type);
        source_->move(&stage, staging_of(run), how);
        work.output = static_cast<char*>(output) + first * length * value_bytes;
        work.rows = run;
        work.row_step = is_quasi ? 1 : length;
        work.place_step = is_quasi ? run : 1;
        source_->draw_rows(work, how);
    }
}

}  // namespace crossrand
