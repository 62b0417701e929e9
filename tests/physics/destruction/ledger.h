// What all the movable bodies of a system add up to.
#pragma once

#include "support/scene.h"

namespace cairn::test {

struct Ledger {
    explicit Ledger(const PhysicsSystem& physics) {
        for (const Body& body : physics.GetBodies()) {
            if (body->GetInverseMass() == 0) continue;
            const quat rotation = body->GetRotation();
            const vec3 center = body->GetPosition() + rotation * body->GetCenterOfMass();
            const vec3 push = body->GetMass() * body->GetLinearVelocity();
            const vec3 spin =
                rotation * (body->GetInertiaTensor() * (conjugate(rotation) * body->GetAngularVelocity()));
            mass += body->GetMass();
            momentum += push;
            angularMomentum += cross(center, push) + spin;
            energy += (dot(push, body->GetLinearVelocity()) + dot(spin, body->GetAngularVelocity())) / 2;
        }
    }

    double mass = 0, energy = 0;
    vec3 momentum{0}, angularMomentum{0};
};

/// Steps, and returns the events.
inline std::vector<BodyBreakEvent> RunForBreaks(Scene& scene, int steps) {
    std::vector<BodyBreakEvent> events;
    for (int step = 0; step < steps; ++step) {
        scene.Step();
        events.insert(events.end(), scene.physics.GetBodyBreakEvents().begin(),
                      scene.physics.GetBodyBreakEvents().end());
    }
    return events;
}

}  // namespace cairn::test
