// Chains and other trees of joints.
#include "rig.h"

#include <cmath>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(Chains);

TEST_P(Chains, TheTopJointBearsTheWeightOfAllBelow) {
    LoadedScene scene;
    const Chain chain(scene, {});
    scene.RunUntilAsleep(chain.bodies.back());
    EXPECT_TRUE(Near(chain.joints.front()->GetForce(), 120 * kGravity * kY, 1));
    EXPECT_TRUE(Near(chain.joints.back()->GetForce(), 100 * kGravity * kY, 1));
}

/// Lets the chain swing, and returns its largest stretch as a share of its length.
float Swing(const ChainDefinition& definition, const vec3& velocity = kZero) {
    LoadedScene scene(CurrentBackend(), kSleepless);
    const Chain chain(scene, definition);
    chain.bodies.back()->SetLinearVelocity(velocity);
    const float length = float(definition.links + 1) * definition.length;
    const double energy = chain.Energy(), fall = (definition.load + 0.5 * definition.links) * kGravity * length;
    float stretch = 0;
    for (int step = 0; step < 180; ++step) {
        scene.Step();
        stretch = std::max(stretch, chain.Stretch() / length);
    }
    EXPECT_NEAR(chain.Energy(), energy, 0.03 * fall);
    return stretch;
}

TEST_P(Chains, DoesNotStretchUnderAThousandTimesALinksMassAtAnySizeOrLength) {
    for (const auto& [links, length] : {std::pair{20, 0.5f}, {5, 2.0f}, {30, 0.1f}, {80, 0.25f}}) {
        SCOPED_TRACE(links);
        EXPECT_LT(Swing({.links = links, .length = length, .load = 1000, .direction = kX}, 0.5f * kZ),
                  ByBackend(0.002f, 0.01f));
    }
}

TEST_P(Chains, DoesNotStretchAtOtherRatiosOfMass) {
    for (const float load : {1.0f, 10.0f, 50.0f, 10000.0f}) {
        SCOPED_TRACE(load);
        EXPECT_LT(Swing({.load = load, .direction = Turn(60, kZ) * -kY}), ByBackend(0.005f, 0.01f));
    }
}

TEST_P(Chains, OfHingesOrOfConesDoesNotStretchEither) {
    EXPECT_LT(Swing({.load = 1000, .direction = kX, .type = JointType::Hinge}), 0.002f);
    EXPECT_LT(Swing({.load = 1000, .direction = kX, .type = JointType::ConeTwist}, kZ), 0.002f);
}

TEST_P(Chains, OfRopesDoesNotStretchEither) {
    LoadedScene scene(GetParam(), kSleepless);
    Body last;
    for (int i = 1; i <= 20; ++i) {
        const vec3 at = 0.25f * float(i) * kX;
        const Body bead = scene.Add({.collider = Ball(0.05f), .position = at, .mass = i < 20 ? 1.0f : 1000.0f});
        scene.physics.CreateJoint<DistanceJoint>(last, bead, at - 0.25f * kX, at)->Length().SetLimits({0, 0.25f});
        last = bead;
    }
    float farthest = 0, swing = 0;
    for (int step = 0; step < 180; ++step) {
        scene.Step();
        farthest = std::max(farthest, glm::length(last->GetPosition()));
        swing = std::min(swing, last->GetPosition().x);
    }
    EXPECT_NEAR(farthest, 5, 0.02f);
    EXPECT_LT(swing, -4.9f);
}

TEST_P(Chains, CatchesAFallingLoadWithoutFlyingApart) {
    LoadedScene scene(GetParam(), kSleepless);
    const Chain chain(scene, {.links = 12, .load = 1000, .direction = Turn(120, kZ) * -kY});
    const double energy = chain.Energy();
    float stretch = 0;
    for (int step = 0; step < 360; ++step) {
        scene.Step();
        stretch = std::max(stretch, chain.Stretch());
        ASSERT_LT(chain.Energy(), energy + 0.01 * 1000 * kGravity * 6.5) << step;
    }
    EXPECT_LT(stretch, 0.03f * 6.5f);
}

TEST_P(Chains, NeverGainsEnergyAsItWhipsAndTanglesAtAnyCountOfSubSteps) {
    for (const int most : {4, 16, 64}) {
        for (const float load : {1.0f, 30.0f, 1000.0f}) {
            SCOPED_TRACE(std::to_string(most) + " sub-steps, " + std::to_string(load) + " kg");
            LoadedScene scene(GetParam(), {.threadCount = 1, .maxSubSteps = most});
            const Chain chain(scene, {.length = 0.1f, .load = load, .direction = Turn(160, kZ) * -kY});
            chain.bodies.back()->SetLinearVelocity(0.3f * kZ);
            const double energy = chain.Energy();
            for (int step = 0; step < 240; ++step) {
                scene.Step();
                ASSERT_LT(chain.Energy(), 1.03 * energy);
                ASSERT_LT(chain.Stretch(), (most == 4 ? 0.12f : ByBackend(0.02f, 0.04f)) * 2.1f);
            }
        }
    }
}

TEST_P(Chains, StaysTogetherWhenItsLinksSpinAboutTheirLength) {
    LoadedScene scene(GetParam(), kSleepless);
    const Chain chain(scene, {.links = 10, .length = 0.1f, .load = 100, .direction = Turn(60, kZ) * -kY});
    chain.joints.front()->SetMinSubSteps(64);
    for (std::size_t i = 0; i < 10; ++i) {
        const quat rotation = chain.bodies[i]->GetRotation();
        chain.bodies[i]->SetAngularVelocity(rotation * vec3{i % 2 == 0 ? 20 : -20, 600, 0});
    }
    for (int step = 0; step < 60; ++step) {
        scene.Step();
        ASSERT_LT(chain.Stretch(), 0.002f * 1.1f);
    }
}

