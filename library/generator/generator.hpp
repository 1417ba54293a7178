#pragma once

#include <rocrand/rocrand_qmc.h>

#include <functional>
#include <tuple>

#include "../backend/backend.hpp"
#include "../backend/count_storage.hpp"
#include "../backend/strided_array.hpp"
#include "../registry/kinds.hpp"
#include "../support/interruption.hpp"
#include "../tables/poisson_search.hpp"
#include "checkpoint.hpp"
#include "key_setting.hpp"

namespace crossrand {

class arguments;
struct any_sampler;
struct dropout_batch;
struct extent;
struct real_entries;
enum class entries_are : uint32;

/// The array of parameter number `place`, which a sampler reads as `held`.
struct parameter_array {
    strided_array elements;
    size_t place;
    crossrand_type held;
};

/// Keeps the settings, and checks each call before its source moves.
class generator {
public:
    /// 16 TiB. It keeps every byte and word count far from overflow.
    static constexpr uint64 max_fill_bytes = 1ULL << 44;
    /// 32 MiB. A GPU needs this much work to hide the launches of a piece.
    static constexpr uint64 most_staged_words = 1 << 23;

    generator(const backend& where, int device, const engine_facts& engine);
    /// A keyed generator, each of whose calls starts again.
    generator(const backend& where, int device, const key_setting& key);

    /// Fails unless it is keyed.
    key_setting& key();

    void set_seed(uint64 seed);
    void set_seed_words(const uint32* words, size_t count);
    void set_offset(uint64 offset);
    void set_ordering(rocrand_ordering ordering);
    /// They must end by dimension `most`.
    void set_dimensions(uint32 first, uint32 count, uint32 most);

    /// Applies the settings, and allocates what drawing needs.
    void initialize();
    void fill(const any_fused& distribution, void* output, uint64 count);
    void fill_poisson(double rate, void* output, uint64 count, const count_storage& counts = {});
    /// Any described distribution.
    void draw(const arguments& given, void* output, const extent& shape);
    /// The same, where the argument in a table's place is its weights.
    void draw_weighted(arguments given, size_t place, void* output, const extent& shape);
    /// Without `input`, the items are their own numbers.
    void reorder(void* output, const void* input, uint64 count, uint64 item_bytes);
    /// The four of docs/choosing.md, with the arguments of their C functions.
    void draw_categorical(void* output, crossrand_type type, uint64 rows,
                          const real_entries& entries, entries_are scale, uint64 length,
                          uint64 row_stride);
    void draw_distinct(void* output, crossrand_type type, uint64 count, uint64 population);
    void draw_weighted_distinct(void* output, crossrand_type type, uint64 count,
                                const real_entries& weights, uint64 length);
    void permute(void* output, const void* input, uint64 outer, uint64 length, uint64 inner,
                 uint64 item_bytes);
    void draw_paths(void* output, crossrand_type type, uint64 paths,
                    const crossrand_brownian& motion);
    /// From normals that are already there.
    void build_paths(void* values, crossrand_type type, uint64 paths,
                     const crossrand_brownian& motion);
    void drop_out(const dropout_batch& work);
    void discard(crossrand_distribution distribution, uint64 count);

    /// From here on `watch` may stop a call part way, and `end_watch` can undo them all.
    void begin_watch(interruption& watch);
    void end_watch(bool must_undo);
    /// Whether the program has control in the middle of a call. `save` then gives the position at
    /// `begin_watch`, and nothing else may be called.
    bool is_paused() const { return how.watch != nullptr && how.watch->is_asking(); }

    checkpoint save();
    void load(const checkpoint& saved);
    /// As loading another's checkpoint, for a new generator of its type. Both are on the CPU, and
    /// the other is not being watched.
    void take_position(const generator& from);

    const engine_facts& engine() const { return *engine_; }
    const origin& start() const { return origin_; }

    const backend& where;
    const int device;
    execution how;

private:
    /// All that a table of weights follows from.
    using table_key =
        std::tuple<crossrand_distribution, crossrand_type, crossrand_type, std::vector<double>>;
    /// The values of rows are a piece of a draw that has started, and always point-major.
    enum class sampling { of_values, of_rows };

    /// In `any_fused`.
    static constexpr size_t index_of(crossrand_distribution distribution) {
        return static_cast<size_t>(distribution) - CROSSRAND_BITS_8;
    }

    /// Refuses a call that cannot be made; changes nothing.
    call checked(const unit_shape& shape, void* output, uint64 count);
    call checked_fill(size_t distribution, void* output, uint64 count);
    void check_memory(const void* memory, const char* name, uint64 count, uint32 value_bytes);
    void check_array(const strided_array& array, const void* output, uint64 count,
                     uint32 value_bytes);
    void sample(any_sampler sampler, const std::vector<parameter_array>& arrays, void* output,
                uint64 count, const count_storage& counts, sampling use = sampling::of_values);
    tabulated shared_poisson(double rate);
    /// False, with nothing done, unless the values take less time without a table.
    bool search_poisson(double rate, const call& wanted, const count_storage& counts);
    void draw_rows(const arguments& given, void* output, const extent& shape);
    const uint32* shared_weights(const arguments& given, uint32 length);
    const uint32* shared_table(table_key key, const std::function<std::vector<uint32>()>& make);
    path_batch checked_paths(void* output, crossrand_type type, uint64 paths,
                             const crossrand_brownian& motion);
    /// Calls `draw_normals` for each piece, just before it is built.
    void build_in_pieces(path_batch work, const std::function<void(void*, uint64)>& draw_normals);
    /// Of a draw that takes a dimension for each of its values.
    void check_point_length(uint32 length) const;
    /// For groups of four words, each of which counts as a permutation.
    call staging_of_groups(uint32* words, uint64 groups) const;
    void stage_groups(uint32* words, uint64 groups);
    void check_inversion(const kind_facts& kind) const;
    void check_width(size_t distribution) const;
    /// One of these comes before a call's first move. They do nothing unless it is keyed.
    void start_draws(uint64 draws, uint64 draw_values, const unit_shape& shape);
    void start_whole(const char* draw, const unit_shape& shape);
    void select(const selection& chosen, const unit_shape& shape);
    void require_position(const char* thing) const;
    void request_restart();
    void restart(const cursor& at);
    source& source_for(const engine_facts& engine);
    void use(const engine_facts& engine);

    const engine_facts* engine_;
    /// One for each ordering that has been used, since a graph may hold on to its memory.
    std::vector<std::pair<const engine_facts*, std::unique_ptr<source>>> sources_;
    source* source_;
    std::optional<key_setting> key_;
    origin origin_;
    bool restart_pending_ = true;
    std::optional<poisson_table> poisson_;
    poisson_search poisson_search_;
    /// The latest map's weights, or the latest alias table.
    std::vector<uint32> weights_;
    table_key weighed_;
    /// A source shares one table at a time, so one of these is null.
    const uint32* shared_poisson_ = nullptr;
    const uint32* shared_weights_ = nullptr;

    struct {
        const engine_facts* engine = nullptr;
        origin start;
        std::unique_ptr<source> twin;
    } before_watch_;
};

}  // namespace crossrand
