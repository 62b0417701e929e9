#pragma once

#include <cairn/physics/collider_type.h>

#include <cairn/math.h>

#include <array>
#include <cstddef>
#include <functional>

namespace cairn {

class Collider;

/// A collider with its offset and rotation, but not its scale, already applied. The two that a routine is given share
/// a frame that has the world's axes and its origin near them.
struct PlacedCollider {
    const Collider& collider;  ///< Of the type that the routine was set for.
    glm::vec3 position;        ///< Of its own origin, in metres.
    glm::quat rotation;        ///< A unit quaternion.
};

/// One point of a ContactPatch.
struct ContactPoint {
    glm::vec3 position{0};  ///< On the first collider's surface, in metres.
    float gap = 0;          ///< From there to the second one's, along the normal, in metres; negative for overlap.
};

/// Where two colliders touch or nearly do.
struct ContactPatch {
    glm::vec3 normal{0, 1, 0};             ///< Unit vector from the first collider to the second.
    std::array<ContactPoint, 4> points{};  ///< The first `pointCount` are read.
    std::size_t pointCount = 0;            ///< From 0 to 4.
};

/// Finds the points at which two colliders are within `range` metres, the nearest among them, or none if there are
/// none. It is called from several threads at once, and several times for a pair that moves fast.
using PairRoutine = std::function<ContactPatch(const PlacedCollider& a, const PlacedCollider& b, float range)>;

}  // namespace cairn