TEST_P(Chains, WrapsRoundABarAndRisesToTheHeightThatItFellFrom) {
    LoadedScene scene(GetParam(), kSleepless);
    scene.Add({.collider = Box({0.1f, 0.1f, 3}), .type = BodyType::Static, .position = {-0.15f, -4.25f, 0}});
    const Chain chain(scene, {.load = 2000, .direction = Turn(45, kZ) * -kY});
    const Body& ball = chain.bodies.back();
    const float height = ball->GetPosition().y;
    vec3 farthest{0};
    for (int step = 0; step < 210; ++step) {
        scene.Step();
        if (ball->GetPosition().x < farthest.x) farthest = ball->GetPosition();
        EXPECT_LT(chain.Stretch(), 0.02f);
    }
    EXPECT_NEAR(farthest.y, height, 0.15f);
    EXPECT_NEAR(farthest.x, -std::sqrt(6.25f * 6.25f - (height + 4.25f) * (height + 4.25f)), 0.15f);
}

TEST_P(Chains, ALimbThatLandsHardOnItsLightEndStaysTogether) {
    LoadedScene scene;
    scene.AddGround();
    const Chain limb(
        scene, {.links = 4, .length = 0.4f, .load = 10, .direction = glm::normalize(vec3{0.05f, 1, 0}), .top = kY});
    scene.physics.DestroyJoint(limb.joints.front());
    for (const Body& body : limb.bodies) body->SetLinearVelocity(-7.0f * kY);
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        for (const auto& joint : limb.joints) EXPECT_LT(GapOf(*joint), 0.04f);
    }
}

TEST_P(Chains, IsNotStretchedByAMotorThatPullsItsLoad) {
    LoadedScene scene(GetParam(), kSleepless);
    const Chain chain(scene, {.load = 2000});
    const auto hand = scene.physics.CreateJoint<SixDofJoint>(nullptr, chain.bodies.back(), -10.5f * kY);
    for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
        hand->Angular(axis).SetLimits({});
        hand->Linear(axis).SetLimits({});
    }
    hand->Linear(Axis::X).SetMotor(JointMotor::Position(20, 60000));
    for (int step = 0; step < 120; ++step) {
        scene.Step();
        EXPECT_LT(chain.Stretch(), ByBackend(0.002f, 0.01f * 10.5f));
    }
}

TEST_P(Chains, IsNotFlungWhenItsLoadIsCutOff) {
    LoadedScene scene;
    const Chain chain(scene, {.load = 1000});
    scene.Run(0.3f);
    scene.physics.DestroyJoint(chain.joints.back());
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        EXPECT_LT(glm::length(chain.bodies[19]->GetLinearVelocity()), 0.2f);
    }
}

JointAxis AngleOf(const std::shared_ptr<Joint>& hinge) { return static_cast<HingeJoint&>(*hinge).Angle(); }

TEST_P(Chains, OfServosHoldsAHeavyLoadAtArmsLengthAndSleeps) {
    LoadedScene scene;
    const Chain arm(scene, {.links = 3, .length = 1, .load = 1000, .direction = kX, .type = JointType::Hinge});

    for (const auto& joint : arm.joints) AngleOf(joint).SetMotor(JointMotor::Position(0.1f, 1e6f, 0.5f));
    scene.RunUntilAsleep(arm.bodies.back());
    for (const auto& joint : arm.joints) EXPECT_NEAR(AngleOf(joint).GetPosition(), 0.1f, 1e-3f);
}

TEST_P(Chains, OfServosStaysWholeAndSettlesWhenTheyReachTheirCaps) {
    for (const float cap : {1e6f, 1e8f}) {
        LoadedScene scene;
        const Chain arm(scene, {.links = 10, .length = 1, .load = 1000, .direction = kX, .type = JointType::Hinge});
        for (const auto& joint : arm.joints) AngleOf(joint).SetMotor(JointMotor::Position(0.1f, cap));
        for (int step = 0; step < 150; ++step) {
            scene.Step();
            ASSERT_LT(arm.Stretch(), 0.02f) << "cap " << cap << ", step " << step;
        }
        for (const auto& joint : arm.joints) EXPECT_NEAR(AngleOf(joint).GetPosition(), 0.1f, 1e-3f) << "cap " << cap;
    }
}

TEST_P(Chains, OfFixedJointsStandsOutAsABeam) {
    LoadedScene scene;
    const Chain beam(scene, {.links = 10, .load = 20, .direction = kX, .type = JointType::Fixed});
    scene.RunUntilAsleep(beam.bodies.back());
    EXPECT_NEAR(beam.bodies.back()->GetPosition().y, 0, 0.01f);
    EXPECT_NEAR(beam.joints.front()->GetTorque().z, kGravity * (10 * 2.5f + 20 * 5.5f), 10);
}

TEST_P(Chains, DoesNotBreakUnderItsOwnWeightWhenItIsMade) {
    LoadedScene scene;
    const Chain chain(scene, {.links = 39, .load = 1});
    chain.joints.front()->SetBreakThresholds({.force = 1.2f * 40 * kGravity});
    scene.Run(2);
    EXPECT_FALSE(chain.joints.front()->IsBroken());
}

}  // namespace
}  // namespace cairn::test
