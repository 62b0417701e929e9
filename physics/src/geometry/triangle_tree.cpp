#include "geometry/triangle_tree.h"

#include "core/prefetch.h"
#include "geometry/ray_span.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace cairn::detail {
namespace {

// Round a surrounded vertex, each neighbour comes once after it and once before it. Sums of the neighbours' indices and
// of their squares tell that with no search for edges.
std::vector<bool> FindRim(const Triangles& mesh, std::span<const uint> triangles) {
    std::vector<std::array<uint, 2>> sums(mesh.vertices.size());
    for (const std::size_t number : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const uint after = mesh.indices[3 * number + (corner + 1) % 3];
            const uint before = mesh.indices[3 * number + (corner + 2) % 3];
            auto& [plain, squares] = sums[mesh.indices[3 * number + corner]];
            plain += after - before;
            squares += after * after - before * before;
        }
    }
    std::vector<bool> rim(sums.size());
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) rim[vertex] = (sums[vertex][0] | sums[vertex][1]) != 0;
    return rim;
}

}  // namespace

TriangleTree::TriangleTree(const Triangles& mesh, std::span<const uint> order) : m_Members(order.size()) {
    const std::vector<bool> rim = FindRim(mesh, order);
    std::vector<Bvh::Entry> entries;
    std::vector<uint> own;
    for (std::size_t first = 0; first < order.size(); first += kClusterSize) {
        own.clear();
        Cluster cluster{static_cast<uint>(m_Blocks.size()), 0, 0};
        Aabb box = EmptyBox();
        const std::size_t end = std::min(first + kClusterSize, order.size());
        for (std::size_t i = first; i < end; ++i) m_Members[i].number = order[i];
        // Which leaves a search little to sort.
        std::ranges::sort(std::span(m_Members).subspan(first, end - first), {}, &Member::number);
        for (std::size_t i = first; i < end; ++i) {
            const TriangleBits bit = 1U << (i - first);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const uint vertex = mesh.indices[3 * std::size_t{m_Members[i].number} + corner];
                const auto place = static_cast<std::size_t>(std::ranges::find(own, vertex) - own.begin());
                if (place == own.size() && place % kBlockSize == 0) m_Blocks.emplace_back();
                if (place == own.size()) own.push_back(vertex);
                const Vec3& point = mesh.vertices[vertex];
                Block& block = m_Blocks[cluster.firstBlock + place / kBlockSize];
                block.x[place % kBlockSize] = point.x;
                block.y[place % kBlockSize] = point.y;
                block.z[place % kBlockSize] = point.z;
                block.triangles[place % kBlockSize] |= bit;
                m_Members[i].corners[corner] = static_cast<std::uint8_t>(place);
                if (rim[vertex]) cluster.onRim |= bit;
                box = Union(box, {point, point});
            }
        }
        cluster.endBlock = static_cast<uint>(m_Blocks.size());
        entries.push_back({box, static_cast<uint>(m_Clusters.size())});
        m_Clusters.push_back(cluster);
        m_Bounds = Union(m_Bounds, box);
    }
    m_Blocks.shrink_to_fit();
    m_Tree = Bvh(std::move(entries), Bvh::Order::Sorted);
}

std::vector<uint> TriangleTree::Order() const {
    std::vector<uint> order(m_Members.size());
    std::ranges::transform(m_Members, order.begin(), &Member::number);
    return order;
}

CAIRN_HOT_FN void TriangleTree::Prefetch(uint cluster) const {
    for (uint index = m_Clusters[cluster].firstBlock; index < m_Clusters[cluster].endBlock; ++index)
        PrefetchLine(&m_Blocks[index]);
    const std::size_t first = std::size_t{cluster} * kClusterSize;
    const std::size_t end = std::min(first + kClusterSize, m_Members.size());
    for (std::size_t i = first; i < end; i += kCacheLine / sizeof(Member)) PrefetchLine(&m_Members[i]);
}

