// Worlds that no game should make. They stay finite, and the work and the memory of a step stay bounded.
#include "support/live_bytes.h"
#include "support/scene.h"
#include "support/soundness.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>

namespace cairn::test {
namespace {

constexpr std::size_t kMebibyte = 1 << 20;

class ExtremeWorld : public testing::Test, protected Scene {
protected:
    ExtremeWorld() : Scene(Backend::CPU) {}

    void Endure(int steps) {
        for (int step = 0; step < steps; ++step) {
            Step();
            ASSERT_EQ(FindUnsoundness(physics), "") << "at step " << step;
            const PhysicsStats stats = physics.GetStats();
            mostWork = std::max(mostWork, std::uint64_t{stats.contacts} * stats.subSteps);
            for (const Body& body : physics.GetBodies())
                fastest = std::max(fastest, glm::length(body->GetLinearVelocity()));
        }
    }

    std::uint64_t mostWork = 0;  // contacts times sub-steps
    float fastest = 0;
};

TEST_F(ExtremeWorld, TwoThousandBodiesAtOnePointSolveOnlyAFewContactsEach) {
    physics.SetGravity(kZero);
    const auto ball = Ball();
    for (int i = 0; i < 2000; ++i) Add({.collider = ball});
    Endure(20);
    EXPECT_LE(mostWork, 4 * 2000 * 100);
    EXPECT_LT(fastest, 50);
    EXPECT_LT(CountLiveBytes(), std::size_t{320} * 2000 * 1999 / 2);  // for each pair
}

TEST_F(ExtremeWorld, ABodyThatIsCrushedBetweenTwoKinematicOnesIsNotShotOut) {
    physics.SetGravity(kZero);
    Add({.rotation = Turn(5, kZ)});
    for (const vec3& side : {kX, -kX})
        Add({.collider = Box({1, 5, 5}), .type = BodyType::Kinematic, .position = 2.0f * side, .velocity = -side});
    Endure(300);
    EXPECT_LT(fastest, 50);
}

TEST_F(ExtremeWorld, OneBodyUnderFiveThousandOthersThrowsNoneAndLetsNoneThrough) {
    AddGround();
    Add({.collider = Box({40, 0.5f, 40}), .position = 0.5f * kY});
    const auto cube = Box();
    for (int i = 0; i < 5000; ++i) {
        const int row = i / 71;
        Add({.collider = cube, .position = {1.1 * (i % 71) - 39, 1.5, 1.1 * row - 39}});
    }
    Endure(30);
    for (const Body& body : physics.GetBodies())
        EXPECT_GT(body->GetPosition().y, body->GetCollider() == cube ? 0.45f : -1.01f);
    EXPECT_LE(mostWork, 2 * 131072);
    EXPECT_LT(fastest, 10);
    EXPECT_LT(CountLiveBytes(), 64 * kMebibyte);
}

TEST_F(ExtremeWorld, AMassRatioOfAMillionGainsNoEnergy) {
    AddGround();
    Add({.position = 0.5f * kY});
    const Body load = Add({.position = 1.5f * kY, .mass = 1e6f});
    const Body link = Add({.collider = Ball(0.1f), .position = {5, 9, 0}});
    const Body bob = Add({.position = {6, 8, 0}, .mass = 1e6f});
    physics.CreateJoint<BallJoint>(nullptr, link, {5, 9.5f, 0});
    physics.CreateJoint<BallJoint>(link, bob, {5, 8.5f, 0});
    for (int step = 0; step < 300; ++step) {
        Endure(1);
        ASSERT_GT(load->GetPosition().y, 0.45f);
        ASSERT_LT(load->GetPosition().y, 1.51f);
        ASSERT_LT(bob->GetPosition().y, 8.05f);
    }
}

TEST_F(ExtremeWorld, ABodyThatFallsForEverKeepsToTheSpeedLimit) {
    AddGround();
    const Body body = Add({.position = {500, 0, 0}, .spin = {1, 2, 3}});
    body->SetGravityScale(1000);  // so that half an hour is as good as three weeks
    Endure(1000);
    const std::size_t bytes = CountLiveBytes();
    Endure(100'000);
    EXPECT_NEAR(body->GetLinearVelocity().y, -1e5f, 200);
    EXPECT_LT(body->GetPosition().y, -1e8f);
    EXPECT_LE(CountLiveBytes(), bytes + 4096);
}

TEST_F(ExtremeWorld, ABodyThatFallsPastTheLimitOfPositionsCanStillBeSaved) {
    AddGround();
    const Body body = Add({.position = {500, -0.999e9f, 0}, .velocity = -1e5f * kY, .spin = {1, 2, 3}});
    Endure(2000);
    EXPECT_LT(body->GetPosition().y, -1.002e9f);
    EXPECT_TRUE(physics.RaycastAny(kY, -kY, 2));
    physics.RestoreSnapshot(physics.LoadSnapshot(physics.SaveSnapshot().Save()));
    Endure(10);
    EXPECT_NEAR(body->GetLinearVelocity().y, -1e5f, 200);
}

TEST_F(ExtremeWorld, AFrameOfAnHourRunsAFewStepsAndIsThenForgotten) {
    const Body body = Add({});
    body->ApplyForce(kX);
    physics.Update(3600);
    EXPECT_EQ(physics.GetStats().steps, 8U);
    EXPECT_NEAR(body->GetLinearVelocity().x, 8 * kStep, kStep);
    physics.Update(kStep);
    EXPECT_EQ(physics.GetStats().steps, 9U);
}

struct Brittle {
    void Check() const {
        if (broken) throw std::runtime_error("the asset is gone");
    }
    bool broken = false;
};

struct Orb : ConvexCollider, Brittle {
    [[nodiscard]] vec3 Support(const vec3& direction) const override {
        Check();
        return 0.5f * direction;
    }
};

struct Shelf : ConcaveCollider, Brittle {
    [[nodiscard]] Bounds GetLocalBounds() const override { return {{-2, -1, -2}, {2, 0, 2}}; }
    void FindParts(const Bounds& /*region*/, PartSink& parts) const override {
        parts.AddBox(-0.5f * kY, {2, 0.5f, 2});
        Check();
    }
};

TEST_F(ExtremeWorld, CollidersThatStartToThrowAreLoggedOnceEachAndGoOnColliding) {
    const auto orb = std::make_shared<Orb>();
    const auto shelf = std::make_shared<Shelf>();
    Add({.collider = shelf, .type = BodyType::Static});
    const Body body = Add({.collider = orb, .position = kY});
    orb->broken = shelf->broken = true;
    Endure(60);
    EXPECT_NEAR(body->GetPosition().y, 0.5f, 0.02f);
    RaycastHit hit;
    EXPECT_TRUE(physics.Raycast({1.5f, 5, 1.5f}, -kY, 10, hit));
    const std::vector<std::string> log = TakeLog();
    EXPECT_EQ(log.size(), 2U);
    for (const std::string& line : log) EXPECT_NE(line.find("the asset is gone"), std::string::npos) << line;
}

TEST_F(ExtremeWorld, CollidersThatThrowFromTheStartAreRejected) {
    const auto orb = std::make_shared<Orb>();
    const auto shelf = std::make_shared<Shelf>();
    orb->broken = shelf->broken = true;
    EXPECT_EQ(Add({.collider = orb})->GetCollider(), nullptr);
    EXPECT_EQ(Add({.collider = shelf})->GetCollider(), nullptr);
    EXPECT_EQ(TakeLog().size(), 2U);
}

TEST_F(ExtremeWorld, APairRoutineThatThrowsFindsNoContact) {
    AddGround();
    const Body ball = Add({.collider = Ball(), .position = 0.5f * kY});
    physics.SetPairRoutine(ColliderType::Sphere, ColliderType::Box,
                           [](const PlacedCollider& /*a*/, const PlacedCollider& /*b*/,
                              float /*range*/) -> ContactPatch { throw std::logic_error("not written yet"); });
    Endure(30);
    EXPECT_NEAR(ball->GetPosition().y, 0.5f - kGravity / 8, 1e-3f);
    EXPECT_EQ(TakeLog().size(), 1U);
}

}  // namespace
}  // namespace cairn::test
