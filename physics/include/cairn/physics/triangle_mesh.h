#pragma once

#include <cairn/math.h>

#include <cstdint>
#include <vector>

namespace cairn {

/// A surface to draw. Triangles are anticlockwise, seen from outside.
struct TriangleMesh {
    std::vector<glm::vec3> vertices;     ///< In metres.
    std::vector<std::uint32_t> indices;  ///< Three for each triangle.
};

}  // namespace cairn
