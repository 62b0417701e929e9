#pragma once

#include <cairn/physics/rigid_body.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>

namespace cairn {

/// What most bodies are given as they are made. Each field has the meaning, unit and range of RigidBody's setter.
struct RigidBodySettings {
    std::shared_ptr<Collider> collider{};
    BodyType type = BodyType::Dynamic;
    glm::vec3 position{0};
    glm::quat rotation = glm::identity<glm::quat>();
    glm::vec3 linearVelocity{0};
    glm::vec3 angularVelocity{0};
    float mass = 1;
    PhysicsMaterial material{};
    AxisLocks axisLocks = AxisLocks::None;
    std::uint32_t collisionGroup = 1;
    std::uint32_t collisionMask = ~0U;
    bool sensor = false;
    std::uint64_t userData = 0;
};

}  // namespace cairn
