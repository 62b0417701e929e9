#include "support/live_bytes.h"
#include "support/scene.h"
#include "support/soundness.h"

#include <algorithm>
#include <deque>

namespace cairn::test {
namespace {

// A few bodies, joints, ropes, characters and effectors, each of which is soon replaced by a new one.
class Turnover : public Scene {
public:
    Turnover() : Scene(Backend::CPU, {.threadCount = 1}) {
        AddGround();
        Add({.type = BodyType::Static})->SetSensor(true);
        physics.SetSleepEventsEnabled(true);
    }

    void Play(int step) {
        if (step % 10 == 0) ReplaceBody(step / 10);
        if (step % 100 == 0) physics.SaveSnapshot(m_Snapshot);
        if (step % 1000 == 0) {
            m_Rope = physics.CreateParticleSystem();
            m_Rope->AddRope({.start = kY, .end = kY + kX, .segments = 3});
            m_Character = physics.CreateCharacter();
            m_Wind = physics.AddEffector(Wind{.velocity = kX});
        } else if (step % 1000 == 20) {
            physics.DestroyParticleSystem(m_Rope);
            physics.DestroyCharacter(m_Character);
            physics.RemoveEffector(m_Wind);
        }
        physics.Step();
    }

private:
    void ReplaceBody(int number) {
        const std::shared_ptr<Collider> collider = number % 2 == 0 ? std::shared_ptr<Collider>(Box()) : Ball();
        const Body body = Add({.collider = collider, .position = {1.1 * (number % 3), 0.6, 0.1 * (number % 7)}});
        body->SetContactEventsEnabled(true);
        if (number % 5 == 1) physics.CreateJoint<BallJoint>(m_Bodies.back(), body, body->GetPosition());
        if (number % 5 == 2) physics.SetPairIgnored(m_Bodies.back(), body, true);
        m_Bodies.push_back(body);
        if (m_Bodies.size() <= 3) return;
        physics.DestroyRigidBody(m_Bodies.front());
        m_Bodies.pop_front();
    }

    std::deque<Body> m_Bodies;
    std::shared_ptr<ParticleSystem> m_Rope;
    std::shared_ptr<Character> m_Character;
    std::shared_ptr<Effector> m_Wind;
    Snapshot m_Snapshot;
};

TEST(Soak, MemoryIsFlatOverAMillionStepsOfCreationAndDestruction) {
    if (CountLiveBytes() == 0) GTEST_SKIP() << "This allocator does not count its bytes.";
    Turnover world;
    std::size_t settled = 0, most = 0;
    for (int step = 0; step < 1'000'000; ++step) {
        world.Play(step);
        std::size_t& peak = step < 100'000 ? settled : most;
        if (step % 1000 == 999) peak = std::max(peak, CountLiveBytes());
    }
    RecordProperty("settledBytes", static_cast<int>(settled));
    RecordProperty("mostBytes", static_cast<int>(most));
    // A leak of one byte for each body, or of one allocation for each rope, would be more.
    EXPECT_LT(most, settled + 16'000);
    EXPECT_EQ(FindUnsoundness(world.physics), "");
}

}  // namespace
}  // namespace cairn::test
