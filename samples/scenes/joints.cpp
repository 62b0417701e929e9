#include <cmath>
#include <numbers>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using Body = std::shared_ptr<RigidBody>;
using glm::vec3;

constexpr vec3 kX{1, 0, 0};
constexpr vec3 kY{0, 1, 0};
constexpr vec3 kZ{0, 0, 1};
constexpr float kSpacing = 2.5f;
constexpr vec3 kBeam{0, 4.3f, -2.5f};
constexpr int kStepsBetweenNudges = 180;
constexpr Color kIron = Color::FromHex(0x4A505A);
constexpr Color kFrame = Color::FromHex(0x8C949F);

/// Ten turns of a coil, which is straight if it has no radius.
void DrawWire(DrawList& list, const vec3& from, const vec3& to, float radius) {
    constexpr int kPieces = 120;
    const glm::quat axes = Between(from, to).rotation;
    vec3 last = from;
    for (int i = 1; i <= kPieces; ++i) {
        const float along = static_cast<float>(i) / kPieces;
        const float turn = 20 * std::numbers::pi_v<float> * along;
        const vec3 next = glm::mix(from, to, along) + axes * vec3(std::cos(turn), 0, std::sin(turn)) * radius;
        list.AddCapsule(Between(last, next), 0.015f, glm::distance(last, next) / 2, kIron);
        last = next;
    }
}

class Joints : public Scene {
public:
    explicit Joints(Engine& engine) : Scene(engine) {
        AddBlock({3 * kSpacing + 0.1f, 0.1f, 0.1f}, {kBeam + 0.1f * kY}, kFrame);
        for (const float x : {-3 * kSpacing, 3 * kSpacing}) AddPost(kBeam + x * kX);
        AddBall(Hook(0, "Ball"));
        AddConeTwist(Hook(1, "Cone twist"));
        AddTether(Hook(2, "Distance: rod"), 2.5f * kX);
        AddTether(Hook(3, "Distance: rope"), 4.0f * kY + kX)->Length().SetLimits({0, 1.6f});
        m_Spring = AddTether(Hook(4, "Distance: spring"), -2.0f * kY);
        m_Spring->Length().SetLimits({});
        m_Spring->Length().SetSpring({.stiffness = 25, .damping = 0.3f, .rest = 1.2f});
        m_Fuse = AddTether(Hook(5, "Breaks at 200 N"), vec3(0));
        m_Fuse->SetBreakThresholds({.force = 200});

        AddDoor(Stand(0, "Hinge: spring"));
        AddLift(Stand(1, "Slider: motor"));
        AddShafts(Stand(2, "Universal: driven"));
        AddWheel(Stand(3, "Hinge 2"));
        AddBracket(Stand(4, "Fixed"));
        AddTable(Stand(5, "Six DoF: springs"));
    }

    void BeforeStep(int step) override {
        if (m_Fuse->IsEnabled()) m_Fuse->GetBodyB()->SetMass(1 + static_cast<float>(step) / 6);  // It fills up.
        if (step % kStepsBetweenNudges != 0) return;
        const float side = step / kStepsBetweenNudges % 2 == 0 ? 1.0f : -1.0f;
        m_Lift->Travel().SetMotor(JointMotor::Position(0.6f * side, 100, 0.6f));
        m_Wheel->Steering().SetMotor(JointMotor::Position(0.6f * side, 20, 0.8f));
        for (const auto& [body, velocity] : m_Nudges) body->SetLinearVelocity(velocity);
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) hit->body->ApplyImpulse(3.0f * ray.direction, hit->point);
    }

    void Draw(DrawList& list) const override {
        for (const std::shared_ptr<DistanceJoint>& tether : m_Tethers) {
            if (!tether->IsEnabled()) continue;
            const vec3 eye = DrawnPose(*tether->GetBodyB()).Moved(kWeightRadius * kY).position;
            DrawWire(list, tether->GetFrameA().position, eye, tether == m_Spring ? 0.12f : 0);
        }
    }

