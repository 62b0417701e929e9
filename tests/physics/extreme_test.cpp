// Sizes, masses, speeds and forces at the edges of what is accepted.
#include "support/scene.h"

#include <cmath>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(Extremes);

TEST_P(Extremes, NeedlesComeToLieOnTheGround) {
    Scene scene(GetParam());
    scene.AddGround();
    std::vector<Body> needles;
    needles.reserve(12);
    for (int i = 0; i < 12; ++i) {
        needles.push_back(scene.Add({.collider = Capsule(1e-4f, 1),
                                     .position = {3 * i, 1.2f, 0},
                                     .rotation = Turn(20 + 5 * float(i), glm::normalize(vec3{1, 0, i % 3}))}));
    }
    scene.Run(2);
    for (const Body& needle : needles) EXPECT_NEAR(needle->GetPosition().y, 0, 0.01);
}

TEST_P(Extremes, ABodyDoesNotFallAsleepInTheAirHoweverWeakGravityIs) {
    Scene scene(GetParam());
    scene.physics.SetGravity(-0.01f * kY);
    const Body box = scene.Add({});
    scene.Run(2);
    EXPECT_NEAR(box->GetPosition().y, -0.5 * 0.01 * 2 * 2, 1e-5);
}

TEST_P(Extremes, TerminalSpeedIsGravityOverDamping) {
    Scene scene(GetParam());
    const Body box = scene.Add({});
    box->SetLinearDamping(60);
    scene.Run(0.5f);
    EXPECT_NEAR(box->GetLinearVelocity().y, -kGravity / 60, 1e-4);
}

TEST_P(Extremes, AnImpulseThatWouldSpinABodyTooFastStillMovesIt) {
    Scene scene(GetParam());
    const Body box = scene.Add({.collider = Box(vec3{0.025f}), .mass = 0.05f});
    box->ApplyImpulse(kX, 0.025f * kY);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), 20.0f * kX, 1e-4));
    EXPECT_TRUE(Near(box->GetAngularVelocity(), -1000.0f * kZ, 0.01));
}

CAIRN_BACKEND_SUITE(FastBall);

TEST_P(FastBall, HitsWhatStandsBeforeAWallWhicheverWasMadeFirst) {
    for (const bool wallFirst : {true, false}) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        const BodyDefinition wall{
            .collider = Box({1, 5, 5}), .type = BodyType::Static, .position = 1.3f * kX, .restitution = 0.5f};
        if (wallFirst) scene.Add(wall);
        const Body target = scene.Add({.collider = Box(vec3{0.1f}), .mass = 100, .restitution = 0.5f});
        if (!wallFirst) scene.Add(wall);
        scene.Add({.collider = Ball(0.02f),
                   .position = -0.2f * kX,
                   .velocity = 150.0f * kX,
                   .mass = 0.1f,
                   .restitution = 0.5f});
        scene.Step();
        EXPECT_NEAR(target->GetLinearVelocity().x, 1.5 * 150 * 0.1 / 100.1, 0.002);
    }
}

TEST(HeavyLoad, DoesNotThrowWhatBoreItWhenItIsDestroyed) {
    Scene scene;
    scene.AddGround();
    const Body top = scene.AddTower(3).back();
    const Body crate = scene.Add({.position = 3.5f * kY, .mass = 1000});
    scene.Run(2);
    scene.physics.DestroyRigidBody(crate);
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        ASSERT_LT(top->GetPosition().y, 2.501);
    }
}

}  // namespace
}  // namespace cairn::test
