// Rows and maps: a thread makes whole draws. Compiled for each instruction set, for its fma.
#include "../../backend/row_batch.hpp"
#include "../threads.hpp"
#include "host_source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

void host_source::draw_rows(const row_batch& work, const execution& how) {
    with_listed_row(work.number, work.type, [&](auto listed) {
        using Row = decltype(listed);
        const auto draw = [&](uint64 begin, uint64 end) {
            for (uint64 row = begin; row < end; ++row) {
                work.distribution_of<Row>(row).from(
                    work.input_of<Row>(row),
                    static_cast<typename Row::value*>(work.output) + row * work.length);
            }
        };
        // Beside a word of an engine.
        const uint64 cost = uint64{work.length} * (Row::is_map ? 4 + work.length / 4 : 16);
        share_out(work.rows, work.rows * cost, how, [&](uint64 begin, uint64 end) {
            in_pieces(begin, end, divide_up(values_per_piece, cost), how, draw);
        });
    });
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
