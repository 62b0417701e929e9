// The two scenes in which a player meets ropes.
#include <array>
#include <cmath>

#include "bridge/rope_bridge.h"
#include "scenes/particle_scene.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using glm::vec3;
using samples::Player;
using samples::RopeBridge;

constexpr Color kHemp = Color::FromHex(0xE0BE7E);
constexpr Color kTimber = Color::FromHex(0xA5632F);

/// The player rolls to and fro along X, through the origin, until a key is pressed.
class PlayerScene : public ParticleScene {
public:
    PlayerScene(Engine& engine, const vec3& start, float mass)
        : ParticleScene(engine), m_Player(AddBody(Player::MakeCollider(), {}, kTeal), start, mass), m_Start(start) {}

    void Steer(const Steering& steering) override {
        m_Direction = steering.direction;
        if (m_Direction != vec3(0)) m_RollsItself = false;
    }

    void BeforeStep(int /*step*/) override {
        constexpr float kNear = 0.3f;
        if (std::abs(m_Player.GetBody().GetPosition().x - m_GoalX) < kNear) m_GoalX = -m_GoalX;
        m_Player.Steer(m_RollsItself ? m_Player.AlongXTo(m_GoalX) : m_Direction);
    }

    void ShowControls() override {
        ParticleScene::ShowControls();
        RigidBody& body = m_Player.GetBody();
        float mass = body.GetMass();
        if (ImGui::SliderFloat("Player mass", &mass, 1, 500, "%.0f kg", kSliderFlags | ImGuiSliderFlags_Logarithmic)) {
            body.SetMass(mass);
        }
        ImGui::Checkbox("Rolls by itself", &m_RollsItself);
        if (ImGui::Button("Reset player")) {
            m_Player.Reset();
            m_GoalX = -m_Start.x;
        }
    }

    [[nodiscard]] const RigidBody* GetSubject() const override { return &m_Player.GetBody(); }

private:
    Player m_Player;
    vec3 m_Start;
    float m_GoalX = -m_Start.x;
    vec3 m_Direction{0};
    bool m_RollsItself = true;
};

class Bridge : public PlayerScene {
public:
    explicit Bridge(Engine& engine) : PlayerScene(engine, RopeBridge::kStart, 200) {
        // Posts for the ropes' ends, and a way back up for a player who has fallen.
        for (const float end : {-1.0f, 1.0f}) {
            for (const float side : {-1.0f, 1.0f}) {
                const vec3 post{end * (RopeBridge::kSpan / 2 + 0.08f), RopeBridge::kDeck + 0.1f,
                                side * RopeBridge::kWidth / 2};
                AddBlock({0.12f, 0.5f, 0.12f}, {post}, kTimber);
            }
            const vec3 top{end * (RopeBridge::kGoal.x + 2), RopeBridge::kDeck, 0};
            const vec3 foot{top.x + end * 10, 0, 0};
            AddBlock({0.15f, glm::distance(top, foot) / 2, 2}, Between(foot, top).Moved({-end * 0.15f, 0, 0}), kSand);
        }
    }

    void ShowControls() override {
        PlayerScene::ShowControls();
        ImGui::Text("%-16s %7.2f m", "Sag", static_cast<double>(m_Bridge.GetSag()));
    }

private:
    void DrawSkin(DrawList& list) const override {
        constexpr std::uint32_t kRopeSprings = 2 * RopeBridge::kSegments;
        DrawCords(list, *m_Ropes, 0, kRopeSprings, RopeBridge::kRopeRadius, kHemp);
        DrawCords(list, *m_Ropes, kRopeSprings, m_Ropes->GetSpringCount(), 0.012f, kHemp);
    }
    void SetDamping(float rate) override { m_Bridge.SetDamping(rate); }
    void SetCollisions(bool collides) override { m_Bridge.SetSolid(collides); }

