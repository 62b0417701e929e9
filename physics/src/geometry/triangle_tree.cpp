#include "geometry/triangle_tree.h"

#include "geometry/ray_span.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

namespace cairn::detail {
namespace {

// One bit if the value is below the range, and the next if it is above.
CAIRN_HOT_FN uint SideCode(float value, float low, float high, uint bit) {
    return (bit & -static_cast<uint>(value < low)) | (2 * bit & -static_cast<uint>(value > high));
}

}  // namespace

TriangleTree::TriangleTree(const Triangles& mesh, std::vector<uint> order)
    : m_Numbers(std::move(order)), m_Corners(m_Numbers.size()), m_FirstBlocks{0} {
    std::vector<Bvh::Entry> clusters;
    std::vector<uint> own;
    for (std::size_t first = 0; first < m_Numbers.size(); first += kClusterSize) {
        own.clear();
        for (std::size_t i = first; i < std::min(first + kClusterSize, m_Numbers.size()); ++i) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const uint vertex = mesh.indices[3 * std::size_t{m_Numbers[i]} + corner];
                m_Corners[i][corner] = static_cast<std::uint8_t>(std::ranges::find(own, vertex) - own.begin());
                if (m_Corners[i][corner] == own.size()) own.push_back(vertex);
            }
        }
        Aabb box = EmptyBox();
        for (std::size_t i = 0; i < own.size(); ++i) {
            const Vec3& vertex = mesh.vertices[own[i]];
            Block& block = i % kBlockSize == 0 ? m_Blocks.emplace_back() : m_Blocks.back();
            block.x[i % kBlockSize] = vertex.x;
            block.y[i % kBlockSize] = vertex.y;
            block.z[i % kBlockSize] = vertex.z;
            box = Union(box, {vertex, vertex});
        }
        m_FirstBlocks.push_back(static_cast<uint>(m_Blocks.size()));
        clusters.push_back({box, static_cast<uint>(clusters.size())});
        m_Bounds = Union(m_Bounds, box);
    }
    m_Blocks.shrink_to_fit();
    m_Clusters = Bvh(std::move(clusters), Bvh::Order::Sorted);
}

// Calls visit(triangle, number) for each triangle of the cluster whose vertices' codes have no bit in common.
template <class Code, class Visit>
void TriangleTree::Sift(uint cluster, const Code& code, const Visit& visit) const {
    const uint first = cluster * kClusterSize;
    const uint count = std::min(kClusterSize, static_cast<uint>(m_Numbers.size()) - first);
    const Block* const blocks = &m_Blocks[m_FirstBlocks[cluster]];
    const std::size_t blockCount = m_FirstBlocks[cluster + 1] - m_FirstBlocks[cluster];
    for (std::size_t b = 0; b < blockCount; ++b) hwy::Prefetch(&blocks[b].z.back());
    for (const uint end : {first, first + count - 1}) {
        hwy::Prefetch(&m_Corners[end]);
        hwy::Prefetch(&m_Numbers[end]);
    }

    std::array<uint, std::size_t{3} * kClusterSize> codes;  // written before it is read
    for (std::size_t b = 0; b < blockCount; ++b) {
        const Block& block = blocks[b];
        for (std::size_t i = 0; i < kBlockSize; ++i)
            codes[b * kBlockSize + i] = code({block.x[i], block.y[i], block.z[i]});
    }
    uint kept = 0;
    for (uint i = count; i-- > 0;) {
        const auto& [a, b, c] = m_Corners[first + i];
        kept = 2 * kept + static_cast<uint>((codes[a] & codes[b] & codes[c]) == 0);
    }
    const auto vertex = [blocks](uint index) {
        const Block& block = blocks[index / kBlockSize];
        return Vec3(block.x[index % kBlockSize], block.y[index % kBlockSize], block.z[index % kBlockSize]);
    };
    for (; kept != 0; kept &= kept - 1) {
        const uint i = first + static_cast<uint>(std::countr_zero(kept));
        const auto& [a, b, c] = m_Corners[i];
        visit(Triangle{vertex(a), vertex(b), vertex(c)}, m_Numbers[i]);
    }
}

void TriangleTree::FindOverlaps(const Aabb& box, Array<NumberedTriangle>& found) const {
    const auto code = [low = box.low, high = box.high](const Vec3& p) {
        return SideCode(p.x, low.x, high.x, 1) | SideCode(p.y, low.y, high.y, 4) | SideCode(p.z, low.z, high.z, 16);
    };
    found.Clear();
    m_Clusters.ForEachOverlap(box, [&](uint cluster) {
        Sift(cluster, code, [&](const Triangle& triangle, uint number) { found.Push({triangle, number}); });
    });
    std::ranges::sort(found, {}, &NumberedTriangle::number);
}

// The sides are those of two planes that cross along the ray.
std::optional<SurfaceHit> TriangleTree::Raycast(const Ray& ray, float maxDistance) const {
    const Vec3 ahead = Normalized(ray.direction);
    const Vec3 right = Perpendicular(ahead);
    const Vec3 up = Cross(ahead, right);
    const float width = 2 * RoundingAlong(ray, m_Bounds);
    const auto code = [origin = ray.origin, right, up, width](const Vec3& p) {
        return SideCode(Dot(p - origin, right), -width, width, 1) | SideCode(Dot(p - origin, up), -width, width, 4);
    };
    NearestTriangle nearest(ray, maxDistance);
    m_Clusters.Raycast(ray.origin, ray.direction, nearest.Distance(), [&](uint cluster) {
        Sift(cluster, code, [&](const Triangle& triangle, uint number) { nearest.Try(triangle, number); });
    });
    return nearest.Hit();
}

}  // namespace cairn::detail