// The triangles that reach into a box along the first few axes, once their corners are mapped by `measure`.
template <std::size_t Axes, class Measure>
TriangleTree::TriangleBits TriangleTree::Sift(uint cluster, const Measure& measure, const Aabb& sought) const {
    const auto [low, high] = sought;
    std::array<std::array<TriangleBits, kBlockSize>, 2 * Axes> within{};  // by side
    for (uint index = m_Clusters[cluster].firstBlock; index < m_Clusters[cluster].endBlock; ++index) {
        const Block& block = m_Blocks[index];
        CAIRN_KEEP_LOOP
        for (std::size_t i = 0; i < kBlockSize; ++i) {
            const Vec3 point = measure(Vec3(block.x[i], block.y[i], block.z[i]));
            const auto bitsIf = [bits = block.triangles[i]](bool holds) { return bits & (0U - TriangleBits{holds}); };
            within[0][i] |= bitsIf(point.x >= low.x);
            within[1][i] |= bitsIf(point.x <= high.x);
            within[2][i] |= bitsIf(point.y >= low.y);
            within[3][i] |= bitsIf(point.y <= high.y);
            if constexpr (Axes == 3) {
                within[4][i] |= bitsIf(point.z >= low.z);
                within[5][i] |= bitsIf(point.z <= high.z);
            }
        }
    }
    TriangleBits kept = ~0U;
    for (const auto& side : within) kept &= side[0] | side[1] | side[2] | side[3];
    return kept;
}

// Calls visit(triangle, number).
template <class Visit>
void TriangleTree::ForEachOf(uint cluster, TriangleBits triangles, const Visit& visit) const {
    const auto vertex = [blocks = &m_Blocks[m_Clusters[cluster].firstBlock]](uint index) {
        const Block& block = blocks[index / kBlockSize];
        return Vec3(block.x[index % kBlockSize], block.y[index % kBlockSize], block.z[index % kBlockSize]);
    };
    for (; triangles != 0; triangles &= triangles - 1) {
        const auto& [number, corners] =
            m_Members[cluster * kClusterSize + static_cast<uint>(std::countr_zero(triangles))];
        visit(Triangle{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])}, number);
    }
}

TriangleTree::Rim TriangleTree::FindOverlaps(const Aabb& box, Array<NumberedTriangle>& found) const {
    thread_local Array<uint> clusters;
    clusters.Clear();
    m_Tree.FindOverlaps(box, clusters);
    for (const uint cluster : clusters) Prefetch(cluster);
    found.Clear();
    TriangleBits onRim = 0;
    for (const uint cluster : clusters) {
        const TriangleBits kept = Sift<3>(cluster, std::identity(), box);
        onRim |= kept & m_Clusters[cluster].onRim;
        ForEachOf(cluster, kept, [&](const Triangle& triangle, uint number) { found.Push({triangle, number}); });
    }
    std::ranges::sort(found, {}, &NumberedTriangle::number);
    return onRim != 0 ? Rim::Near : Rim::Far;
}

// The sides are those of two planes that cross along the ray.
std::optional<SurfaceHit> TriangleTree::Raycast(const Ray& ray, float maxDistance) const {
    const Vec3 ahead = Normalized(ray.direction);
    const Vec3 right = Perpendicular(ahead);
    const Vec3 up = Cross(ahead, right);
    const auto measure = [origin = ray.origin, right, up](const Vec3& p) {
        return Vec3(Dot(p - origin, right), Dot(p - origin, up), 0);
    };
    const Aabb beam = Grown({Vec3(0), Vec3(0)}, 2 * RoundingAlong(ray, m_Bounds));
    NearestTriangle nearest(ray, maxDistance);
    m_Tree.Raycast(ray.origin, ray.direction, nearest.Distance(), [&](uint cluster) {
        Prefetch(cluster);
        ForEachOf(cluster, Sift<2>(cluster, measure, beam),
                  [&](const Triangle& triangle, uint number) { nearest.Try(triangle, number); });
    });
    return nearest.Hit();
}

}  // namespace cairn::detail
