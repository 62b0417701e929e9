// Single joints against mechanics.
#include "rig.h"

#include <array>
#include <cmath>
#include <functional>

namespace cairn::test {
namespace {

/// The mean time between upward crossings of 0.
float PeriodOf(Scene& scene, float seconds, const std::function<float()>& signal) {
    std::vector<float> crossings;
    float last = signal();
    for (int step = 0; step < int(seconds / kStep); ++step) {
        scene.Step();
        const float now = signal();
        if (last < 0 && now >= 0) crossings.push_back((float(step) + last / (last - now)) * kStep);
        last = now;
    }
    EXPECT_GE(crossings.size(), 2U);
    return crossings.size() < 2 ? 0 : (crossings.back() - crossings.front()) / float(crossings.size() - 1);
}

struct Weightless : Scene {
    Weightless() : Scene(CurrentBackend(), kSleepless) { physics.SetGravity(kZero); }
};

struct Freedoms {
    const char* name;
    std::string_view free;  // of the slides "xyz" and the turns "XYZ"
    std::function<void(PhysicsSystem&, const Body&, const Body&, const JointFrame&)> join;
};

template <class J>
void Join(PhysicsSystem& physics, const Body& a, const Body& b, const JointFrame& frame) {
    physics.CreateJoint<J>(a, b, frame);
}

Freedoms SixDof(std::string_view free) {
    return {"SixDof", free, [=](PhysicsSystem& physics, const Body& a, const Body& b, const JointFrame& frame) {
                const auto joint = physics.CreateJoint<SixDofJoint>(a, b, frame);
                for (const char c : free)
                    (c >= 'x' ? joint->Linear(Axis(c - 'x')) : joint->Angular(Axis(c - 'X'))).SetLimits({});
                EXPECT_TRUE(Near(joint->GetFrameA().rotation, frame.rotation, 1e-5));
            }};
}

std::vector<Freedoms> EveryKind() {
    std::vector<Freedoms> kinds{
        {"Ball", "XYZ", Join<BallJoint>},
        {"Fixed", "", Join<FixedJoint>},
        {"Hinge", "X", Join<HingeJoint>},
        {"Slider", "x", Join<SliderJoint>},
        {"Universal", "XZ", Join<UniversalJoint>},
        {"Hinge2", "XZ", Join<Hinge2Joint>},
        {"ConeTwist", "XYZ", Join<ConeTwistJoint>},
        {"Sprung Hinge2", "xXZ", [](PhysicsSystem& physics, const Body& a, const Body& b, const JointFrame& frame) {
             physics.CreateJoint<Hinge2Joint>(a, b, frame)->Suspension().SetLimits({});
         }}};
    for (const char* free : {"", "y", "xz", "X", "Y", "Z", "XY", "XZ", "YZ", "XYZ", "zY", "xyZ", "xyzXYZ"})
        kinds.push_back(SixDof(free));
    return kinds;
}

CAIRN_BACKEND_SUITE(JointFreedoms);

TEST_P(JointFreedoms, EachKindKeepsMotionAlongItsFreeAxesAndStopsTheRest) {
    const JointFrame frame{{1, 2, 3}, Turn(50, glm::normalize(vec3{1, 2, -1}))};
    for (const Freedoms& kind : EveryKind()) {
        for (const char motion : std::string_view("xyzXYZ")) {
            SCOPED_TRACE(std::string(kind.name) + " free in " + std::string(kind.free) + ", moved in " + motion);
            Weightless scene;
            const Body post = scene.Add({.type = BodyType::Static, .rotation = Turn(20, kY)});
            const bool turns = motion < 'x';
            const vec3 axis = frame.rotation * std::array{kX, kY, kZ}.at(std::size_t(motion - (turns ? 'X' : 'x')));
            const vec3 velocity = turns ? kZero : axis, spin = turns ? 2.0f * axis : kZero;
            const Body body = scene.Add({.position = frame.position, .velocity = velocity, .spin = spin});
            kind.join(scene.physics, post, body, frame);
            scene.Run(4);  // over a whole turn

            const float kept = kind.free.find(motion) != std::string_view::npos ? 1 : 0;
            EXPECT_TRUE(Near(body->GetLinearVelocity(), kept * velocity, 1e-3));
            EXPECT_TRUE(Near(body->GetAngularVelocity(), kept * spin, 2e-3));
            EXPECT_TRUE(Near(body->GetPosition(), frame.position + 4 * kept * velocity, 2e-3));
            EXPECT_TRUE(Near(body->GetRotation(), glm::angleAxis(turns ? 8 * kept : 0, axis), 5e-3));
        }
    }
}

TEST_P(JointFreedoms, TwoJoinedBodiesInFlightKeepTheirMomentaAndGainNoEnergy) {
    for (const Freedoms& kind : EveryKind()) {
        SCOPED_TRACE(std::string(kind.name) + " free in " + std::string(kind.free));
        Weightless scene;
        const Body a = scene.Add({.collider = Box({0.2f, 0.3f, 0.6f}), .velocity = kY, .spin = {1, 2, -1}, .mass = 3});
        const Body b =
            scene.Add({.collider = Capsule(0.2f, 0.4f), .position = {1, 0.2f, 0}, .velocity = kZ, .spin = {-2, 0, 1}});
        kind.join(scene.physics, a, b, {{0.5f, 0, 0.1f}, Turn(30, kZ)});
        const auto momentum = [&] { return 3.0f * a->GetLinearVelocity() + b->GetLinearVelocity(); };
        const auto angularMomentum = [&] {
            vec3 sum{0};
            for (const Body& body : {a, b})
                sum += WorldInertia(body) * body->GetAngularVelocity() +
                       body->GetMass() * glm::cross(body->GetPosition(), body->GetLinearVelocity());
            return sum;
        };
        const vec3 linear = momentum(), angular = angularMomentum();
        scene.Step();
        const double energy = EnergyOf(a, 0) + EnergyOf(b, 0);
        scene.Run(3);
        EXPECT_TRUE(Near(momentum(), linear, 1e-3));
        EXPECT_TRUE(Near(angularMomentum(), angular, 0.01 * glm::length(angular)));
        EXPECT_NEAR(EnergyOf(a, 0) + EnergyOf(b, 0), energy, 0.02 * energy);
    }
}

CAIRN_BACKEND_SUITE(Pendulum);

TEST_P(Pendulum, HasThePeriodOfACompoundPendulumOnABallAHingeAndAUniversalJoint) {
    for (const auto& join : {Join<BallJoint>, Join<HingeJoint>, Join<UniversalJoint>}) {
        for (const float length : {0.1f, 1.0f, 10.0f}) {
            Scene scene(GetParam(), kSleepless);
            const float radius = 0.2f * length, swing = 0.1f;
            const Body bob =
                scene.Add({.collider = Ball(radius), .position = glm::angleAxis(swing, kX) * (-length * kY)});
            join(scene.physics, nullptr, bob, {});
            const float expected = 2 * kPi *
                                   std::sqrt((0.4f * radius * radius + length * length) / (kGravity * length)) *
                                   (1 + swing * swing / 16);
            EXPECT_NEAR(PeriodOf(scene, 4 * expected, [&] { return bob->GetPosition().z; }), expected,
                        0.003f * expected);
        }
    }
}

TEST_P(Pendulum, OnARodOrARopeHasThePeriodOfASimplePendulum) {
    for (const float shortest : {2.0f, 0.0f}) {
        Scene scene(GetParam(), kSleepless);
        const Body bob = scene.Add({.position = glm::angleAxis(0.1f, kX) * (-2.0f * kY)});
        scene.physics.CreateJoint<DistanceJoint>(nullptr, bob, kZero, bob->GetPosition())
            ->Length()
            .SetLimits({shortest, 2});
        EXPECT_NEAR(PeriodOf(scene, 12, [&] { return bob->GetPosition().z; }), 2 * kPi * std::sqrt(2 / kGravity),
                    0.006f);
    }
}

TEST_P(Pendulum, KeepsItsEnergyThroughAMinuteOfWideSwings) {
    for (const float radius : {0.3f, 0.005f}) {
        Scene scene(GetParam(), kSleepless);
        const Body bob = scene.Add({.collider = Ball(radius), .position = kX});
        const auto joint = scene.physics.CreateJoint<BallJoint>(nullptr, bob, kZero);
        float gap = 0;
        for (int step = 0; step < 3600; ++step) {
            scene.Step();
            gap = std::max(gap, GapOf(*joint));
        }
        EXPECT_NEAR(EnergyOf(bob), 0, 0.02 * kGravity) << radius;
        EXPECT_LT(gap, 0.002f) << radius;
    }
}

TEST_P(Pendulum, AGyroscopePrecessesAtItsTorqueOverItsSpinMomentum) {
    Scene scene(GetParam(), kSleepless);
    const Body wheel = scene.Add({.collider = std::make_shared<CylinderCollider>(0.5f, 0.05f),
                                  .position = 0.2f * kX,
                                  .rotation = Turn(90, kZ),
                                  .spin = 60.0f * kX});
    scene.physics.CreateJoint<BallJoint>(nullptr, wheel, kZero);
    const float rate = kGravity * 0.2f / (0.125f * 60);
    scene.Run(5);
    EXPECT_NEAR(std::atan2(-wheel->GetPosition().z, wheel->GetPosition().x), 5 * rate, 0.03f * 5 * rate);
    EXPECT_NEAR(wheel->GetPosition().y, 0, 0.01f);
}

/// A small ball of 2 kg, 1 m from a hinge about Z.
struct Arm {
    explicit Arm(Scene& scene)
        : body(scene.Add({.collider = Ball(0.05f), .position = kX, .mass = 2})),
          hinge(scene.physics.CreateJoint<HingeJoint>(nullptr, body, kZero, kZ)) {}

