#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>

#include "distributions.hpp"

namespace cli {
namespace {

using bytes = std::vector<unsigned char>;

struct closed_pipe {};

class output_stream {
public:
    explicit output_stream(const std::optional<std::string>& path)
        : name_(path ? "'" + *path + "'" : "the output"),
          file_(path ? std::fopen(path->c_str(), "wb") : stdout) {
        if (file_ == nullptr) fail();
    }
    output_stream(const output_stream&) = delete;
    output_stream& operator=(const output_stream&) = delete;
    ~output_stream() {
        if (file_ != stdout) std::fclose(file_);
    }

    template <class Container>
    void write(const Container& data) {
        if (std::fwrite(data.data(), 1, data.size(), file_) != data.size() ||
            std::fflush(file_) != 0)
            fail();
    }

private:
    [[noreturn]] void fail() const {
        if (errno == EPIPE) throw closed_pipe();
        throw std::runtime_error("cannot write " + name_ + ": " + std::strerror(errno));
    }

    std::string name_;
    std::FILE* file_;
};

/// Version 1.0 of NumPy's format, whose header ends on a multiple of 64 bytes.
std::string npy_header(const value_type& type, unsigned long long count, size_t dimensions) {
    const std::string shape = std::to_string(count / dimensions) + "," +
                              (dimensions > 1 ? " " + std::to_string(dimensions) : "");
    std::string header = std::string("\x93NUMPY\x01\x00\x76\x00", 10) + "{'descr': '" +
                         type.numpy_code + "', 'fortran_order': False, 'shape': (" + shape + "), }";
    header.resize(127, ' ');
    return header + '\n';
}

/// The library writes one dimension after another, and a stream needs one point after another.
bytes point_by_point(const bytes& values, size_t dimensions, size_t value_bytes) {
    const size_t points = values.size() / value_bytes / dimensions;
    bytes turned(values.size());
    for (size_t i = 0; i < points * dimensions; ++i) {
        std::memcpy(&turned[i * value_bytes],
                    &values[(i % dimensions * points + i / dimensions) * value_bytes], value_bytes);
    }
    return turned;
}

/// A line for each point. Reals have the fewest digits that read back exactly.
template <class Stored, class Shown = Stored>
std::string text_of(const bytes& values, size_t dimensions) {
    std::string text;
    for (size_t i = 0; i < values.size() / sizeof(Stored); ++i) {
        const auto value = crossrand::leading_bytes<Stored>(
            reinterpret_cast<const unsigned char(&)[sizeof(Stored)]>(values[i * sizeof(Stored)]));
        char digits[32];
        text.append(digits, std::to_chars(digits, std::end(digits), static_cast<Shown>(value)).ptr);
        text += (i + 1) % dimensions == 0 ? '\n' : ' ';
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
        engine.dimensions(static_cast<unsigned>(*chosen.dimensions));
    }
    if (chosen.ordering != ROCRAND_ORDERING_PSEUDO_DEFAULT) engine.order(chosen.ordering);
    return engine;
}

}  // namespace

void generate(rocrand_cpp::backend where, const generate_options& chosen) try {
    const rocrand_cpp::engine_info info = rocrand_cpp::engine_named(chosen.engine);
    const chosen_law law =
        parse_law(where, chosen.distribution, chosen.type, info.has_wide_words());
    rocrand_cpp::any_engine engine = engine_for(where, info.type, chosen);
    const size_t dimensions = chosen.dimensions.value_or(1);
    if (!chosen.count && (chosen.output || chosen.format == "npy" || law.is_whole)) {
        throw usage_error("--count is needed for a file, for npy and for a permutation");
    }
    if (chosen.format == "npy" && law.type.numpy_code == nullptr) {
        throw usage_error(std::string("npy has no type ") + law.type.name + "; use --format raw");
    }
    if (chosen.count.value_or(0) % dimensions != 0)
        throw usage_error("--count must be a multiple of --dimensions");
    if (info.is_quasi_random() && chosen.count) {
        // Throws now, before any output, if the count passes the last point.
        engine.copy().discard(rocrand_cpp::uniform_int_distribution<>(), *chosen.count);
    }

    unsigned long long left = chosen.count.value_or(~0ULL);
    const size_t piece = std::min<unsigned long long>(
        left, law.is_whole ? left : (1 << 20) / dimensions * dimensions);
    if (piece > SIZE_MAX / law.type.bytes)
        throw usage_error("--count is too large for a permutation");
    rocrand_cpp::buffer<unsigned char> memory(where, piece * law.type.bytes);
    // The first values come before the file is opened, so that a refusal leaves it as it was.
    std::optional<output_stream> output;
    do {
        const size_t count = std::min<unsigned long long>(piece, left);
        law.fill(engine, memory.data(), count);
        bytes values = memory.to_host(0, count * law.type.bytes);
        if (dimensions > 1) values = point_by_point(values, dimensions, law.type.bytes);
        if (!output) {
            output.emplace(chosen.output);
            if (chosen.format == "npy") output->write(npy_header(law.type, left, dimensions));
        }
        if (chosen.format == "text") {
            output->write(texts[law.type.code](values, dimensions));
        } else {
            output->write(values);
        }
        if (chosen.count) left -= count;
    } while (left != 0);
} catch (const closed_pipe&) {
    // The reader has all that it wants.
}

}  // namespace cli
