// Joints that close loops, and those that contradict each other.
#include "rig.h"

#include <hwy/targets.h>

#include <cmath>
#include <random>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(Loop);

TEST_P(Loop, APlankBridgeCarriesAHeavyCrateAndComesToRest) {
    LoadedScene scene;
    std::vector<std::shared_ptr<Joint>> joints;
    Body last;
    const auto pivot = [](int i) { return vec3{0.5f * float(i), -0.1f * float(std::min(i, 21 - i)), 0}; };
    for (int i = 0; i <= 21; ++i) {
        const vec3 from = pivot(i), to = pivot(i + 1);
        const Body plank = i == 21 ? nullptr
                                   : scene.Add({.collider = Box({0.24f, 0.04f, 1}),
                                                .position = 0.5f * (from + to),
                                                .rotation = quat(kX, glm::normalize(to - from)),
                                                .mass = 5});
        for (const float z : {-0.9f, 0.9f})
            joints.push_back(scene.physics.CreateJoint<BallJoint>(last, plank, from + z * kZ));
        if (plank) plank->SetLinearDamping(1);
        if (plank) plank->SetAngularDamping(1);
        last = plank;
    }
    const Body crate = scene.Add({.collider = Box(vec3{0.4f}), .position = {5.25f, -0.4f, 0}, .mass = 1000});
    crate->SetLinearDamping(1);
    crate->SetAngularDamping(1);
    scene.Run(13);  // for that damping to take 3 m/s down to 1 cm/s
    EXPECT_TRUE(crate->IsSleeping());
    EXPECT_NEAR(crate->GetPosition().y, -0.55f, 0.1f);
    float lift = 0;
    for (const std::size_t end : {0U, 1U}) lift += joints[end]->GetForce().y - joints[42 + end]->GetForce().y;
    EXPECT_NEAR(lift, 1105 * kGravity, 0.02f * 1105 * kGravity);
    for (const auto& joint : joints) EXPECT_LT(GapOf(*joint), 0.005f);
}

TEST_P(Loop, ADoorOnTwoHingesSwingsAsOnOneAndTheyShareItsWeight) {
    LoadedScene scene(GetParam(), kSleepless);
    const Body door = scene.Add(
        {.collider = Box({0.5f, 1, 0.02f}), .position = 0.5f * kX, .velocity = -0.5f * kZ, .spin = kY, .mass = 30});
    const auto top = scene.physics.CreateJoint<HingeJoint>(nullptr, door, 0.8f * kY, kY);
    const auto bottom = scene.physics.CreateJoint<HingeJoint>(nullptr, door, -0.8f * kY, kY);
    scene.Run(10);
    EXPECT_NEAR(top->Angle().GetPosition(), 10, 0.1f);
    EXPECT_NEAR(top->GetForce().y + bottom->GetForce().y, 30 * kGravity, 1);
    EXPECT_LT(glm::length(top->GetForce()), 2 * 30 * kGravity);
}

TEST_P(Loop, ACrankDrivesAPistonByTheGeometryOfItsRod) {
    LoadedScene scene(GetParam(), kSleepless);
    const Body crank = scene.Add({.collider = Ball(0.3f), .mass = 10});
    const Body rod = scene.Add({.collider = Box({0.4f, 0.03f, 0.03f}), .position = 0.9f * kX});
    const Body piston = scene.Add({.collider = Box(vec3{0.1f}), .position = 1.4f * kX, .mass = 3});
    const JointAxis angle = scene.physics.CreateJoint<HingeJoint>(nullptr, crank, kZero, kZ)->Angle();
    scene.physics.CreateJoint<HingeJoint>(crank, rod, 0.4f * kX, kZ);
    scene.physics.CreateJoint<HingeJoint>(rod, piston, 1.4f * kX, kZ);
    scene.physics.CreateJoint<SliderJoint>(nullptr, piston, 1.4f * kX, kX);
    angle.SetMotor(JointMotor::Velocity(10, 500));
    for (int step = 0; step < 180; ++step) {
        scene.Step();
        const float rise = 0.4f * std::sin(angle.GetPosition());
        EXPECT_NEAR(piston->GetPosition().x, 0.4f * std::cos(angle.GetPosition()) + std::sqrt(1 - rise * rise), 0.005f);
    }
    EXPECT_NEAR(angle.GetPosition(), 30, 0.3f);
}

