#pragma once

#include <cairn/physics/query.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>

namespace cairn {

class RigidBody;

/// The first surface that a ray meets.
struct RaycastHit {
    std::shared_ptr<RigidBody> body;   ///< That it belongs to.
    glm::vec3 point{0};                ///< In world space, in metres.
    glm::vec3 normal{0};               ///< Unit vector out of the surface.
    float distance = 0;                ///< From the ray's origin, in metres.
    std::uint32_t child = kNoPart;     ///< The index of the child, in the outermost compound.
    std::uint32_t triangle = kNoPart;  ///< The index of the triangle, in a mesh or height field.
};

}  // namespace cairn
