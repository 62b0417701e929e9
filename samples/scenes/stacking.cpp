#include <numbers>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

class Stacking : public Scene {
public:
    explicit Stacking(Engine& engine) : Scene(engine) {
        AddPyramid({0, 0, 0}, 15);
        AddPyramid({-15, 0, 12}, 7);
        AddPyramid({15, 0, 12}, 7);
        AddRoundTower({-19, 0, -6}, 26);
        AddRoundTower({19, 0, -6}, 26);
        for (const float x : {-7.5f, -2.5f, 2.5f, 7.5f}) AddColumn({x, 0, -15}, 20);
    }

    void OnClick(const Ray& ray) override {
        constexpr float kSpeed = 60;
        const auto ball = AddBody(m_Ball, {ray.origin + 3.0f * ray.direction}, Color::FromHex(0x3A3F47));
        ball->SetMass(60);
        ball->SetLinearVelocity(kSpeed * ray.direction);
    }

private:
    /// Each layer is a square one box narrower than the last, so that every box rests on four.
    void AddPyramid(const glm::vec3& base, int layers) {
        constexpr glm::vec3 kSpacing{1.06f, 1, 1.06f};
        for (int layer = 0; layer < layers; ++layer) {
            const int side = layers - layer;
            const Color color = Gradient(static_cast<float>(layer) / static_cast<float>(layers - 1));
            for (int i = 0; i < side * side; ++i) {
                const glm::vec3 cell = glm::vec3(i % side, layer, i / side) + 0.5f * glm::vec3(1 - side, 1, 1 - side);
                AddBody(m_Cube, {base + kSpacing * cell}, color);
            }
        }
    }

    /// Rings of bricks, each turned by half a brick.
    void AddRoundTower(const glm::vec3& base, int courses) {
        constexpr int kBricksInRing = 12;
        constexpr float kRadius = 3.6f;
        const float height = 2 * m_Brick->GetHalfExtents().y;
        for (int course = 0; course < courses; ++course) {
            const auto level = static_cast<float>(course);
            for (int brick = 0; brick < kBricksInRing; ++brick) {
                const float turns = (static_cast<float>(brick) + level / 2) / kBricksInRing;
                const Pose spoke{base, glm::angleAxis(2 * std::numbers::pi_v<float> * turns, glm::vec3(0, 1, 0))};
                AddBody(m_Brick, spoke.Moved({0, (level + 0.5f) * height, kRadius}), course % 5 == 4 ? kClay : kSand);
            }
        }
    }

    void AddColumn(const glm::vec3& base, int boxes) {
        for (int i = 0; i < boxes; ++i) {
            AddBody(m_Cube, {base + glm::vec3(0, static_cast<float>(i) + 0.5f, 0)}, i % 2 == 0 ? kSlate : kSand);
        }
    }

    std::shared_ptr<BoxCollider> m_Cube = std::make_shared<BoxCollider>(glm::vec3(0.5f));
    std::shared_ptr<BoxCollider> m_Brick = std::make_shared<BoxCollider>(glm::vec3(0.8f, 0.35f, 0.45f));
    std::shared_ptr<SphereCollider> m_Ball = std::make_shared<SphereCollider>(1.0f);
};

}  // namespace

const SceneInfo kStacking{.name = "stacking",
                          .summary = "Towers and pyramids to shoot a ball at",
                          .clickAction = "shoot a ball",
                          .view = {.target = {1.5f, 6, 0}, .distance = 51, .yaw = 0.35f, .pitch = 0.22f},
                          .showcaseStep = 120,
                          .create = CreateScene<Stacking>};

}  // namespace cairn::sandbox
