// A captured call is taken twice: by the host at the furthest place in a unit, and at each replay
// by the device's own cursor.
#include "../library/backend/cursor.hpp"

#include <gtest/gtest.h>

namespace {
using namespace crossrand;

TEST(Cursor, AReplayOfPairsMovesByItsValuesAndNotByItsPadding) {
    for (const uint32 size : {2U, 4U, 8U}) {
        for (const uint64 count : {1ULL, 2ULL, 1000ULL, 1001ULL}) {
            const call wanted{{{1, size, 2}, 1, 1, CROSSRAND_NORMAL_HALF}, nullptr, count, true};
            cursor furthest;
            furthest.used = size - 1;
            const movement captured = furthest.take(wanted);
            cursor resident;
            for (uint64 before = 0; before < 5 * count; before += count) {
                const movement move = resident.take(captured.asked());
                const uint64 start = move.first * size + move.skip;
                EXPECT_EQ(start, before / 2 * 2);
                EXPECT_EQ(start + move.count, (before + count + 1) / 2 * 2);
                EXPECT_LE(move.count, captured.count);
                EXPECT_EQ(resident.units * size + resident.used, before + count);
            }
        }
    }
}

}  // namespace
