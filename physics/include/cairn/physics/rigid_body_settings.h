#pragma once

#include <cairn/physics/rigid_body.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>

namespace cairn {

/// What most bodies are given as they are made. Each field has the meaning, unit and range of RigidBody's setter.
struct RigidBodySettings {
    std::shared_ptr<Collider> collider{};             ///< Its shape; it may have none.
    BodyType type = BodyType::Dynamic;                ///< What moves it.
    glm::vec3 position{0};                            ///< Of its origin, in metres.
    glm::quat rotation = glm::identity<glm::quat>();  ///< It is normalised.
    glm::vec3 linearVelocity{0};                      ///< Of its centre of mass, in m/s.
    glm::vec3 angularVelocity{0};                     ///< In rad/s.
    float mass = 1;                                   ///< In kilograms.
    PhysicsMaterial material{};                       ///< For the parts that have none of their own.
    AxisLocks axisLocks = AxisLocks::None;            ///< The motions that it cannot make.
    std::uint32_t collisionGroup = 1;                 ///< A bit for each group that it is in.
    std::uint32_t collisionMask = ~0U;                ///< The groups that it collides with.
    bool sensor = false;                              ///< Whether it only reports overlaps.
    std::uint64_t userData = 0;                       ///< The host's own.
};

}  // namespace cairn
