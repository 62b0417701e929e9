// Checks on what the functions of users' colliders return.
#pragma once

#include "colliders/collider_access.h"
#include "math/glm_boundary.h"

namespace cairn::detail {

inline bool IsIn(const Range& range, const glm::vec3& v) { return range.Holds({v.x, v.y, v.z}); }
inline bool IsIn(const Range& range, const Vec3& v) { return range.Holds({v.x, v.y, v.z}); }

// Throws std::invalid_argument for a value that is out of range.
inline MassDistribution CheckedMass(std::string_view call, const MassProperties& mass) {
    constexpr Range kVolumeRange{1e-15f, 1e19f, "the volume must be from 1e-15 to 1e19 m^3"};
    constexpr Range kUnitMomentRange{1e-15f, 1e13f, "each moment of inertia of 1 kg must be from 1e-15 to 1e13 m^2"};
    constexpr Range kProductRange{-1e13f, 1e13f, "each product of inertia of 1 kg must be within 1e13 m^2"};
    const glm::mat3& m = mass.unitInertia;
    ColliderAccess::Require(call, {mass.volume}, kVolumeRange);
    ColliderAccess::Require(call, {mass.center.x, mass.center.y, mass.center.z}, kOffsetRange);
    ColliderAccess::Require(call, {m[0].x, m[1].y, m[2].z}, kUnitMomentRange);
    ColliderAccess::Require(call, {m[0].y, m[0].z, m[1].z}, kProductRange);
    return {mass.volume, FromGlm(mass.center), CovarianceOf({m[0].x, m[1].y, m[2].z, m[0].y, m[0].z, m[1].z})};
}

// Empty unless each triangle has three corners that exist and are in range.
inline Triangles CheckedTriangles(const TriangleMesh& mesh) {
    const auto isValid = [&](uint i) { return i < mesh.vertices.size() && IsIn(kOffsetRange, mesh.vertices[i]); };
    if (mesh.indices.size() % 3 != 0 || !std::ranges::all_of(mesh.indices, isValid)) return {};
    Triangles triangles{{}, mesh.indices};
    for (const glm::vec3& vertex : mesh.vertices) triangles.vertices.push_back(FromGlm(vertex));
    return triangles;
}

}  // namespace cairn::detail
