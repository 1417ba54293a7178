#include "checkpoint.hpp"

#include <algorithm>
#include <string_view>

#include "../registry/kinds.hpp"
#include "../support/failure.hpp"

namespace crossrand {
namespace {

constexpr std::string_view magic = "XRANDCKP";
/// The library writes format 1. Format 2 adds a lineage, which only Python's `spawn` needs.
constexpr uint32 written_version = 1;
constexpr uint32 newest_version = 2;
constexpr uint32 most_pool_words = 4096;
/// The magic, the version and the length in front, and the checksum behind.
constexpr size_t header_bytes = 16;
constexpr size_t envelope_bytes = header_bytes + 4;
constexpr rocrand_status bad = CROSSRAND_STATUS_BAD_CHECKPOINT;

/// zlib's CRC-32, which is too little to depend on zlib for.
uint32 checksum(const uint8* bytes, size_t size) {
    static constexpr auto table = [] {
        std::array<uint32, 256> entries{};
        for (uint32 i = 0; i < 256; ++i) {
            entries[i] = i;
            for (int bit = 0; bit < 8; ++bit) {
                entries[i] = entries[i] >> 1 ^ (entries[i] & 1) * 0xedb88320U;
            }
        }
        return entries;
    }();
    uint32 crc = ~0U;
    for (size_t i = 0; i < size; ++i) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xff];
    return ~crc;
}

template <class Integer>
void append(std::vector<uint8>& bytes, Integer value) {
    for (size_t i = 0; i < sizeof value; ++i) bytes.push_back(static_cast<uint8>(value >> 8 * i));
}

class reader {
public:
    reader(const uint8* bytes, size_t size) : next_(bytes), left_(size) {}

    template <class Integer = uint32>
    Integer read() {
        if (left_ < sizeof(Integer))
            fail(bad, "the checkpoint is invalid: its fields are cut short");
        Integer value = 0;
        for (size_t i = 0; i < sizeof value; ++i, --left_) value |= Integer{*next_++} << 8 * i;
        return value;
    }

    size_t left() const { return left_; }

private:
    const uint8* next_;
    size_t left_;
};

void require(bool holds, const char* field) {
    if (!holds) fail(bad, "the checkpoint is invalid: its %s is out of range", field);
}

void skip_lineage(reader& fields) {
    const uint32 pool_words = fields.read();
    require(pool_words >= 4 && pool_words <= most_pool_words, "pool size");
    fields.read();  // Any number of children is valid.
    uint64 words = fields.read();
    words += fields.read();
    for (; words != 0; --words) fields.read();
}

/// The fields that both formats have.
reader opened(const uint8* bytes, size_t size) {
    if (!std::equal(bytes, bytes + std::min(size, magic.size()), magic.begin())) {
        fail(bad, "this is not a crossrand checkpoint: it does not start with %s", magic.data());
    }
    if (size < envelope_bytes) fail(bad, "the checkpoint is truncated: it has %zu bytes", size);
    reader header(bytes + magic.size(), header_bytes - magic.size());
    const uint32 version = header.read();
    const uint32 length = header.read();
    if (version > newest_version) {
        fail(ROCRAND_STATUS_VERSION_MISMATCH,
             "the checkpoint has format version %u, newer than this library's %u", version,
             newest_version);
    }
    if (size < length) {
        fail(bad, "the checkpoint is truncated: it has %zu of its %u bytes", size, length);
    }
    if (size > length)
        fail(bad, "the checkpoint is damaged: it has more than its %u bytes", length);
    if (version == 0 || reader(bytes + size - 4, 4).read() != checksum(bytes, size - 4)) {
        fail(bad, "the checkpoint is damaged: its checksum does not match");
    }
    reader fields(bytes + header_bytes, size - envelope_bytes);
    if (version == 2) skip_lineage(fields);
    return fields;
}

void validate(const checkpoint& saved) {
    const engine_facts& engine = *saved.engine;
    const cursor& at = saved.at;
    const uint32 most_dimensions = engine.is_quasi_random ? sobol_dimensions : 1;
    require(saved.start.dimensions >= 1 && saved.start.dimensions <= most_dimensions,
            "number of dimensions");
    require(saved.start.first_dimension <= most_dimensions - saved.start.dimensions,
            "first dimension");
    require(engine.offset_scale != 0 || saved.start.offset == 0, "offset");
    require(!engine.is_quasi_random || std::max(saved.start.offset, at.units) <= engine.points(),
            "point");
    require(engine.members == 0 || at.units < 2ULL * engine.members, "strand");
    if (at.used == 0) return;
    const std::optional<kind_facts> kind = find_kind(static_cast<int>(at.family));
    // cuRAND's Philox has one family for distributions of one step and of two.
    require(kind && at.used < kind->shape_in(engine).unit_values() &&
                (at.steps == kind->shape_in(engine).steps ||
                 (engine.offset_scale > 1 && at.steps == 2)),
            "place in a group");
}

}  // namespace

std::vector<uint8> checkpoint::encoded() const {
    std::vector<uint8> fields;
    append<uint32>(fields, engine->type);
    append<uint32>(fields, engine->ordering);
    append(fields, start.seed);
    append(fields, start.offset);
    append(fields, start.dimensions);
    const uint32 seed_words = start.seed_words ? engine->seeding.count : 0;
    append(fields, seed_words);
    for (uint32 i = 0; i < seed_words; ++i) append(fields, start.seed_words->elements[i]);
    append(fields, at.units);
    append(fields, at.used);
    append(fields, at.family);
    append(fields, at.steps);
    if (start.first_dimension != 0) append(fields, start.first_dimension);
    for (const uint32 word : state) append(fields, word);

    std::vector<uint8> bytes(magic.begin(), magic.end());
    append(bytes, written_version);
    append(bytes, static_cast<uint32>(fields.size() + envelope_bytes));
    bytes.insert(bytes.end(), fields.begin(), fields.end());
    append(bytes, checksum(bytes.data(), bytes.size()));
    return bytes;
}

checkpoint checkpoint::decoded(const uint8* bytes, size_t size) {
    reader fields = opened(bytes, size);
    checkpoint saved;
    const auto type = static_cast<int>(fields.read());
    const auto ordering = static_cast<int>(fields.read());
    for_each_stream([&](const engine_facts& engine) {
        if (engine.type == type && engine.ordering == ordering) saved.engine = &engine;
    });
    if (saved.engine == nullptr) {
        fail(ROCRAND_STATUS_VERSION_MISMATCH,
             "the checkpoint is of engine %d in ordering %d, which only a newer library can have",
             type, ordering);
    }

    saved.start.seed = fields.read<uint64>();
    saved.start.offset = fields.read<uint64>();
    saved.start.dimensions = fields.read();
    const uint32 seed_words = fields.read();
    require(seed_words == 0 || seed_words == saved.engine->seeding.count, "number of seed words");
    if (seed_words != 0) {
        std::generate_n(saved.start.seed_words.emplace().elements, seed_words,
                        [&] { return fields.read(); });
    }
    saved.at.members = saved.engine->members;
    saved.at.units = fields.read<uint64>();
    saved.at.used = fields.read();
    saved.at.family = fields.read();
    saved.at.steps = fields.read();
    if (saved.engine->is_quasi_random && fields.left() != 0) {
        saved.start.first_dimension = fields.read();
        require(saved.start.first_dimension != 0, "size of state");
    }
    validate(saved);

    require(fields.left() == 4 * saved.state_size(), "size of state");
    saved.state.resize(saved.state_size());
    for (uint32& word : saved.state) word = fields.read();
    return saved;
}

}  // namespace crossrand
