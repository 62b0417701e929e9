#include <cmath>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr glm::ivec3 kBoxes{28, 6, 28};
constexpr glm::vec3 kSpacing{1.05f, 1, 1.05f};
constexpr int kFuseSteps = 60;
constexpr float kBlastRadius = 15;   // In metres.
constexpr float kBlastImpulse = 55;  // In N s, at the centre.

class Explosion : public Scene {
public:
    explicit Explosion(Engine& engine) : Scene(engine) {
        const auto cube = std::make_shared<BoxCollider>(glm::vec3(0.5f));
        const glm::vec3 corner = 0.5f * glm::vec3(1 - kBoxes.x, 1, 1 - kBoxes.z);
        for (int y = 0; y < kBoxes.y; ++y) {
            for (int i = 0; i < kBoxes.x * kBoxes.z; ++i) {
                const glm::vec3 position = kSpacing * (corner + glm::vec3(i % kBoxes.x, y, i / kBoxes.x));
                const Color color = Gradient(1.25f - std::hypot(position.x, position.z) / 14);
                // Unequal masses make the debris scatter, where equal ones would fly as a shell.
                AddBody(cube, {position}, color)->SetMass(Random(0.5f, 1.5f));
            }
        }
    }

    void BeforeStep(int step) override {
        if (step == kFuseSteps) Blast({0, -1, 0});
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) {
            Blast(hit->point - 2.0f * hit->normal);  // Buried, so that it throws boxes out instead of packing them in.
        }
    }

private:
    void Blast(const glm::vec3& center) { GetPhysics().ApplyRadialImpulse(center, kBlastRadius, kBlastImpulse); }
};

}  // namespace

const SceneInfo kExplosion{.name = "explosion",
                           .summary = "A block of 4,700 boxes that blows apart after a second",
                           .clickAction = "set off a blast",
                           .view = {.target = {2, 12.5f, 0}, .distance = 80, .yaw = 0.25f, .pitch = 0.17f},
                           .showcaseStep = kFuseSteps + 54,
                           .create = CreateScene<Explosion>};

}  // namespace cairn::sandbox
