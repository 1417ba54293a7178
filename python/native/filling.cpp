// The calls that move a generator. Each allocates all that it needs before it draws.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <numeric>

#include "distributions.hpp"
#include "exchange_table.hpp"
#include "interruptible.hpp"

namespace binding {
namespace {

using namespace nb::literals;

/// Lends a generator to an array's stream, which may be gone before the generator's next call.
class in_stream {
public:
    in_stream(const engine& source, hipStream_t stream) : source_(source) { use(stream); }
    in_stream(const in_stream&) = delete;
    in_stream& operator=(const in_stream&) = delete;
    ~in_stream() { use(source_.stream); }

private:
    void use(hipStream_t stream) const { rocrand_set_stream(source_.handle(), stream); }
    const engine& source_;
};

/// As `in_order`, for work that draws about as long as `values` of the slowest distribution.
template <class Work>
void draw_in_order(const engine& source, uint64_t values, const view& output,
                   const std::vector<const view*>& inputs, Work work) {
    if (source.device == host) return interruptibly(source, values, [&] { work(nullptr); });
    in_order(output, inputs, [&](hipStream_t stream) {
        const in_stream lent(source, stream);
        work(stream);
    });
}

/// Fused distributions are so quick that being ready to undo fewer values would show.
uint64_t weighed(const described& distribution, const arguments& taken, size_t count) {
    return distribution.form == CROSSRAND_FORM_FUSED && taken.views.empty() ? count / 8 : count;
}

/// Whether a fill could overwrite an element of `input` before it has read it.
bool is_in_the_way(const view& input, const view& output) {
    const auto [first, end] = input.extent();
    const auto [output_first, output_end] = output.extent();
    const bool is_same = first == output_first && end == output_end && input.is_contiguous() &&
                         input.array.size() == output.array.size();
    return !is_same && first < output_end && output_first < end;
}

/// `spare` is as large as the output, if that is on a GPU: there is no kernel for this.
void add_one(const view& output, std::vector<uint64_t>& spare, hipStream_t stream) {
    void* const counts = spare.empty() ? output.data() : spare.data();
    const auto add = [&](auto* first) {
        std::for_each(first, first + output.array.size(), [](auto& count) { ++count; });
    };
    if (!spare.empty()) copy_bytes(counts, output.data(), output.array.nbytes(), output, stream);
    if (output.array.itemsize() == 8) {
        add(static_cast<uint64_t*>(counts));
    } else {
        add(static_cast<uint32_t*>(counts));
    }
    if (!spare.empty()) copy_bytes(output.data(), counts, output.array.nbytes(), output, stream);
}

void fill_with(const engine& source, const described& distribution, const arguments& taken,
               const view& output, std::optional<size_t> leading, bool adds_one) {
    const size_t count = std::min(leading.value_or(SIZE_MAX), output.array.size());
    const element_type& drawn = drawn_as(distribution, output.known());
    const bool is_widened = drawn.dlpack.bits != output.known().dlpack.bits;
    bool is_staged = is_widened;
    std::vector<const view*> inputs;
    for (const view* input : taken.views) {
        if (input->device != output.device) continue;  // A matrix, which is read at once.
        inputs.push_back(input);
        is_staged = is_staged || is_in_the_way(*input, output);
    }
    const auto stage = is_staged ? allocate({count}, drawn.name, output.device) : owned_array();
    std::vector<uint64_t> spare(adds_one && output.device != host ? count : 0);

    const uint64_t values = weighed(distribution, taken, count);
    draw_in_order(source, values, output, inputs, [&](hipStream_t stream) {
        check(crossrand_draw(source.handle(), distribution.number,
                             is_staged ? stage.data() : output.data(), drawn.type,
                             leading ? 1 : output.rank(), leading ? &count : output.shape(),
                             taken.each.data(), taken.each.size()));
        if (count == 0) return;
        if (is_widened && output.device != host) {
            const on_device current(output.device);
            gpu::widen(output.data(), stage.data(), count, stream);
        } else if (is_widened) {
            std::copy_n(static_cast<const uint32_t*>(stage.data()), count,
                        static_cast<uint64_t*>(output.data()));
        } else if (is_staged) {
            copy_bytes(output.data(), stage.data(), stage.nbytes(), output, stream);
        }
        if (adds_one) add_one(output, spare, stream);
    });
}

void fill(const engine& source, const described& distribution, const any_tuple& given,
          const view& output, bool adds_one, std::optional<size_t> leading) {
    fill_with(source, distribution, {distribution, given}, output, leading, adds_one);
}

/// The commonest GPU call, without the cost of a view. False, with nothing done, for any other.
bool fill_tensor(const engine& source, const described& distribution, const any_tuple& given,
                 const any_tuple& dtypes, nb::handle functions, nb::handle array) {
    for (const nb::handle value : given) {
        if (!PyFloat_CheckExact(value.ptr()) && !PyLong_CheckExact(value.ptr())) return false;
    }
    const exchange_table& table = exchange_table::in(functions);
    if (table.borrow_tensor == nullptr) return false;
    nb::dlpack::dltensor tensor;
    if (table.borrow_tensor(array.ptr(), &tensor) != 0) throw nb::python_error();

    const element_type* element = element_of(tensor.dtype);
    bool is_drawn = false;
    for (const nb::handle dtype : dtypes) {
        is_drawn =
            is_drawn || (element != nullptr && nb::cast<std::string_view>(dtype) == element->name);
    }
    if (!is_drawn || device_of(tensor.device) != source.device ||
        !is_contiguous(tensor.ndim, tensor.shape, tensor.strides)) {
        return false;
    }

    const size_t count =
        std::accumulate(tensor.shape, tensor.shape + tensor.ndim, size_t{1}, std::multiplies<>());
    const arguments taken(distribution, given);
    const in_stream lent(source, source.device == host ? nullptr : table.stream_on(tensor.device));
    interruptibly(source, weighed(distribution, taken, count), [&] {
        check(crossrand_draw(source.handle(), distribution.number,
                             static_cast<char*>(tensor.data) + tensor.byte_offset,
                             drawn_as(distribution, *element).type, 1, &count, taken.each.data(),
                             taken.each.size()));
    });
    return true;
}

void fill_from_table(const engine& source, const described& distribution, const view& weights,
                     const view& output) {
    if (weights.array.size() > UINT32_MAX) throw nb::value_error("there are 2^32 weights or more");
    std::unique_ptr<rocrand_discrete_distribution_st,
                    decltype(&rocrand_destroy_discrete_distribution)>
        table(nullptr, rocrand_destroy_discrete_distribution);
    interruptibly(source, weights.array.size(), [&] {
        const on_device current(source.device);
        rocrand_discrete_distribution made = nullptr;
        check(crossrand_create_discrete_distribution(backend_of(source.device),
                                                     static_cast<const double*>(weights.data()),
                                                     weights.array.size(), 0, &made));
        table.reset(made);
    });
    arguments taken(distribution, nb::tuple());
    taken.each.push_back(crossrand_table(table.get()));
    fill_with(source, distribution, taken, output, std::nullopt, false);
}

void shuffle(const engine& source, const view& output, const view& input) {
    if (input.array.size() == 0) return;
    const size_t rows = input.array.shape(0);
    const size_t row_bytes = input.array.nbytes() / rows;
    constexpr size_t bytes_worth_a_value = 64;
    const uint64_t values = rows + input.array.nbytes() / bytes_worth_a_value;
    draw_in_order(source, values, output, {&input}, [&](hipStream_t /*stream*/) {
        check(crossrand_shuffle(source.handle(), output.data(), input.data(), rows, row_bytes));
    });
}

void discard(const engine& source, const described& distribution, std::string_view dtype,
             uint64_t count) {
    crossrand_distribution kind{};
    check(crossrand_get_kind(distribution.number, drawn_as(distribution, element_named(dtype)).type,
                             &kind));
    interruptibly(source, count, [&] { check(crossrand_discard(source.handle(), kind, count)); });
}

nb::object all_or_nothing(const engine& source, nb::handle work) {
    nb::object result;
    undoing_failure(source, [&] {
        result = nb::steal(call_or_sleep(work.ptr()));
        if (!result.is_valid()) throw nb::python_error();
    });
    return result;
}

}  // namespace

void bind_fills(nb::class_<engine>& engines) {
    engines
        .def("fill", fill, "distribution"_a, "parameters"_a, "output"_a, "adds_one"_a = false,
             "leading"_a = nb::none(), "Fills the output, or only that many leading values.")
        .def("fill_tensor", fill_tensor)
        .def("fill_from_table", fill_from_table)
        .def("shuffle", shuffle, "output"_a, "source"_a)
        .def("discard", discard)
        .def("all_or_nothing", all_or_nothing,
             nb::sig("def all_or_nothing(self, work: object, /) -> typing.Any"),
             "On the host: returns `work()`, or else raises with the generator where it was.");
}

}  // namespace binding
