#include <cmath>
#include <numbers>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using std::make_shared;

constexpr float kPi = std::numbers::pi_v<float>;

/// Sweeps a curve, which gives a radius and a height for each fraction from 0 to 1, round the Y axis.
template <class Curve>
std::shared_ptr<Collider> Lathe(std::uint32_t sides, std::uint32_t rings, Curve curve) {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < sides * (rings + 1); ++i) {
        const std::uint32_t ring = i / sides;
        const glm::vec2 point = curve(static_cast<float>(ring) / static_cast<float>(rings));
        const float angle = 2 * kPi * static_cast<float>(i % sides) / static_cast<float>(sides);
        vertices.emplace_back(point.x * std::sin(angle), point.y, point.x * std::cos(angle));
        const std::uint32_t next = ring * sides + (i + 1) % sides;
        if (ring < rings) indices.insert(indices.end(), {i, next, next + sides, i, next + sides, i + sides});
    }
    return make_shared<MeshCollider>(vertices, indices);
}

glm::vec2 RingSection(float t) { return {0.55f + 0.22f * std::cos(2 * kPi * t), 0.22f * std::sin(2 * kPi * t)}; }
glm::vec2 BowlSection(float t) { return {6 * t, 0.02f + 2.2f * t * t * t}; }

std::shared_ptr<Collider> Stool() {
    const auto leg = make_shared<CylinderCollider>(0.09f, 0.45f);
    std::vector<CompoundChild> parts{{make_shared<BoxCollider>(glm::vec3(0.55f, 0.08f, 0.55f)), {0, 0.5f, 0}}};
    for (const float x : {-0.4f, 0.4f}) {
        for (const float z : {-0.4f, 0.4f}) parts.push_back({leg, {x, 0, z}});
    }
    return make_shared<CompoundCollider>(parts);
}

class Shapes : public Scene {
public:
    explicit Shapes(Engine& engine) : Scene(engine) {
        const auto die = make_shared<BoxCollider>(glm::vec3(0.5f));
        die->SetMargin(0.18f);
        const auto pebble = make_shared<SphereCollider>(0.5f);
        pebble->SetScale({1.4f, 0.7f, 1});
        const std::vector<glm::vec2> gable{{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.2f}, {0, 0.7f}, {-0.5f, 0.2f}};
        m_Shapes = {make_shared<BoxCollider>(glm::vec3(0.5f)),
                    die,
                    make_shared<SphereCollider>(0.55f),
                    pebble,
                    make_shared<CapsuleCollider>(0.35f, 0.4f),
                    make_shared<TaperedCapsuleCollider>(0.5f, 0.25f, 0.4f),
                    make_shared<CylinderCollider>(0.5f, 0.55f),
                    make_shared<TaperedCylinderCollider>(0.6f, 0.35f, 0.5f),
                    make_shared<ConeCollider>(0.6f, 0.7f),
                    make_shared<ConvexHullCollider>(gable, 0.4f),
                    Rock(0.7f),
                    Stool(),
                    Lathe(20, 12, RingSection)};

        // One of each stands in a row, and the rest rain into a bowl.
        AddBody(Lathe(48, 10, BowlSection), {{0, 0, -2}}, kSand)->SetType(BodyType::Static);
        for (std::size_t i = 0; i < m_Shapes.size(); ++i) {
            const auto place = static_cast<float>(i) - 6;
            Add(i, {{1.5f * place, -m_Shapes[i]->GetBounds().low.y, 6.5f - 0.07f * place * place}});
        }
        for (std::size_t i = 0; i < 7 * m_Shapes.size(); ++i) {
            const float turn = 2.4f * static_cast<float>(i);
            const float radius = i % 2 == 0 ? 3.6f : 1.8f;
            const glm::vec3 position(radius * std::cos(turn), 3 + turn / 14, radius * std::sin(turn) - 2);
            Add((i + 3 * (i / m_Shapes.size())) % m_Shapes.size(), {position, RandomRotation()});
        }
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) {
            Add(m_Clicks++ % m_Shapes.size(), {hit->point + glm::vec3(0, 5, 0), RandomRotation()});
        }
    }

private:
    void Add(std::size_t shape, const Pose& pose) {
        const float fraction =
            static_cast<float>(shape * 5 % m_Shapes.size()) / static_cast<float>(m_Shapes.size() - 1);
        AddBody(m_Shapes[shape], pose, Gradient(fraction))->SetDensity(500);
    }

    std::vector<std::shared_ptr<Collider>> m_Shapes;
    std::size_t m_Clicks = 0;
};

}  // namespace

const SceneInfo kShapes{.name = "shapes",
                        .summary = "Every movable collider, in a row and heaped in a mesh bowl",
                        .clickAction = "drop a shape",
                        .view = {.target = {0, 0.6f, 1}, .distance = 19, .yaw = 0, .pitch = 0.55f},
                        .showcaseStep = 240,
                        .create = CreateScene<Shapes>};

}  // namespace cairn::sandbox
