#pragma once

#include "core/array.h"
#include "geometry/aabb.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace cairn::detail {

// A bounding volume hierarchy, eight wide, over small integer ids.
//
// It is built top-down, and between builds it is edited as an R-tree is (Guttman, 1984): a full node splits upward,
// so depth stays logarithmic. Small moves only ever enlarge inner boxes; once they have done enough harm, Commit()
// builds it afresh, at a constant cost for each. No caller may let a result depend on the shape of the tree.
class Bvh {
public:
    static constexpr uint kWidth = 8;
    static constexpr uint kMaxStack = 32 * kWidth;

    // Unused lanes hold an empty box.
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

    struct Entry {
        Aabb box;
        uint child;
    };

    // The order of its ids is all there is to a freshly built tree, so one that is given them sorted needs no search.
    enum class Order : bool { Any, Sorted };

    Bvh() = default;
    // No two entries may have one id.
    explicit Bvh(std::vector<Entry> entries, Order order = Order::Any);
    // Valid until the first edit.
    [[nodiscard]] std::vector<uint> SortedIds() const;

    // Adds the id, or changes its box. Queries may not find it until Commit().
    void Set(uint id, const Aabb& box);
    void Remove(uint id);
    // Keeps the memory.
    void Clear();
    [[nodiscard]] Aabb BoxOf(uint id) const;
    [[nodiscard]] bool IsEmpty() const { return m_Count == 0; }
    void Commit();
    // Subtracts the point from every box.
    void ShiftOrigin(const Vec3& newOrigin);

    // Appends the ids whose boxes overlap this one.
    void FindOverlaps(const Aabb& box, Array<uint>& found) const;

    // Calls visit(id) for each of those ids, from the lowest up. The visitor may search other trees.
    template <class Visit>
    void ForEachOverlap(const Aabb& box, const Visit& visit) const {
        Array<uint>& found = Scratch();
        const uint first = found.Size();
        FindOverlaps(box, found);
        const uint end = found.Size();
        std::sort(found.begin() + first, found.end());
        for (uint i = first; i < end; ++i) visit(uint{found[i]});
        found.Resize(first);
    }

    // Calls visit(id) for the boxes that the ray enters within `distance`, nearer ones first as a rule. The visitor may
    // shorten the distance, and ends the search by making it negative.
    template <class Visit>
    void Raycast(const Vec3& origin, const Vec3& direction, const float& distance, const Visit& visit) const {
        Sweep(origin, Vec3(0), direction, distance, visit);
    }

    // The same for a box that moves along the ray.
    template <class Visit>
    void Sweep(const Vec3& center, const Vec3& halfExtents, const Vec3& direction, const float& distance,
               const Visit& visit) const {
        const auto call = [](const void* visitor, uint id) { (*static_cast<const Visit*>(visitor))(id); };
        if (m_Root != kNone) Walk({center, halfExtents, direction, &distance, call, &visit});
    }

    // The arguments of Sweep(), in a form that can cross into code for another vector width.
    struct Path {
        Vec3 center, halfExtents, direction;
        const float* distance;
        void (*call)(const void* visitor, uint id);
        const void* visitor;
    };

private:
    static constexpr uint kPending = 1U << 31U;  // marks a place as an index in m_Pending

    static Array<uint>& Scratch();  // this thread's; searches within searches use it as a stack
    void Walk(const Path& path) const;
    uint NewNode(bool isLeaf);
    void Put(uint node, uint lane, const Entry& entry);
    void EnlargeAncestors(uint node, const Aabb& box);
    void RemoveLane(uint node, uint lane);
    [[nodiscard]] uint ChooseLeaf(const Aabb& box) const;
    void Add(uint node, Entry entry);
    void Rebuild();
    uint Build(std::span<Entry> entries, Order order);
    void BuildChildren(uint node, std::span<Entry> entries, uint subtreeCapacity, Order order);
    static void SplitAt(std::span<Entry> entries, std::size_t count);

    Array<Node> m_Nodes;
    Array<uint> m_FreeNodes;
    Array<uint> m_Places;  // by id: node * kWidth + lane, or kNone
    Array<Entry> m_Pending;
    uint m_Root = kNone;
    uint m_Count = 0;  // pending ids included
    uint m_EditsSinceBuild = 0;
};

}  // namespace cairn::detail
