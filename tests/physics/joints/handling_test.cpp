// Making, editing and destroying joints; waking; and bad input.
#include "rig.h"

#include <cmath>
#include <functional>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(JointFrames);

TEST_P(JointFrames, LocalFramesAreDrawnTogetherWithoutFlingingTheBody) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body post = scene.Add({.type = BodyType::Static, .position = kY, .rotation = Turn(90, kZ)});
    const Body body = scene.Add({.position = {4, 2, 1}, .rotation = Turn(140, kY)});
    scene.physics.CreateJoint<FixedJoint>(post, body, {2.0f * kX}, {-kX});
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(Near(body->GetPosition(), 4.0f * kY, 1e-3));
    EXPECT_TRUE(Near(body->GetRotation(), Turn(90, kZ), 1e-3));
}

TEST_P(JointFrames, TheMainAxisIsAsGivenInEveryDirection) {
    Scene scene;
    const Body body = scene.Add({.rotation = Turn(70, kY)});
    for (const vec3& axis : {kX, -kX, kY, -kZ, vec3{-3, 1e-4f, 0}, vec3{1e-20f, 2e-20f, 0}}) {
        const vec3 unit = glm::normalize(glm::dvec3(axis)), second = glm::cross(unit, vec3{1, 2, 3}) - unit;
        const auto joint = scene.physics.CreateJoint<UniversalJoint>(body, nullptr, kY, axis, second);
        EXPECT_TRUE(Near(joint->GetFrameA().rotation * kX, unit, 1e-5));
        EXPECT_TRUE(Near(joint->GetFrameB().rotation * kZ, glm::normalize(second), 1e-5));
        EXPECT_NEAR(joint->AngleA().GetPosition(), 0, 1e-5f);
        EXPECT_NEAR(joint->AngleB().GetPosition(), 0, 1e-5f);
    }
}

TEST_P(JointFrames, StayPutWhenAColliderMovesTheCentreOfMass) {
    Scene scene;
    const Body body = scene.Add({.position = -kY});
    const auto joint = scene.physics.CreateJoint<FixedJoint>(nullptr, body, kZero);
    const auto shape = Box({0.1f, 0.3f, 0.7f});
    shape->SetOffset(kX);
    shape->SetRotation(Turn(40, kX));
    body->SetCollider(shape);
    EXPECT_TRUE(Near(joint->GetFrameB().position, kZero, 1e-5));
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(Near(body->GetPosition(), -kY, 2e-3));
    EXPECT_TRUE(Near(joint->GetTorque(), kGravity * kZ, 0.05));
}

TEST_P(JointFrames, WorkTenKilometresFromTheOrigin) {
    Scene scene(GetParam(), kSleepless);
    const Chain chain(scene, {.links = 10, .load = 1000, .direction = kX, .top = {1e4f, 0, -1e4f}});
    const double energy = chain.Energy();
    scene.Run(3);
    EXPECT_LT(chain.Stretch(), 0.02f);
    EXPECT_NEAR(chain.Energy(), energy, 0.02 * 1000 * kGravity * 5.5);
}

TEST_P(JointFrames, ABodyStaysOnARailOfTheWorldFarFromWhereItWasJoined) {
    Scene scene;
    const Body body = scene.Add({.collider = Box(vec3{0.1f}), .velocity = 100.0f * kX});
    scene.physics.CreateJoint<SliderJoint>(body, nullptr, kZero, kX);
    scene.Run(10);
    EXPECT_TRUE(Near(body->GetPosition() * vec3{0, 1, 1}, kZero, 1e-3));
    EXPECT_TRUE(Near(body->GetLinearVelocity(), 100.0f * kX, 1e-3));
}

TEST_P(JointFrames, AHingeThatIsPosedWithinItsLimitsStaysSo) {
    Scene scene;
    const Body body = scene.Add({});
    const JointAxis angle = scene.physics.CreateJoint<HingeJoint>(nullptr, body, kZero, kY)->Angle();
    angle.SetLimits({-2.5f, 2.5f});
    for (const float pose : {2.0f, -2.0f, 2.4f}) {
        body->SetRotation(glm::angleAxis(pose, kY));
        EXPECT_NEAR(angle.GetPosition(), pose, 1e-4f);
        scene.Step(10);
        EXPECT_NEAR(angle.GetPosition(), pose, 1e-4f);
    }
}

