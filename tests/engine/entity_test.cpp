// Entities and components work before Initialize(), so these tests need no device.
#include <cairn/engine.h>

#include <gtest/gtest.h>

#include <functional>
#include <string>

namespace cairn {
namespace {

/// Writes down each call that it gets.
class Diarist : public Component {
public:
    explicit Diarist(std::string& calls) : m_Calls(calls) {}
    void OnAttach() override { m_Calls += "attach "; }
    void Update(float /*deltaTime*/) override { m_Calls += "update "; }
    void LateUpdate() override { m_Calls += "late "; }
    void Render(DrawList& /*list*/) override { m_Calls += "render "; }
    void OnDestroy() override { m_Calls += "destroy "; }

private:
    std::string& m_Calls;
};

class Script : public Component {
public:
    explicit Script(std::function<void(Entity&)> update) : m_Update(std::move(update)) {}
    void Update(float /*deltaTime*/) override { m_Update(GetEntity()); }

private:
    std::function<void(Entity&)> m_Update;
};

class Entities : public testing::Test {
public:
    void RunFrame() {
        engine.BeginFrame();
        engine.EndFrame();
    }

    std::string calls;
    Engine engine;
    PhysicsSystem& physics = engine.GetPhysicsSystem();
    std::shared_ptr<Entity> entity = engine.CreateEntity("subject");
};

TEST_F(Entities, AComponentGetsEachCallOnceAndInOrder) {
    entity->AddComponent<Diarist>(calls);
    RunFrame();
    entity->Destroy();
    entity->Destroy();
    RunFrame();
    EXPECT_EQ(calls, "attach update late render destroy ");
}

TEST_F(Entities, WhatIsInactiveIsSkipped) {
    auto& diarist = entity->AddComponent<Diarist>(calls);
    diarist.SetActive(false);
    RunFrame();
    diarist.SetActive(true);
    entity->SetActive(false);
    RunFrame();
    EXPECT_EQ(calls, "attach ");
    entity->SetActive(true);
    RunFrame();
    EXPECT_EQ(calls, "attach update late render ");
}

TEST_F(Entities, AComponentIsFoundByItsType) {
    auto& diarist = entity->AddComponent<Diarist>(calls);
    EXPECT_EQ(entity->GetComponent<Diarist>(), &diarist);
    EXPECT_EQ(entity->GetComponent<BodyComponent>(), nullptr);
    EXPECT_EQ(diarist.GetEntity().GetName(), "subject");
}

TEST_F(Entities, AComponentMayDestroyItsEntityAndCreateOthers) {
    int updates = 0;
    entity->AddComponent<Script>([&](Entity& self) {
        self.Destroy();
        for (int i = 0; i < 100; ++i)
            self.GetEngine().CreateEntity()->AddComponent<Script>([&](Entity&) { ++updates; });
    });
    entity->AddComponent<Diarist>(calls);
    const std::weak_ptr<Entity> watcher = std::exchange(entity, nullptr);
    RunFrame();
    RunFrame();
    EXPECT_EQ(calls, "attach destroy ");
    EXPECT_EQ(updates, 200);
    EXPECT_TRUE(watcher.expired());
}

TEST_F(Entities, AnEntityIsDrawnBetweenItsBodysLastTwoSteps) {
    const auto body = physics.CreateRigidBody();
    body->SetGravityEnabled(false);
    body->SetLinearDamping(0);
    body->SetLinearVelocity({60, 0, 0});  // A metre a step.
    entity->AddComponent<MeshComponent>(Mesh::Cube(), Color{});
    entity->AddComponent<BodyComponent>(body);

    engine.BeginFrame();
    physics.Update(2.25f / 60);
    engine.EndFrame();
    EXPECT_NEAR(body->GetPosition().x, 2, 1e-4f);
    EXPECT_NEAR(entity->GetPose().position.x, 1.25f, 1e-4f);
    ASSERT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches.size(), 1U);
    EXPECT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches[0].instances.at(0).position,
              entity->GetPose().position);
}

TEST_F(Entities, AColliderIsDrawnAtItsOffsetAndCurrentSize) {
    const auto box = std::make_shared<BoxCollider>(glm::vec3(1));
    const auto body = physics.CreateRigidBody();
    body->SetCollider(box);
    body->SetPosition({5, 0, 0});
    body->SetRotation(glm::angleAxis(glm::radians(90.0f), glm::vec3(0, 0, 1)));
    entity->AddComponent<BodyComponent>(body, Color{});
    box->SetOffset({2, 0, 0});
    box->SetHalfExtents({1, 2, 3});
    RunFrame();
    ASSERT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches.size(), 1U);
    const detail::Drawing::Instance& drawn = detail::Drawing::Of(engine.GetDrawList()).batches[0].instances.at(0);
    EXPECT_LT(glm::distance(drawn.position, {5, 2, 0}), 1e-5f);
    EXPECT_EQ(drawn.scale, glm::vec3(1, 2, 3));
}

TEST_F(Entities, ABodyGoesWithItsEntityButMayAlsoGoFirst) {
    const auto first = physics.CreateRigidBody();
    const auto second = physics.CreateRigidBody();
    first->SetCollider(std::make_shared<SphereCollider>(1.0f));
    entity->AddComponent<BodyComponent>(first, Color{});
    entity->AddComponent<BodyComponent>(second, Color{});
    entity->AddComponent<BodyComponent>(nullptr, Color{});
    physics.DestroyRigidBody(first);
    RunFrame();
    EXPECT_TRUE(detail::Drawing::Of(engine.GetDrawList()).batches.empty());
    entity->Destroy();
    EXPECT_FALSE(second->IsValid());
    EXPECT_EQ(physics.GetStats().rejectedCalls, 0U);
}

TEST(Entity, OutlivesItsEngine) {
    std::shared_ptr<Entity> entity;
    {
        Engine engine;
        entity = engine.CreateEntity();
        entity->AddComponent<BodyComponent>(engine.GetPhysicsSystem().CreateRigidBody());
    }
    entity->Destroy();
    EXPECT_FALSE(entity->IsValid());
    EXPECT_FALSE(entity->GetComponent<BodyComponent>()->GetBody()->IsValid());
}

}  // namespace
}  // namespace cairn
