#include <imgui.h>

#include <numbers>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr glm::vec3 kHook{1.2f, 11.4f, 0};
constexpr int kLinks = 24;
constexpr float kLinkLength = 0.34f;
constexpr float kBallRadius = 0.95f;
constexpr float kReleaseAngle = 1.15f;  // From the vertical, in radians.
constexpr glm::vec3 kHalfBrick{0.19f, 0.15f, 0.35f};
constexpr int kCourses = 18;
constexpr int kBricksInCourse = 14;
constexpr Color kIron = Color::FromHex(0x3A3F47);

/// A ring of four bars, along Y.
std::shared_ptr<Collider> Link() {
    constexpr float kWire = 0.032f;
    constexpr glm::vec2 kHalf{0.075f, kLinkLength / 2 + kWire};
    const auto side = std::make_shared<CapsuleCollider>(kWire, kHalf.y);
    const auto end = std::make_shared<CapsuleCollider>(kWire, kHalf.x);
    const glm::quat across = Between({0, 0, 0}, {1, 0, 0}).rotation;
    return std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{side, {-kHalf.x, 0, 0}},
                                                                         {side, {kHalf.x, 0, 0}},
                                                                         {end, {0, -kHalf.y, 0}, across},
                                                                         {end, {0, kHalf.y, 0}, across}});
}

class WreckingBall : public Scene {
public:
    explicit WreckingBall(Engine& engine) : Scene(engine) {
        AddCrane();
        AddChain();
        AddWall();
    }

    void OnClick(const Ray& ray) override { m_Ball->ApplyImpulse(3 * m_Ball->GetMass() * ray.direction); }

    void ShowControls() override {
        float mass = m_Ball->GetMass();
        if (ImGui::SliderFloat("Ball", &mass, 100, 5000, "%.0f kg")) m_Ball->SetMass(mass);
        ImGui::Text("%-16s %7.1f kN", "Tension", static_cast<double>(glm::length(m_Shackle->GetForce()) / 1000));
    }

private:
    /// A lattice boom on a cab.
    void AddCrane() {
        constexpr glm::vec3 kCab{9, 0, 5};
        for (const float x : {-1.3f, 1.3f}) AddBlock({0.35f, 0.4f, 2.1f}, {kCab + glm::vec3(x, 0.4f, 0)}, kIron);
        AddBlock({1.4f, 0.7f, 1.8f}, {kCab + glm::vec3(0, 1.5f, 0)}, kOchre);
        AddBlock({0.55f, 0.5f, 0.7f}, {kCab + glm::vec3(-0.8f, 2.7f, 1)}, kSlate);

        const auto addBar = [&](const glm::vec3& from, const glm::vec3& to, float half, Color color) {
            AddBlock({half, glm::distance(from, to) / 2, half}, Between(from, to), color);
        };
        const glm::vec3 foot = kCab + glm::vec3(0.5f, 2, 0);
        const glm::vec3 tip = kHook + glm::vec3(0, 0.4f, 0);
        constexpr int kBraces = 14;
        const auto chord = [&](int side, int brace) {
            const float along = static_cast<float>(brace) / kBraces;
            return glm::mix(foot, tip, along) +
                   glm::vec3((side % 2 == 0 ? 1.0f : -1.0f) * (0.6f - 0.45f * along), 0, 0);
        };
        for (const int side : {0, 1}) addBar(chord(side, 0), chord(side, kBraces), 0.09f, kOchre);
        for (int i = 0; i < kBraces; ++i) addBar(chord(i, i), chord(i + 1, i + 1), 0.04f, kOchre);
        addBar(kCab + glm::vec3(0, 2, -1.6f), tip, 0.02f, kIron);
        AddBlock(glm::vec3(0.25f), {tip}, kIron);
    }

    /// Each link weighs 1 kg, and the joints have their default settings.
    void AddChain() {
        const Pose chain{kHook, glm::angleAxis(kReleaseAngle, glm::vec3(0, 0, 1))};
        const auto along = [&](float metres) { return chain.Moved({0, -metres, 0}).position; };
        const std::shared_ptr<Collider> shape = Link();
        std::shared_ptr<RigidBody> above;
        for (int i = 0; i < kLinks; ++i) {
            const float top = kLinkLength * static_cast<float>(i);
            const float turn = std::numbers::pi_v<float> / 2 * static_cast<float>(i);
            const Pose pose{along(top + kLinkLength / 2), chain.rotation * glm::angleAxis(turn, glm::vec3(0, 1, 0))};
            const auto link = AddBody(shape, pose, kIron);
            GetPhysics().CreateJoint<BallJoint>(above, link, along(top));
            above = link;
        }
        m_Ball =
            AddBody(std::make_shared<SphereCollider>(kBallRadius), {along(kLinks * kLinkLength + kBallRadius)}, kIron);
        m_Ball->SetMass(2000);
        m_Shackle = GetPhysics().CreateJoint<BallJoint>(above, m_Ball, along(kLinks * kLinkLength));
    }

    /// A running bond, with a half brick at one end of each course.
    void AddWall() {
        const auto whole = std::make_shared<BoxCollider>(kHalfBrick);
        const auto half = std::make_shared<BoxCollider>(kHalfBrick * glm::vec3(1, 1, 0.49f));
        for (int course = 0; course < kCourses; ++course) {
            for (int i = 0; i < kBricksInCourse; ++i) {
                const bool isHalf = i == 0;
                const float place = (isHalf ? 0.25f : static_cast<float>(i)) - (kBricksInCourse - 0.5f) / 2;
                const glm::vec3 cell(0, static_cast<float>(course) + 0.5f, course % 2 == 0 ? place : -place);
                const Color color = course == kCourses - 1 ? kSand : Gradient(Random(0.9f, 1));
                AddBody(isHalf ? half : whole, {kHalfBrick * glm::vec3(2, 2, 2.02f) * cell}, color)->SetDensity(600);
            }
        }
    }

    std::shared_ptr<RigidBody> m_Ball;
    std::shared_ptr<Joint> m_Shackle;
};

}  // namespace

const SceneInfo kWreckingBall{.name = "wrecking-ball",
                              .summary = "A ball of 2,000 kg on a chain of 1 kg links, which swings through a wall",
                              .clickAction = "shove the ball",
                              .view = {.target = {0, 5.4f, 0.5f}, .distance = 20, .yaw = -0.9f, .pitch = 0.12f},
                              .showcaseStep = 135,
                              .create = CreateScene<WreckingBall>};

}  // namespace cairn::sandbox
