// Feeds numpy.random, which asks for one word at a time, from bulk fills.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <utility>

#include "engine.hpp"

namespace binding {
namespace {

struct word_buffer {
    static constexpr size_t capacity = 1024;

    // NumPy's callbacks have no way to report a failure, so all that they need is allocated here.
    explicit word_buffer(const engine& its_source) : source(its_source) {
        words.reserve(capacity);
        check(rocrand_initialize_generator(source.handle()));
    }

    uint64_t next_word() noexcept {
        if (used == words.size()) {
            words.resize(capacity);
            check(rocrand_generate(source.handle(), reinterpret_cast<unsigned*>(words.data()),
                                   2 * capacity));
            used = 0;
        }
        return words[used++];
    }

    /// The halves of a word in turn, as NumPy's own 64-bit generators give them.
    uint32_t next_half() noexcept {
        if (spare) return *std::exchange(spare, std::nullopt);
        const uint64_t word = next_word();
        spare = static_cast<uint32_t>(word >> 32);
        return static_cast<uint32_t>(word);
    }

    const engine& source;
    std::vector<uint64_t> words;
    size_t used = 0;
    std::optional<uint32_t> spare;
};

/// The layout of NumPy's `bitgen_t`, a stable ABI, so that building needs no NumPy.
struct callbacks {
    void* state;
    uint64_t (*next_uint64)(void*);
    uint32_t (*next_uint32)(void*);
    double (*next_double)(void*);
    uint64_t (*next_raw)(void*);
};

void attach(word_buffer& buffer, nb::handle capsule) {
    static constexpr auto word = [](void* state) {
        return static_cast<word_buffer*>(state)->next_word();
    };
    *static_cast<callbacks*>(nb::cast<nb::capsule>(capsule).data("BitGenerator")) = {
        &buffer, word, [](void* state) { return static_cast<word_buffer*>(state)->next_half(); },
        [](void* state) { return static_cast<double>(word(state) >> 11) * 0x1p-53; }, word};
}

}  // namespace

void bind_word_buffers(nb::module_& module) {
    nb::class_<word_buffer>(module, "WordBuffer", "Words drawn ahead from a host engine.")
        .def(nb::init<const engine&>(), nb::keep_alive<1, 2>())
        .def("attach", attach, "Becomes the source of a NumPy BitGenerator's capsule.")
        .def_rw("spare", &word_buffer::spare, nb::for_setter(nb::arg("spare").none()))
        .def_prop_rw(
            "unread",
            [](const word_buffer& buffer) {
                return std::vector<uint64_t>(buffer.words.begin() + buffer.used,
                                             buffer.words.end());
            },
            [](word_buffer& buffer, const std::vector<uint64_t>& words) {
                buffer.words = words;
                buffer.used = 0;
            });
}

}  // namespace binding
