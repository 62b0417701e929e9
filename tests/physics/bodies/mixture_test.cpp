// Locks, materials, disabling and sleep control, mixed with each other and with effectors, hooks and events.
#include "support/scene.h"

#include <hwy/targets.h>

#include <cmath>
#include <numbers>

namespace cairn::test {
namespace {

// Locked bodies, belts and plain contacts in one heap, and so in one vector.
std::uint64_t HashOfHeap(int threads) {
    Scene scene(Backend::CPU, {.threadCount = threads});
    scene.AddGround()->SetMaterial({.staticFriction = 0.9f, .surfaceVelocity = 0.5f * kX});
    const std::shared_ptr<Collider> shapes[] = {Box(), Ball(), Capsule(0.3f, 0.2f)};
    for (int i = 0; i < 1500; ++i) {
        const glm::ivec3 cell{i % 20, i / 300, i / 20 % 15};
        const Body body = scene.Add({.collider = shapes[i % 3],
                                     .position = vec3(cell) * 0.99f + 0.6f * kY,
                                     .velocity = {i % 3 - 1, -2, i % 5 - 2},
                                     .restitution = 0.4f});
        if (i % 11 == 0) body->SetAxisLocks(AxisLocks(i / 11 % 64));
        if (i % 13 == 0) body->SetMaterial({.rollingResistance = 0.1f, .surfaceVelocity = float(i % 2) * kZ});
    }
    scene.Step(30);
    return scene.physics.GetStateHash();
}

TEST(Mixture, TheBitsAreTheSameForAnyThreadCountAndVectorTarget) {
    const std::uint64_t expected = HashOfHeap(1);
    EXPECT_EQ(HashOfHeap(3), expected);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(HashOfHeap(1), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Mixture, TheBitsAreTheSameInOtherUnits) {
    const auto play = [](float meter) {
        Scene scene(Backend::CPU, {.unitsPerMeter = meter});
        const Body belt =
            scene.Add({.collider = Box(vec3{20, 1, 20} * meter), .type = BodyType::Kinematic, .position = -meter * kY});
        belt->SetMaterial({.staticFriction = 0.9f, .rollingResistance = 0.05f, .surfaceVelocity = meter * kX});
        std::vector<Body> bodies;
        for (int i = 0; i < 12; ++i) {
            bodies.push_back(scene.Add(
                {.collider = i % 2 == 0 ? std::shared_ptr<Collider>(Ball(0.5f * meter)) : Box(vec3{0.4f * meter}),
                 .position = vec3{0.1 * i, 0.6 + 1.1 * i, 0.05 * i} * meter,
                 .restitution = 0.3f}));
            if (i % 3 != 0) bodies.back()->SetAxisLocks(i % 3 == 1 ? AxisLocks::PlaneXY : AxisLocks::RotationY);
        }
        scene.physics.AddEffector(Wind{.velocity = vec3{3, 0, 4} * meter, .density = 0.25f / (meter * meter * meter)});
        scene.physics.AddEffector(Buoyancy{.density = 0.5f / (meter * meter * meter)}, {.position = meter * kY});
        scene.physics.SetContactHook([](PendingContact& contact) { contact.surfaceVelocity *= 2; });
        bodies[1]->SetContactHookEnabled(true);
        bodies[10]->SetSleepThreshold(20 * meter);
        bodies[11]->PutToSleep();
        for (int step = 0; step < 90; ++step) {
            bodies[2]->SetEnabled(step / 20 != 1);
            belt->SetKinematicTarget(vec3{0, 0.002 * step - 1, 0} * meter, Turn(0.1f * float(step), kZ));
            scene.Step();
        }
        std::vector<vec3> places;
        places.reserve(bodies.size());
        for (const Body& body : bodies) places.push_back(body->GetPosition() / meter);
        return places;
    };
    EXPECT_EQ(play(128), play(1));
}

TEST(Mixture, ACubicMetreOfFoamHasItsMassInMillimetres) {
    Scene scene(Backend::CPU, {.unitsPerMeter = 1000});
    const Body cube = scene.Add({.collider = Box(vec3{500})});
    cube->SetDensity(20e-9f);
    EXPECT_NEAR(cube->GetMass(), 20, 1e-4);
}

TEST(Mixture, APlainTowerMovesTheSameBesideLocksAndBelts) {
    const auto topOfTower = [](bool rarities) {
        Scene scene;
        scene.AddGround();
        const Body other = scene.Add({.collider = Box(), .position = {9, 0.5f, 0}});
        if (rarities) {
            other->SetAxisLocks(AxisLocks::PlaneXY);
            other->SetMaterial({.surfaceVelocity = -kX});
        }
        const Body top = scene.AddTower(3).back();
        top->ApplyImpulse({1, 0, 2}, 3.0f * kY);
        scene.Run(1);
        return top->GetPosition();
    };
    EXPECT_TRUE(Near(topOfTower(true), topOfTower(false), 0));
}

Body Locked(Body body, AxisLocks locks) {
    body->SetAxisLocks(locks);
    return body;
}

CAIRN_BACKEND_SUITE(LockedInAField);

TEST_P(LockedInAField, APuckIsDraggedAlongItsPlaneAndSleepsWithNothingUnderIt) {
    Scene scene;
    const Body puck = Locked(scene.Add({.velocity = 4.0f * kX}), AxisLocks::PlaneXZ);
    scene.physics.AddEffector(Drag{.linear = 4, .flow = 10.0f * kY});
    scene.Run(0.25f);
    EXPECT_TRUE(Near(puck->GetLinearVelocity(), 4 * std::exp(-1.0f) * kX, 1e-3));
    scene.RunUntilAsleep(puck);
    EXPECT_TRUE(Near(puck->GetPosition(), kX, 0.01));
}

TEST_P(LockedInAField, AFlowAcrossThePlaneTakesNoWeightOffTheGround) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    const Body crate = Locked(scene.Add({.position = 0.5f * kY}), AxisLocks::PlaneXY);
    scene.physics.AddEffector(Drag{.linear = 30, .flow = 10.0f * kZ});
    scene.Run(1);
    ASSERT_EQ(crate->GetContacts().size(), 1U);
    EXPECT_NEAR(crate->GetContacts()[0].impulse / kStep, kGravity, 0.01 * kGravity);
}

TEST_P(LockedInAField, GustsKeepAwakeOnlyWhatTheyCanMove) {
    Scene scene;
    const Body wheel = Locked(scene.Add({}), AxisLocks::Translation);
    const Body slider = Locked(scene.Add({.position = 3.0f * kY}), AxisLocks::PlaneXZ);
    scene.physics.AddEffector(Turbulence{.velocity = 10.0f * kX});
    scene.Run(1);
    EXPECT_TRUE(wheel->IsSleeping());
    EXPECT_GT(slider->GetPosition().x, 1);
}

TEST_P(LockedInAField, APlankOnEndFloatsUprightOrFallsFlatAsItsLocksAllow) {
    Scene scene;
    scene.physics.AddEffector(Buoyancy{});
    const auto addPlank = [&](float x, AxisLocks locks) {
        Body plank = scene.Add({.collider = Box({0.1f, 1, 0.3f}), .position = x * kX, .rotation = Turn(5, kZ)});
        plank->SetDensity(400);
        return Locked(plank, locks);
    };
    const Body upright = addPlank(0, AxisLocks::Rotation);
    const Body flat = addPlank(9, AxisLocks::PlaneXY);
    scene.Run(15);
    EXPECT_TRUE(upright->IsSleeping() && flat->IsSleeping());
    EXPECT_NEAR(upright->GetPosition().y, 0.2, 0.005);
    EXPECT_NEAR(flat->GetPosition().y, 0.02, 0.002);
    EXPECT_NEAR((flat->GetRotation() * kY).y, 0, 0.01);
}

CAIRN_BACKEND_SUITE(LockedAndHeard);

TEST_P(LockedAndHeard, ABeadReportsTheBlowThatASlantedWallNeedsToStopIt) {
    Scene scene;
    scene.Add({.collider = Box({0.5f, 5, 5}), .type = BodyType::Static, .rotation = Turn(45, kY), .friction = 0});
    const Body bead = scene.Add({.collider = Ball(), .position = -2.0f * kX, .velocity = 3.0f * kX, .mass = 2});
    bead->SetAxisLocks(AxisLocks::Rotation | AxisLocks::TranslationY | AxisLocks::TranslationZ);
    bead->SetContactEventsEnabled(true);
    for (int step = 0; step < 30 && scene.physics.GetContactEvents().empty(); ++step) scene.Step();
    ASSERT_EQ(scene.physics.GetContactEvents().size(), 1U);
    EXPECT_NEAR(scene.physics.GetContactEvents()[0].collision.impulse, 6 * std::numbers::sqrt2, 0.1);
}

CAIRN_BACKEND_SUITE(HookedMaterial);

TEST_P(HookedMaterial, TheHookIsGivenAChildsBeltAndMayReverseOrStopIt) {
    Scene scene;
    const auto slab = Box({20, 1, 5});
    slab->SetMaterial(PhysicsMaterial{.dynamicFriction = 0.125f, .surfaceVelocity = kX});
    scene.Add({.collider = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{slab, -kY}}),
               .type = BodyType::Static});
    const Body box = scene.Add({.position = 0.5f * kY});
    box->SetContactHookEnabled(true);
    float gear = -1;
    scene.physics.SetContactHook([&](PendingContact& contact) {
        EXPECT_NEAR(contact.friction, 0.25, 1e-6);
        EXPECT_TRUE(Near(contact.surfaceVelocity, -kX, 1e-6));  // of the slab along the box
        contact.friction *= 2;
        contact.surfaceVelocity *= gear;
    });
    scene.Run(0.1f);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), -0.05f * kGravity * kX, 0.01));
    scene.Run(0.5f);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), -kX, 0.01));
    gear = 0;
    scene.RunUntilAsleep(box);
}

