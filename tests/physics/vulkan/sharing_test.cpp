// The islands that need the host step on the CPU, and the rest of the world on the device.
#include "support/scene.h"

#include <algorithm>

namespace cairn::test {
namespace {

/// Two towers of three, and a hook that counts its calls.
class VulkanSharing : public testing::Test {
protected:
    VulkanSharing() {
        physics.SetContactHook([this](PendingContact& /*contact*/) { ++calls; });
        for (const Body& cube : left) cube->SetContactEventsEnabled(true);
    }

    void ExpectShares(std::uint32_t onDevice, std::uint32_t onCpu, CPUFallback reason) {
        physics.Step();
        EXPECT_EQ(physics.GetStats().gpuBodies, onDevice);
        EXPECT_EQ(physics.GetStats().awakeBodies, onDevice + onCpu);
        EXPECT_EQ(physics.GetStats().cpuFallback, reason);
    }

    Scene scene{Backend::Vulkan, {.sleepingEnabled = false}};
    PhysicsSystem& physics = scene.physics;
    Body ground = scene.AddGround();
    std::vector<Body> left = scene.AddTower(3), right = scene.AddTower(3, 5.0f * kX);
    int calls = 0;
};

TEST_F(VulkanSharing, AHookTakesOneIslandWhichNoticesNeitherTheChangeNorItsEnd) {
    scene.Run(0.5f);
    const vec3 settled = left[2]->GetPosition();
    for (int round = 0; round < 6; ++round) {
        const bool hooked = round % 2 == 0;
        left[2]->SetContactHookEnabled(hooked);
        calls = 0;
        for (int step = 0; step < 4; ++step) {
            ExpectShares(hooked ? 3 : 6, hooked ? 3 : 0, hooked ? CPUFallback::Hook : CPUFallback::None);
            EXPECT_TRUE(physics.GetContactEvents().empty());
            EXPECT_TRUE(Near(left[2]->GetPosition(), settled, 2e-4));
            EXPECT_EQ(left[1]->GetContacts().size(), 2U);
            EXPECT_EQ(ground->GetContacts().size(), 2U);
        }
        EXPECT_EQ(calls, hooked ? 4 : 0);
    }
}

TEST_F(VulkanSharing, ABallThatStrikesTheCpusIslandGoesThereAndComesBackWithOneEventEachWay) {
    left[0]->SetContactHookEnabled(true);
    left[2]->SetRestitution(1);
    const Body ball = scene.Add({.collider = Ball(0.2f), .position = {0, 4, 0}, .mass = 0.01f, .restitution = 0.8f});
    std::vector<ContactEventType> events;
    std::uint32_t mostOnCpu = 0;
    for (int step = 0; step < 40; ++step) {
        physics.Step();
        mostOnCpu = std::max(mostOnCpu, physics.GetStats().awakeBodies - physics.GetStats().gpuBodies);
        for (const ContactEvent& event : physics.GetContactEvents()) {
            if (event.collision.bodyB == ball->GetId()) events.push_back(event.type);
        }
    }
    EXPECT_EQ(events, (std::vector{ContactEventType::Begin, ContactEventType::End}));
    EXPECT_EQ(mostOnCpu, 4U);
    ExpectShares(4, 3, CPUFallback::Hook);
    EXPECT_NEAR(ball->GetPosition().y, 3.2 + 0.8 * 0.8 * 0.8, 0.03);
}

TEST_F(VulkanSharing, AKinematicBodyThatCarriesBothSharesMovesOnce) {
    left[0]->SetContactHookEnabled(true);
    ground->SetType(BodyType::Kinematic);
    ground->SetLinearVelocity(0.1f * kY);
    scene.Run(1);
    EXPECT_NEAR(ground->GetPosition().y, -0.9, 1e-5);
    EXPECT_NEAR(left[2]->GetPosition().y, 2.6, 0.005);
    EXPECT_NEAR(right[2]->GetPosition().y, 2.6, 0.005);
    EXPECT_EQ(physics.GetStats().awakeBodies, 7U);
}

TEST_F(VulkanSharing, AJointTakesItsPartnerAlong) {
    left[0]->SetContactHookEnabled(true);
    const auto joint =
        physics.CreateJoint<DistanceJoint>(left[2], right[2], left[2]->GetPosition(), right[2]->GetPosition());
    ExpectShares(0, 6, CPUFallback::Hook);
    physics.DestroyJoint(joint);
    ExpectShares(3, 3, CPUFallback::Hook);
}

TEST_F(VulkanSharing, APairRoutineTakesOnlyTheRarerOfItsTypes) {
    scene.Add({.collider = Capsule(), .position = {-5, 9, 0}});
    physics.SetPairRoutine(ColliderType::Box, ColliderType::Capsule,
                           [](const PlacedCollider&, const PlacedCollider&, float) { return ContactPatch(); });
    ExpectShares(6, 1, CPUFallback::Routine);
    physics.SetPairRoutine(ColliderType::Box, ColliderType::Capsule, nullptr);
    ExpectShares(7, 0, CPUFallback::None);
}

TEST_F(VulkanSharing, ABodyWithMoreJointsThanThereAreColoursIsHeldByThemAll) {
    const Body hub = scene.Add({.position = {-9, 5, 0}});
    for (int i = 0; i < 33; ++i) physics.CreateJoint<BallJoint>(nullptr, hub, vec3{-9, 5, 0});
    for (int step = 0; step < 10; ++step) ExpectShares(6, 1, CPUFallback::Joint);
    EXPECT_NEAR(hub->GetPosition().y, 5, 1e-3);
}

TEST_F(VulkanSharing, ASlabOnThousandsOfTrianglesLiesOnThem) {
    constexpr int kSide = 50;
    const HeightField field{kSide, std::vector<float>(std::size_t{kSide} * kSide, 1), glm::vec2(0.1f)};
    scene.Add(
        {.collider = std::make_shared<HeightFieldCollider>(field), .type = BodyType::Static, .position = {-20, 0, 0}});
    const Body slab = scene.Add({.collider = Box({5, 0.5f, 5}), .position = {-17.55f, 1.5f, 2.45f}});
    for (int step = 0; step < 10; ++step) ExpectShares(6, 1, CPUFallback::Collider);
    EXPECT_NEAR(slab->GetPosition().y, 1.5, 0.005);
}

TEST_F(VulkanSharing, ParticlesThatAreTooCrowdedGoToTheCpuWithWhatTheyTouch) {
    const auto grains = physics.CreateParticleSystem({.damping = 0, .selfCollision = true});
    grains->AddParticle({0, 3.02f, 0}, 1);
    ExpectShares(6, 0, CPUFallback::None);
    for (int i = 0; i < 300; ++i) grains->AddParticle({0, 9, 0}, 1);
    for (int step = 0; step < 6; ++step) ExpectShares(3, 3, CPUFallback::Particles);
    EXPECT_EQ(physics.GetStats().awakeParticles, 301U);
    EXPECT_NEAR(grains->GetPosition(0).y, 3.02, 0.005);
    physics.DestroyParticleSystem(grains);
    ExpectShares(6, 0, CPUFallback::None);
}

TEST_F(VulkanSharing, ALargeSheetFallsOnTheCpuWhileASmallOneFallsOnTheDevice) {
    std::vector<std::shared_ptr<ParticleSystem>> sheets;
    for (const std::uint32_t side : {100U, 4U}) {
        sheets.push_back(physics.CreateParticleSystem({.damping = 0}));
        sheets.back()->AddSheet(
            {.corner = {0, 20, 0}, .across = 9.0f * kX, .along = 9.0f * kZ, .columns = side, .rows = side});
    }
    for (int step = 0; step < 6; ++step) ExpectShares(6, 0, CPUFallback::Particles);
    for (const auto& sheet : sheets) EXPECT_NEAR(sheet->GetVelocity(5).y, -0.1 * kGravity, 1e-3);
    EXPECT_EQ(physics.GetStats().awakeParticles, 10016U);
}

TEST_F(VulkanSharing, ASnapshotHoldsBothShares) {
    left[0]->SetContactHookEnabled(true);
    scene.Run(0.5f);
    const vec3 settled = left[2]->GetPosition();
    const Snapshot snapshot = physics.SaveSnapshot();
    left[2]->SetPosition(9.0f * kY);
    scene.Step(2);
    ASSERT_TRUE(physics.RestoreSnapshot(physics.LoadSnapshot(snapshot.Save())));
    ExpectShares(3, 3, CPUFallback::Hook);
    EXPECT_TRUE(physics.GetContactEvents().empty());
    EXPECT_TRUE(Near(left[2]->GetPosition(), settled, 2e-4));
}

}  // namespace
}  // namespace cairn::test
