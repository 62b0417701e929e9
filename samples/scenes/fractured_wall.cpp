#include "scenes/ruin.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr float kShotSpeed = 45;  // In m/s.
constexpr int kFirstShot = 30;
constexpr int kSecondShot = 150;

class FracturedWall : public Scene {
public:
    explicit FracturedWall(Engine& engine) : Scene(engine), m_Wall(GetPhysics()) {
        m_Wall.AddBlock({-4, 0, -0.1f}, {4, 4, 0.1f}, 500, kSand, kClay);
        m_Wall.Raise({});
    }

    void BeforeStep(int step) override {
        if (step == kFirstShot) Fire({-1.8f, 2.3f, -6}, {0, 0, 1});
        if (step == kSecondShot) Fire({1.7f, 2, -6}, {0, 0, 1});
    }

    void OnClick(const Ray& ray) override { Fire(ray.origin + ray.direction, ray.direction); }
    void Draw(DrawList& list) const override { m_Wall.Draw(list); }

private:
    void Fire(const glm::vec3& from, const glm::vec3& direction) {
        const std::shared_ptr<RigidBody> shot = AddBody(m_Shot, {from}, kSlate);
        shot->SetMass(50);
        shot->SetLinearVelocity(kShotSpeed * direction);
    }

    Ruin m_Wall;
    std::shared_ptr<SphereCollider> m_Shot = std::make_shared<SphereCollider>(0.18f);
};

}  // namespace

const SceneInfo kFracturedWall{.name = "fractured-wall",
                               .summary = "A wall of 500 glued pieces, with holes shot in it",
                               .clickAction = "fire a cannonball",
                               .view = {.target = {0, 1.6f, 1}, .distance = 11, .yaw = 0.45f, .pitch = 0.15f},
                               .showcaseStep = kSecondShot + 24,
                               .create = CreateScene<FracturedWall>};

}  // namespace cairn::sandbox
