#include "support/scene.h"

#include <cmath>
#include <stdexcept>
#include <utility>

namespace cairn::test {

std::shared_ptr<BoxCollider> Box(const vec3& halfExtents) { return std::make_shared<BoxCollider>(halfExtents); }

std::shared_ptr<SphereCollider> Ball(float radius) { return std::make_shared<SphereCollider>(radius); }

std::shared_ptr<CapsuleCollider> Capsule(float radius, float halfHeight) {
    return std::make_shared<CapsuleCollider>(radius, halfHeight);
}

quat Turn(float degrees, const vec3& axis) { return glm::angleAxis(glm::radians(degrees), glm::normalize(axis)); }

Scene::Scene(Backend backend, const PhysicsSettings& settings) : physics(settings) {
    physics.SetLogCallback([this](LogLevel level, std::string_view message) {
        if (level != LogLevel::Info) m_Log.emplace_back(message);
    });
    if (backend == Backend::CPU) return;
    physics.SetGPUBackend(SharedGPUBackend(backend));
    physics.SetGPUAccelerationEnabled(true);
    if (!physics.IsGPUAccelerationEnabled()) throw std::runtime_error(testing::PrintToString(m_Log));
}

Scene::~Scene() {
    for (const std::string& line : m_Log) ADD_FAILURE() << "Unexpected in the log: " << line;
}

Body Scene::Add(const BodyDefinition& definition) {
    Body body = physics.CreateRigidBody();
    body->SetType(definition.type);
    body->SetCollider(definition.collider);
    body->SetPosition(definition.position);
    body->SetRotation(definition.rotation);
    body->SetMass(definition.mass);
    body->SetFriction(definition.friction);
    body->SetRestitution(definition.restitution);
    body->SetLinearDamping(0);
    body->SetAngularDamping(0);
    if (definition.type != BodyType::Static) {
        body->SetLinearVelocity(definition.velocity);
        body->SetAngularVelocity(definition.spin);
    }
    return body;
}

Body Scene::AddGround(float friction, float restitution) {
    return Add({.collider = Box({100, 1, 100}),
                .type = BodyType::Static,
                .position = -kY,
                .friction = friction,
                .restitution = restitution});
}

std::vector<Body> Scene::AddTower(int height, const vec3& foot) {
    std::vector<Body> cubes;
    cubes.reserve(std::size_t(height));
    for (int level = 0; level < height; ++level) cubes.push_back(Add({.position = foot + vec3{0, level + 0.5, 0}}));
    return cubes;
}

void Scene::Step(int count) {
    for (int step = 0; step < count; ++step) {
        physics.Step();
        if (!physics.IsGPUAccelerationEnabled()) continue;
        const PhysicsStats stats = physics.GetStats();
        const CPUFallback reason = stats.cpuFallback;
        const bool callsBack = reason == CPUFallback::Hook || reason == CPUFallback::Routine;
        if (!callsBack && reason != CPUFallback::Breakable &&
            (reason == CPUFallback::None || reason != expectedFallback)) {
            ASSERT_EQ(reason, CPUFallback::None);
            ASSERT_EQ(stats.gpuBodies, stats.awakeBodies);
        }
    }
}

void Scene::Run(float seconds) { Step(int(std::lround(seconds / physics.GetSettings().fixedTimeStep))); }

void Scene::RunUntilAsleep(const Body& body) {
    for (int step = 0; step < 180 && !body->IsSleeping(); ++step) Step();
    EXPECT_TRUE(body->IsSleeping()) << "It is still awake after 3 s.";
}

std::vector<std::string> Scene::TakeLog() { return std::exchange(m_Log, {}); }

}  // namespace cairn::test
