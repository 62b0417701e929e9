#include <imgui.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using glm::vec3;

constexpr Color kWater = Color::FromHex(0x4FA3C7);
constexpr vec3 kUp{0, 1, 0};

/// One station for each built-in field.
class ForceFields : public Scene {
public:
    explicit ForceFields(Engine& engine) : Scene(engine) {
        AddWind({-11, 0, 5});
        AddPool({0, 0, 5});
        AddSyrup({11, 0, 5});
        AddStreamers({-13, 0, -7});
        AddTornado({0, 0, -7});
        AddPlanet({13, 6, -7});
    }

    ~ForceFields() override {
        for (const Station& station : m_Stations) GetPhysics().RemoveEffector(station.effector);
        GetPhysics().DestroyParticleSystem(m_Streamers);
    }

    void BeforeStep(int /*step*/) override {
        for (const auto& ball : m_Sinkers) {
            if (ball->GetPosition().y > 0.4f) continue;
            ball->SetPosition(ball->GetPosition() + 7.0f * kUp);
            ball->SetLinearVelocity(vec3(0));
        }
    }

    /// The walls of the pool shelter what is in it.
    void OnClick(const Ray& ray) override {
        if (const auto hit = Pick(ray))
            GetPhysics().ApplyRadialImpulse(hit->point + 0.2f * hit->normal, 5, 1, {.walls = ~0U});
    }

    void ShowControls() override {
        for (const auto& [name, effector] : m_Stations) {
            bool enabled = effector->IsEnabled();
            if (ImGui::Checkbox(name, &enabled)) effector->SetEnabled(enabled);
        }
    }

    void Draw(DrawList& list) const override {
        const EffectorRegion pool = m_Pool->GetRegion();
        if (m_Pool->IsEnabled()) list.AddBox({pool.position}, pool.halfExtents, kWater);
        if (m_Syrup->IsEnabled()) DrawFrame(list, m_Syrup->GetRegion());
        for (std::uint32_t i = 0; i < m_Streamers->GetSpringCount(); ++i) {
            const ParticleSpringState spring = m_Streamers->GetSpringState(i);
            const vec3 from = m_Streamers->GetInterpolatedPosition(spring.particleA);
            const vec3 to = m_Streamers->GetInterpolatedPosition(spring.particleB);
            list.AddCapsule(Between(from, to), kStreamerRadius, glm::distance(from, to) / 2, kClay);
        }
    }

private:
    static constexpr float kStreamerRadius = 0.06f;

    struct Station {
        const char* name;
        std::shared_ptr<Effector> effector;
    };

    template <class Field>
    std::shared_ptr<Effector> AddField(const char* name, const Field& field, const EffectorRegion& region,
                                       const vec3& label) {
        AddLabel(name, label);
        return m_Stations.emplace_back(name, GetPhysics().AddEffector(field, region)).effector;
    }