    std::shared_ptr<ParticleSystem> m_Ropes = AddParticles();
    RopeBridge m_Bridge{m_Ropes,
                        [this](RopeBridge::Part part, const std::shared_ptr<Collider>& collider, const vec3& position) {
                            return AddBody(collider, {position}, part == RopeBridge::Part::Plank ? kTimber : kSand);
                        }};
};

class Rope : public PlayerScene {
public:
    explicit Rope(Engine& engine) : PlayerScene(engine, {-3, 0, 0}, 40) {
        constexpr vec3 kHook{0, 4, 0};
        AddBlock({0.1f, 0.1f, 2.5f}, {kHook + vec3(0, 0.1f, 0)}, kTimber);
        for (const vec3& foot : {vec3(1, 0, 2.4f), vec3(-1, 0, 2.4f), vec3(1, 0, -2.4f), vec3(-1, 0, -2.4f)}) {
            const vec3 top{0, kHook.y + 0.1f, 0.95f * foot.z};
            AddBlock({0.07f, glm::distance(foot, top) / 2, 0.07f}, Between(foot, top), kTimber);
        }
        m_Rope->AddRope({.start = kHook,
                         .end = {0, 0.1f, 0},
                         .segments = 60,
                         .particleMass = 0.1f,
                         .spring = {.stiffness = 1e5f, .damping = 100},
                         .bendStiffness = 0.3f});
        m_Rope->SetPinned(0, true);
    }

private:
    static constexpr float kRadius = 0.04f;

    void DrawSkin(DrawList& list) const override {
        DrawCords(list, *m_Rope, 0, m_Rope->GetSpringCount(), kRadius, kClay);
    }

    std::shared_ptr<ParticleSystem> m_Rope =
        AddParticles({.radius = kRadius, .friction = 0.1f, .damping = 0.3f, .selfCollision = true});
};

constexpr OrbitCamera kBehind{.distance = 7, .yaw = -1.57f, .pitch = 0.4f, .tracking = Tracking::Position};

constexpr OrbitCamera kWholeBridge{.target = {0, 2.2f, 0}, .distance = 15, .yaw = -0.3f, .pitch = 0.27f};
constexpr std::array kBridgeViews{
    CameraPreset{"Whole bridge", kWholeBridge}, CameraPreset{"Behind the player", kBehind},
    CameraPreset{"Side", {.target = {0, 2.3f, 0}, .distance = 14, .pitch = 0}},
    CameraPreset{"Above", {.target = {0, 2, 0}, .distance = 15, .pitch = 1.45f}},
    CameraPreset{"Below", {.target = {0, 2.2f, 0}, .distance = 4.5f, .yaw = 0.7f, .pitch = -0.4f}}};

constexpr OrbitCamera kWholeRope{.target = {0, 2, 0}, .distance = 9.5f, .yaw = 0.6f, .pitch = 0.14f};
constexpr std::array kRopeViews{CameraPreset{"Whole rope", kWholeRope}, CameraPreset{"Behind the player", kBehind},
                                CameraPreset{"Side", {.target = {0, 2, 0}, .distance = 9.5f, .pitch = 0}},
                                CameraPreset{"Above", {.target = {0, 1, 0}, .distance = 9, .pitch = 1.45f}}};

}  // namespace

const SceneInfo kBridge{.name = "bridge",
                        .summary = "Planks on two ropes of particles and springs, and a ball that weighs them down",
                        .clickAction = nullptr,
                        .steerAction = "roll the ball",
                        .view = kWholeBridge,
                        .presets = kBridgeViews,
                        .showcaseStep = 165,
                        .create = CreateScene<Bridge>};

const SceneInfo kRope{.name = "rope",
                      .summary = "One hanging rope, and a ball to push it about",
                      .clickAction = nullptr,
                      .steerAction = "roll the ball",
                      .view = kWholeRope,
                      .presets = kRopeViews,
                      .showcaseStep = 82,
                      .create = CreateScene<Rope>};

}  // namespace cairn::sandbox