TEST_P(JointFrames, ASmallBodyKeepsUpWithAHandThatIsTeleportedInEachStep) {
    Scene scene;
    const Body hand = scene.Add({.collider = nullptr, .type = BodyType::Kinematic});
    const auto grip = scene.physics.CreateJoint<FixedJoint>(hand, scene.Add({.collider = Ball(0.01f)}), kZero);
    for (int step = 0; step < 120; ++step) {
        hand->SetPosition(hand->GetPosition() + 5 * kStep * kX);
        scene.Step();
    }
    EXPECT_LT(GapOf(*grip), 4 * 5 * kStep);
}

CAIRN_BACKEND_SUITE(JointWaking);

TEST_P(JointWaking, ASleepingLimbFollowsItsKinematicAnchor) {
    Scene scene;
    const Body anchor = scene.Add({.collider = Ball(0.05f), .type = BodyType::Kinematic});
    const Chain limb(scene, {.links = 2, .load = 1, .anchor = anchor});
    scene.RunUntilAsleep(limb.bodies.back());
    anchor->SetLinearVelocity(0.5f * kX);
    for (int step = 0; step < 120; ++step) {
        scene.Step();
        EXPECT_LT(limb.Stretch(), 0.003f);
    }
    EXPECT_NEAR(limb.bodies.front()->GetPosition().x, 1, 0.1f);
}

TEST_P(JointWaking, ASleeperFollowsAStaticAnchorThatIsTeleported) {
    Scene scene;
    const Body anchor = scene.Add({.type = BodyType::Static});
    const Body body = scene.Add({.position = -2.0f * kY});
    scene.physics.CreateJoint<FixedJoint>(anchor, body, -kY);
    scene.RunUntilAsleep(body);
    anchor->SetPosition(10.0f * kX);
    scene.Run(1.5f);
    EXPECT_TRUE(Near(body->GetPosition(), {10, -2, 0}, 2e-3));
}

TEST_P(JointWaking, APushOnOneLinkWakesTheWholeChain) {
    Scene scene;
    const Chain chain(scene, {.links = 4, .load = 1});
    scene.RunUntilAsleep(chain.bodies.back());
    chain.bodies.front()->ApplyImpulse(kX);
    scene.Step();
    EXPECT_TRUE(std::ranges::none_of(chain.bodies, &RigidBody::IsSleeping));
    EXPECT_EQ(scene.physics.GetStats().islands, 1U);
    EXPECT_EQ(scene.physics.GetStats().joints, 5U);
}

TEST_P(JointWaking, ASleeperFallsWhenItsJointIsTakenAwayInAnyWay) {
    using Slider = std::shared_ptr<SliderJoint>;
    const std::function<void(PhysicsSystem&, const Slider&)> ways[] = {
        [](PhysicsSystem& physics, const Slider& joint) { physics.DestroyJoint(joint); },
        [](PhysicsSystem& physics, const Slider& joint) { physics.DestroyRigidBody(joint->GetBodyA()); },
        [](PhysicsSystem&, const Slider& joint) { joint->SetEnabled(false); },
        [](PhysicsSystem&, const Slider& joint) { joint->SetBreakThresholds({.force = 0}); },
        [](PhysicsSystem&, const Slider& joint) { joint->Travel().SetLimits({}); }};
    for (const auto& takeAway : ways) {
        Scene scene;
        const Body body = scene.Add({});
        const Slider joint = scene.physics.CreateJoint<SliderJoint>(
            scene.Add({.type = BodyType::Static, .position = 2.0f * kY}), body, kY, kY);
        joint->Travel().SetLimits({0, 1});
        scene.RunUntilAsleep(body);
        takeAway(scene.physics, joint);
        scene.Run(0.5f);
        EXPECT_NEAR(body->GetPosition().y, -0.125f * kGravity, 0.03f);
    }
}

TEST_P(JointWaking, SettingTheSameMotorInEveryFrameLetsABodySleep) {
    Scene scene;
    const Body body = scene.Add({});
    const JointAxis angle = scene.physics.CreateJoint<HingeJoint>(nullptr, body, kX, kZ)->Angle();
    for (int step = 0; step < 90; ++step) {
        angle.SetMotor(JointMotor::Velocity(0, 100));
        scene.Step();
    }
    EXPECT_TRUE(body->IsSleeping());
}

CAIRN_BACKEND_SUITE(JointCollision);

TEST_P(JointCollision, JoinedBodiesCollideOnlyIfAskedOrOnceTheJointIsGone) {
    Scene scene;
    const Body ground = scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.RunUntilAsleep(box);
    const auto slider = scene.physics.CreateJoint<SliderJoint>(ground, box, kZero, kY);
    slider->Travel().SetLimits({-0.2f, 1});
    const auto restsAt = [&] {
        scene.Run(1.5f);
        return box->GetPosition().y;
    };
    EXPECT_NEAR(restsAt(), 0.3f, 0.005f);
    slider->SetCollisionEnabled(true);
    EXPECT_NEAR(restsAt(), 0.5f, 0.005f);
    slider->SetCollisionEnabled(false);
    EXPECT_NEAR(restsAt(), 0.3f, 0.005f);
    scene.physics.DestroyJoint(slider);
    EXPECT_NEAR(restsAt(), 0.5f, 0.005f);
}

