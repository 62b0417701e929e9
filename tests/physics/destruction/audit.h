// Checks on hulls and meshes by brute force, which share nothing with the library.
#pragma once

#include "support/scene.h"

#include <glm/mat4x4.hpp>

#include <span>
#include <string>
#include <vector>

namespace cairn::test {

/// One convex hull, where it stands.
struct Block {
    TriangleMesh mesh;

    [[nodiscard]] bool Holds(const vec3& point, double growth = 0) const;
    /// How far its worst vertex lies outside the plane of a triangle.
    [[nodiscard]] double Bulge() const;
};

/// The hull, or those of a compound.
std::vector<Block> BlocksOf(const Collider& collider, const vec3& position = kZero);
std::vector<Block> BlocksOf(std::span<const Piece> pieces);

/// The deepest overlap of any two, by separating axes.
double DeepestOverlap(std::span<const Block> blocks);

double VolumeOf(const TriangleMesh& mesh);
double VolumeOf(std::span<const Block> blocks);
/// Of a run of its triangles.
double AreaOf(const TriangleMesh& mesh, std::size_t first, std::size_t end);

TriangleMesh Transformed(TriangleMesh mesh, const glm::mat4& map);
TriangleMesh Joined(std::span<const TriangleMesh> meshes);
TriangleMesh BoxMesh(const vec3& low, const vec3& high);
/// Each triangle has vertices of its own, which are up to this far from where they were.
TriangleMesh Unwelded(const TriangleMesh& mesh, float jitter = 0);

inline bool Says(const std::string& text, const std::string& words) { return text.find(words) != std::string::npos; }

}  // namespace cairn::test
