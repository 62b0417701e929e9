#pragma once

#include <cstdint>

namespace cairn {

/// Names a class of collider, with no need for RTTI.
enum class ColliderType : std::uint16_t {
    Box,
    Sphere,
    Capsule,
    Mesh,
    Cylinder,
    Cone,
    TaperedCapsule,
    TaperedCylinder,
    Plane,
    ConvexHull,
    HeightField,
    Compound,
    Convex,   ///< A subclass of ConvexCollider that has no type of its own.
    Concave,  ///< A subclass of ConcaveCollider, likewise.
};

/// A type for a class of your own, which needs one only to have a pair routine. No built-in collider will use it.
constexpr ColliderType CustomColliderType(std::uint8_t number) { return static_cast<ColliderType>(0x100 + number); }

}  // namespace cairn
