#pragma once

#include <cairn/physics/body_id.h>

#include <glm/vec3.hpp>

#include <cstdint>

namespace cairn {

/// Where and how two bodies touch. PhysicsSystem::GetBody() turns an id into a body.
struct CollisionInfo {
    BodyId bodyA = BodyId::None;
    BodyId bodyB = BodyId::None;
    glm::vec3 contactPoint{0};   ///< In world space, in metres.
    glm::vec3 normal{0};         ///< Unit vector from A to B.
    float penetrationDepth = 0;  ///< In metres; 0 if the bodies only just touch.
};

enum class ContactEventType : std::uint8_t { Begin, End };

/// Two bodies began or ceased to touch. An End event carries the ids alone, and a body may be gone by then.
struct ContactEvent {
    ContactEventType type = ContactEventType::Begin;
    CollisionInfo collision;
};

}  // namespace cairn
