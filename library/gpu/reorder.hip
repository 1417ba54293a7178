// Permutations and shuffles: each thread looks its own places up.
#include "../backend/batch.hpp"
#include "device.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {
namespace {

constexpr int span_pieces = tuning::sample_threads * tuning::reorder_rows;

template <class Piece>
__global__ __launch_bounds__(tuning::sample_threads) void reorder_kernel(uint64 spans,
                                                                         reordering work) {
    const permutation order = work.order();
    for (uint64 span = blockIdx.x; span < spans; span += gridDim.x) {
        const uint64 end = math::min((span + 1) * span_pieces, work.items * work.item_pieces);
        CROSSRAND_NO_UNROLL
        for (uint64 place = span * span_pieces + threadIdx.x; place < end;
             place += tuning::sample_threads) {
            const uint64 item = work.item_pieces == 1 ? place : place / work.item_pieces;
            work.put<Piece>(place, place + (order[item] - item) * work.item_pieces);
        }
    }
}

}  // namespace

void device_source::reorder(const reordering& work, const execution& how) {
    work.with_piece_type([&](auto piece) {
        launch(reorder_kernel<decltype(piece)>,
               divide_up(work.items * work.item_pieces, span_pieces), tuning::sample_threads, how,
               work);
    });
    if (work.spare != nullptr) copy_on_device(work.output, work.spare, work.bytes(), how);
}

}  // namespace crossrand::gpu
