#pragma once

#include "geometry/bvh.h"
#include "geometry/triangle.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace cairn::detail {

struct NumberedTriangle {
    Triangle triangle;
    uint number;
};

// Finds triangles by place.
//
// A search of a large mesh spends its time waiting for memory, so the tree stops at clusters, each with its own copy of
// its vertices. The tree then fits a core's cache, and a cluster arrives in one wait. Within a cluster, each vertex
// gets a code of the sides on which it lies outside what is sought, and a triangle is out if its three share a side.
class TriangleTree {
public:
    // `order` lists the triangles to hold. The tree is good if it is the order of a Bvh of them.
    TriangleTree(const Triangles& mesh, std::vector<uint> order);

    [[nodiscard]] std::span<const uint> Order() const { return m_Numbers; }

    // Replaces `found` with the triangles whose bounds overlap the box, in the order of their numbers.
    void FindOverlaps(const Aabb& box, Array<NumberedTriangle>& found) const;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const;

private:
    static constexpr uint kClusterSize = 32;  // in triangles
    static constexpr uint kBlockSize = 4;     // in vertices; the narrowest vector that the compiler may use for codes

    struct Block {
        std::array<float, kBlockSize> x, y, z;
    };

    template <class Code, class Visit>
    void Sift(uint cluster, const Code& code, const Visit& visit) const;

    std::vector<uint> m_Numbers;                         // cluster after cluster
    std::vector<std::array<std::uint8_t, 3>> m_Corners;  // likewise, among the cluster's own vertices
    std::vector<Block> m_Blocks;
    std::vector<uint> m_FirstBlocks;  // by cluster, with one more at the end
    Aabb m_Bounds = EmptyBox();
    Bvh m_Clusters;
};

}  // namespace cairn::detail