TEST_P(Loop, AThinFourBarLinkageRunsTrueAtSpeed) {
    LoadedScene scene(GetParam(), kSleepless);
    const vec3 pins[] = {kZero, 0.1f * kY, {0.4f, 0.3f, 0}, 0.4f * kX};
    std::vector<std::shared_ptr<HingeJoint>> hinges;
    Body last;
    for (int i = 0; i < 4; ++i) {
        const vec3 span = pins[(i + 1) % 4] - pins[i];
        const Body bar = i == 3 ? nullptr
                                : scene.Add({.collider = Box({0.5f * glm::length(span), 0.01f, 0.01f}),
                                             .position = pins[i] + 0.5f * span,
                                             .rotation = quat(kX, glm::normalize(span)),
                                             .mass = float(1 + 2 * i % 3)});
        if (bar) bar->SetCollisionMask(0);
        hinges.push_back(scene.physics.CreateJoint<HingeJoint>(last, bar, pins[i], kZ));
        last = bar;
    }
    for (int step = 0; step < 300; ++step) {
        hinges[0]->Angle().SetMotor(JointMotor::Velocity(std::min(0.25f * float(step), 30.0f), 1000));
        scene.Step();
        for (const auto& hinge : hinges) ASSERT_LT(GapOf(*hinge), 0.002f);
    }
    EXPECT_NEAR(hinges[0]->Angle().GetVelocity(), 30, 1);
}

/// Six boxes of 0.4 to 150 kg, thrown about on seven joints with long arms. Returns their largest gain, in J/kg.
template <class J>
double ShakeRandomLoop(unsigned seed) {
    std::minstd_rand engine(seed);
    const auto random = [&](float low, float high) { return low + (high - low) * float(engine() % 10000) * 1e-4f; };
    const auto point = [&](float reach) {
        return vec3{random(-reach, reach), random(-reach, reach), random(-reach, reach)};
    };
    LoadedScene scene(CurrentBackend(), kSleepless);
    std::vector<Body> bodies(6);
    for (Body& body : bodies) {
        body = scene.Add({.collider = Box(vec3{0.2f} + point(0.15f)),
                          .position = point(2),
                          .velocity = point(5),
                          .mass = std::exp(random(-1, 5))});
        body->SetCollisionMask(0);
    }
    for (std::size_t i = 0; i < 7; ++i) {
        const Body &b = bodies[std::min<std::size_t>(i, 5)],
                   a = i == 0 ? nullptr : bodies[engine() % std::min<std::size_t>(i, 5)];
        const vec3 pivot = a ? 0.5f * (a->GetPosition() + b->GetPosition()) : b->GetPosition() + point(0.4f);
        scene.physics.CreateJoint<J>(a, b, JointFrame{pivot + point(0.2f), Turn(100, glm::normalize(point(1)))});
    }
    const auto energy = [&] {
        double sum = 0, mass = 0;
        for (const Body& body : bodies) {
            sum += EnergyOf(body);
            mass += body->GetMass();
        }
        return sum / mass;
    };
    const double start = energy();
    double gain = 0;
    for (int step = 0; step < 150; ++step) {
        scene.Step();
        gain = std::max(gain, energy() - start);
    }
    return gain;
}

TEST_P(Loop, RandomLinkagesOfMixedMassGainNoEnergy) {
    for (unsigned seed = 1; seed <= 40; ++seed) {
        EXPECT_LT(ShakeRandomLoop<BallJoint>(seed), 1) << seed;
        EXPECT_LT(ShakeRandomLoop<HingeJoint>(seed), 1) << seed;
        EXPECT_LT(ShakeRandomLoop<FixedJoint>(seed), 1) << seed;
    }
}

