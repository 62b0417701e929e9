// Sleep events, the list of moved bodies, and what all events share.
#include "support/scene.h"

namespace cairn::test {
namespace {

using Ids = std::vector<BodyId>;

class BodyEvents : public BackendTest {
protected:
    /// Spells the sleep events of so many steps: S or W, and 0 for the lower cube or 1 for the upper.
    std::string Watch(int steps) {
        std::string letters;
        for (int step = 0; step < steps; ++step) {
            scene.Step();
            for (const SleepEvent& event : scene.physics.GetSleepEvents()) {
                letters += event.type == SleepEventType::Sleep ? 'S' : 'W';
                letters += event.body == tower[0]->GetId() ? '0' : '1';
            }
        }
        return letters;
    }

    Scene scene{GetParam()};
    Body ground = scene.AddGround();
    std::vector<Body> tower = scene.AddTower(2);
};

CAIRN_INSTANTIATE_FOR_BACKENDS(BodyEvents);

TEST_P(BodyEvents, EachBodyOfAnIslandIsToldOnceAsItSleepsAndWakes) {
    scene.physics.SetSleepEventsEnabled(true);
    EXPECT_EQ(Watch(60), "S0S1");
    tower[0]->ApplyImpulse(0.01f * kX);
    EXPECT_EQ(Watch(1), "W0W1");
    EXPECT_EQ(Watch(60), "S0S1");
    scene.physics.DestroyRigidBody(tower[1]);
    EXPECT_EQ(Watch(1), "W0");
}

TEST_P(BodyEvents, SleepIsToldOnlyWhileItIsAskedFor) {
    EXPECT_FALSE(scene.physics.AreSleepEventsEnabled());
    EXPECT_EQ(Watch(60), "");
    scene.physics.SetSleepEventsEnabled(true);
    EXPECT_EQ(Watch(2), "");
    tower[0]->WakeUp();
    EXPECT_EQ(Watch(1), "W0W1");
}

TEST_P(BodyEvents, OnlyBodiesThatMovedAreListed) {
    scene.RunUntilAsleep(tower[0]);
    EXPECT_EQ(scene.physics.GetMovedBodies(), Ids());
    const Body lift = scene.Add({.type = BodyType::Kinematic, .position = {5, 1, 0}, .velocity = kY});
    scene.Add({.type = BodyType::Kinematic, .position = {-5, 1, 0}});
    const Body ball = scene.Add({.collider = Ball(), .position = {9, 9, 0}});
    scene.physics.Update(3.5f * kStep);
    EXPECT_EQ(scene.physics.GetMovedBodies(), (Ids{lift->GetId(), ball->GetId()}));
    scene.physics.DestroyRigidBody(ball);
    EXPECT_EQ(scene.physics.GetMovedBodies(), Ids{lift->GetId()});
}

TEST_P(BodyEvents, DrawingOnlyTheMovedBodiesKeepsEveryPoseRight) {
    tower[1]->SetPosition(1.6f * kY);
    vec3 drawn = tower[1]->GetPosition();
    for (int frame = 0; frame < 90; ++frame) {
        scene.physics.Update((frame % 3 == 0 ? 2.3f : 0.4f) * kStep);
        for (const BodyId id : scene.physics.GetMovedBodies()) {
            if (id == tower[1]->GetId()) drawn = tower[1]->GetInterpolatedPosition();
        }
        ASSERT_EQ(drawn, tower[1]->GetInterpolatedPosition()) << frame;
    }
    EXPECT_EQ(scene.physics.GetMovedBodies(), Ids());
}

CAIRN_BACKEND_SUITE(JointBreaks);

TEST_P(JointBreaks, AreMetOnceByACallbackAndKeptByTheUpdate) {
    Scene scene;
    const Body weight = scene.Add({.mass = 100});
    scene.physics.CreateJoint<BallJoint>(weight, nullptr, kY)->SetBreakThresholds({.force = 100});
    std::size_t met = 0;
    scene.physics.SetPostStepCallback([&](float /*timeStep*/) { met += scene.physics.GetJointBreakEvents().size(); });
    scene.physics.Update(7.5f * kStep);
    EXPECT_EQ(met, 1U);
    EXPECT_EQ(scene.physics.GetJointBreakEvents().size(), 1U);
}

/// Everything that is told of 400 balls which fall through a sensor, in a wind, with some hooked and some filtered.
std::vector<double> Chronicle(int threads, float meter) {
    Scene scene(Backend::CPU, {.threadCount = threads, .unitsPerMeter = meter});
    PhysicsSystem& physics = scene.physics;
    scene.Add({.collider = Box(vec3{50, 1, 50} * meter), .type = BodyType::Static, .position = -meter * kY});
    scene.Add({.collider = Box(vec3{9, 0.1f, 9} * meter), .type = BodyType::Static, .position = 1.2f * meter * kY})
        ->SetSensor(true);
    for (int i = 0; i < 400; ++i) {
        const glm::ivec3 cell{i % 10, i / 100, i / 10 % 10};
        const vec3 place = vec3(cell) * 0.45f + vec3{0.03f * float(cell.y), 0.3f, 0};
        const Body ball = scene.Add({.collider = Ball(0.2f * meter), .position = place * meter, .restitution = 0.3f});
        ball->SetContactEventsEnabled(true);
        ball->SetContactHookEnabled(i % 3 == 0);
        ball->SetPairFilterEnabled(i % 7 == 0);
    }
    std::vector<double> told;
    const auto number = [](BodyId id) { return double(std::uint64_t(id)); };
    physics.SetSleepEventsEnabled(true);
    physics.SetPairFilter([](BodyId a, BodyId b) { return (std::uint64_t(a) + std::uint64_t(b)) % 5 != 0; });
    physics.SetContactHook([&](PendingContact& contact) { told.push_back(number(contact.collision.bodyB)); });
    const float perVolume = 1 / (meter * meter * meter);
    physics.AddEffector(Turbulence{.gustSpeed = 5 * meter, .gustSize = 2 * meter, .density = 1.2f * perVolume});
    physics.AddEffector(Buoyancy{.density = 50 * perVolume}, {.position = 0.3f * meter * kY});
    for (int step = 0; step < 45; ++step) {
        physics.Step();
        for (const auto& [type, hit] : physics.GetContactEvents())
            told.insert(told.end(), {double(type), number(hit.bodyA), number(hit.bodyB), hit.impulse / meter});
        for (const SensorEvent& event : physics.GetSensorEvents())
            told.insert(told.end(), {double(event.type), number(event.visitor)});
        for (const SleepEvent& event : physics.GetSleepEvents()) told.push_back(number(event.body));
    }
    return told;
}

TEST(EventOrder, IsTheSameForAnyThreadCountAndUnit) {
    const std::vector<double> told = Chronicle(1, 1);
    EXPECT_GT(told.size(), 2000U);
    EXPECT_TRUE(Chronicle(4, 1) == told);
    EXPECT_TRUE(Chronicle(1, 128) == told);
}

}  // namespace
}  // namespace cairn::test
