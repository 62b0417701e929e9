#include "colliders/checked_mesh.h"

#include "colliders/collider_access.h"

#include <algorithm>
#include <stdexcept>

namespace cairn::detail {

std::vector<Vec3> CheckedVertices(const std::string& call, std::span<const glm::vec3> vertices,
                                  std::span<const std::uint32_t> indices) {
    using std::to_string;
    constexpr std::size_t kMaxElements = 1U << 30U;  // the triangles' numbers then fit 31 bits
    const auto fail = [&](const std::string& cause) { throw std::invalid_argument(call + ": " + cause); };
    if (vertices.empty() || indices.empty()) fail("the mesh is empty");
    if (std::max(vertices.size(), indices.size()) > kMaxElements) fail("there are over 2^30 vertices or indices");
    if (indices.size() % 3 != 0)
        fail("the number of indices, " + to_string(indices.size()) + ", is not a multiple of 3");
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] < vertices.size()) continue;
        fail("triangle " + to_string(i / 3) + " has index " + to_string(indices[i]) + ", which is out of range for " +
             to_string(vertices.size()) + " vertices");
    }
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const glm::vec3& v : vertices) {
        if (!kOffsetRange.Holds({v.x, v.y, v.z}))
            ColliderAccess::Require(call + ": vertex " + to_string(points.size()) + " ", {v.x, v.y, v.z}, kOffsetRange);
        points.push_back(FromGlm(v));
    }
    return points;
}

}  // namespace cairn::detail