private:
    static constexpr float kWeightRadius = 0.28f;

    /// A labelled place on the beam.
    vec3 Hook(int place, const char* label) {
        const vec3 hook = kBeam + kSpacing * (static_cast<float>(place) - 2.5f) * kX;
        AddLabel(label, hook + 0.55f * kY);
        return hook;
    }

    /// A labelled place above the ground in front of it.
    vec3 Stand(int place, const char* label) {
        const vec3 foot(0.92f * kSpacing * (static_cast<float>(place) - 2.5f), 0, 2);
        AddLabel(label, foot + 1.2f * kZ);
        return foot + 1.1f * kY;
    }

    void AddPost(const vec3& top) { AddBlock({0.08f, top.y / 2, 0.08f}, {top - top.y / 2 * kY}, kFrame); }

    Body AddBox(const vec3& halfExtents, const Pose& pose, Color color) {
        return AddBody(std::make_shared<BoxCollider>(halfExtents), pose, color);
    }

    void AddBall(const vec3& hook) {
        const Body upper = AddBox({0.1f, 0.42f, 0.1f}, {hook - 0.5f * kY}, kTeal);
        const Body lower = AddBox({0.1f, 0.42f, 0.1f}, {hook - 1.4f * kY}, kTeal);
        GetPhysics().CreateJoint<BallJoint>(nullptr, upper, hook);
        GetPhysics().CreateJoint<BallJoint>(upper, lower, hook - 0.95f * kY);
        m_Nudges.emplace_back(lower, vec3(1.5f, 0, 2));
    }

    void AddConeTwist(const vec3& hook) {
        const Body limb = AddBox({0.16f, 0.65f, 0.07f}, {hook - 0.9f * kY}, kClay);
        const auto joint = GetPhysics().CreateJoint<ConeTwistJoint>(nullptr, limb, hook, -kY);
        joint->SetCone({0.4f, 0.7f});
        joint->Twist().SetLimits({-0.5f, 0.5f});
        m_Nudges.emplace_back(limb, vec3(3, 0, 2));
    }

    std::shared_ptr<DistanceJoint> AddTether(const vec3& hook, const vec3& nudge) {
        const vec3 eye = hook - 1.4f * kY;
        const Body weight =
            AddBody(std::make_shared<SphereCollider>(kWeightRadius), {eye - kWeightRadius * kY}, kOchre);
        weight->SetAngularDamping(2);
        if (nudge != vec3(0)) m_Nudges.emplace_back(weight, nudge);
        return m_Tethers.emplace_back(GetPhysics().CreateJoint<DistanceJoint>(nullptr, weight, hook, eye));
    }

    void AddDoor(const vec3& stand) {
        const vec3 pivot = stand - 0.4f * kX;
        AddPost(pivot + vec3(-0.15f, 0.7f, 0));
        const Body door = AddBox({0.45f, 0.65f, 0.04f}, {pivot + 0.5f * kX}, kClay);
        const JointFrame frame{pivot, glm::quat(glm::mat3(kY, kX, -kZ))};  // Y, from which angles count, is along it.
        const JointAxis angle = GetPhysics().CreateJoint<HingeJoint>(nullptr, door, frame)->Angle();
        angle.SetLimits({-1.2f, 0.6f});
        angle.SetSpring({.stiffness = 1.5f, .damping = 0.15f});
        m_Nudges.emplace_back(door, 1.3f * kZ);
    }

    void AddLift(const vec3& stand) {
        AddPost(stand + vec3(0, 0.9f, -0.5f));
        m_Lift = GetPhysics().CreateJoint<SliderJoint>(nullptr, AddBox({0.5f, 0.05f, 0.4f}, {stand}, kTeal), stand, kY);
        m_Lift->Travel().SetLimits({-0.8f, 0.8f});
        AddBox(vec3(0.15f), {stand + vec3(0.28f, 0.2f, 0)}, kOchre);
    }

    /// A motor turns one shaft, and that the other, round a bend.
    void AddShafts(const vec3& stand) {
        const auto addShaft = [&](const vec3& end, Color color) {
            AddPost(end - 0.2f * kY);
            const Body shaft = AddBox({0.11f, 0.42f, 0.11f}, Between(stand, end), color);
            return GetPhysics().CreateJoint<HingeJoint>(nullptr, shaft, end, end - stand);
        };
        const auto input = addShaft(stand - kX, kSlate);
        const auto output = addShaft(stand + vec3(0.87f, 0.5f, 0), kOchre);
        input->Angle().SetMotor(JointMotor::Velocity(2, 10));
        GetPhysics().CreateJoint<UniversalJoint>(input->GetBodyB(), output->GetBodyB(), stand, kZ,
                                                 vec3(-0.5f, 0.87f, 0));
    }

    void AddWheel(const vec3& stand) {
        AddPost(stand + vec3(0, 0.8f, -0.65f));
        AddBlock({0.08f, 0.08f, 0.42f}, {stand + vec3(0, 0.88f, -0.31f)}, kFrame);
        const Body wheel =
            AddBody(std::make_shared<CylinderCollider>(0.45f, 0.1f), Between(stand - kZ, stand + kZ), kSlate);
        m_Wheel = GetPhysics().CreateJoint<Hinge2Joint>(nullptr, wheel, stand, kY, kZ);
        m_Wheel->Steering().SetLimits({-0.7f, 0.7f});
        m_Wheel->Suspension().SetLimits({-0.55f, 0.3f});
        m_Wheel->Suspension().SetSpring({.stiffness = 60, .damping = 0.7f, .rest = 0.1f});
        m_Wheel->Wheel().SetMotor(JointMotor::Velocity(3, 5));
        m_Nudges.emplace_back(wheel, -2.0f * kY);
    }

    void AddBracket(const vec3& stand) {
        const vec3 root = stand - 0.5f * kX;
        AddPost(root + vec3(-0.1f, 0.2f, 0));
        const Body arm = AddBox({0.5f, 0.07f, 0.12f}, {stand}, kTeal);
        GetPhysics().CreateJoint<FixedJoint>(nullptr, arm, root);
        GetPhysics().CreateJoint<FixedJoint>(arm, AddBox(vec3(0.22f), {stand + vec3(0.6f, 0.29f, 0)}, kClay),
                                             stand + 0.5f * kX);
    }

    /// It bobs and tilts on springs, and neither slides nor spins.
    void AddTable(const vec3& stand) {
        AddPost(stand - 0.6f * kY);
        const Body top = AddBox({0.7f, 0.05f, 0.7f}, {stand}, kOchre);
        const auto joint = GetPhysics().CreateJoint<SixDofJoint>(nullptr, top, stand);
        for (const JointAxis& axis : {joint->Linear(Axis::Y), joint->Angular(Axis::X), joint->Angular(Axis::Z)}) {
            axis.SetLimits({-0.4f, 0.4f});
            axis.SetSpring({.stiffness = 30, .damping = 0.5f});
        }
        joint->Linear(Axis::Y).SetSpring({.stiffness = 150, .damping = 1, .rest = 0.1f});
        top->SetCenterOfMass({0.25f, 0, 0.2f});
        m_Nudges.emplace_back(top, 3.0f * kY);
    }

    std::vector<std::pair<Body, vec3>> m_Nudges;  ///< The velocity that each is given now and then.
    std::vector<std::shared_ptr<DistanceJoint>> m_Tethers;
    std::shared_ptr<DistanceJoint> m_Spring;
    std::shared_ptr<DistanceJoint> m_Fuse;
    std::shared_ptr<SliderJoint> m_Lift;
    std::shared_ptr<Hinge2Joint> m_Wheel;
};

}  // namespace

const SceneInfo kJoints{.name = "joints",
                        .summary = "One of each joint, with limits, motors, springs and one that breaks",
                        .clickAction = "poke a body",
                        .view = {.target = {-1.2f, 2, 0}, .distance = 15.5f, .yaw = -0.12f, .pitch = 0.38f},
                        .drawsJoints = true,
                        .showcaseStep = 200,
                        .create = CreateScene<Joints>};

}  // namespace cairn::sandbox
