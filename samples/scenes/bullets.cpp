#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr float kSpeed = 200;  // In m/s: over 3 m a step, at targets a few centimetres thick.
constexpr int kVolleys = 60;
constexpr int kStepsBetweenVolleys = 3;

class Bullets : public Scene {
public:
    explicit Bullets(Engine& engine) : Scene(engine) {
        // On the left, a static pane stops every shot, with nothing set.
        AddBody(std::make_shared<BoxCollider>(glm::vec3(2.2f, 1.6f, 0.01f)), {{-3, 1.6f, 0}}, kTeal)
            ->SetType(BodyType::Static);
        // On the right the tiles are free to move, so only a bullet is sure to hit them.
        const auto tile = std::make_shared<BoxCollider>(glm::vec3(0.26f, 0.4f, 0.05f));
        for (int row = 0; row < 8; ++row) {
            for (int column = 0; column < 8; ++column) {
                const glm::vec3 position = glm::vec3(1, 0.4f, 1.5f) + glm::vec3(0.6f * static_cast<float>(column), 0,
                                                                                -0.9f * static_cast<float>(row));
                AddBody(tile, {position}, Gradient(0.5f + static_cast<float>(row) / 14))->SetMass(8);
            }
        }
    }

    void BeforeStep(int step) override {
        if (step % kStepsBetweenVolleys != 0 || step >= kVolleys * kStepsBetweenVolleys) return;
        for (int shot = 0; shot < 3; ++shot) Fire({Random(-4.9f, -1.1f), Random(0.5f, 3), Random(20, 24)}, {0, 0, -1});
        if (step % (5 * kStepsBetweenVolleys) == 0) Fire({Random(1, 5.2f), 0.7f, 20}, {0, 0, -1})->SetBullet(true);
    }

    void OnClick(const Ray& ray) override { Fire(ray.origin + ray.direction, ray.direction)->SetBullet(true); }

private:
    std::shared_ptr<RigidBody> Fire(const glm::vec3& from, const glm::vec3& direction) {
        std::shared_ptr<RigidBody> shot = AddBody(m_Shot, {from}, kSlate);
        shot->SetMass(0.2f);
        shot->SetRestitution(0.01f);
        shot->SetAngularDamping(4);
        shot->SetLinearVelocity(kSpeed * direction);
        return shot;
    }

    std::shared_ptr<SphereCollider> m_Shot = std::make_shared<SphereCollider>(0.07f);
};

}  // namespace

const SceneInfo kBullets{.name = "bullets",
                         .summary = "Shots at 200 m/s that pass through neither a thin pane nor loose tiles",
                         .clickAction = "fire a bullet",
                         .view = {.target = {0, 0.9f, 0}, .distance = 13, .yaw = 0.55f, .pitch = 0.3f},
                         .showcaseStep = 150,
                         .create = CreateScene<Bullets>};

}  // namespace cairn::sandbox
