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

    // Keeps what lies within the part, once that has grown by a distance. The new faces get the label.
    void Trim(Polytope& shape, double growth = 0, uint label = kNone) const;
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

// Two solids that share only an edge overlap by about this many times the distance that one was grown.
inline constexpr float kNarrowestPerGap = 4;

// From what is left of one solid once another has trimmed it: the largest face, or the neck where round ones overlap.
// Solids that share nothing wider than `narrowest` meet only along an edge, and have none.
std::optional<Abutment> FindAbutment(const Polytope& common, double narrowest);

}  // namespace cairn::detail