    static void DrawFrame(DrawList& list, const EffectorRegion& box) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const glm::vec2 side : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
                vec3 half(0.03f);
                vec3 offset(0);
                half[axis] = box.halfExtents[axis];
                offset[(axis + 1) % 3] = side.x;
                offset[(axis + 2) % 3] = side.y;
                list.AddBox({box.position + offset * box.halfExtents}, half, kOchre);
            }
        }
    }

    /// Signs of one size that hang from a bar. The lighter one is, the farther it swings out.
    void AddWind(const vec3& place) {
        AddField("Wind", Wind{.velocity = {9, 0, 0}}, EffectorRegion::Box(place + 2.0f * kUp, {4.5f, 2, 3}),
                 place + vec3(0, 0, 3));
        AddBlock({3.6f, 0.08f, 0.08f}, {place + 3.7f * kUp}, kSlate);
        for (const float x : {-3.6f, 3.6f}) AddBlock({0.08f, 1.9f, 0.08f}, {place + vec3(x, 1.9f, 0)}, kSlate);
        const auto sign = std::make_shared<BoxCollider>(vec3(0.05f, 0.7f, 0.7f));
        for (const float rank : {0.0f, 1.0f, 2.0f, 3.0f}) {
            const vec3 hinge = place + vec3(1.5f * rank - 2.8f, 3.5f, 0);
            const auto body = AddBody(sign, {hinge - 0.7f * kUp}, Gradient(0.25f + rank / 4));
            body->SetMass(80 / std::pow(3.0f, rank));
            body->SetAngularDamping(2);
            GetPhysics().CreateJoint<HingeJoint>(nullptr, body, hinge, vec3(0, 0, 1));
        }
    }

    void AddPool(const vec3& place) {
        constexpr vec3 kHalf{3.5f, 0.7f, 2.5f};
        m_Pool = AddField("Buoyancy", Buoyancy{}, EffectorRegion::Box(place + kHalf.y * kUp, kHalf),
                          place + vec3(0, 0, 3.6f));
        for (const float side : {-1.0f, 1.0f}) {
            AddBlock({kHalf.x + 0.3f, 0.8f, 0.15f}, {place + vec3(0, 0.8f, side * (kHalf.z + 0.15f))}, kSand);
            AddBlock({0.15f, 0.8f, kHalf.z}, {place + vec3(side * (kHalf.x + 0.15f), 0.8f, 0)}, kSand);
        }
        const std::array<std::shared_ptr<Collider>, 3> shapes{std::make_shared<BoxCollider>(vec3(0.55f, 0.35f, 0.45f)),
                                                              std::make_shared<SphereCollider>(0.5f),
                                                              std::make_shared<CylinderCollider>(0.3f, 0.6f)};
        for (std::size_t row = 0; row < shapes.size(); ++row) {
            for (const float rank : {0.0f, 1.0f, 2.0f, 3.0f}) {
                const vec3 offset(1.6f * rank - 2.4f, Random(2, 3.5f), 1.5f * static_cast<float>(row) - 1.5f);
                AddBody(shapes[row], {place + offset, RandomRotation()}, Gradient(1 - rank / 7))
                    ->SetDensity(100 + 220 * rank);
            }
        }
    }

    /// Balls fall through it, and start again from above.
    void AddSyrup(const vec3& place) {
        m_Syrup = AddField("Drag", Drag{.linear = 12}, EffectorRegion::Box(place + 2.0f * kUp, {2.4f, 1, 1}),
                           place + vec3(0, 0, 3));
        const auto ball = std::make_shared<SphereCollider>(0.3f);
        for (const float rank : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f, 5.0f}) {
            m_Sinkers.push_back(AddBody(ball, {place + vec3(0.75f * rank - 1.9f, 1.2f + 0.45f * rank, 0)}, kTeal));
        }
    }

    void AddStreamers(const vec3& place) {
        AddField("Turbulence", Turbulence{.velocity = {5, 0, 0}, .gustSpeed = 5},
                 EffectorRegion::Box(place + vec3(0, 6, 0), vec3(6, 4, 4)), place + vec3(0, 10, 0));
        AddBlock({0.08f, 4.5f, 0.08f}, {place + vec3(-2.2f, 4.5f, 0)}, kSlate);
        m_Streamers = GetPhysics().CreateParticleSystem({.radius = kStreamerRadius});
        for (const float height : {6.0f, 7.0f, 8.0f, 8.9f}) {
            const vec3 start = place + vec3(-2, height, 0);
            const std::uint32_t first = m_Streamers->AddRope({.start = start,
                                                              .end = start + vec3(5, 0, 0),
                                                              .segments = 25,
                                                              .particleMass = 0.004f,
                                                              .spring = {.stiffness = 300, .damping = 0.1f}});
            m_Streamers->SetPinned(first, true);
        }
    }

    /// It weakens with height, so the lighter a leaf is, the higher it circles. Its mask spares the other stations.
    void AddTornado(const vec3& place) {
        constexpr std::uint32_t kLeafGroup = 2;
        AddField("Vortex", Vortex{.speed = 7, .coreRadius = 1.5f, .inflow = 10, .updraft = 7},
                 EffectorRegion::Cylinder(place, 30, 12, 1), place + vec3(-3.2f, 3.5f, 0))
            ->SetCollisionMask(kLeafGroup);
        const auto leaf = std::make_shared<BoxCollider>(vec3(0.2f, 0.06f, 0.16f));
        for (int i = 0; i < 110; ++i) {
            const float lightness = Random(0, 1);
            const vec3 offset(Random(-2, 2), 1 + 8 * lightness, Random(-2, 2));
            const auto body = AddBody(leaf, {place + offset, RandomRotation()}, Gradient(1 - 0.45f * lightness));
            body->SetMass(glm::mix(0.14f, 0.015f, lightness));
            body->SetCollisionGroup(kLeafGroup);
            body->SetAngularDamping(1);
        }
    }

    /// Each moon starts at the speed of a circular orbit.
    void AddPlanet(const vec3& center) {
        constexpr float kRadius = 1.2f;
        constexpr float kPull = 12;  // At the surface, in m/s².
        AddField("Radial", RadialForce{.acceleration = -kPull, .radius = kRadius}, EffectorRegion::Sphere(center, 5.5f),
                 center + 4.0f * kUp);
        AddBody(std::make_shared<SphereCollider>(kRadius), {center}, kTeal)->SetType(BodyType::Static);
        const auto moon = std::make_shared<SphereCollider>(0.17f);
        const glm::quat tilt = glm::angleAxis(0.45f, glm::normalize(vec3(1, 0, 1)));
        for (const float orbit : {2.0f, 2.8f, 3.6f, 4.4f}) {
            for (int i = 0; i < 12; ++i) {
                const glm::quat turn = tilt * glm::angleAxis(glm::radians(30.0f * static_cast<float>(i)), kUp);
                const auto body = AddBody(moon, {center + turn * vec3(orbit, 0, 0)}, Gradient(0.3f + orbit / 6));
                body->SetGravityEnabled(false);
                body->SetLinearDamping(0);
                body->SetLinearVelocity(turn * vec3(0, 0, kRadius * std::sqrt(kPull / orbit)));
            }
        }
    }

    std::vector<Station> m_Stations;
    std::shared_ptr<Effector> m_Pool;
    std::shared_ptr<Effector> m_Syrup;
    std::shared_ptr<ParticleSystem> m_Streamers;
    std::vector<std::shared_ptr<RigidBody>> m_Sinkers;
};

}  // namespace

const SceneInfo kForceFields{.name = "force-fields",
                             .summary = "Wind, turbulence, a vortex, a radial pull, drag and buoyancy",
                             .clickAction = "set off a puff",
                             .view = {.target = {0, 3.6f, 0}, .distance = 33, .yaw = 0, .pitch = 0.33f},
                             .showcaseStep = 300,
                             .create = CreateScene<ForceFields>};

}  // namespace cairn::sandbox
