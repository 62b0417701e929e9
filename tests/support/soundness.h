// What must hold of any world, whatever has been done to it.
#pragma once

#include <cairn/physics.h>

#include <cmath>
#include <string>

namespace cairn::test {

inline bool IsFinite(const glm::vec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

inline const char* FindFault(const PhysicsSystem& physics, const std::shared_ptr<RigidBody>& body) {
    if (!body->IsValid() || physics.GetBody(body->GetId()) != body) return " is not found by its id";
    if (!IsFinite(body->GetPosition()) || !IsFinite(body->GetInterpolatedPosition())) return " is nowhere";
    if (!(std::abs(glm::length(body->GetRotation()) - 1) < 1e-3f)) return " has no rotation";
    if (!IsFinite(body->GetLinearVelocity()) || !IsFinite(body->GetAngularVelocity())) return " has no finite velocity";
    return nullptr;
}

/// The first thing that is wrong, or nothing.
inline std::string FindUnsoundness(const PhysicsSystem& physics) {
    const auto bodies = physics.GetBodies();
    if (bodies.size() != physics.GetStats().bodies) return "the count of bodies is wrong";
    for (const auto& body : bodies) {
        if (const char* fault = FindFault(physics, body))
            return "body " + std::to_string(static_cast<std::uint64_t>(body->GetId())) + fault;
    }
    for (const auto& joint : physics.GetJoints()) {
        if (!joint->IsValid() || physics.GetJoint(joint->GetId()) != joint) return "a joint is not found by its id";
        if (!IsFinite(joint->GetForce()) || !IsFinite(joint->GetTorque())) return "a joint has no finite force";
    }
    for (const auto& system : physics.GetParticleSystems()) {
        for (std::uint32_t i = 0; i < system->GetParticleCount(); ++i) {
            if (!IsFinite(system->GetPosition(i)) || !IsFinite(system->GetVelocity(i)))
                return "a particle is not finite";
        }
    }
    for (const auto& [type, hit] : physics.GetContactEvents()) {
        if (!IsFinite(hit.contactPoint) || !IsFinite(hit.normal) || !std::isfinite(hit.impulse))
            return "a contact event is not finite";
    }
    return {};
}

}  // namespace cairn::test