CAIRN_BACKEND_SUITE(JointEffort);

TEST_P(JointEffort, AJointRaisesTheSubStepsOfItsOwnIslandWithinTheSystemsMost) {
    Scene scene(GetParam(), kSleepless);
    const auto joint = scene.physics.CreateJoint<BallJoint>(nullptr, scene.Add({}), kY);
    for (const auto& [asked, taken] : {std::pair{0, 4U}, {20, 32U}, {1000, 64U}, {0, 4U}}) {
        joint->SetMinSubSteps(asked);
        scene.Run(1);
        EXPECT_EQ(scene.physics.GetStats().subSteps, taken);
    }
}

CAIRN_BACKEND_SUITE(JointLifetime);

TEST_P(JointLifetime, ADestroyedBodyTakesItsJointsAndTheirHandlesStaySafe) {
    auto scene = std::make_unique<Scene>();
    const Chain chain(*scene, {.links = 3, .type = JointType::Hinge});
    const auto hinge = std::static_pointer_cast<HingeJoint>(chain.joints[1]);
    scene->Step();
    scene->physics.DestroyRigidBody(chain.bodies[1]);
    EXPECT_EQ(scene->physics.GetJoints(), (std::vector{chain.joints[0], chain.joints[3]}));

    EXPECT_EQ(chain.bodies[2]->GetJoints(), std::vector{chain.joints[3]});
    EXPECT_TRUE(chain.bodies[1]->GetJoints().empty());

    const auto successor = scene->physics.CreateJoint<HingeJoint>(chain.bodies[0], chain.bodies[2], kZero, kZ);
    hinge->Angle().SetLimits({0, 1});
    EXPECT_FALSE(hinge->IsValid());
    EXPECT_EQ(hinge->GetBodyA(), nullptr);
    EXPECT_EQ(scene->physics.GetJoint(hinge->GetId()), nullptr);
    EXPECT_EQ(scene->physics.GetJoint(successor->GetId()), successor);
    EXPECT_EQ(successor->Angle().GetLimits(), JointLimits());
    scene->Step();

    const JointAxis angle = successor->Angle();
    scene.reset();
    angle.SetMotor(JointMotor::Velocity(1, 1));
    EXPECT_FALSE(successor->IsValid());
    EXPECT_EQ(angle.GetMotor(), JointMotor());
    EXPECT_EQ(angle.GetPosition(), 0);
}

TEST_P(JointLifetime, AJointBetweenBodiesThatCannotMoveWaitsUntilOneCan) {
    Scene scene;
    const Body a = scene.Add({.type = BodyType::Static}),
               b = scene.Add({.type = BodyType::Kinematic, .position = 2.0f * kX});
    scene.physics.CreateJoint<FixedJoint>(a, b, kX);
    scene.Step(2);
    EXPECT_EQ(scene.physics.GetStats().joints, 0U);
    b->SetType(BodyType::Dynamic);
    scene.RunUntilAsleep(b);
    EXPECT_TRUE(Near(b->GetPosition(), 2.0f * kX, 1e-3));
}

void ExpectRejection(Scene& scene, std::string_view cause, const std::function<void()>& call) {
    const std::uint64_t before = scene.physics.GetStats().rejectedCalls;
    call();
    const std::vector<std::string> log = scene.TakeLog();
    ASSERT_EQ(log.size(), 1U) << cause;
    EXPECT_NE(log.front().find(cause), std::string::npos) << log.front();
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, before + 1);
}

