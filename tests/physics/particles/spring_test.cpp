// Springs, ropes, sheets and the bridge, against statics and the laws of motion.
#include "bridge/rope_bridge.h"
#include "physics/particles/particle_scene.h"

#include <numbers>
#include <vector>

namespace cairn::test {
namespace {

constexpr double kPi = std::numbers::pi;

CAIRN_BACKEND_SUITE(Particles);

TEST_P(Particles, FreeFlightIsTheSameParabolaAtAnySubStepCount) {
    for (const int count : {1, 4, 64}) {
        for (const bool roped : {false, true}) {
            ParticleScene scene({.damping = 0}, FixedSubSteps(count));
            const vec3 velocity{2, 5, -1};
            scene.Throw(kZero, velocity);
            if (roped) scene.particles->AddSpring(0, scene.Throw(kX, velocity));
            scene.Run(1);
            EXPECT_TRUE(Near(scene.At(0), velocity - 0.5f * kGravity * kY, 1e-3)) << count;
        }
    }
}

TEST_P(Particles, DampingGivesATerminalSpeedOfGravityOverItsRate) {
    ParticleScene scene({.damping = 4});
    scene.Throw(kZero, kZero);
    scene.Run(3);
    EXPECT_NEAR(scene.particles->GetVelocity(0).y, -kGravity / 4, 0.03);
}

CAIRN_BACKEND_SUITE(Spring);

TEST_P(Spring, StretchesByItsLoadOverItsStiffnessAtAnySubStepCount) {
    for (const int count : {1, 2, 4, 16, 64}) {
        for (const float stiffness : {50.0f, 2e3f, 1e5f}) {
            constexpr float kMass = 2;
            ParticleScene scene({.damping = 0}, FixedSubSteps(count));
            scene.Tether(scene.Throw(kZero, kZero, kMass), kY,
                         {.stiffness = stiffness, .damping = 2 * std::sqrt(stiffness * kMass)});
            scene.Run(3);
            const double stretch = kMass * kGravity / stiffness;
            EXPECT_NEAR(-scene.At(0).y, stretch, 0.002 * stretch) << count << " sub-steps, " << stiffness << " N/m";
            EXPECT_NEAR(scene.particles->GetSpringState(0).tension, kMass * kGravity, 0.02);
        }
    }
}

TEST_P(Spring, EachInAStiffChainStretchesByTheWeightBelowItAtAnySubStepCount) {
    constexpr Index kSegments = 30;
    constexpr float kMass = 0.05f, kLoad = 50, kStiffness = 1e5f;
    for (const int count : {1, 4, 64}) {
        ParticleScene scene({.damping = 6}, FixedSubSteps(count));
        const Index last = scene.Hang(
            {.start = 3.0f * kY, .segments = kSegments, .particleMass = kMass, .spring = {.stiffness = kStiffness}});
        scene.particles->SetMass(last, kLoad);
        scene.Run(3);
        const double stretch = kGravity * kSegments * (kLoad + 0.5 * (kSegments - 1) * kMass) / kStiffness;
        EXPECT_NEAR(-scene.At(last).y, stretch, 0.005 * stretch) << count;
    }
}

TEST_P(Spring, OneTooStiffForAnyCountStillHoldsItsLoad) {
    ParticleScene scene({.damping = 2});
    const Index last = scene.Hang({.start = 2.0f * kY, .particleMass = 0.01f, .spring = {.stiffness = 1e12f}});
    scene.particles->SetMass(last, 100);
    scene.particles->SetVelocity(last, kX);
    scene.Run(3);
    EXPECT_NEAR(glm::distance(scene.At(0), scene.At(last)), 2, 0.002);
}

TEST_P(Spring, AnUndampedOneKeepsItsFrequencyAndItsEnergy) {
    for (const float stiffness : {40.0f, 1000.0f}) {
        constexpr float kAmplitude = 0.1f;
        ParticleScene scene({.damping = 0}, {.sleepingEnabled = false});
        scene.physics.SetGravity(kZero);
        scene.Tether(scene.Throw(kAmplitude * kX, kZero), -kX, {.stiffness = stiffness, .damping = 0}, 1);
        std::vector<double> crossings;
        double reach = 0;
        for (int step = 0; step < 1200; ++step) {
            const double before = scene.At(0).x;
            scene.Step();
            const double after = scene.At(0).x;
            if (before < 0 && after >= 0) crossings.push_back((step + before / (before - after)) * kStep);
            if (step >= 1080) reach = std::max(reach, after);
        }
        const double period = (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
        EXPECT_NEAR(period * std::sqrt(stiffness) / (2 * kPi), 1, 0.002) << stiffness;
        EXPECT_NEAR(reach, kAmplitude, 0.005 * kAmplitude) << stiffness;
    }
}

TEST_P(Spring, ADampedOneDiesAwayAtItsDampingOverTwiceItsMass) {
    constexpr float kStiffness = 40, kDamping = 1, kSeconds = 2.75f;
    ParticleScene scene;
    scene.physics.SetGravity(kZero);
    scene.Tether(scene.Throw(kZero, kX), -kX, {kStiffness, kDamping});
    scene.Run(kSeconds);
    const double rate = kDamping / 2, frequency = std::sqrt(kStiffness - rate * rate);
    EXPECT_NEAR(scene.At(0).x, std::exp(-rate * kSeconds) * std::sin(frequency * kSeconds) / frequency, 5e-4);
}

TEST_P(Spring, ASpinningRopeKeepsItsMomentumAndAngularMomentum) {
    ParticleScene scene;
    scene.physics.SetGravity(kZero);
    scene.particles->AddRope({.start = -kX, .end = kX, .bendStiffness = 0.1f});
    for (Index i = 0; i < scene.Count(); ++i) scene.particles->SetVelocity(i, kZ + glm::cross(3.0f * kY, scene.At(i)));
    scene.particles->ApplyImpulse(3, 0.1f * kY);
    const vec3 momentum = scene.Momentum(), spin = scene.AngularMomentum();
    scene.Run(3);
    EXPECT_TRUE(Near(scene.Momentum(), momentum, 1e-3));
    EXPECT_TRUE(Near(scene.AngularMomentum(), spin, 0.01 * glm::length(spin)));
}

TEST_P(Spring, AWhippingRopeOrSheetNeverGainsEnergy) {
    for (const float stiffness : {1e2f, 1e4f, 1e6f, 1e9f}) {
        for (const bool sheet : {false, true}) {
            ParticleScene scene;
            const ParticleSpring spring{.stiffness = stiffness, .damping = 0};
            if (sheet) {
                scene.particles->AddSheet({.columns = 8, .rows = 8, .stretch = spring, .shear = spring});
                scene.particles->SetPinned(0, true);
            } else {
                scene.Hang({.end = 2.0f * kX, .spring = spring});
            }
            const double fall = kGravity * scene.particles->GetMass(1) * static_cast<float>(scene.Count());  // of 1 m
            for (int step = 0; step < 300; ++step) {
                scene.Step();
                ASSERT_LT(scene.Energy(), 0.02 * fall) << stiffness << (sheet ? " N/m sheet" : " N/m rope");
            }
        }
    }
}

TEST_P(Spring, AHubOfManySpringsIsStable) {
    constexpr Index kSpokes = 200;  // more than there are colours
    ParticleScene scene({.damping = 5});
    scene.Throw(kZero, kZero);
    for (Index i = 0; i < kSpokes; ++i) scene.particles->AddSpring(0, scene.Pin(kY), {.stiffness = 5000, .damping = 0});
    scene.Run(3);
    const double stretch = kGravity / (5000 * kSpokes);
    EXPECT_NEAR(-scene.At(0).y, stretch, 0.02 * stretch);
}

TEST_P(Spring, TearsAtItsBreakForceAndNotBelow) {
    for (const float share : {0.97f, 1.03f}) {
        ParticleScene scene({.damping = 0});
        const ParticleSpring spring{.stiffness = 1000, .damping = 100};
        scene.Tether(scene.Throw(kZero, kZero), kY, spring);
        scene.Run(2);
        scene.particles->SetSpring(0, {spring.stiffness, spring.damping, share * kGravity});
        scene.Run(1);
        EXPECT_EQ(scene.particles->GetSpringState(0).torn, share < 1);
        EXPECT_NEAR(scene.At(0).y, -kGravity / 1000 - (share < 1 ? 0.5 * kGravity : 0), 0.03);
    }
}

CAIRN_BACKEND_SUITE(Rope);

TEST_P(Rope, ACutOneFallsFreelyThoughItResistsBending) {
    ParticleScene scene;
    scene.Hang({.start = kY, .segments = 10, .bendStiffness = 1});
    scene.particles->TearSpring(4);
    scene.Run(1);
    EXPECT_NEAR(scene.At(10).y, -0.5 * kGravity, 0.02);
    EXPECT_NEAR(scene.At(4).y, 0.6, 0.005);
}

TEST_P(Rope, StartsWithEverySegmentAtItsLength) {
    for (const vec3& end : {3.0f * kX, vec3{1, 2, 1}, -2.0f * kY, kZero}) {
        ParticleScene scene;
        scene.particles->AddRope({.end = end, .length = 4});
        EXPECT_EQ(scene.At(20), end);
        for (Index i = 0; i < 20; ++i) EXPECT_NEAR(glm::distance(scene.At(i), scene.At(i + 1)), 0.2, 1e-3);
    }
}

TEST_P(Rope, HangsAsACatenary) {
    constexpr Index kSegments = 50;
    constexpr float kSpan = 4, kLength = 6;
    const double scale = Root(0.1, 100, [](double a) { return kLength - 2 * a * std::sinh(0.5 * kSpan / a); });
    for (const PhysicsSettings& settings : {PhysicsSettings(), FixedSubSteps(1)}) {
        ParticleScene scene({.damping = 3}, settings);
        const Index last = scene.Hang({.start = -0.5f * kSpan * kX,
                                       .end = 0.5f * kSpan * kX,
                                       .segments = kSegments,
                                       .length = kLength,
                                       .spring = {.stiffness = 1e5f}});
        scene.particles->SetPinned(last, true);
        scene.Run(5);
        for (Index i = 0; i <= kSegments; ++i) {
            const double arc = kLength * (static_cast<double>(i) / kSegments - 0.5);
            const vec3 expected(scale * std::asinh(arc / scale),
                                std::hypot(scale, arc) - std::hypot(scale, 0.5 * kLength), 0);
            EXPECT_TRUE(Near(scene.At(i), expected, 0.005))
                << i;  // the springs and the straight links each add 1 or 2 mm
        }
        const double weightPerMetre = ParticleRope().particleMass * kGravity * kSegments / kLength;
        EXPECT_NEAR(scene.particles->GetSpringState(kSegments / 2).tension / (weightPerMetre * scale), 1, 0.01);
    }
}

TEST_P(Rope, AStiffOneSagsAsACantileverDoes) {
    constexpr Index kSegments = 20;
    constexpr float kSegment = 1.0f / kSegments, kRigidity = 20, kMass = 0.02f;
    ParticleScene scene({.damping = 10}, {.sleepingEnabled = false});
    // The clamp is midway between the two pins, and each particle stands for a segment's length of beam about it.
    const Index last = scene.Hang({.start = -0.5f * kSegment * kX,
                                   .end = (1 - 0.5f * kSegment) * kX,
                                   .segments = kSegments,
                                   .particleMass = kMass,
                                   .bendStiffness = kRigidity / kSegment});
    scene.particles->SetPinned(1, true);
    scene.Run(2);
    const double x = 1 - 0.5 * kSegment;
    const double sag = kMass * kGravity / kSegment * x * x * (6 - 4 * x + x * x) / (24 * kRigidity);
    EXPECT_NEAR(-scene.At(last).y, sag, 0.01 * sag);
}

CAIRN_BACKEND_SUITE(Sheet);

TEST_P(Sheet, EachColumnOfAHangingNetStretchesByItsWeight) {
    constexpr Index kSide = 24;
    ParticleScene scene({.damping = 6}, {.sleepingEnabled = false});
    const ParticleSheet sheet{.corner = kY, .along = -kY, .columns = kSide, .rows = kSide, .shear = {.stiffness = 0}};
    scene.particles->AddSheet(sheet);
    EXPECT_EQ(scene.particles->GetSpringCount(), 2 * kSide * (kSide - 1));
    for (Index i = 0; i < kSide; ++i) scene.particles->SetPinned(i, true);
    scene.Run(3);
    const double stretch = sheet.particleMass * kGravity * 0.5 * kSide * (kSide - 1) / sheet.stretch.stiffness;
    for (Index i = 1; i <= kSide; ++i) EXPECT_NEAR(-scene.At(kSide * kSide - i).y, stretch, 0.01 * stretch);
}

CAIRN_BACKEND_SUITE(Attachment);

TEST_P(Attachment, AHeavyBodyStretchesALightRopeByItsWeightAtAnySubStepCount) {
    constexpr float kLoad = 500, kStiffness = 1e6f;
    for (const PhysicsSettings& settings : {PhysicsSettings(), FixedSubSteps(1), FixedSubSteps(7)}) {
        ParticleScene scene({.damping = 0}, settings);
        const Index last = scene.Hang({.start = 2.0f * kY, .spring = {.stiffness = kStiffness, .damping = 2e5f}});
        const Body weight = scene.Add({.position = -0.5f * kY, .mass = kLoad});
        scene.particles->SetSettings({.damping = 0, .collisionMask = 0});
        scene.particles->Attach(last, weight);
        scene.Run(3);
        const double stretch = 20 * (kLoad + 10.5 * ParticleRope().particleMass) * kGravity / kStiffness;
        EXPECT_NEAR(-0.5 - weight->GetPosition().y, stretch, 0.01 * stretch) << settings.maxSubSteps;
        EXPECT_TRUE(Near(scene.At(last), weight->GetPosition() + 0.5f * kY, 1e-4));
    }
}

TEST_P(Attachment, ABodyOnARopeSwingsWithThePeriodOfAPendulum) {
    constexpr float kLength = 2, kAngle = 0.1f;
    ParticleScene scene({.damping = 0, .collisionMask = 0});
    const vec3 end = kLength * vec3{std::sin(kAngle), -std::cos(kAngle), 0};
    const Body bob = scene.Add({.collider = Ball(0.1f), .position = end, .mass = 20});
    scene.particles->Attach(scene.Hang({.end = end, .particleMass = 0.002f, .spring = {1e6f, 1e3f}}), bob);
    const double period = 2 * kPi * std::sqrt(kLength / kGravity) * (1 + kAngle * kAngle / 16);
    for (int step = 1; step <= 360; ++step) {
        scene.Step();
        ASSERT_NEAR(bob->GetPosition().x, end.x * std::cos(2 * kPi * step * kStep / period), 0.02 * end.x) << step;
    }
}

TEST_P(Attachment, ATumblingBodyAndItsRopeKeepTheirMomenta) {
    for (const float mass : {0.02f, 5.0f}) {
        ParticleScene scene({.damping = 0, .collisionMask = 0});
        scene.physics.SetGravity(kZero);
        const Body body =
            scene.Add({.collider = Box({0.3f, 0.2f, 0.1f}), .velocity = kZ, .spin = {1, 2, 3}, .mass = mass});
        const vec3 corner{0.3f, 0.2f, 0.1f};
        scene.particles->Attach(scene.particles->AddRope({.start = corner, .end = corner + kX, .segments = 8}), body);
        const auto spin = [&] {
            const quat rotation = body->GetRotation();
            return scene.AngularMomentum() + mass * glm::cross(body->GetPosition(), body->GetLinearVelocity()) +
                   rotation * (body->GetInertiaTensor() * (glm::inverse(rotation) * body->GetAngularVelocity()));
        };
        const vec3 before = spin();
        scene.Run(2);
        EXPECT_TRUE(Near(scene.Momentum() + mass * body->GetLinearVelocity(), mass * kZ, 1e-3 * mass));
        EXPECT_TRUE(Near(spin(), before, 0.03 * glm::length(before))) << mass;
        EXPECT_TRUE(Near(scene.At(0), body->GetPosition() + body->GetRotation() * corner, 1e-3));
    }
}

TEST_P(Attachment, FollowsAKinematicBodyATeleportAndANewCenterOfMass) {
    ParticleScene scene;
    const Body crane = scene.Add({.type = BodyType::Kinematic, .velocity = kX, .spin = kY});
    const vec3 hook{1, -1, 0};
    scene.particles->Attach(scene.particles->AddRope({.start = hook, .end = hook - kY}), crane);
    const auto isHooked = [&] { return Near(scene.At(0), crane->GetPosition() + crane->GetRotation() * hook, 1e-4); };
    scene.Run(1);
    EXPECT_TRUE(isHooked());
    crane->SetPosition(crane->GetPosition() + 0.1f * kY);
    crane->SetCenterOfMass({0.2f, 0.1f, 0});
    scene.Step();
    EXPECT_TRUE(isHooked());
}

TEST_P(Attachment, TwoSystemsShareTheWeightOfOneBodyAndAllSleep) {
    ParticleScene scene({.damping = 3, .collisionMask = 0});
    scene.expectedFallback = CPUFallback::Particles;
    const auto other = scene.physics.CreateParticleSystem(scene.particles->GetSettings());
    const Body beam = scene.Add({.collider = Box({1, 0.05f, 0.2f}), .position = -0.05f * kY, .mass = 10});
    for (const auto& [rope, x] : {std::pair(scene.particles, -1.0f), std::pair(other, 1.0f)}) {
        rope->SetPinned(
            rope->AddRope({.start = {x, 2, 0}, .end = x * kX, .particleMass = 0.01f, .spring = {.damping = 400}}),
            true);
        rope->Attach(20, beam);
    }
    ASSERT_TRUE(scene.Settles(6));
    EXPECT_TRUE(other->IsSleeping() && beam->IsSleeping());
    for (const auto& rope : {scene.particles, other}) EXPECT_NEAR(rope->GetSpringState(0).tension, 5.2 * kGravity, 0.5);
}

using samples::Player;
using samples::RopeBridge;

class BridgeScene : public ParticleScene {
public:
    BridgeScene(float playerMass, const vec3& foot, const PhysicsSettings& settings = {})
        : ParticleScene({}, settings),
          bridge(particles, [&](RopeBridge::Part /*part*/, const std::shared_ptr<Collider>& collider,
                                const vec3& position) { return Add({.collider = collider, .position = position}); }),
          player(physics.CreateRigidBody(), foot, playerMass) {}

    RopeBridge bridge;
    Player player;
};

// By the balance of forces alone. Both ropes together are a chain whose links are gaps and rigid planks in turn. It has
// the same level pull all along, and that is the pull at which half of it reaches half of the span.
double PredictedSag(double playerMass) {
    using B = RopeBridge;
    const auto gapUnder = [](double tension) {
        return Root(0, 1, [&](double gap) {
            const double diagonal = std::hypot(gap, B::kWidth);
            return 2 * B::kRopeSpring.stiffness * (gap - B::kRestShare * B::kSegment) - tension +
                   2 * B::kCrossSpring.stiffness * (diagonal - std::hypot(B::kSegment, B::kWidth)) * gap / diagonal;
        });
    };
    const auto halfChain = [&](double pull) {
        glm::dvec2 reach{0.5 * gapUnder(pull), 0};
        for (Index link = 1; link <= B::kPlanks; ++link) {
            const glm::dvec2 force{pull,
                                   kGravity * (0.5 * playerMass + link * (0.5 * B::kPlankMass + 2 * B::kParticleMass))};
            reach += glm::normalize(force) * (link % 2 == 1 ? B::kSegment : gapUnder(glm::length(force)));
        }
        return reach;
    };
    return halfChain(Root(1, 1e6, [&](double pull) { return halfChain(pull).x - 0.5 * B::kSpan; })).y;
}

CAIRN_BACKEND_SUITE(Bridge);

TEST_P(Bridge, SagsUnderARestingPlayerAsItsSpringsPredictAndSleeps) {
    for (const float mass : {1.0f, 80.0f, 500.0f}) {
        BridgeScene scene(mass, RopeBridge::kDeck * kY);
        scene.bridge.SetDamping(3);
        scene.player.GetBody().SetLinearDamping(3);
        EXPECT_TRUE(scene.Settles(10)) << mass;
        EXPECT_TRUE(scene.player.GetBody().IsSleeping());
        EXPECT_NEAR(scene.bridge.GetSag() / PredictedSag(mass), 1, 0.03) << mass;
        EXPECT_GT(scene.player.GetBody().GetPosition().y,
                  RopeBridge::kHeight - scene.bridge.GetSag() + Player::kRadius);
    }
}

TEST_P(Bridge, ALightAndAHeavyPlayerBothCross) {
    for (const float mass : {1.0f, 500.0f}) {
        BridgeScene scene(mass, RopeBridge::kStart + 0.2f * kZ);
        const RigidBody& ball = scene.player.GetBody();
        float deepest = 0;
        for (int step = 0; step < 720; ++step) {
            scene.player.Steer(scene.player.AlongXTo(RopeBridge::kGoal.x));
            scene.Step();
            deepest = std::max(deepest, scene.bridge.GetSag());
            const vec3 place = ball.GetPosition();
            const float along = std::clamp(place.x / RopeBridge::kSpan + 0.5f, 0.0f, 1.0f) * RopeBridge::kSegments;
            const Index nearest = static_cast<Index>(std::lround(along));
            const float ropes = 0.5f * (scene.At(nearest).y + scene.At(RopeBridge::kSegments + 1 + nearest).y);
            ASSERT_GT(place.y, ropes + 0.5f * Player::kRadius) << mass << " kg, at step " << step;
        }
        EXPECT_TRUE(Near(ball.GetPosition(), RopeBridge::kGoal + Player::kRadius * kY, 0.1)) << mass;
        EXPECT_GT(deepest, 0.9 * PredictedSag(mass));
    }
}

TEST_P(Bridge, ThePlayerFallsThroughOnceItIsNotSolid) {
    BridgeScene scene(80, RopeBridge::kDeck * kY);
    scene.Run(1);
    scene.bridge.SetSolid(false);
    scene.Run(1.5f);
    EXPECT_LT(scene.player.GetBody().GetPosition().y, 0);
}

}  // namespace
}  // namespace cairn::test
