#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <utility>

#include "../samples/common/output_file.hpp"
#include "distributions.hpp"

namespace cli {
namespace {

using bytes = std::vector<unsigned char>;

template <class Container>
void write(const std::optional<sample::output_file>& file, const Container& data) {
    std::FILE* const stream = file ? file->get() : stdout;
    if (std::fwrite(data.data(), 1, data.size(), stream) == data.size() && std::fflush(stream) == 0)
        return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            "cannot write " + (file ? "'" + file->path() + "'" : "the output"));
}

/// The format that was asked for, or else the one that the file's name promises.
std::string format_for(const generate_options& chosen, size_t columns) {
    const std::string suffix =
        spelling::bare(std::filesystem::path(chosen.output.value_or("")).extension());
    const auto is_among = [&](std::initializer_list<const char*> suffixes) {
        return std::find(suffixes.begin(), suffixes.end(), suffix) != suffixes.end();
    };
    if (suffix == ".npy" && !chosen.format.empty() && chosen.format != "npy")
        std::fprintf(stderr, "WARNING: NumPy cannot load a .npy file of --format %s\n",
                     chosen.format.c_str());
    if (!chosen.format.empty()) return chosen.format;
    if (suffix == ".npy") return "npy";
    if (is_among({".raw", ".bin"})) return "raw";
    if (is_among({".npz", ".h5", ".hdf5", ".nc", ".mat", ".pt", ".pth", ".pkl", ".safetensors",
                  ".parquet", ".json", ".xls", ".xlsx", ".gz", ".bz2", ".xz", ".zst", ".zip"})) {
        throw usage_error("crossrand cannot write " + suffix +
                          " files: use .txt, .bin or .npy, or give a --format");
    }
    if (is_among({".csv", ".tsv"}) && columns > 1)
        std::fprintf(stderr, "WARNING: the columns of this %s file are separated by spaces\n",
                     suffix.c_str());
    return "text";
}

/// Version 1.0 of NumPy's format, whose header ends on a multiple of 64 bytes.
std::string npy_header(crossrand_type type, unsigned long long count, size_t columns) {
    const size_t size = rocrand_cpp::size_of(type);
    const std::string code = {size == 1 ? '|' : '<', "uif"[type / CROSSRAND_INT8],
                              "012345678"[size]};
    const std::string shape =
        std::to_string(count / columns) + "," + (columns > 1 ? " " + std::to_string(columns) : "");
    std::string header = std::string("\x93NUMPY\x01\x00\x76\x00", 10) + "{'descr': '" + code +
                         "', 'fortran_order': False, 'shape': (" + shape + "), }";
    header.resize(127, ' ');
    return header + '\n';
}

/// A line for each point or vector. Reals have the fewest digits that read back exactly.
template <class Stored, class Shown = Stored>
std::string text_of(const bytes& values, size_t columns) {
    std::string text;
    for (size_t i = 0; i < values.size() / sizeof(Stored); ++i) {
        const auto value = crossrand::leading_bytes<Stored>(
            reinterpret_cast<const unsigned char(&)[sizeof(Stored)]>(values[i * sizeof(Stored)]));
        char digits[32];
        text.append(digits, std::to_chars(digits, std::end(digits), static_cast<Shown>(value)).ptr);
        text += (i + 1) % columns == 0 ? '\n' : ' ';
    }
    return text;
}

/// In the order of `crossrand_type`.
constexpr std::string (*texts[])(const bytes&, size_t) = {
    text_of<uint8_t>,     text_of<uint16_t>,
    text_of<uint32_t>,    text_of<uint64_t>,
    text_of<int8_t>,      text_of<int16_t>,
    text_of<int32_t>,     text_of<int64_t>,
    text_of<half, float>, text_of<rocrand_cpp::bfloat16, float>,
    text_of<float>,       text_of<double>,
};

rocrand_cpp::any_engine engine_for(rocrand_cpp::backend where, rocrand_rng_type type,
                                   const generate_options& chosen) {
    rocrand_cpp::any_engine engine(where, type);
    if (chosen.seed) engine.seed(*chosen.seed);
    if (chosen.offset.value_or(0) != 0) engine.offset(*chosen.offset);
    if (chosen.dimensions) {
        if (*chosen.dimensions >> 32 != 0) throw usage_error("--dimensions is too large");
        engine.dimensions(0, static_cast<unsigned>(*chosen.dimensions));
    }
    if (chosen.ordering != ROCRAND_ORDERING_PSEUDO_DEFAULT) engine.order(chosen.ordering);
    if (chosen.dimensions) engine.order(CROSSRAND_ORDERING_POINT_MAJOR);
    return engine;
}

}  // namespace

void generate(rocrand_cpp::backend where, const generate_options& chosen) try {
    const rocrand_cpp::engine_info info = rocrand_cpp::engine_named(chosen.engine);
    const filler distribution =
        parse_distribution(where, chosen.distribution, chosen.type, info.has_wide_words());
    const crossrand_type type = distribution.type;
    const size_t value_bytes = rocrand_cpp::size_of(type);
    const bool is_whole = distribution.is_whole;
    rocrand_cpp::any_engine engine = engine_for(where, info.type, chosen);
    if (chosen.seed) spelling::warn_if_seedless(info.name);
    const size_t columns = distribution.width.value_or(chosen.dimensions.value_or(1));
    const std::string format = format_for(chosen, columns);
    if (!chosen.count && (chosen.output || format == "npy" || is_whole)) {
        throw usage_error("--count is needed for a file, for npy, and for values that all differ");
    }
    if (format == "npy" && type == CROSSRAND_BFLOAT16)
        throw usage_error("npy has no type bfloat16; use --format raw");
    if (chosen.count.value_or(0) % columns != 0)
        throw usage_error("--count must be a multiple of " + std::to_string(columns) +
                          ", the values in a point or vector");
    if (info.is_quasi_random() && chosen.count) {
        // Throws now, before any output, if the count passes the last point.
        engine.copy().discard(rocrand_cpp::uniform_int_distribution<>(), *chosen.count);
    }

    unsigned long long left = chosen.count.value_or(~0ULL);
    const size_t piece = std::min<unsigned long long>(
        left, is_whole ? left : std::max((1 << 20) / columns, size_t{1}) * columns);
    if (piece > SIZE_MAX / value_bytes) throw usage_error("--count is too large for a permutation");
    rocrand_cpp::buffer<unsigned char> memory(where, piece * value_bytes);
    std::optional<sample::output_file> file;
    bool has_begun = false;
    do {
        const size_t count = std::min<unsigned long long>(piece, left);
        distribution.fill(engine, memory.data(), count);
        const bytes values = memory.to_host(0, count * value_bytes);
        // Only now, so that a refused parameter writes nothing, even to a pipe.
        if (!std::exchange(has_begun, true)) {
            if (chosen.output) file.emplace(*chosen.output, sample::if_present::replace);
            if (format == "npy") write(file, npy_header(type, left, columns));
        }
        if (format == "text") {
            write(file, texts[type](values, columns));
        } else {
            write(file, values);
        }
        if (chosen.count) left -= count;
    } while (left != 0);
    if (file) file->finish();
} catch (const std::system_error& error) {
    // A reader that closes the pipe has all that it wants.
    if (error.code() != std::errc::broken_pipe) throw;
}

}  // namespace cli