    static constexpr float kInertia = 2 * (1 + 0.4f * 0.05f * 0.05f);
    Body body;
    std::shared_ptr<HingeJoint> hinge;
};

CAIRN_BACKEND_SUITE(Motor);

TEST_P(Motor, AcceleratesByItsTorqueOverTheInertiaAboutTheHingeUntilItIsUpToSpeed) {
    Weightless scene;
    const Arm arm(scene);
    arm.hinge->Angle().SetMotor(JointMotor::Velocity(-5, 4));
    scene.Run(1);
    EXPECT_NEAR(arm.hinge->Angle().GetVelocity(), -4 / Arm::kInertia, 0.005f);
    EXPECT_NEAR(arm.hinge->Angle().GetMotorForce(), -4, 1e-3f);
    EXPECT_TRUE(Near(arm.hinge->GetTorque(), -4.0f * kZ, 0.01));
    scene.Run(2);
    EXPECT_TRUE(Near(arm.body->GetAngularVelocity(), -5.0f * kZ, 1e-3));
}

TEST_P(Motor, LiftsAWeightOnlyIfItsCapIsAboveIt) {
    for (const float share : {0.98f, 1.02f}) {
        Scene scene;
        const Body lift = scene.Add({.mass = 50});
        const auto slider = scene.physics.CreateJoint<SliderJoint>(nullptr, lift, kZero, kY);
        slider->Travel().SetMotor(JointMotor::Velocity(1, share * 50 * kGravity));
        scene.Run(2);
        EXPECT_NEAR(lift->GetLinearVelocity().y, 2 * (share - 1) * kGravity, 0.004f);
    }
}

TEST_P(Motor, GoesToAPositionWithoutOvershootAndHoldsItAgainstGravity) {
    Scene scene;
    const Arm arm(scene);
    const JointAxis angle = arm.hinge->Angle();
    angle.SetMotor(JointMotor::Position(2 * kPi, 80, 6));
    float farthest = 0, fastest = 0;
    for (int step = 0; step < 180; ++step) {
        scene.Step();
        farthest = std::max(farthest, angle.GetPosition());
        fastest = std::max(fastest, angle.GetVelocity());
    }
    EXPECT_NEAR(farthest, 2 * kPi, 0.002f);
    EXPECT_NEAR(fastest, 6, 0.01f);
    EXPECT_NEAR(angle.GetMotorForce(), 2 * kGravity, 0.05f);
    EXPECT_TRUE(arm.body->IsSleeping());
}

TEST_P(Motor, DrivesAHingeIntoALimitOf270Degrees) {
    for (const float torque : {50.0f, kUnlimited}) {
        Scene scene;
        const Arm arm(scene);
        arm.hinge->Angle().SetLimits({0, glm::radians(270.0f)});
        arm.hinge->Angle().SetMotor(JointMotor::Velocity(3, torque));
        scene.Run(3);
        EXPECT_NEAR(glm::degrees(arm.hinge->Angle().GetPosition()), 270, 0.1f);
        EXPECT_TRUE(Near(arm.body->GetPosition(), -kY, 0.002));
    }
}

TEST_P(Motor, KeepsAClockHandGoingHoweverSlowly) {
    Scene scene;
    const Arm arm(scene);
    arm.hinge->Angle().SetMotor(JointMotor::Velocity(0.002f, 100));
    scene.Run(10);
    EXPECT_NEAR(arm.hinge->Angle().GetPosition(), 0.02f, 0.001f);
}

CAIRN_BACKEND_SUITE(Spring);

TEST_P(Spring, OscillatesAtTheRootOfStiffnessOverMassAndKeepsItsAmplitude) {
    for (const float hertz : {0.5f, 2.0f, 5.0f}) {
        Weightless scene;
        const float rate = 2 * kPi * hertz;
        const Body body = scene.Add({.velocity = 0.1f * rate * kX, .mass = 3});
        const JointAxis travel = scene.physics.CreateJoint<SliderJoint>(nullptr, body, kZero, kX)->Travel();
        travel.SetSpring({.stiffness = 3 * rate * rate});
        EXPECT_NEAR(PeriodOf(scene, 4 / hertz, [&] { return travel.GetPosition(); }), 1 / hertz, 0.003f / hertz);
        EXPECT_NEAR(std::hypot(travel.GetPosition(), travel.GetVelocity() / rate), 0.1f, 0.005f);
    }
}

TEST_P(Spring, OnAHingeFeelsTheInertiaAboutItAndDecaysByItsDamping) {
    Weightless scene;
    const Arm arm(scene);
    const JointAxis angle = arm.hinge->Angle();
    angle.SetSpring({.stiffness = 80, .damping = 1, .rest = 0.5f});
    const float decay = 0.5f / Arm::kInertia, rate = std::sqrt(80 / Arm::kInertia - decay * decay);
    EXPECT_NEAR(PeriodOf(scene, 4, [&] { return angle.GetPosition() - 0.5f; }), 2 * kPi / rate, 0.003f);
    EXPECT_NEAR(std::hypot(angle.GetPosition() - 0.5f, angle.GetVelocity() / rate), 0.5f * std::exp(-4 * decay),
                0.005f);
}

TEST_P(Spring, StretchesByTheWeightOverItsStiffnessAtAnyCountOfSubSteps) {
    for (const int count : {1, 4, 64}) {
        for (const float stiffness : {200.0f, 2e4f, 2e6f}) {
            Scene scene(GetParam(), {.sleepingEnabled = false, .minSubSteps = count, .maxSubSteps = count});
            const Body weight = scene.Add({.position = -0.1f * kY, .mass = 5});
            const JointAxis length =
                scene.physics.CreateJoint<DistanceJoint>(nullptr, weight, kZero, -0.1f * kY)->Length();
            length.SetLimits({});
            length.SetSpring({stiffness, std::sqrt(5 * stiffness), 0.1f});
            scene.Run(4);
            EXPECT_NEAR((length.GetPosition() - 0.1f) * stiffness / (5 * kGravity), 1, 0.02f)
                << count << " " << stiffness;
        }
    }
}

TEST_P(Spring, WithPlayIsASoftStopAtEitherEnd) {
    Weightless scene;
    const Body body = scene.Add({.velocity = kX, .mass = 2});
    const JointAxis travel = scene.physics.CreateJoint<SliderJoint>(nullptr, body, kZero, kX)->Travel();
    travel.SetSpring({.stiffness = 200, .rest = 0.1f, .play = {-0.2f, 0.3f}});
    // It coasts across the play, and spends half a swing in each stop.
    EXPECT_NEAR(PeriodOf(scene, 6, [&] { return travel.GetPosition(); }), 2 * 0.5f + 2 * kPi / 10, 0.01f);

    for (const float stiffness : {200.0f, 2e6f}) {
        Scene heavy(GetParam(), kSleepless);
        const JointAxis drop = heavy.physics.CreateJoint<SliderJoint>(nullptr, heavy.Add({}), kZero, kY)->Travel();
        drop.SetSpring({.stiffness = stiffness, .damping = 2 * std::sqrt(stiffness), .play = {.low = -0.5f}});
        heavy.Run(0.25f);
        EXPECT_NEAR(drop.GetVelocity(), -0.25f * kGravity, 1e-3f);
        heavy.Run(2);
        EXPECT_NEAR(drop.GetPosition(), -0.5f - kGravity / stiffness, 1e-4f);
    }
}

TEST_P(Spring, PullsNoHarderThanItsCap) {
    for (const float cap : {5.0f, 30.0f}) {
        Scene scene(GetParam(), kSleepless);
        const JointAxis drop = scene.physics.CreateJoint<SliderJoint>(nullptr, scene.Add({}), kZero, kY)->Travel();
        drop.SetSpring({.stiffness = 100, .damping = 20, .rest = 1, .maxForce = cap});
        scene.Run(0.1f);
        EXPECT_NEAR(drop.GetVelocity(), 0.1f * (cap - kGravity), 0.01f);
        scene.Run(2);
        EXPECT_NEAR(drop.GetPosition(), cap > kGravity ? 1 - kGravity / 100 : (cap - kGravity) * 2.1f * 2.1f / 2,
                    0.03f);
    }
}

CAIRN_BACKEND_SUITE(Limit);

TEST_P(Limit, StopsAFastArmDeadAndLetsItLeave) {
    Weightless scene;
    const Arm arm(scene);
    const JointAxis angle = arm.hinge->Angle();
    angle.SetLimits({-0.2f, 1});
    for (const auto& [speed, stop] : {std::pair{30.0f, 1.0f}, {-30.0f, -0.2f}}) {
        arm.body->ApplyImpulse(Arm::kInertia * speed * glm::cross(kZ, arm.body->GetPosition()));
        for (int step = 0; step < 30; ++step) {
            scene.Step();
            EXPECT_NEAR(angle.GetPosition(), 0.4f, 0.6f + 0.005f);
        }
        EXPECT_NEAR(angle.GetPosition(), stop, 0.005f);
        EXPECT_NEAR(angle.GetVelocity(), 0, 0.01f);
    }
}

TEST_P(Limit, ARopeLetsABodyFallFreelyUntilItIsTaut) {
    Scene scene;
    const Body body = scene.Add({.position = -kY});
    const auto rope = scene.physics.CreateJoint<DistanceJoint>(nullptr, body, kZero, -kY);
    rope->Length().SetLimits({0, 3});
    scene.Run(0.5f);
    EXPECT_NEAR(body->GetPosition().y, -1 - 0.125f * kGravity, 1e-3f);
    EXPECT_EQ(rope->GetForce(), kZero);
    scene.Run(0.5f);
    EXPECT_NEAR(body->GetPosition().y, -3, 1e-3f);
    EXPECT_TRUE(Near(rope->GetForce(), kGravity * kY, 0.01));
    rope->Length().SetLimits({});
    scene.Step();
    EXPECT_EQ(rope->GetForce(), kZero);
}

TEST_P(Limit, AConeStopsTheSwingAtItsRimAndTheTwistAtItsEnds) {
    for (const auto& [about, rim] : {std::pair{kY, 0.4f}, {-kZ, 2.0f}, {kX, 0.7f}}) {
        Weightless scene;
        const Body limb = scene.Add({.collider = Ball(0.2f), .position = kX});
        const auto joint = scene.physics.CreateJoint<ConeTwistJoint>(nullptr, limb, JointFrame());
        joint->SetCone({.aboutY = 0.4f, .aboutZ = 2});
        joint->Twist().SetLimits({-0.1f, 0.7f});
        limb->ApplyTorqueImpulse(about * (about == kX ? 0.1f : 5.0f));
        scene.Run(0.6f);
        EXPECT_TRUE(Near(limb->GetRotation(), glm::angleAxis(rim, about), 0.005));
    }
}

TEST_P(Limit, ALimbThatRollsRoundAnOvalConeStaysInIt) {
    Scene scene(GetParam(), kSleepless);
    const Body limb = scene.Add({.collider = Box({0.5f, 0.1f, 0.1f}), .position = 0.5f * kX, .velocity = {0, 2, 3}});
    const auto joint = scene.physics.CreateJoint<ConeTwistJoint>(nullptr, limb, JointFrame());
    joint->SetCone({0.9f, 0.5f});
    const double energy = EnergyOf(limb);
    float farthest = 0;
    for (int step = 0; step < 300; ++step) {
        scene.Step();
        const vec3 axis = limb->GetRotation() * kX;
        const vec3 swing = glm::normalize(glm::cross(kX, axis)) * std::acos(axis.x);
        farthest = std::max(farthest, std::hypot(swing.y / 0.9f, swing.z / 0.5f));
        EXPECT_NEAR(joint->SwingY().GetPosition(), swing.y, 1e-3f);
        EXPECT_NEAR(joint->SwingZ().GetPosition(), swing.z, 1e-3f);
    }
    EXPECT_NEAR(farthest, 1, 0.005f);
    EXPECT_LT(EnergyOf(limb), energy);
}

CAIRN_BACKEND_SUITE(Universal);

TEST_P(Universal, ABentShaftTurnsByCardansLaw) {
    Weightless scene;
    const float bend = 0.6f;
    const vec3 outward = glm::angleAxis(bend, kZ) * kX;
    const Body in = scene.Add({.position = -kX}), out = scene.Add({.position = outward});
    const JointAxis drive = scene.physics.CreateJoint<HingeJoint>(nullptr, in, -kX, kX)->Angle();
    const JointAxis driven = scene.physics.CreateJoint<HingeJoint>(nullptr, out, outward, outward)->Angle();
    scene.physics.CreateJoint<UniversalJoint>(in, out, kZero, kY, kZ);
    drive.SetMotor(JointMotor::Velocity(2, 100));
    for (int step = 0; step < 240; ++step) {
        scene.Step();
        const float expected =
            std::atan2(std::sin(drive.GetPosition()), std::cos(drive.GetPosition()) * std::cos(bend));
        EXPECT_NEAR(std::remainder(driven.GetPosition() - expected, 2 * kPi), 0, 0.005f);
    }
    EXPECT_NEAR(drive.GetPosition(), 8, 0.05f);
}

TEST(Hinge2, AWheelSpinsTrueAt200RadiansASecondWhileItSteersOnALeaningAxis) {
    Scene scene(CurrentBackend(), kSleepless);
    const Body wheel =
        scene.Add({.collider = std::make_shared<CylinderCollider>(0.35f, 0.1f), .rotation = Turn(90, kX), .mass = 20});
    const vec3 kingpin = glm::normalize(vec3{0.1f, 1, 0.2f});
    const auto joint = scene.physics.CreateJoint<Hinge2Joint>(nullptr, wheel, kZero, kingpin, kZ);
    joint->Suspension().SetLimits({-0.2f, 0.2f});
    joint->Suspension().SetSpring({4000, 400});
    joint->Wheel().SetMotor(JointMotor::Velocity(200, 500));
    joint->Steering().SetMotor(JointMotor::Position(0, 2000));
    scene.Run(1);
    joint->Steering().SetMotor(JointMotor::Position(0.5f, 2000, 2));
    scene.Run(2);
    EXPECT_TRUE(Near(wheel->GetAngularVelocity(), glm::angleAxis(0.5f, kingpin) * (200.0f * kZ), 0.5));
    EXPECT_TRUE(Near(wheel->GetPosition(), kingpin * (-20 * kGravity * kingpin.y / 4000), 1e-3));
}

CAIRN_BACKEND_SUITE(Reaction);

TEST_P(Reaction, ABeamsRootBearsItsWeightAndItsMoment) {
    Scene scene;
    const Body beam = scene.Add({.collider = Box({1, 0.1f, 0.1f}), .position = kX, .mass = 30});
    const auto joint = scene.physics.CreateJoint<FixedJoint>(nullptr, beam, kZero);
    scene.RunUntilAsleep(beam);
    EXPECT_TRUE(Near(joint->GetForce(), 30 * kGravity * kY, 0.3));
    EXPECT_TRUE(Near(joint->GetTorque(), 30 * kGravity * kZ, 0.3));
    EXPECT_TRUE(Near(beam->GetPosition(), kX, 1e-3));
}

TEST_P(Reaction, ADampedBodyHangsWithItsWholeWeightAndSlidesAtItsTerminalSpeed) {
    for (const float damping : {3.0f, 30.0f}) {
        Scene scene(GetParam(), kSleepless);
        const Body bead = scene.Add({.mass = 10});
        bead->SetLinearDamping(damping);
        const auto wire = scene.physics.CreateJoint<SliderJoint>(nullptr, bead, kZero, {0.8f, -0.6f, 0});
        scene.Run(3);
        EXPECT_NEAR(wire->Travel().GetVelocity() * damping / (0.6f * kGravity), 1, 0.002f);
        wire->Travel().SetLimits({0, wire->Travel().GetPosition()});
        scene.Run(1);
        EXPECT_TRUE(Near(wire->GetForce(), 10 * kGravity * kY, 0.1));
    }
}

CAIRN_BACKEND_SUITE(Breaking);

TEST_P(Breaking, AJointBreaksJustAboveEachThresholdAndNotJustBelow) {
    const float weight = 10 * kGravity;
    for (const float margin : {0.99f, 1.01f}) {
        for (const JointBreakThresholds& thresholds : {JointBreakThresholds{.force = margin * weight},
                                                       {.torque = margin * 2 * weight},
                                                       {.impulse = margin * weight * kStep}}) {
            Scene scene;
            const Body sign = scene.Add({.position = 2.0f * kX, .mass = 10});
            const auto joint = scene.physics.CreateJoint<FixedJoint>(nullptr, sign, kZero);
            joint->SetBreakThresholds(thresholds);
            std::size_t events = 0;
            for (int step = 0; step < 60; ++step) {
                scene.Step();
                for (const JointBreakEvent& event : scene.physics.GetJointBreakEvents()) {
                    EXPECT_EQ(scene.physics.GetJoint(event.joint), joint);
                    EXPECT_EQ(event.bodyA, BodyId::None);
                    EXPECT_EQ(event.bodyB, sign->GetId());
                    ++events;
                }
            }
            const bool breaks = margin < 1;
            EXPECT_EQ(events, breaks ? 1U : 0U);
            EXPECT_EQ(joint->IsBroken(), breaks);
            EXPECT_EQ(joint->IsEnabled(), !breaks);
            EXPECT_NEAR(sign->GetLinearVelocity().y, breaks ? -kGravity : 0, 0.2f);
        }
    }
}

TEST_P(Breaking, ABlowLosesOnlyWhatTheJointCouldBear) {
    Weightless scene;
    const Body body = scene.Add({.mass = 2});
    const auto joint = scene.physics.CreateJoint<BallJoint>(nullptr, body, kZero);
    joint->SetBreakThresholds({.impulse = 6});
    body->ApplyImpulse(100.0f * kX);
    scene.Step(3);
    EXPECT_TRUE(Near(body->GetLinearVelocity(), 47.0f * kX, 0.01));

    joint->SetBreakThresholds({});
    joint->SetEnabled(true);
    EXPECT_FALSE(joint->IsBroken());
    scene.Run(1);
    EXPECT_TRUE(Near(body->GetPosition(), kZero, 1e-3));
}

}  // namespace
}  // namespace cairn::test
