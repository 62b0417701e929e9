// A physics system with the few words that a test needs to set a scene.
#pragma once

#include "support/backend.h"
#include "support/near.h"

#include <cairn/physics.h>

#include <memory>
#include <string>
#include <vector>

namespace cairn::test {

using glm::quat;
using glm::vec3;
using Body = std::shared_ptr<RigidBody>;

constexpr float kGravity = 9.81f;      ///< In m/s².
constexpr float kStep = 1.0f / 60.0f;  ///< In seconds.
constexpr vec3 kX{1, 0, 0};
constexpr vec3 kY{0, 1, 0};
constexpr vec3 kZ{0, 0, 1};
constexpr vec3 kZero{0, 0, 0};

/// By default each of these is 1 m across.
std::shared_ptr<BoxCollider> Box(const vec3& halfExtents = vec3{0.5f});
std::shared_ptr<SphereCollider> Ball(float radius = 0.5f);
std::shared_ptr<CapsuleCollider> Capsule(float radius = 0.5f, float halfHeight = 0.5f);

quat Turn(float degrees, const vec3& axis);

/// A body with no damping and, unless it asks, no bounce, so that textbook formulas hold.
struct BodyDefinition {
    std::shared_ptr<Collider> collider = Box();
    BodyType type = BodyType::Dynamic;
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    vec3 velocity{0};
    vec3 spin{0};
    float mass = 1;
    float friction = 0.5f;
    float restitution = 0;
};

class Scene {
public:
    /// Throws std::runtime_error if the back end cannot be turned on.
    explicit Scene(Backend backend = CurrentBackend(), const PhysicsSettings& settings = {});
    /// Fails the test if a warning or an error was logged and not taken.
    ~Scene();

    Body Add(const BodyDefinition& definition);
    /// A static slab, 200 m wide, whose top face is y = 0.
    Body AddGround(float friction = 0.5f, float restitution = 0);
    /// Unit cubes, one on another, from a point on the ground.
    std::vector<Body> AddTower(int height, const vec3& foot = kZero);

    /// Fails the test if a GPU leaves a body to the CPU for anything but a callback, a breakable body or this.
    void Step(int count = 1);
    CPUFallback expectedFallback = CPUFallback::None;
    /// Steps for the whole number of steps nearest to this time.
    void Run(float seconds);
    /// Steps until the body sleeps, and fails the test if that takes over 3 s.
    void RunUntilAsleep(const Body& body);

    /// The warnings and errors logged since the last call.
    std::vector<std::string> TakeLog();

private:
    std::vector<std::string> m_Log;  // Declared first, so that the system can log until it is gone.

public:
    PhysicsSystem physics;
};

}  // namespace cairn::test
