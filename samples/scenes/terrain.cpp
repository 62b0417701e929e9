#include <cmath>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr std::uint32_t kSamples = 129;
constexpr float kSpacing = 0.5f;
constexpr float kHalfWidth = (kSamples - 1) * kSpacing / 2;
constexpr glm::vec2 kShaft{2, 9};  // The middle of the hole, in X and Z.
constexpr float kShaftRadius = 2.5f;

/// A valley that winds down towards +Z, and fades into the ground at the edges.
float HeightAt(const glm::vec2& p) {
    const float fromFloor = p.x - 4 * std::sin(0.13f * p.y - 0.6f);
    const float sides = 9 * (1 - std::exp(-fromFloor * fromFloor / 160));
    const float bumps = 0.7f * std::sin(0.55f * p.x + 1.3f * std::cos(0.3f * p.y)) * std::sin(0.47f * p.y);
    const glm::vec2 fade = glm::smoothstep(0.0f, 15.0f, kHalfWidth - glm::abs(p));
    return (5 - 0.2f * p.y + sides + bumps) * fade.x * fade.y - 0.2f;
}

class Terrain : public Scene {
public:
    explicit Terrain(Engine& engine) : Scene(engine) {
        HeightField field{.columns = kSamples, .spacing = glm::vec2(kSpacing), .thickness = 0.5f};
        for (std::uint32_t row = 0; row < kSamples; ++row) {
            for (std::uint32_t column = 0; column < kSamples; ++column) {
                const glm::vec2 place = kSpacing * glm::vec2(column, row) - kHalfWidth;
                field.heights.push_back(HeightAt(place));
                if (glm::distance(place, kShaft) < kShaftRadius) field.holes.push_back(row * (kSamples - 1) + column);
            }
        }
        const Pose corner{{-kHalfWidth, 0, -kHalfWidth}};
        AddBody(std::make_shared<HeightFieldCollider>(field), corner, Color::FromHex(0x66804F))
            ->SetType(BodyType::Static);

        m_Debris = {Rock(0.5f),
                    Rock(0.65f),
                    Rock(0.8f),
                    Rock(1),
                    std::make_shared<CylinderCollider>(0.4f, 0.9f),
                    std::make_shared<SphereCollider>(0.55f)};
        for (int row = 0; row < 12; ++row) {
            for (int column = -8; column <= 8; ++column) {
                const glm::vec2 place = 2.1f * glm::vec2(column, row - 8);
                Drop({place.x, HeightAt(place) + Random(2, 5), place.y});
            }
        }
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) Drop(hit->point + glm::vec3(0, 5, 0));
    }

private:
    void Drop(const glm::vec3& position) {
        const auto& shape = m_Debris[m_Dropped++ % m_Debris.size()];
        AddBody(shape, {position, RandomRotation()}, Gradient(Random(0.45f, 1)))->SetDensity(2500);
    }

    std::vector<std::shared_ptr<Collider>> m_Debris;
    std::size_t m_Dropped = 0;
};

}  // namespace

const SceneInfo kTerrain{.name = "terrain",
                         .summary = "Rocks, logs and balls that roll down a height field with a hole in it",
                         .clickAction = "drop a rock",
                         .view = {.target = {0, 6, 0}, .distance = 54, .yaw = 0.2f, .pitch = 0.42f},
                         .showcaseStep = 240,
                         .create = CreateScene<Terrain>};

}  // namespace cairn::sandbox
