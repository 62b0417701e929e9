#include <array>
#include <cmath>
#include <vector>

#include "scenes/particle_scene.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using glm::vec3;

constexpr Color kIron = Color::FromHex(0x3A3F47);
constexpr int kShotStep = 50;

/// A system that holds one sheet, drawn as a surface with two faces.
struct Fabric {
    std::shared_ptr<ParticleSystem> particles;
    std::uint32_t columns;
    Color front, back;

    void Draw(DrawList& list) const {
        std::vector<std::uint32_t> indices = Triangulate();
        if (indices.empty()) return;
        std::vector<Vertex> vertices(particles->GetParticleCount(), {.normal = vec3(0, 1e-12f, 0)});
        for (std::uint32_t i = 0; i < vertices.size(); ++i)
            vertices[i].position = particles->GetInterpolatedPosition(i);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            Vertex &a = vertices[indices[i]], &b = vertices[indices[i + 1]], &c = vertices[indices[i + 2]];
            const vec3 normal = glm::cross(b.position - a.position, c.position - a.position);
            for (Vertex* corner : {&a, &b, &c}) corner->normal += normal;
        }
        for (const Color color : {front, back}) {
            list.AddMesh(std::make_shared<Mesh>(Normalized(vertices), indices, Finish::Matte), {}, vec3(1), color);
            for (Vertex& vertex : vertices) vertex.normal = -vertex.normal;
            std::ranges::reverse(indices);
        }
    }

    static std::vector<Vertex> Normalized(std::vector<Vertex> vertices) {
        for (Vertex& vertex : vertices) vertex.normal = glm::normalize(vertex.normal);
        return vertices;
    }

    /// Two triangles for each cell, less any that has lost a spring of its row or column.
    [[nodiscard]] std::vector<std::uint32_t> Triangulate() const {
        const std::uint32_t count = particles->GetParticleCount();
        std::vector<bool> toRight(count), toBelow(count);
        for (std::uint32_t i = 0; i < particles->GetSpringCount(); ++i) {
            const ParticleSpringState spring = particles->GetSpringState(i);
            if (spring.particleB == spring.particleA + 1) toRight[spring.particleA] = !spring.torn;
            if (spring.particleB == spring.particleA + columns) toBelow[spring.particleA] = !spring.torn;
        }
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i + columns + 1 < count; ++i) {
            const std::uint32_t below = i + columns;
            if (toRight[i] && toBelow[i]) indices.insert(indices.end(), {i, below, i + 1});
            if (toRight[below] && toBelow[i + 1]) indices.insert(indices.end(), {i + 1, below, below + 1});
        }
        return indices;
    }
};

class Cloth : public ParticleScene {
public:
    explicit Cloth(Engine& engine) : ParticleScene(engine) {
        AddDrape();
        AddCurtain();
        AddNet();
    }

    void BeforeStep(int step) override {
        if (step == kShotStep) Throw({0.1f, 1.5f, -6}, {0, 2, 16});
    }

    void OnClick(const Ray& ray) override { Throw(ray.origin, 22.0f * ray.direction); }

private:
    static constexpr float kNetRadius = 0.05f;

    void Throw(const vec3& from, const vec3& velocity) {
        const auto ball = AddBody(std::make_shared<SphereCollider>(0.28f), {from}, kIron);
        ball->SetMass(20);
        ball->SetLinearVelocity(velocity);
    }

    const Fabric& AddFabric(const ParticleSettings& settings, const ParticleSheet& sheet, Color front, Color back) {
        const Fabric& fabric = m_Fabrics.emplace_back(AddParticles(settings), sheet.columns, front, back);
        fabric.particles->AddSheet(sheet);
        return fabric;
    }

    /// It falls on a ball, and folds on itself.
    void AddDrape() {
        AddBody(std::make_shared<SphereCollider>(0.7f), {{-3.8f, 0.9f, 0.5f}}, kSand)->SetType(BodyType::Static);
        AddFabric({.radius = 0.035f, .damping = 1, .selfCollision = true},
                  {.corner = {-5.3f, 2.2f, -1},
                   .across = {3, 0, 0},
                   .along = {0, 0, 3},
                   .columns = 36,
                   .rows = 36,
                   .shear = {.stiffness = 15, .damping = 0.05f},
                   .bendStiffness = 0.002f},
                  kClay, kOchre);
    }