TEST(JointBadInput, CreationIsRejectedWithTheCause) {
    Scene scene, other;
    PhysicsSystem& physics = scene.physics;
    const Body body = scene.Add({}), gone = scene.Add({}), foreign = other.Add({});
    physics.DestroyRigidBody(gone);
    const std::pair<const char*, std::function<std::shared_ptr<Joint>()>> calls[] = {
        {"itself", [&] { return physics.CreateJoint<BallJoint>(body, body, kZero); }},
        {"destroyed", [&] { return physics.CreateJoint<BallJoint>(body, gone, kZero); }},
        {"another system", [&] { return physics.CreateJoint<BallJoint>(foreign, body, kZero); }},
        {"null", [&] { return physics.CreateJoint<BallJoint>(nullptr, nullptr, kZero); }},
        {"nan", [&] { return physics.CreateJoint<DistanceJoint>(body, nullptr, kZero, vec3{NAN}); }},
        {"not zero", [&] { return physics.CreateJoint<HingeJoint>(body, nullptr, kZero, kZero); }},
        {"finite", [&] { return physics.CreateJoint<SliderJoint>(body, nullptr, kZero, vec3{INFINITY}); }},
        {"15 degrees", [&] { return physics.CreateJoint<Hinge2Joint>(body, nullptr, kZero, kY, -kY); }},
        {"quaternion", [&] { return physics.CreateJoint<FixedJoint>(body, nullptr, {kZero, quat{0, 0, 0, 0}}); }}};
    for (const auto& call : calls) ExpectRejection(scene, call.first, [&] { EXPECT_FALSE(call.second()->IsValid()); });
    EXPECT_TRUE(physics.GetJoints().empty());

    const auto theirs = other.physics.CreateJoint<BallJoint>(foreign, nullptr, kZero);
    ExpectRejection(scene, "another system", [&] { physics.DestroyJoint(theirs); });
    ExpectRejection(scene, "null", [&] { physics.DestroyJoint(nullptr); });
    other.physics.DestroyJoint(theirs);
    ExpectRejection(other, "already destroyed", [&] { other.physics.DestroyJoint(theirs); });
}

TEST(JointBadInput, ASetterIsRejectedWithTheCauseAndChangesNothing) {
    Scene scene;
    const Body body = scene.Add({});
    const auto joint = scene.physics.CreateJoint<ConeTwistJoint>(nullptr, body, kY, kY);
    const JointAxis twist = joint->Twist();
    ExpectRejection(scene, "reversed", [&] { twist.SetLimits({1, -1}); });
    ExpectRejection(scene, "nan", [&] { twist.SetLimits({NAN, 1}); });
    ExpectRejection(scene, "own side", [&] { twist.SetLimits({kUnlimited, kUnlimited}); });
    ExpectRejection(scene, "stiffness", [&] { twist.SetSpring({-1}); });
    ExpectRejection(scene, "inf", [&] { twist.SetSpring({1, 1, INFINITY}); });
    ExpectRejection(scene, "reversed", [&] { twist.SetSpring({.play = {1, 0}}); });
    ExpectRejection(scene, "cap", [&] { twist.SetSpring({.maxForce = -1}); });
    ExpectRejection(scene, "nan", [&] { twist.SetMotor(JointMotor::Velocity(NAN, 1)); });
    ExpectRejection(scene, "0 or more", [&] { twist.SetMotor(JointMotor::Position(0, -1)); });
    ExpectRejection(scene, "both angles", [&] { joint->SetCone({.aboutY = 1}); });
    ExpectRejection(scene, "0 or more", [&] { joint->SetBreakThresholds({.torque = NAN}); });
    ExpectRejection(scene, "1024", [&] { joint->SetMinSubSteps(-1); });
    EXPECT_EQ(twist.GetLimits(), JointLimits());
    EXPECT_EQ(twist.GetSpring(), JointSpring());
    EXPECT_EQ(twist.GetMotor(), JointMotor());
    EXPECT_EQ(joint->GetCone().aboutY, kUnlimited);
    EXPECT_EQ(joint->GetBreakThresholds(), JointBreakThresholds());

    const JointAxis length = scene.physics.CreateJoint<DistanceJoint>(nullptr, body, kY, kZero)->Length();
    ExpectRejection(scene, "negative", [&] { length.SetLimits({-2, -1}); });
    EXPECT_EQ(length.GetLimits(), (JointLimits{1, 1}));
}

TEST(JointBadInput, TheLargestValuesAllowedStayFinite) {
    for (const float mass : {1e-9f, 1.0f, 1e15f}) {
        Scene scene;
        const Chain chain(scene, {.links = 2, .load = mass, .direction = kX, .type = JointType::Hinge});
        const auto axisOf = [&](std::size_t i) {
            return std::static_pointer_cast<HingeJoint>(chain.joints[i])->Angle();
        };
        axisOf(0).SetMotor(JointMotor::Velocity(1e9f, kUnlimited));
        axisOf(1).SetSpring({1e15f, 1e15f, -1e9f});
        axisOf(2).SetMotor(JointMotor::Position(1e9f, kUnlimited));
        scene.Run(0.5f);
        for (const Body& body : chain.bodies) EXPECT_TRUE(std::isfinite(EnergyOf(body) + body->GetRotation().w));
        for (const auto& joint : chain.joints) EXPECT_TRUE(std::isfinite(joint->GetForce().x + joint->GetTorque().z));
    }
}

}  // namespace
}  // namespace cairn::test
