// A small game in the names of the Khronos tutorial. It stays outside namespace cairn, as that game's code would.
#include <cairn/tutorial.h>

#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>

namespace {

using Body = std::shared_ptr<Engine::Physics::RigidBody>;

class Game {
public:
    bool Start() {
        if (!m_Engine.Initialize()) return false;
        AddBody(std::make_shared<Engine::Physics::BoxCollider>(glm::vec3(500, 1, 500)), {0, -1, 0})->SetKinematic(true);
        box = AddBody(std::make_shared<Engine::Physics::BoxCollider>(glm::vec3(0.5f)), {-2, 3, 0});
        sphere = AddBody(std::make_shared<Engine::Physics::SphereCollider>(0.5f), {2, 5, 0});
        return true;
    }

    /// Plays at 144 frames a second until both bodies sleep. False if they are still awake at the limit.
    bool PlayUntilAsleep(int seconds) {
        for (int frame = 0; frame < 144 * seconds; ++frame) {
            m_Engine.GetPhysicsSystem().Update(1.0f / 144);
            if (box->IsSleeping() && sphere->IsSleeping()) return true;
        }
        return false;
    }

    void Blast() { m_Engine.GetPhysicsSystem().ApplyRadialImpulse({0, -1, 0}, 10, 6); }

    Body box;
    Body sphere;

private:
    Body AddBody(std::shared_ptr<Engine::Physics::Collider> collider, const glm::vec3& position) {
        Body body = m_Engine.GetPhysicsSystem().CreateRigidBody();
        body->SetCollider(std::move(collider));
        body->SetPosition(position);
        return body;
    }

    Engine::Engine m_Engine;
};

TEST(Tutorial, AGameWithDefaultBodiesComesToRestBeforeAndAfterABlast) {
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    Game game;
    ASSERT_TRUE(game.Start());
    ASSERT_TRUE(game.PlayUntilAsleep(10));
    EXPECT_NEAR(game.box->GetPosition().y, 0.5f, 0.01f);
    EXPECT_NEAR(game.sphere->GetPosition().y, 0.5f, 0.01f);

    game.Blast();
    EXPECT_FALSE(game.box->IsSleeping() || game.sphere->IsSleeping());
    // Only damping slows a rolling ball. At 0.01 a second, that takes minutes.
    ASSERT_TRUE(game.PlayUntilAsleep(900));
    EXPECT_LT(game.box->GetPosition().x, -3);
    EXPECT_GT(game.sphere->GetPosition().x, 3);
    EXPECT_NEAR(game.box->GetPosition().y, 0.5f, 0.01f);
    EXPECT_NEAR(game.sphere->GetPosition().y, 0.5f, 0.01f);
}

}  // namespace
