#pragma once

#include "core/array.h"
#include "portable/portable.h"

#include <array>
#include <span>

namespace cairn::detail {

// A bounding volume hierarchy, eight wide, over small integer ids.
//
// It is built top-down, and between builds it is edited as an R-tree is (Guttman, 1984): a full node splits upward,
// so depth stays logarithmic. Edits only ever enlarge inner boxes; once they have done enough harm, Commit() builds
// it afresh, which costs a constant for each edit. No caller may let a result depend on the shape of the tree.
class Bvh {
public:
    static constexpr uint kWidth = 8;
    static constexpr uint kMaxStack = 32 * kWidth;

    // Unused lanes hold an inside-out box, which nothing overlaps.
    struct alignas(32) Node {
        std::array<float, kWidth> lowX, lowY, lowZ, highX, highY, highZ;
        std::array<uint, kWidth> children;  // ids in a leaf, and otherwise nodes
        uint place;                         // parent * kWidth + lane, or kNone for the root
        uint count;
        bool isLeaf;

        [[nodiscard]] Aabb Box(uint lane) const {
            return {{lowX[lane], lowY[lane], lowZ[lane]}, {highX[lane], highY[lane], highZ[lane]}};
        }
        void SetBox(uint lane, const Aabb& box);
        [[nodiscard]] Aabb Bounds() const;
    };

    // Adds the id, or changes its box. An added id is not found by queries until Commit().
    void Set(uint id, const Aabb& box);
    void Remove(uint id);
    [[nodiscard]] Aabb BoxOf(uint id) const;
    void Commit();

    // Appends the ids whose boxes overlap this one.
    void FindOverlaps(const Aabb& box, Array<uint>& found) const;

    // Calls visit(id) for the boxes that the ray enters within `distance`, which the visitor may shorten.
    template <class Visit>
    void Raycast(const Vec3& origin, const Vec3& direction, const float& distance, const Visit& visit) const;

private:
    struct Entry {
        Aabb box;
        uint child;
    };

    static constexpr uint kPending = 1U << 31U;  // marks a place as an index in m_Pending

    uint NewNode(bool isLeaf);
    void Put(uint node, uint lane, const Entry& entry);
    void EnlargeAncestors(uint node, const Aabb& box);
    void RemoveLane(uint node, uint lane);
    [[nodiscard]] uint ChooseLeaf(const Aabb& box) const;
    void Add(uint node, Entry entry);
    void Rebuild();
    uint Build(std::span<Entry> entries);
    void BuildChildren(uint node, std::span<Entry> entries, uint subtreeCapacity);
    static void SplitAt(std::span<Entry> entries, std::size_t count);

    Array<Node> m_Nodes;
    Array<uint> m_FreeNodes;
    Array<uint> m_Places;  // by id: node * kWidth + lane, or kNone
    Array<Entry> m_Pending;
    uint m_Root = kNone;
    uint m_Count = 0;  // pending ids included
    uint m_EditsSinceBuild = 0;
};

template <class Visit>
void Bvh::Raycast(const Vec3& origin, const Vec3& direction, const float& distance, const Visit& visit) const {
    if (m_Root == kNone) return;
    const auto invert = [](float a) { return Sign(a) / Max(Abs(a), 1e-20f); };
    const Vec3 inverse(invert(direction.x), invert(direction.y), invert(direction.z));
    // A ray that grazes a box or ends on it must not be lost to rounding.
    const float padding = 1e-6f * Largest(Abs(origin)) + 1e-9f;
    constexpr float kStretch = 1.00001f;
    std::array<uint, kMaxStack> stack{m_Root};
    for (uint size = 1; size > 0;) {
        const Node& node = m_Nodes[stack[--size]];
        for (uint lane = 0; lane < node.count; ++lane) {
            const Aabb box = Grown(node.Box(lane), padding);
            const Vec3 toLow = (box.low - origin) * inverse;
            const Vec3 toHigh = (box.high - origin) * inverse;
            const Vec3 entry = Min(toLow, toHigh);
            const Vec3 exit = Max(toLow, toHigh);
            if (Max(Largest(entry), 0.0f) > kStretch * Min(-Largest(-exit), distance)) continue;
            if (node.isLeaf) {
                visit(node.children[lane]);
            } else {
                stack[size++] = node.children[lane];
            }
        }
    }
}

}  // namespace cairn::detail
