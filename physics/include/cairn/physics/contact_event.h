#pragma once

#include <cairn/physics/body_id.h>
#include <cairn/physics/query.h>

#include <cairn/math.h>

#include <cstdint>

namespace cairn {

/// Where and how two bodies touch. PhysicsSystem::GetBody() turns an id into a body.
struct CollisionInfo {
    BodyId bodyA = BodyId::None;  ///< One body.
    BodyId bodyB = BodyId::None;  ///< The other.
    glm::vec3 contactPoint{0};    ///< In world space, in metres.
    glm::vec3 normal{0};          ///< Unit vector from A to B.
    float penetrationDepth = 0;   ///< In metres; 0 if the bodies only just touch.
    /// What the solver applied along the normal, in N s: for an event, in the whole hit, and otherwise in the last
    /// step.
    float impulse = 0;
    std::uint32_t childA = kNoPart;     ///< The index of A's child, in its outermost compound.
    std::uint32_t childB = kNoPart;     ///< The same for B.
    std::uint32_t triangleA = kNoPart;  ///< The index of A's triangle, in a mesh or height field.
    std::uint32_t triangleB = kNoPart;  ///< The same for B.

    /// Body B if this is body A, and otherwise body A.
    [[nodiscard]] BodyId GetOther(BodyId body) const { return body == bodyA ? bodyB : bodyA; }
};

/// Whether a touch began or ended.
enum class ContactEventType : std::uint8_t { Begin, End };

/// Two bodies began or ceased to touch. An End event carries the ids alone, and a body may be gone by then.
struct ContactEvent {
    ContactEventType type = ContactEventType::Begin;  ///< Which of the two.
    CollisionInfo collision;                          ///< The bodies, and where they met.
};

}  // namespace cairn
