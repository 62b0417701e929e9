#pragma once

#include "geometry/bvh.h"
#include "geometry/triangle.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace cairn::detail {

// Finds triangles by place.
//
// A search of a large mesh spends its time waiting for memory, so the tree stops at clusters, each with its own copy of
// its vertices. The tree then fits a core's cache, and a cluster arrives in one wait. Within a cluster, each vertex has
// a bit for every triangle that it is a corner of, and a triangle is kept if each side of what is sought has one of its
// corners within it.
class TriangleTree {
public:
    // `order` lists the triangles to hold. The tree is good if it is the order of a Bvh of them.
    TriangleTree(const Triangles& mesh, std::span<const uint> order);

    [[nodiscard]] std::vector<uint> Order() const;

    // Whether a triangle has a corner that its neighbours do not surround, edge to edge and wound alike.
    enum class Rim : bool { Far, Near };

    // Replaces `found` with the triangles whose bounds overlap the box, in the order of their numbers.
    Rim FindOverlaps(const Aabb& box, Array<NumberedTriangle>& found) const;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const;

private:
    static constexpr uint kClusterSize = 32;  // in triangles
    static constexpr uint kBlockSize = 4;     // in vertices; the narrowest vector that the compiler may use on them

    using TriangleBits = std::uint32_t;  // one for each triangle of a cluster

    struct alignas(kCacheLine) Block {
        std::array<float, kBlockSize> x, y, z;
        std::array<TriangleBits, kBlockSize> triangles;
    };

    struct Cluster {
        uint firstBlock, endBlock;
        TriangleBits onRim;
    };

    struct Member {
        uint number;
        std::array<std::uint8_t, 3> corners;  // among its cluster's own vertices
    };

    void Prefetch(uint cluster) const;
    template <std::size_t Axes, class Measure>
    TriangleBits Sift(uint cluster, const Measure& measure, const Aabb& sought) const;
    template <class Visit>
    void ForEachOf(uint cluster, TriangleBits triangles, const Visit& visit) const;

    std::vector<Member> m_Members;  // cluster after cluster
    std::vector<Block> m_Blocks;
    std::vector<Cluster> m_Clusters;
    Aabb m_Bounds = EmptyBox();
    Bvh m_Tree;  // of the clusters
};

}  // namespace cairn::detail
