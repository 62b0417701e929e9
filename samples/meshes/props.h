// Closed concave meshes, for the scenes, the tests and the benchmarks. Each stands about the Y axis.
#pragma once

#include <cairn/physics/triangle_mesh.h>

#include <glm/gtc/constants.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace cairn::samples {

/// Turns an outline about Y. Its points are a radius and a height, anticlockwise about the material.
inline TriangleMesh Lathe(std::span<const glm::vec2> outline, std::uint32_t sides) {
    TriangleMesh mesh;
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
        const float angle = glm::two_pi<float>() * static_cast<float>(side) / static_cast<float>(sides);
        const std::uint32_t here = side * count;
        const std::uint32_t there = (side + 1) % sides * count;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t next = (i + 1) % count;
            mesh.vertices.emplace_back(outline[i].x * std::cos(angle), outline[i].y, outline[i].x * std::sin(angle));
            if (outline[i].x > 0) mesh.indices.insert(mesh.indices.end(), {here + i, here + next, there + i});
            if (outline[next].x > 0) mesh.indices.insert(mesh.indices.end(), {there + i, here + next, there + next});
        }
    }
    return mesh;
}

/// It has 2 * sides * tubeSides triangles.
inline TriangleMesh Torus(float radius, float tubeRadius, std::uint32_t sides = 48, std::uint32_t tubeSides = 16) {
    std::vector<glm::vec2> outline;
    for (std::uint32_t i = 0; i < tubeSides; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(tubeSides);
        outline.emplace_back(radius + tubeRadius * std::cos(angle), tubeRadius * std::sin(angle));
    }
    return Lathe(outline, sides);
}

/// It stands on y = 0. Its foot is `taper` times as wide as its rim.
inline TriangleMesh Cup(float radius, float height, float wall, float taper = 1, std::uint32_t sides = 48) {
    const float foot = taper * radius;
    const std::vector<glm::vec2> outline{
        {0, 0}, {foot, 0}, {radius, height}, {radius - wall, height}, {foot - wall, wall}, {0, wall}};
    return Lathe(outline, sides);
}

}  // namespace cairn::samples
