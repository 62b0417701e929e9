#include "dynamics/coloring.h"
#include "random.h"

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace cairn::detail {
namespace {

TEST(Coloring, HoldsEachContactOnceAndNoBodyTwiceInAColour) {
    // Body 1 touches more bodies than there are colours, and place 0 stands for the ground.
    Random random;
    std::vector<BatchLink> links;
    for (uint i = 0; i < 2000; ++i) {
        const uint first = i % 10 < 2 ? i % 10 : 2 + random.Below(200);
        links.push_back({i, {}, {first, 202 + random.Below(298)}, static_cast<std::uint8_t>(1 + random.Below(4))});
    }
    Coloring coloring;
    coloring.Build<BatchLink>(links, 501, 8);

    std::multiset<uint> seen;
    std::set<uint> busy;
    const std::set<uint> ends(coloring.ColorEnds().begin(), coloring.ColorEnds().end());
    for (uint index = 0; index < coloring.Groups().Size(); ++index) {
        if (ends.contains(index) || index > *ends.rbegin()) busy.clear();
        const LinkGroup& group = coloring.Groups()[index];
        for (const uint link : coloring.Order().Slice(group.first, group.count)) {
            seen.insert(link);
            EXPECT_EQ(links[link].pointCount == 1, group.simple);
            for (const uint place : links[link].places) EXPECT_TRUE(place == 0 || busy.insert(place).second);
        }
    }
    EXPECT_GT(coloring.Groups().Size(), *ends.rbegin()) << "no contact was left over";
    for (uint link = 0; link < links.size(); ++link) EXPECT_EQ(seen.count(link), 1U);
}

}  // namespace
}  // namespace cairn::detail