TEST_P(Loop, FourChainsShareALoadEqually) {
    LoadedScene scene;
    const Body pallet = scene.Add({.collider = Box({1.2f, 0.1f, 1.2f}), .position = -3.0f * kY, .mass = 500});
    std::vector<Chain> chains;
    for (const vec3& top : {kX + kZ, kX - kZ, kZ - kX, -kX - kZ}) {
        chains.emplace_back(scene, ChainDefinition{.links = 4, .load = 1, .top = top});
        scene.physics.CreateJoint<BallJoint>(chains.back().bodies.back(), pallet, top - 3.0f * kY);
    }
    scene.RunUntilAsleep(pallet);
    for (const Chain& chain : chains) EXPECT_NEAR(chain.joints.front()->GetForce().y, 130 * kGravity, 13);
}

TEST_P(Loop, ALoadThatTwistsOnTwoChainsDoesNotStretchThem) {
    LoadedScene scene(GetParam(), kSleepless);
    const Body beam = scene.Add({.collider = Box({1.2f, 0.1f, 0.2f}), .position = -6.0f * kY, .mass = 1000});
    std::vector<Chain> chains;
    for (const vec3& top : {kX, -kX}) {
        chains.emplace_back(scene, ChainDefinition{.links = 10, .load = 1, .top = top});
        scene.physics.CreateJoint<BallJoint>(chains.back().bodies.back(), beam, top - 6.0f * kY);
    }
    beam->SetLinearVelocity({1, 0, 2});
    beam->SetAngularVelocity(2.0f * kY);
    const double energy = EnergyOf(beam) + chains[0].Energy() + chains[1].Energy();
    for (int step = 0; step < 300; ++step) {
        scene.Step();
        for (const Chain& chain : chains) ASSERT_LT(chain.Stretch(), 0.002f * 6);
        ASSERT_LT(EnergyOf(beam) + chains[0].Energy() + chains[1].Energy(), energy + 100);
    }
}

// The load rises n / tan(angle) times as far as the feet close, so by virtual work the rod bears n W / tan(angle).
TEST_P(Loop, AScissorLiftLeversItsLoadOntoTheRodBetweenItsFeet) {
    constexpr int kStages = 4;
    constexpr float kWidth = 1, kRise = 0.5f, kLoad = 500;
    LoadedScene scene;
    const auto join = [&](const Body& a, const Body& b, const vec3& pivot) {
        scene.physics.CreateJoint<HingeJoint>(a, b, pivot, kZ);
    };
    const auto part = [&](const vec3& center, const vec3& span, float mass) {
        Body body = scene.Add({.collider = Box({0.5f * glm::length(span), 0.03f, 0.03f}),
                               .position = center,
                               .rotation = quat(kX, glm::normalize(span)),
                               .mass = mass});
        body->SetCollisionMask(0);
        return body;
    };
    const Body foot = part(kWidth * kX, 0.1f * kX, 1);
    scene.physics.CreateJoint<SliderJoint>(nullptr, foot, kWidth * kX, kX);
    const auto rod = scene.physics.CreateJoint<DistanceJoint>(nullptr, foot, kZero, kWidth * kX);
    Body left, right = foot;
    for (int stage = 0; stage < kStages; ++stage) {
        const vec3 corner = float(stage) * kRise * kY, center = corner + 0.5f * vec3{kWidth, kRise, 0};
        const Body rising = part(center, {kWidth, kRise, 0}, 1), falling = part(center, {kWidth, -kRise, 0}, 1);
        join(rising, falling, center);
        join(std::exchange(left, falling), rising, corner);
        join(std::exchange(right, rising), falling, corner + kWidth * kX);
    }
    const vec3 top = kStages * kRise * kY;
    const Body load = part(top, 0.5f * kX, kLoad);
    scene.physics.CreateJoint<FixedJoint>(left, load, top);

    scene.RunUntilAsleep(load);
    EXPECT_TRUE(Near(load->GetPosition(), top, 0.005));
    const float weight = (kLoad + kStages) * kGravity;  // the bars rise half as far
    EXPECT_NEAR(glm::length(rod->GetForce()), kStages * weight * kWidth / kRise,
                0.02f * kStages * weight * kWidth / kRise);
}

