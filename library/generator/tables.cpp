// Draws from a table that the generator makes. A source shares one table at a time.
#include <cstring>

#include "../backend/batch.hpp"
#include "../registry/sampler_list.hpp"
#include "../tables/alias_table.hpp"
#include "arguments.hpp"
#include "generator.hpp"

namespace crossrand {

tabulated generator::shared_poisson(double rate) {
    if (shared_poisson_ == nullptr || poisson_->rate() != rate) {
        shared_poisson_ = shared_weights_ = nullptr;
        shared_poisson_ = source_->share(poisson_.emplace(rate).words(), how);
    }
    return poisson_->distribution(shared_poisson_);
}

const uint32* generator::shared_table(table_key key,
                                      const std::function<std::vector<uint32>()>& make) {
    if (key != weighed_) {
        weights_ = make();
        weighed_ = std::move(key);
        shared_weights_ = nullptr;
    }
    if (shared_weights_ == nullptr) {
        shared_poisson_ = nullptr;
        shared_weights_ = source_->share(weights_, how);
    }
    return shared_weights_;
}

void generator::fill_poisson(double rate, void* output, uint64 count, const count_storage& counts) {
    check_poisson_rate(rate);
    if (count == 0) return;
    check_memory(output, "output", count, counts.is_widened ? 8 : 4);
    const call wanted = checked(engine_->shapes[index_of(CROSSRAND_POISSON)], output, count);
    start_draws(count, 1, wanted.shape);
    if (search_poisson(rate, wanted, counts)) return;
    const tabulated table = shared_poisson(rate);
    if (!counts.is_plain())
        return sample(any_sampler(from_poisson_table{{table}}), {}, output, count, counts);
    const any_fused distribution = table;
    source_->move(&distribution, wanted, how);
}

bool generator::search_poisson(double rate, const call& wanted, const count_storage& counts) {
    const bool has_table = shared_poisson_ != nullptr && poisson_->rate() == rate;
    const uint64 count = wanted.count * origin_.dimensions;
    if (has_table || &where != &cpu_backend() || !poisson_search_.takes(rate, count)) return false;

    // These bits come from the words that the table would take, and it reads their top 32.
    const uint32 width = engine_->word_bits / 32;
    const any_fused stage = width == 1 ? any_fused(bits<uint32>()) : bits<uint64>();
    uint32* const words = source_->staging(count * width);
    call staged = wanted;
    staged.output = reinterpret_cast<char*>(words);
    staged.shape.value_bytes = 4 * width;
    source_->move(&stage, staged, how);
    const placement to{wanted.output, count, 0, count, 0, manner::in_full, counts};
    for (uint64 i = 0; i < count; ++i) {
        to.put<from_poisson_table>(i, poisson_search_.value_of(words[(i + 1) * width - 1]));
    }
    return true;
}

void generator::draw_weighted(arguments given, size_t place, void* output, const extent& shape) {
    const crossrand_argument& weights = given[place];
    const bool is_on_host = &where == &cpu_backend();
    require_pointer(weights.shape, "shape");
    if (weights.type != CROSSRAND_DOUBLE || weights.rank != 1 || weights.shape[0] > ~0U ||
        (weights.strides != nullptr && weights.strides[0] != 1 && weights.shape[0] > 1) ||
        (!is_on_host && is_gpu_memory(weights.array))) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the parameter %s must be a table, or under 2^32 doubles side by side in host memory",
             given.name(place));
    }
    const alias_table table(static_cast<const double*>(weights.array),
                            static_cast<uint32>(weights.shape[0]), 0, engine_->is_quasi_random);
    if (is_on_host) {
        // NOLINTNEXTLINE(modernize-make-unique): left uninitialised.
        const std::unique_ptr<char[]> block(new char[table.bytes()]);
        table.write(block.get());
        given.use_table(place, block.get());
        return draw(given, output, shape);
    }

    initialize();
    shared_poisson_ = shared_weights_ = nullptr;
    weighed_ = {};
    weights_.resize(table.bytes() / sizeof(uint32));
    table.write(weights_.data());
    // The table holds its own address, which the first copy tells and the second keeps.
    const auto header = table.header_at(source_->share(weights_, how));
    std::memcpy(weights_.data(), &header, sizeof header);
    given.use_table(place, source_->share(weights_, how));
    draw(given, output, shape);
}

}  // namespace crossrand
