#include "audit.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <limits>
#include <random>

namespace cairn::test {
namespace {

using glm::dvec3;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

dvec3 Corner(const TriangleMesh& mesh, std::size_t triangle, std::size_t corner) {
    return mesh.vertices[mesh.indices[3 * triangle + corner % 3]];
}

dvec3 Span(const TriangleMesh& mesh, std::size_t i) {
    return glm::cross(Corner(mesh, i, 1) - Corner(mesh, i, 0), Corner(mesh, i, 2) - Corner(mesh, i, 0));
}

double Reach(const Block& block, const dvec3& axis) {
    double reach = -kInfinity;
    for (const vec3& vertex : block.mesh.vertices) reach = std::max(reach, glm::dot(dvec3(vertex), axis));
    return reach;
}

// Rounding leaves a needle with no true normal.
bool IsNeedle(const TriangleMesh& mesh, std::size_t i) {
    const double extent = glm::distance(Corner(mesh, i, 0), dvec3(mesh.vertices[0])) +
                          glm::distance(Corner(mesh, i, 0), Corner(mesh, i, 1)) +
                          glm::distance(Corner(mesh, i, 0), Corner(mesh, i, 2));
    return glm::length(Span(mesh, i)) < 1e-3 * extent * extent;
}

// It may stop at any depth under `enough`.
double Overlap(const Block& a, const Block& b, double enough) {
    double depth = kInfinity;
    const auto parts = [&](const dvec3& axis) {
        if (axis == dvec3(0)) return false;
        const dvec3 unit = glm::normalize(axis);
        depth = std::min({depth, Reach(a, unit) + Reach(b, -unit), Reach(a, -unit) + Reach(b, unit)});
        return depth < enough;
    };
    if (parts({1, 0, 0}) || parts({0, 1, 0}) || parts({0, 0, 1})) return depth;
    for (const TriangleMesh* mesh : {&a.mesh, &b.mesh}) {
        for (std::size_t i = 0; i < mesh->indices.size() / 3; ++i) {
            if (parts(Span(*mesh, i))) return depth;
        }
    }
    const auto edge = [](const TriangleMesh& mesh, std::size_t i) {
        return Corner(mesh, i / 3, i + 1) - Corner(mesh, i / 3, i);
    };
    for (std::size_t i = 0; i < a.mesh.indices.size(); ++i) {
        for (std::size_t j = 0; j < b.mesh.indices.size(); ++j) {
            if (parts(glm::cross(edge(a.mesh, i), edge(b.mesh, j)))) return depth;
        }
    }
    return depth;
}

}  // namespace

bool Block::Holds(const vec3& point, double growth) const {
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        const dvec3 normal = glm::normalize(Span(mesh, i));
        if (glm::dot(dvec3(point) - Corner(mesh, i, 0), normal) > growth &&
            glm::dot(dvec3(point), normal) > Reach(*this, normal) + growth)
            return false;
    }
    return true;
}

double Block::Bulge() const {
    double bulge = 0;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        const dvec3 normal = glm::normalize(Span(mesh, i));
        if (!IsNeedle(mesh, i)) bulge = std::max(bulge, Reach(*this, normal) - glm::dot(Corner(mesh, i, 0), normal));
    }
    return bulge;
}

std::vector<Block> BlocksOf(const Collider& collider, const vec3& position) {
    if (collider.GetType() == ColliderType::ConvexHull)
        return {{Transformed(*collider.GetMesh(), glm::translate(glm::mat4(1), position))}};
    std::vector<Block> blocks;
    for (const CompoundChild& child : dynamic_cast<const CompoundCollider&>(collider).GetChildren())
        std::ranges::move(BlocksOf(*child.collider, position + child.position), std::back_inserter(blocks));
    return blocks;
}

std::vector<Block> BlocksOf(std::span<const Piece> pieces) { return BlocksOf(*Assemble(pieces)); }

double DeepestOverlap(std::span<const Block> blocks) {
    double deepest = 1e-5;
    for (std::size_t a = 0; a < blocks.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) deepest = std::max(deepest, Overlap(blocks[a], blocks[b], deepest));
    }
    return deepest;
}

double VolumeOf(const TriangleMesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i)
        volume += glm::dot(Corner(mesh, i, 0) - dvec3(mesh.vertices[0]), Span(mesh, i)) / 6;
    return volume;
}

double VolumeOf(std::span<const Block> blocks) {
    double volume = 0;
    for (const Block& block : blocks) volume += VolumeOf(block.mesh);
    return volume;
}

double AreaOf(const TriangleMesh& mesh, std::size_t first, std::size_t end) {
    double area = 0;
    for (std::size_t i = first; i < end; ++i) area += glm::length(Span(mesh, i)) / 2;
    return area;
}

TriangleMesh Transformed(TriangleMesh mesh, const glm::mat4& map) {
    for (vec3& vertex : mesh.vertices) vertex = map * glm::vec4(vertex, 1);
    return mesh;
}

TriangleMesh Joined(std::span<const TriangleMesh> meshes) {
    TriangleMesh joined;
    for (const TriangleMesh& mesh : meshes) {
        for (const std::uint32_t index : mesh.indices)
            joined.indices.push_back(static_cast<std::uint32_t>(joined.vertices.size()) + index);
        joined.vertices.insert(joined.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    }
    return joined;
}

TriangleMesh BoxMesh(const vec3& low, const vec3& high) {
    return Transformed(*Box((high - low) / 2.0f)->GetMesh(), glm::translate(glm::mat4(1), (low + high) / 2.0f));
}

TriangleMesh Unwelded(const TriangleMesh& mesh, float jitter) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> shift(-jitter, jitter);
    TriangleMesh soup;
    for (const std::uint32_t index : mesh.indices) {
        soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
        soup.vertices.push_back(mesh.vertices[index] + vec3{shift(random), shift(random), shift(random)});
    }
    return soup;
}

}  // namespace cairn::test