TEST_P(Loop, AHangingPalletCarriesManyCrates) {
    LoadedScene scene;
    const Body pallet = scene.Add({.collider = Box({3, 0.1f, 3}), .mass = 10});
    const auto joint = scene.physics.CreateJoint<FixedJoint>(nullptr, pallet, 2.0f * kY);
    for (int x = -2; x <= 2; ++x)
        for (int z = -2; z <= 2; ++z) scene.Add({.position = {1.1 * x, 0.6, 1.1 * z}, .mass = 2});
    scene.RunUntilAsleep(pallet);
    EXPECT_TRUE(Near(joint->GetForce(), 60 * kGravity * kY, 6));
    EXPECT_TRUE(Near(pallet->GetPosition(), kZero, 0.01));
}

CAIRN_BACKEND_SUITE(Contradiction);

TEST_P(Contradiction, ABodyHeldAtTwoPlacesComesToRestNoFartherOutThanEither) {
    LoadedScene scene;
    const Body body = scene.Add({});
    for (const float x : {-0.3f, 0.3f}) scene.physics.CreateJoint<FixedJoint>(nullptr, body, {x * kX}, JointFrame());
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(Near(body->GetPosition(), kZero, 0.3001));
}

TEST_P(Contradiction, ATriangleOfRodsThatCannotCloseStaysNearItsAnchor) {
    LoadedScene scene;
    const Body a = scene.Add({.collider = Ball(0.1f)}), b = scene.Add({.collider = Ball(0.1f), .position = kX}),
               c = scene.Add({.collider = Ball(0.1f), .position = -kY});
    scene.physics.CreateJoint<BallJoint>(nullptr, a, kZero);
    for (const Body& end : {b, c}) scene.physics.CreateJoint<DistanceJoint>(a, end, kZero, end->GetPosition());
    scene.physics.CreateJoint<DistanceJoint>(b, c, kX, -kY)->Length().SetLimits({5, 5});
    scene.Run(5);
    for (const Body& end : {b, c}) {
        EXPECT_LT(glm::length(end->GetPosition()), 4);
        EXPECT_LT(glm::length(end->GetLinearVelocity()), 20);
    }
}

TEST_P(Contradiction, AChainPulledBeyondItsLengthStaysInLine) {
    LoadedScene scene(GetParam(), kSleepless);
    const Chain chain(scene, {.links = 10, .load = 1, .direction = kX});
    const Body winch =
        scene.Add({.collider = nullptr, .type = BodyType::Kinematic, .position = 6.0f * kX, .velocity = kX});
    scene.physics.CreateJoint<BallJoint>(chain.bodies.back(), winch, 6.0f * kX);
    scene.Run(2);
    winch->SetLinearVelocity(kZero);
    scene.Run(3);
    for (const Body& link : chain.bodies) {
        EXPECT_LT(glm::length(link->GetPosition() * vec3{0, 1, 1}), 0.1f);
        EXPECT_LT(glm::length(link->GetLinearVelocity()), 1);
    }
}

