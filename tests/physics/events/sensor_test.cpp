// Sensors.
#include "support/scene.h"

namespace cairn::test {
namespace {

/// A static sensor, 1 m across, at the origin of a world with no gravity.
class Sensors : public BackendTest {
protected:
    Sensors() {
        scene.physics.SetGravity(kZero);
        sensor->SetSensor(true);
    }

    /// Spells the events of so many steps: + for each Enter and - for each Exit.
    std::string Watch(int steps = 1) {
        std::string signs;
        for (int step = 0; step < steps; ++step) {
            scene.Step();
            for (const SensorEvent& event : scene.physics.GetSensorEvents()) {
                signs += event.type == SensorEventType::Enter ? '+' : '-';
                last = event;
            }
        }
        return signs;
    }

    Scene scene{GetParam()};
    Body sensor = scene.Add({.type = BodyType::Static});
    SensorEvent last;
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Sensors);

TEST_P(Sensors, ABallEntersAndLeavesWhenItsSurfaceDoesAndIsNotSlowed) {
    const Body ball = scene.Add({.collider = Ball(), .position = -1.25f * kX, .velocity = 6.0f * kX});
    EXPECT_EQ(Watch(2), "");
    EXPECT_EQ(Watch(), "+");
    EXPECT_EQ(std::pair(last.sensor, last.visitor), std::pair(sensor->GetId(), ball->GetId()));
    EXPECT_EQ(scene.physics.GetSensorVisitors(sensor), std::vector{ball->GetId()});
    EXPECT_EQ(Watch(19), "");
    EXPECT_EQ(Watch(), "-");
    EXPECT_TRUE(scene.physics.GetSensorVisitors(sensor).empty());
    EXPECT_EQ(ball->GetLinearVelocity(), 6.0f * kX);
    EXPECT_EQ(scene.physics.GetStats().cpuFallback, CPUFallback::None);
}

TEST_P(Sensors, ABulletThatCrossesInOneStepEntersOnceAndLeavesOnce) {
    const Body bullet = scene.Add({.collider = Ball(0.01f), .velocity = 300.0f * kX});
    for (int offset = 0; offset < 20; ++offset) {
        bullet->SetPosition((-6 - 0.25f * float(offset)) * kX);
        EXPECT_EQ(Watch(4), "+-") << offset;
    }
}

TEST_P(Sensors, ABulletThatPassesTheCornerDoesNotEnter) {
    scene.Add({.collider = Ball(0.01f), .position = {-1, 2.1f, 0}, .velocity = {200, -200, 0}});
    EXPECT_EQ(Watch(2), "");
}

TEST_P(Sensors, ABulletThatBouncesBackWithinAStepCountsWhatLiesOnItsWayToTheWall) {
    scene.Add({.type = BodyType::Static, .position = 1.5f * kX, .restitution = 1});
    const Body bullet =
        scene.Add({.collider = Ball(0.01f), .position = -1.5f * kX, .velocity = 300.0f * kX, .restitution = 1});
    EXPECT_EQ(Watch(2), "+-");
    EXPECT_LT(bullet->GetPosition().x, -5);
}

TEST_P(Sensors, AFastSensorFindsWhatItSweepsOver) {
    const Body post = scene.Add({.collider = Ball(0.1f), .type = BodyType::Static, .position = 2.5f * kX});
    sensor->SetKinematic(true);
    sensor->SetLinearVelocity(300.0f * kX);
    EXPECT_EQ(Watch(2), "+-");
    EXPECT_EQ(last.visitor, post->GetId());
}

TEST_P(Sensors, ASpinningBladeFindsTheEdgeOfAPlateThatItsTipCuts) {
    sensor->SetCollider(Box({0.6f, 0.02f, 0.02f}));
    sensor->SetType(BodyType::Kinematic);
    sensor->SetAngularVelocity(40.0f * kZ);  // 38 degrees a step
    const Body plate = scene.Add({.collider = Box({1, 0.02f, 1}), .type = BodyType::Static});
    for (const float edge : {0.5f, 0.65f}) {
        plate->SetPosition((1 + edge) * kX);
        for (int phase = 0; phase < 10; ++phase) {
            sensor->SetRotation(Turn(-90 + 4 * float(phase), kZ));
            EXPECT_EQ(Watch(3), edge < 0.6f ? "+-" : "") << phase;
        }
    }
}

TEST_P(Sensors, ATeleportCrossesNothing) {
    const Body ball = scene.Add({.collider = Ball(), .position = -5.0f * kX});
    EXPECT_EQ(Watch(), "");
    ball->SetPosition(5.0f * kX);
    EXPECT_EQ(Watch(), "");
    ball->SetPosition(kZero);
    EXPECT_EQ(Watch(), "+");
}

TEST_P(Sensors, ABoxThatRestsInsideForTenSecondsNeverLeaves) {
    scene.physics.SetGravity(-kGravity * kY);
    scene.AddGround();
    const Body box = scene.Add({.collider = Box(vec3{0.2f}), .position = 0.2f * kY});
    EXPECT_EQ(Watch(600), "+");
    EXPECT_TRUE(box->IsSleeping());
    box->WakeUp();
    EXPECT_EQ(Watch(5), "");
}

TEST_P(Sensors, ASensorFindsASleeperWithoutWakingIt) {
    const Body box = scene.Add({.position = 5.0f * kX});
    scene.RunUntilAsleep(box);
    sensor->SetPosition(5.0f * kX);
    EXPECT_EQ(Watch(2), "+");
    sensor->SetPosition(kZero);
    EXPECT_EQ(Watch(2), "-");
    EXPECT_TRUE(box->IsSleeping());
}

TEST_P(Sensors, WhateverEndsAVisitGivesOneExit) {
    const Body box = scene.Add({.collider = Box(vec3{0.2f})});
    EXPECT_EQ(Watch(), "+");
    box->SetEnabled(false);
    EXPECT_EQ(Watch(2), "-");
    box->SetEnabled(true);
    EXPECT_EQ(Watch(2), "+");
    sensor->SetCollisionMask(2);
    EXPECT_EQ(Watch(2), "-");
    box->SetCollisionGroup(2);
    EXPECT_EQ(Watch(2), "+");
    scene.physics.DestroyRigidBody(box);
    EXPECT_EQ(Watch(2), "-");
    EXPECT_EQ(last.visitor, box->GetId());

    scene.Add({})->SetCollisionGroup(2);
    EXPECT_EQ(Watch(2), "+");
    scene.physics.DestroyRigidBody(sensor);
    EXPECT_EQ(Watch(2), "-");
    EXPECT_EQ(last.sensor, sensor->GetId());
}

TEST_P(Sensors, AStaticSensorOverlooksStaticBodiesAndOtherSensors) {
    scene.Add({.type = BodyType::Static});
    scene.Add({.collider = Ball(), .type = BodyType::Kinematic, .position = -0.9f * kX})->SetSensor(true);
    EXPECT_EQ(Watch(2), "+");  // Only the kinematic sensor has a visitor.
    EXPECT_TRUE(scene.physics.GetSensorVisitors(sensor).empty());
}

TEST_P(Sensors, TheyGoWithTheOrigin) {
    const Body ball = scene.Add({.collider = Ball(), .velocity = 0.1f * kX});
    EXPECT_EQ(Watch(), "+");
    scene.physics.ShiftOrigin({1000, 0, 0});
    EXPECT_EQ(Watch(3), "");
    ball->SetLinearVelocity(60.0f * kX);
    EXPECT_EQ(Watch(3), "-");
}

TEST(Sensor, SeesACharacterWalkThrough) {
    Scene scene;
    scene.AddGround();
    scene.Add({.type = BodyType::Static, .position = {2, 1, 0}})->SetSensor(true);
    const std::shared_ptr<Character> walker = scene.physics.CreateCharacter();
    walker->SetWalkVelocity(3.0f * kX);
    std::vector<float> places;
    for (int step = 0; step < 80; ++step) {
        scene.Step();
        for (const SensorEvent& event : scene.physics.GetSensorEvents()) {
            EXPECT_EQ(event.visitor, walker->GetBody()->GetId());
            places.push_back(walker->GetPosition().x);
        }
    }
    ASSERT_EQ(places.size(), 2U);
    const float reach = 0.5f + CharacterSettings().radius;
    EXPECT_NEAR(places[0], 2 - reach, 3 * kStep + 1e-3);
    EXPECT_NEAR(places[1], 2 + reach, 3 * kStep + 1e-3);
}

TEST(Sensor, LetsParticlesThrough) {
    Scene scene;
    scene.Add({.type = BodyType::Static})->SetSensor(true);
    const auto particles = scene.physics.CreateParticleSystem({.damping = 0});
    particles->AddParticle(kY, 1);
    scene.Run(1);
    EXPECT_NEAR(particles->GetPosition(0).y, 1 - kGravity / 2, 1e-3);
}

}  // namespace
}  // namespace cairn::test
