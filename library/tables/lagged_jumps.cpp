#include "lagged_jumps.hpp"

namespace crossrand {

template <class Ring>
const std::vector<lagged_words>& lagged_jumps() {
    using engine = lagged_engine<Ring>;
    static const std::vector<lagged_words> table = [] {
        std::vector<lagged_words> rows{engine::power_of_z(0, lagged_stride)};
        for (int row = 0; row + 1 < 15 * lagged_jump_digits; ++row) {
            rows.push_back(engine::multiply(rows[row], rows[row - row % 15]));
        }
        return rows;
    }();
    return table;
}

template const std::vector<lagged_words>& lagged_jumps<additive_ring>();
template const std::vector<lagged_words>& lagged_jumps<bitwise_ring>();

}  // namespace crossrand