/// Joints of every kind, with every sort of row, between random bodies.
std::vector<Body> AddTangle(Scene& scene, unsigned seed, int count, int jointCount, float mismatch) {
    std::minstd_rand engine(seed);
    const auto random = [&](float low, float high) { return low + (high - low) * float(engine() % 10000) * 1e-4f; };
    const auto point = [&](float reach) {
        return vec3{random(-reach, reach), random(-reach, reach), random(-reach, reach)};
    };
    const auto rig = [&](const JointAxis& axis) {
        if (random(0, 1) < 0.6f) axis.SetLimits({random(-1, 0), random(0.1f, 1)});
        if (random(0, 1) < 0.4f) axis.SetSpring({random(0, 500), random(0, 5), random(0, 1)});
        if (random(0, 1) < 0.2f) axis.SetMotor(JointMotor::Velocity(random(-2, 2), 30));
        if (random(0, 1) < 0.2f) axis.SetMotor(JointMotor::Position(random(-2, 2), 30));
    };
    std::vector<Body> bodies;
    bodies.reserve(std::size_t(count));
    for (int i = 0; i < count; ++i)
        bodies.push_back(scene.Add({.collider = Box(vec3{0.2f} + point(0.15f)),
                                    .position = point(1) + float(i) * kX,
                                    .mass = std::pow(10.0f, random(-1, 2))}));
    PhysicsSystem& physics = scene.physics;
    for (int i = 0; i < jointCount; ++i) {
        const auto index = std::size_t(i % count), back = std::size_t(1 + engine() % 3);
        const Body &b = bodies[index], a = index >= back ? bodies[index - back] : nullptr;
        const JointFrame inB{point(0.5f), Turn(random(0, 360), glm::normalize(point(1)))};
        const vec3 inA = b->GetPosition() + inB.position - (a ? a->GetPosition() : kZero);
        const JointFrame off{inA + point(mismatch), inB.rotation * Turn(random(0, 180 * mismatch), kY)};
        switch (engine() % 9) {
            case 0: physics.CreateJoint<BallJoint>(a, b, off, inB)->SetBreakThresholds({.force = 3000}); break;
            case 1: physics.CreateJoint<FixedJoint>(a, b, off, inB); break;
            case 2: rig(physics.CreateJoint<HingeJoint>(a, b, off, inB)->Angle()); break;
            case 3: physics.CreateJoint<SliderJoint>(a, b, off, inB)->Travel().SetLimits({-1, 1}); break;
            case 4: rig(physics.CreateJoint<UniversalJoint>(a, b, off, inB)->AngleB()); break;
            case 5: rig(physics.CreateJoint<Hinge2Joint>(a, b, off, inB)->Suspension()); break;
            case 6: physics.CreateJoint<ConeTwistJoint>(a, b, off, inB)->SetCone({0.5f, 1}); break;
            case 7: rig(physics.CreateJoint<DistanceJoint>(a, b, off, JointFrame())->Length()); break;
            default: rig(physics.CreateJoint<SixDofJoint>(a, b, off, inB)->Angular(Axis::Y));
        }
    }
    return bodies;
}

TEST_P(Contradiction, RandomJointsThatCannotAllHoldStayFiniteAndNear) {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        LoadedScene scene(GetParam(), kSleepless);
        const std::vector<Body> bodies = AddTangle(scene, seed, 10, 25, 1);
        scene.Run(2);
        for (const Body& body : bodies) EXPECT_LT(glm::length(body->GetPosition()), 50) << seed;
        for (const auto& joint : scene.physics.GetJoints()) EXPECT_TRUE(std::isfinite(glm::length(joint->GetForce())));
    }
}

/// One tangle that is large enough to be shared between threads, and a chain that is solved exactly.
std::uint64_t PlayTangle(int threads) {
    LoadedScene scene(CurrentBackend(), {.threadCount = threads, .maxSubSteps = 8});
    AddTangle(scene, 1, 1000, 2000, 0);
    const Chain chain(scene, {.load = 1000, .direction = kZ, .top = 10.0f * kZ, .type = JointType::ConeTwist});
    scene.Step(20);
    return scene.physics.GetStateHash();
}

TEST(JointDeterminism, TheBitsAreTheSameOnAnyThreadsAndEveryVectorTarget) {
    const std::uint64_t alone = PlayTangle(1);
    EXPECT_EQ(PlayTangle(2), alone);
    EXPECT_EQ(PlayTangle(5), alone);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(PlayTangle(1), alone) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace cairn::test
