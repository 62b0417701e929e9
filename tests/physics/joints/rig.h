// What the tests of joints share.
#pragma once

#include "support/scene.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

namespace cairn::test {

constexpr float kPi = glm::pi<float>();
constexpr PhysicsSettings kSleepless{.threadCount = 1, .sleepingEnabled = false};

inline float GapOf(const Joint& joint) { return glm::distance(joint.GetFrameA().position, joint.GetFrameB().position); }

inline glm::mat3 WorldInertia(const Body& body) {
    const glm::mat3 axes = glm::mat3_cast(body->GetRotation());
    return axes * body->GetInertiaTensor() * glm::transpose(axes);
}

/// Kinetic, and potential above y = 0.
inline double EnergyOf(const Body& body, float gravity = kGravity) {
    const vec3 v = body->GetLinearVelocity(), w = body->GetAngularVelocity();
    return body->GetMass() * (0.5 * glm::dot(v, v) + gravity * body->GetPosition().y) +
           0.5 * glm::dot(w, WorldInertia(body) * w);
}

/// A scene whose joints may be so heavily loaded that a GPU leaves them to the CPU's exact solve.
struct LoadedScene : Scene {
    explicit LoadedScene(Backend backend = CurrentBackend(), const PhysicsSettings& settings = {})
        : Scene(backend, settings) {
        expectedFallback = CPUFallback::Joint;
    }
};

struct ChainDefinition {
    int links = 20;
    float length = 0.5f;  ///< Of each link, which weighs 1 kg.
    float load = 100;     ///< The mass at the end.
    vec3 direction = -kY;
    vec3 top = kZero;
    Body anchor{};
    JointType type = JointType::Ball;
};

/// Capsules from a point of the world, and a ball at their end.
struct Chain {
    Chain(Scene& scene, const ChainDefinition& chain) {
        const auto link = Capsule(0.1f * chain.length, 0.3f * chain.length);
        const quat along(kY, -chain.direction);
        const vec3 stride = chain.direction * chain.length;
        Body last = chain.anchor;
        for (int i = 0; i <= chain.links; ++i) {
            const vec3 pivot = chain.top + stride * float(i);
            const Body next =
                i < chain.links
                    ? scene.Add({.collider = link, .position = pivot + 0.5f * stride, .rotation = along})
                    : scene.Add(
                          {.collider = Ball(0.8f * chain.length), .position = pivot + stride, .mass = chain.load});
            if (chain.type == JointType::Hinge) {
                joints.push_back(scene.physics.CreateJoint<HingeJoint>(last, next, pivot, kZ));
            } else if (chain.type == JointType::ConeTwist) {
                const auto joint = scene.physics.CreateJoint<ConeTwistJoint>(last, next, pivot, chain.direction);
                if (last) joint->SetCone({1, 1});
                joint->Twist().SetLimits({-0.3f, 0.3f});
                joints.push_back(joint);
            } else if (chain.type == JointType::Fixed) {
                joints.push_back(scene.physics.CreateJoint<FixedJoint>(last, next, pivot));
            } else {
                joints.push_back(scene.physics.CreateJoint<BallJoint>(last, next, pivot));
            }
            bodies.push_back(last = next);
        }
    }

    /// All the gaps together, in metres.
    [[nodiscard]] float Stretch() const {
        float sum = 0;
        for (const auto& joint : joints) sum += GapOf(*joint);
        return sum;
    }

    [[nodiscard]] double Energy() const {
        double sum = 0;
        for (const Body& body : bodies) sum += EnergyOf(body);
        return sum;
    }

    std::vector<Body> bodies;
    std::vector<std::shared_ptr<Joint>> joints;
};

}  // namespace cairn::test
