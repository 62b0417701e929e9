// A collider as convex solids that can be cut.
#pragma once

#include "geometry/polytope.h"

#include <cairn/physics/collider.h>

#include <optional>
#include <vector>

namespace cairn::detail {

struct ConvexPart {
    std::vector<HalfSpace> planes;
    Aabb bounds;
    std::optional<PhysicsMaterial> material;
    uint child;  // of the outermost compound, or 0

    // What lies within the part, once that has grown by a distance.
    void Trim(Polytope& shape, double growth = 0) const;
    [[nodiscard]] Polytope Shape() const;
    [[nodiscard]] bool Holds(const Double3& point) const;
};

enum class Meshes : bool { Refused, Decomposed };

// In body space. Throws std::invalid_argument if some part of the collider is not a solid, or is a refused mesh.
std::vector<ConvexPart> ConvexPartsOf(const Collider& collider, Meshes meshes);

Aabb BoundsOf(std::span<const ConvexPart> parts);

// Where two solids touch.
struct Abutment {
    double area;
    Double3 center;
    Double3 normal;  // a unit vector, either way
    Symmetric3 covariance;
};

// The largest face of what one solid has in common with another that has grown by `gap`. Solids that meet only along
// an edge have none.
std::optional<Abutment> FindAbutment(const Polytope& common, double gap);

}  // namespace cairn::detail
