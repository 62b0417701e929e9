#include "geometry/bvh.h"

#include <algorithm>
#include <limits>

namespace cairn::detail {
namespace {

constexpr uint kEditsPerBuild = 4;  // for each id: where a build costs about what stale boxes have cost queries
// What a subtree's own area counts for, beside its growth, when a new box chooses one. The subtree that holds the
// ground never grows, and would otherwise take every box, wherever it lay.
constexpr float kAreaWeight = 1.0f / 256;

float HalfArea(const Aabb& box) {
    const Vec3 size = box.high - box.low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

void Bvh::Node::SetBox(uint lane, const Aabb& box) {
    lowX[lane] = box.low.x;
    lowY[lane] = box.low.y;
    lowZ[lane] = box.low.z;
    highX[lane] = box.high.x;
    highY[lane] = box.high.y;
    highZ[lane] = box.high.z;
}

Aabb Bvh::Node::Bounds() const {
    Aabb bounds = Box(0);
    for (uint lane = 1; lane < kWidth; ++lane) bounds = Union(bounds, Box(lane));
    return bounds;
}

Bvh::Bvh(std::vector<Entry> entries, Order order) : m_Count(static_cast<uint>(entries.size())) {
    if (entries.empty()) return;
    m_Places.Assign(std::ranges::max(entries, {}, &Entry::child).child + 1, kNone);
    m_Root = Build(entries, order);
}

// A build numbers the nodes depth first.
std::vector<uint> Bvh::SortedIds() const {
    std::vector<uint> ids;
    ids.reserve(m_Count);
    for (const Node& node : m_Nodes) {
        if (node.isLeaf) ids.insert(ids.end(), node.children.begin(), node.children.begin() + node.count);
    }
    return ids;
}

void Bvh::Set(uint id, const Aabb& box) {
    m_Places.Extend(id + 1, kNone);
    // One that has jumped would stretch its ancestors over all that lies between.
    if (m_Places[id] != kNone && !Overlap(BoxOf(id), box)) Remove(id);
    const uint place = m_Places[id];
    if (place == kNone) {
        m_Places[id] = kPending | m_Pending.Size();
        m_Pending.Push({box, id});
        ++m_Count;
    } else if ((place & kPending) != 0) {
        m_Pending[place & ~kPending].box = box;
    } else {
        m_Nodes[place / kWidth].SetBox(place % kWidth, box);
        EnlargeAncestors(place / kWidth, box);
        ++m_EditsSinceBuild;  // ids that come, go or jump leave the boxes tight, and do not count
    }
}

void Bvh::Remove(uint id) {
    const uint place = m_Places[id];
    if ((place & kPending) != 0) {
        const Entry last = m_Pending.Pop();
        m_Pending[place & ~kPending] = last;
        m_Places[last.child] = place;
    } else {
        RemoveLane(place / kWidth, place % kWidth);
    }
    m_Places[id] = kNone;
    --m_Count;
}

void Bvh::Clear() {
    for (const Node& node : m_Nodes) {
        for (uint lane = 0; node.isLeaf && lane < node.count; ++lane) m_Places[node.children[lane]] = kNone;
    }
    for (const Entry& entry : m_Pending) m_Places[entry.child] = kNone;
    m_Nodes.Clear();
    m_FreeNodes.Clear();
    m_Pending.Clear();
    m_Root = kNone;
    m_Count = m_EditsSinceBuild = 0;
}

Aabb Bvh::BoxOf(uint id) const {
    const uint place = m_Places[id];
    return (place & kPending) != 0 ? m_Pending[place & ~kPending].box : m_Nodes[place / kWidth].Box(place % kWidth);
}

void Bvh::ShiftOrigin(const Vec3& newOrigin) {
    for (Entry& entry : m_Pending) entry.box = Shifted(entry.box, newOrigin);
    for (Node& node : m_Nodes) {
        for (uint lane = 0; lane < kWidth; ++lane) node.SetBox(lane, Shifted(node.Box(lane), newOrigin));
    }
}

void Bvh::Commit() {
    const bool sparse = m_Nodes.Size() - m_FreeNodes.Size() > m_Count;
    if (m_EditsSinceBuild > kEditsPerBuild * m_Count || sparse || m_Pending.Size() > m_Count / 2) {
        Rebuild();
    } else {
        for (const Entry& entry : m_Pending) Add(ChooseLeaf(entry.box), entry);
    }
    m_Pending.Clear();
}

Array<uint>& Bvh::Scratch() {
    thread_local Array<uint> scratch;
    return scratch;
}

uint Bvh::NewNode(bool isLeaf) {
    if (m_FreeNodes.IsEmpty()) {
        m_FreeNodes.Push(m_Nodes.Size());
        m_Nodes.Resize(m_Nodes.Size() + 1);
    }
    const uint index = m_FreeNodes.Pop();
    Node& node = m_Nodes[index];
    for (uint lane = 0; lane < kWidth; ++lane) node.SetBox(lane, EmptyBox());
    node.place = kNone;
    node.count = 0;
    node.isLeaf = isLeaf;
    return index;
}

void Bvh::Put(uint node, uint lane, const Entry& entry) {
    m_Nodes[node].SetBox(lane, entry.box);
    m_Nodes[node].children[lane] = entry.child;
    (m_Nodes[node].isLeaf ? m_Places[entry.child] : m_Nodes[entry.child].place) = node * kWidth + lane;
}

void Bvh::EnlargeAncestors(uint node, const Aabb& box) {
    for (uint place = m_Nodes[node].place; place != kNone; place = m_Nodes[place / kWidth].place) {
        Node& parent = m_Nodes[place / kWidth];
        const Aabb old = parent.Box(place % kWidth);
        if (Contains(old, box)) return;
        parent.SetBox(place % kWidth, Union(old, box));
    }
}

// Fills the hole with the last lane, removes each node that this leaves empty, and shrinks the boxes above.
void Bvh::RemoveLane(uint node, uint lane) {
    for (;;) {
        Node& from = m_Nodes[node];
        const uint last = --from.count;
        if (lane != last) Put(node, lane, {from.Box(last), from.children[last]});
        from.SetBox(last, EmptyBox());
        if (from.count > 0) break;
        m_FreeNodes.Push(node);
        if (from.place == kNone) {
            m_Root = kNone;
            return;
        }
        node = from.place / kWidth;
        lane = from.place % kWidth;
    }
    for (uint place = m_Nodes[node].place; place != kNone; place = m_Nodes[node].place) {
        const Aabb box = m_Nodes[node].Bounds();
        node = place / kWidth;
        if (Contains(box, m_Nodes[node].Box(place % kWidth))) return;
        m_Nodes[node].SetBox(place % kWidth, box);
    }
}

uint Bvh::ChooseLeaf(const Aabb& box) const {
    uint index = m_Root;
    while (!m_Nodes[index].isLeaf) {
        const Node& node = m_Nodes[index];
        float leastCost = std::numeric_limits<float>::infinity();
        index = node.children[0];
        for (uint lane = 0; lane < node.count; ++lane) {
            const float cost = (1 + kAreaWeight) * HalfArea(Union(node.Box(lane), box)) - HalfArea(node.Box(lane));
            if (cost < leastCost) index = node.children[lane];
            leastCost = Min(leastCost, cost);
        }
    }
    return index;
}

void Bvh::Add(uint node, Entry entry) {
    EnlargeAncestors(node, entry.box);
    while (m_Nodes[node].count == kWidth) {
        std::array<Entry, kWidth + 1> entries{entry};
        for (uint lane = 0; lane < kWidth; ++lane) {
            entries[lane + 1] = {m_Nodes[node].Box(lane), m_Nodes[node].children[lane]};
            m_Nodes[node].SetBox(lane, EmptyBox());
        }
        SplitAt(entries, kWidth / 2);
        const uint sibling = NewNode(m_Nodes[node].isLeaf);
        m_Nodes[node].count = 0;
        for (uint i = 0; i < entries.size(); ++i) {
            const uint half = i < kWidth / 2 ? node : sibling;
            Put(half, m_Nodes[half].count++, entries[i]);
        }

        if (node == m_Root) {
            m_Root = NewNode(false);
            m_Nodes[node].place = m_Root * kWidth + m_Nodes[m_Root].count++;
        }
        const uint place = m_Nodes[node].place;
        Put(place / kWidth, place % kWidth, {m_Nodes[node].Bounds(), node});
        node = place / kWidth;
        entry = {m_Nodes[sibling].Bounds(), sibling};
    }
    Put(node, m_Nodes[node].count++, entry);
}

void Bvh::Rebuild() {
    for (const Node& node : m_Nodes) {
        if (!node.isLeaf) continue;
        for (uint lane = 0; lane < node.count; ++lane) m_Pending.Push({node.Box(lane), node.children[lane]});
    }
    m_Nodes.Clear();
    m_FreeNodes.Clear();
    m_Root = m_Pending.IsEmpty() ? kNone : Build(m_Pending, Order::Any);
    m_EditsSinceBuild = 0;
}

uint Bvh::Build(std::span<Entry> entries, Order order) {
    const uint node = NewNode(entries.size() <= kWidth);
    if (m_Nodes[node].isLeaf) {
        for (const Entry& entry : entries) Put(node, m_Nodes[node].count++, entry);
        return node;
    }
    uint subtreeCapacity = kWidth;
    while (std::size_t{subtreeCapacity} * kWidth < entries.size()) subtreeCapacity *= kWidth;
    BuildChildren(node, entries, subtreeCapacity, order);
    return node;
}

// Halves the entries until each part fits a subtree, cutting so that all subtrees but one are full.
void Bvh::BuildChildren(uint node, std::span<Entry> entries, uint subtreeCapacity, Order order) {
    const std::size_t subtrees = (entries.size() + subtreeCapacity - 1) / subtreeCapacity;
    if (subtrees == 1) {
        const uint child = Build(entries, order);
        Put(node, m_Nodes[node].count++, {m_Nodes[child].Bounds(), child});
        return;
    }
    const std::size_t cut = subtrees / 2 * subtreeCapacity;
    if (order == Order::Any) SplitAt(entries, cut);
    BuildChildren(node, entries.first(cut), subtreeCapacity, order);
    BuildChildren(node, entries.subspan(cut), subtreeCapacity, order);
}

// Puts first the `count` entries that lie lowest along the axis over which their centres spread most.
void Bvh::SplitAt(std::span<Entry> entries, std::size_t count) {
    Aabb spread = EmptyBox();
    for (const Entry& entry : entries) {
        const Vec3 center = entry.box.low + entry.box.high;
        spread = Union(spread, {center, center});
    }
    const Vec3 size = spread.high - spread.low;
    float Vec3::* axis = size.x >= size.z ? &Vec3::x : &Vec3::z;
    if (size.y > size.*axis) axis = &Vec3::y;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [axis](const Entry& entry) { return entry.box.low.*axis + entry.box.high.*axis; });
}

}  // namespace cairn::detail
