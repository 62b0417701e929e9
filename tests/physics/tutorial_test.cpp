// A small game in the tutorial's names, with every default of a body left alone.
#include "support/backend.h"

#include <cairn/tutorial.h>

namespace {

CAIRN_BACKEND_SUITE(Tutorial);

std::shared_ptr<Engine::Physics::RigidBody> AddBody(Engine::Physics::PhysicsSystem& physics,
                                                    std::shared_ptr<Engine::Physics::Collider> collider,
                                                    const glm::vec3& position) {
    auto body = physics.CreateRigidBody();
    body->SetPosition(position);
    body->SetCollider(std::move(collider));
    return body;
}

TEST_P(Tutorial, ABoxAndABallThrownByABlastComeToRestAndSleep) {
    Engine::Physics::PhysicsSystem physics;
    ASSERT_TRUE(physics.Initialize());
    if (const auto backend = SharedGPUBackend(GetParam())) {
        physics.SetGPUBackend(backend);
        physics.SetGPUAccelerationEnabled(true);
        ASSERT_TRUE(physics.IsGPUAccelerationEnabled());
    }
    AddBody(physics, std::make_shared<Engine::Physics::BoxCollider>(glm::vec3{50, 1, 50}), {0, -1, 0})
        ->SetKinematic(true);
    const auto box = AddBody(physics, std::make_shared<Engine::Physics::BoxCollider>(glm::vec3{0.5f}), {2, 2, 0});
    const auto ball = AddBody(physics, std::make_shared<Engine::Physics::SphereCollider>(0.5f), {0, 3, 0});
    const auto playUntilAsleep = [&] {
        for (int frame = 0; frame < 600 && !(box->IsSleeping() && ball->IsSleeping()); ++frame)
            physics.Update(1.0f / 60);
        for (const auto& body : {box, ball}) {
            EXPECT_TRUE(body->IsSleeping());
            EXPECT_NEAR(body->GetPosition().y, 0.5, 0.005);
        }
    };

    playUntilAsleep();
    physics.ApplyRadialImpulse(ball->GetPosition() - glm::vec3{0, 1, 0}, 10, 8);
    playUntilAsleep();
    EXPECT_GT(box->GetPosition().x, 4);
    EXPECT_EQ(physics.GetStats().rejectedCalls, 0U);
}

// Nothing but damping slows a ball that rolls, so this takes minutes of the game's time.
TEST(TutorialYard, ABallThatABlastSetsRollingComesToRestAndSleeps) {
    Engine::Physics::PhysicsSystem physics;
    AddBody(physics, std::make_shared<Engine::Physics::BoxCollider>(glm::vec3{500, 1, 500}), {0, -1, 0})
        ->SetKinematic(true);
    const auto box = AddBody(physics, std::make_shared<Engine::Physics::BoxCollider>(glm::vec3{0.5f}), {-2, 0.5f, 0});
    const auto ball = AddBody(physics, std::make_shared<Engine::Physics::SphereCollider>(0.5f), {2, 0.5f, 1});
    physics.ApplyRadialImpulse({0, 0, 0}, 10, 6);
    for (int frame = 0; frame < 15 * 60 * 60 && !ball->IsSleeping(); ++frame) physics.Update(1.0f / 60);
    EXPECT_GT(ball->GetPosition().x, 100);
    for (const auto& body : {box, ball}) {
        EXPECT_TRUE(body->IsSleeping());
        EXPECT_NEAR(body->GetPosition().y, 0.5, 0.005);
    }
}

}  // namespace
