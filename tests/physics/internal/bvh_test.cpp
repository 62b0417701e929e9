#include "geometry/bvh.h"
#include "random.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace cairn::detail {
namespace {

Aabb RandomBox(Random& random, float largest) {
    const Vec3 center = random.InCube(20);
    return Grown({center, center}, random.Between(0.1f, largest));
}

TEST(Bvh, FindsWhatBruteForceDoesThroughAnyEdits) {
    Random random;
    Bvh tree;
    std::map<uint, Aabb> boxes;
    std::size_t overlaps = 0;
    for (int round = 0; round < 3000; ++round) {
        // It fills and drains by turns, a few edits at a time, so that splits and empty nodes both occur.
        const bool filling = round / 500 % 2 == 0;
        for (uint edit = random.Below(20); edit > 0; --edit) {
            const uint id = random.Below(700);
            if (filling && random.Below(4) > 0) {
                tree.Set(id, boxes[id] = RandomBox(random, 2));
            } else if (boxes.erase(id) > 0) {
                tree.Remove(id);
            }
        }
        tree.Commit();

        const Aabb query = RandomBox(random, 10);
        std::multiset<uint> expected;
        for (const auto& [id, box] : boxes) {
            if (Overlap(box, query)) expected.insert(id);
        }
        Array<uint> found;
        tree.FindOverlaps(query, found);
        ASSERT_EQ(std::multiset<uint>(found.begin(), found.end()), expected) << "round " << round;
        overlaps += expected.size();
    }
    EXPECT_GT(overlaps, 10000U);
}

}  // namespace
}  // namespace cairn::detail
