#include "shading.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace cairn::detail {
namespace {

using Index = std::uint32_t;

/// One triangle's view of one of its points.
struct Corner {
    Index point;
    Index place;  ///< In the list of indices.
    glm::vec3 normal;
    float weight;  ///< Area times angle: a large flat face stays flat, however it is cut into triangles.
};

/// For each vertex, one that stands for all at its position.
std::vector<Index> Weld(const std::vector<glm::vec3>& vertices) {
    std::vector<Index> order(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](Index i) { return std::tie(vertices[i].x, vertices[i].y, vertices[i].z); });
    std::vector<Index> points(vertices.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && vertices[order[i]] == vertices[order[i - 1]];
        points[order[i]] = repeats ? points[order[i - 1]] : order[i];
    }
    return points;
}

/// Three for each triangle that has an area.
std::vector<Corner> CornersOf(const TriangleMesh& mesh) {
    const std::vector<Index> points = Weld(mesh.vertices);
    std::vector<Corner> corners;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto at = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i % 3]]; };
        const glm::vec3 normal = glm::cross(at(1) - at(0), at(2) - at(0));
        const float area = std::hypot(normal.x, normal.y, normal.z);
        if (area == 0) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            const float angle = std::atan2(area, glm::dot(at(i + 1) - at(i), at(i + 2) - at(i)));
            const auto place = static_cast<Index>(corners.size());
            corners.push_back({points[mesh.indices[first + i]], place, normal / area, area * angle});
        }
    }
    return corners;
}

/// Whether each edge is run both ways equally often, and the triangles face away from what they hold.
bool IsOutsideOfSolid(const std::vector<Corner>& corners, const std::vector<glm::vec3>& vertices) {
    std::vector<std::pair<Index, Index>> forward;
    std::vector<std::pair<Index, Index>> backward;
    double volume = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const auto point = [&](std::size_t i) { return corners[first + i % 3].point; };
        const auto at = [&](std::size_t i) { return glm::dvec3(vertices[point(i)] - vertices[corners[0].point]); };
        volume += glm::dot(at(0), glm::cross(at(1), at(2)));
        for (std::size_t i = 0; i < 3; ++i) {
            forward.emplace_back(point(i), point(i + 1));
            backward.emplace_back(point(i + 1), point(i));
        }
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return volume > 0 && forward == backward;
}

glm::vec3 SmoothNormal(const Corner& corner, std::span<const Corner> around, float creaseCosine) {
    glm::dvec3 sum(0);
    for (const Corner& other : around) {
        if (glm::dot(corner.normal, other.normal) >= creaseCosine) sum += other.normal * other.weight;
    }
    return sum == glm::dvec3(0) ? corner.normal : glm::vec3(glm::normalize(sum));
}

void AddBack(std::vector<Vertex>& vertices, std::vector<Index>& indices) {
    const auto count = static_cast<Index>(vertices.size());
    for (Index i = 0; i < count; ++i) vertices.push_back({vertices[i].position, -vertices[i].normal});
    for (std::size_t i = indices.size(); i > 0; --i) indices.push_back(indices[i - 1] + count);
}

}  // namespace

std::shared_ptr<const Mesh> Shade(const TriangleMesh& triangles, const Shading& shading) {
    std::vector<Corner> corners = CornersOf(triangles);
    if (corners.empty()) return nullptr;
    const bool solid = IsOutsideOfSolid(corners, triangles.vertices);

    std::ranges::sort(corners, {}, [](const Corner& corner) { return std::pair(corner.point, corner.place); });
    std::vector<Vertex> vertices;
    std::vector<Index> indices(corners.size());
    for (auto first = corners.begin(); first != corners.end();) {
        const Index point = first->point;
        const std::span around(first, std::find_if(first, corners.end(), [&](auto& c) { return c.point != point; }));
        const auto earlier = std::ssize(vertices);
        for (const Corner& corner : around) {
            const glm::vec3 normal = SmoothNormal(corner, around, shading.creaseCosine);
            const auto same = std::ranges::find(vertices.begin() + earlier, vertices.end(), normal, &Vertex::normal);
            indices[corner.place] = static_cast<Index>(same - vertices.begin());
            if (same == vertices.end()) vertices.push_back({triangles.vertices[point], normal});
        }
        first += std::ssize(around);
    }
    if (!solid) AddBack(vertices, indices);
    return std::make_shared<const Mesh>(std::move(vertices), std::move(indices), shading.finish);
}

}  // namespace cairn::detail