TEST_P(HookedMaterial, TheHookScalesStaticFrictionUntilTheBoxSlipsAndDynamicFrictionAfter) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    const Body ground = scene.AddGround();
    const Body box = scene.Add({.collider = Box({1, 0.25f, 1}), .position = 0.25f * kY});
    for (const Body& body : {ground, box}) body->SetMaterial({.staticFriction = 0.8f, .dynamicFriction = 0.4f});
    box->SetContactHookEnabled(true);
    scene.physics.SetContactHook([](PendingContact& contact) { contact.friction *= 0.5f; });
    scene.physics.SetGravity({3, -10, 0});
    scene.Run(1);
    EXPECT_TRUE(Near(box->GetPosition(), 0.25f * kY, 0.005));
    box->SetLinearVelocity(kX);
    scene.Run(1);
    EXPECT_NEAR(box->GetLinearVelocity().x, 1 + 3 - 0.2 * 10, 0.05);
}

CAIRN_BACKEND_SUITE(DisabledAmongOthers);

TEST_P(DisabledAmongOthers, AFieldPushesItOnlyWhileBothAreThere) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body body = scene.Add({.position = kX});
    const auto field = scene.physics.AddEffector(RadialForce{.acceleration = 6});
    for (const bool enabled : {true, false, true, false}) {
        body->SetEnabled(enabled);
        scene.Step(5);
    }
    scene.physics.RemoveEffector(field);
    body->SetEnabled(true);
    scene.Step(5);
    EXPECT_TRUE(Near(body->GetLinearVelocity(), 6 * 10 * kStep * kX, 1e-4));
}