    /// It hangs in pleats from a rail, and tears.
    void AddCurtain() {
        constexpr std::uint32_t kColumns = 41;
        constexpr vec3 kMiddle{0, 3.1f, 0};
        AddBlock({1.6f, 0.035f, 0.035f}, {kMiddle + vec3(0, 0.07f, 0)}, kIron);
        for (const float x : {-1.6f, 1.6f}) AddBlock({0.04f, 1.62f, 0.04f}, {{x, 1.62f, 0}}, kIron);
        ParticleSystem& curtain = *AddFabric({.radius = 0.03f, .damping = 1},
                                             {.corner = kMiddle - vec3(1.4f, 0, 0),
                                              .across = {2.8f, 0, 0},
                                              .along = {0, -2.8f, 0.02f},
                                              .columns = kColumns,
                                              .rows = 41,
                                              .stretch = {.stiffness = 1000, .damping = 0.5f, .breakForce = 25},
                                              .shear = {.stiffness = 30, .damping = 0.05f, .breakForce = 1.5f},
                                              .bendStiffness = 0.001f},
                                             kTeal, kSlate)
                                       .particles;
        for (std::uint32_t i = 0; i < curtain.GetParticleCount(); ++i) {
            const float pleat = 0.065f * std::sin(0.8f * static_cast<float>(i % kColumns));
            curtain.SetPosition(i, curtain.GetPosition(i) * vec3(0.85f, 1, 1) + vec3(0, 0, pleat));
            curtain.SetPinned(i, i < kColumns);
        }
        // A hem, so that it tears where it is struck instead of coming off the rail.
        for (std::uint32_t i = 0; i < curtain.GetSpringCount(); ++i) {
            const ParticleSpring spring = curtain.GetSpring(i);
            if (curtain.GetSpringState(i).particleA < 5 * kColumns)
                curtain.SetSpring(i, {spring.stiffness, spring.damping});
        }
    }

    /// It is tied to four posts, and catches crates.
    void AddNet() {
        constexpr std::uint32_t kSide = 17;
        constexpr vec3 kCorner{2.5f, 1.5f, -0.8f};
        constexpr float kWidth = 2.6f;
        m_Net->AddSheet({.corner = kCorner,
                         .across = {kWidth, 0, 0},
                         .along = {0, 0, kWidth},
                         .columns = kSide,
                         .rows = kSide,
                         .particleMass = 0.03f,
                         .stretch = {.stiffness = 1e4f, .damping = 50},
                         .shear = {.stiffness = 0}});
        for (const std::uint32_t corner : {0U, kSide - 1, kSide * (kSide - 1), kSide * kSide - 1}) {
            m_Net->SetPinned(corner, true);
            AddBlock({0.04f, 0.8f, 0.04f}, {m_Net->GetPosition(corner) - vec3(0, 0.7f, 0)}, kIron);
        }
        const auto crate = std::make_shared<BoxCollider>(vec3(0.24f));
        for (int i = 0; i < 4; ++i) {
            const vec3 offset{kWidth / 2 + Random(-0.4f, 0.4f), 0.6f + 0.8f * static_cast<float>(i),
                              kWidth / 2 + Random(-0.4f, 0.4f)};
            AddBody(crate, {kCorner + offset, RandomRotation()}, kOchre)->SetMass(4);
        }
    }

    void DrawSkin(DrawList& list) const override {
        for (const Fabric& fabric : m_Fabrics) fabric.Draw(list);
        DrawCords(list, *m_Net, 0, m_Net->GetSpringCount(), 0.012f, kSlate);
    }
    [[nodiscard]] const char* GetDampingLabel() const override { return "Damping"; }

    std::shared_ptr<ParticleSystem> m_Net = AddParticles({.radius = kNetRadius, .damping = 1});
    std::vector<Fabric> m_Fabrics;
};

constexpr OrbitCamera kAll{.target = {0.1f, 1.4f, 0}, .distance = 10.5f, .yaw = 0.12f, .pitch = 0.24f};
constexpr std::array kViews{CameraPreset{"All", kAll},
                            CameraPreset{"Drape", {.target = {-3.8f, 0.8f, 0.5f}, .distance = 4, .yaw = -0.4f}},
                            CameraPreset{"Curtain", {.target = {0, 1.6f, 0}, .distance = 5.5f, .pitch = 0.1f}},
                            CameraPreset{"Net", {.target = {3.8f, 1.2f, 0.5f}, .distance = 4.5f, .yaw = 0.5f}}};

}  // namespace

const SceneInfo kCloth{.name = "cloth",
                       .summary = "A sheet that drapes, a curtain that tears and a net that catches crates",
                       .clickAction = "throw a ball",
                       .view = kAll,
                       .presets = kViews,
                       .showcaseStep = 85,
                       .create = CreateScene<Cloth>};

}  // namespace cairn::sandbox
