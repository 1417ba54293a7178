#pragma once

#include "../tables/poisson_table.hpp"
#include "source.hpp"

namespace crossrand {

/// Checks each call, and keeps the part of the position that lies inside a unit.
class generator {
public:
    /// 16 TiB. It keeps every byte and word count far from overflow.
    static constexpr uint64 max_fill_bytes = 1ULL << 44;

    generator(const engine_facts& engine, std::unique_ptr<source> source)
        : engine_(engine), source_(std::move(source)) {}

    void set_seed(uint64 seed);
    void set_seed_words(const uint32* words, size_t count);
    void set_offset(uint64 offset);
    void set_ordering(rocrand_ordering ordering);
    void set_dimensions(uint32 dimensions);

    /// Applies the settings, and allocates what drawing needs.
    void initialize();
    void fill(const any_law& law, void* output, uint64 count);
    void fill_poisson(double rate, void* output, uint64 count);
    void discard(crossrand_distribution distribution, uint64 count);

    execution how;

private:
    struct movement {
        uint64 skip;
        uint64 units;
        uint64 used;
    };

    void check_size(size_t law, uint64 count) const;
    void check_output(size_t law, void* output, uint64 count);
    void write(const any_law& law, void* output, uint64 count);
    /// Refuses a draw that cannot be made; changes nothing.
    movement plan(size_t law, uint64 count) const;
    void change_law(size_t law);
    void commit(const movement& move);
    void request_restart();

    const engine_facts& engine_;
    std::unique_ptr<source> source_;
    origin origin_;
    bool restart_pending_ = true;
    size_t law_ = 0;
    /// How many values `law_` has taken from the unit at which the source stands.
    uint64 used_ = 0;
    /// Units since the restart; it bounds quasi-random engines.
    uint64 drawn_ = 0;
    std::optional<poisson_table> poisson_;
    const uint32* shared_poisson_ = nullptr;
};

}  // namespace crossrand