// The box sleeps in the first of three sensors. It is the ground that asks for contact events.
class Pooled : public BackendTest {
protected:
    Pooled() {
        for (int i = 0; i < 3; ++i) {
            sensors.push_back(scene.Add({.type = BodyType::Static, .position = {3 * i, 0.5f, 0}}));
            sensors.back()->SetSensor(true);
        }
        ground->SetContactEventsEnabled(true);
        scene.physics.SetSleepEventsEnabled(true);
        scene.RunUntilAsleep(box);
    }

    std::string Watch() {
        std::string told;
        for (int step = 0; step < 3; ++step) {
            scene.Step();
            for (const ContactEvent& event : scene.physics.GetContactEvents())
                told += event.type == ContactEventType::Begin ? "begin " : "end ";
            for (const SensorEvent& event : scene.physics.GetSensorEvents())
                told += event.type == SensorEventType::Enter ? "enter " : "exit ";
            for (const SleepEvent& event : scene.physics.GetSleepEvents())
                told += event.type == SleepEventType::Sleep ? "sleep " : "wake ";
        }
        return told;
    }

    Scene scene{GetParam()};
    Body ground = scene.AddGround();
    Body box = scene.Add({.position = 0.5f * kY});
    std::vector<Body> sensors;
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Pooled);

TEST_P(Pooled, ABodyIsHeardToGoAndToComeBackAsleepElsewhere) {
    box->SetEnabled(false);
    EXPECT_EQ(Watch(), "end exit wake ");
    EXPECT_TRUE(box->GetContacts().empty());
    box->SetPosition({6, 0.5f, 0});
    box->SetEnabled(true);
    box->PutToSleep();
    EXPECT_EQ(Watch(), "begin enter sleep ");
    EXPECT_EQ(scene.physics.GetSensorVisitors(sensors[2]), std::vector{box->GetId()});
}

TEST_P(Pooled, OneThatIsReusedWithinAFrameCrossesNoSensorOnTheWay) {
    box->SetEnabled(false);
    box->SetPosition({9, 0.7f, 0});
    box->SetEnabled(true);
    EXPECT_EQ(Watch(), "end exit wake ");
}

TEST_P(Pooled, ASensorLosesAndFindsItsVisitorWithoutWakingIt) {
    sensors[0]->SetEnabled(false);
    EXPECT_EQ(Watch(), "exit ");
    sensors[0]->SetEnabled(true);
    EXPECT_EQ(Watch(), "enter ");
}

}  // namespace
}  // namespace cairn::test
