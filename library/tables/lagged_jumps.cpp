#include "lagged_jumps.hpp"

namespace crossrand {

template <class Ring>
const lagged_jump_table& lagged_jumps() {
    using engine = lagged_engine<Ring>;
    static const lagged_jump_table table = [] {
        lagged_jump_table rows{engine::power_of_z(0, lagged_stride)};
        for (int row = 0; row + 1 < 15 * lagged_jump_digits; ++row) {
            rows[row + 1] = engine::multiply(rows[row], rows[row - row % 15]);
        }
        return rows;
    }();
    return table;
}

template const lagged_jump_table& lagged_jumps<additive_ring>();
template const lagged_jump_table& lagged_jumps<bitwise_ring>();

}  // namespace crossrand
