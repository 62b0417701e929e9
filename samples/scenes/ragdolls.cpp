#include <array>
#include <cmath>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using Body = std::shared_ptr<RigidBody>;
using glm::vec3;

constexpr int kStairs = 18;
constexpr float kRise = 0.24f;
constexpr float kTread = 0.28f;
constexpr int kDolls = 12;
constexpr int kStepsBetweenDolls = 16;
constexpr Color kSkin = Color::FromHex(0xE0B089);
constexpr Color kShoe = Color::FromHex(0x3A3F47);

/// A capsule between two points of the doll, which faces +Z. It is built with every cone at its middle, in a crouch.
struct Bone {
    vec3 from, to;
    float radius;
    float mass;
};

class Ragdolls : public Scene {
public:
    explicit Ragdolls(Engine& engine) : Scene(engine) {
        for (int i = 0; i < kStairs; ++i) {
            const float halfDepth = 1 + kTread * static_cast<float>(kStairs - i) / 2;
            const vec3 middle(0, kRise * (static_cast<float>(i) + 0.5f), -kTread * static_cast<float>(i) - halfDepth);
            AddBlock({3.5f, kRise / 2, halfDepth}, {middle}, kSand);
        }
    }

    /// One after another dives off the top.
    void BeforeStep(int step) override {
        const int doll = step / kStepsBetweenDolls;
        if (step % kStepsBetweenDolls != 0 || doll >= kDolls) return;
        const vec3 place(1.3f * static_cast<float>(doll * 2 % 5 - 2), kStairs * kRise + 1.1f, -kStairs * kTread);
        const glm::quat lean(vec3{Random(0.3f, 0.9f), Random(-0.6f, 0.6f), Random(-0.3f, 0.3f)});
        AddDoll({place, lean}, {0, 0, Random(2, 3.2f)});
    }

    void OnClick(const Ray& ray) override {
        AddDoll({ray.origin + 3.0f * ray.direction, RandomRotation()}, 12.0f * ray.direction);
    }

private:
    /// A person of 1.8 m and 75 kg, with the pelvis at the pose. The last number of a joint is its friction, in N m.
    void AddDoll(const Pose& pose, const vec3& velocity) {
        m_Pose = pose;
        m_Velocity = velocity;
        constexpr std::array kShirts{kClay, kTeal, kOchre};
        const Color shirt = kShirts[m_Dolls++ % kShirts.size()];

        const Body pelvis = AddBone({{-0.06f, 0, 0}, {0.06f, 0, 0}, 0.115f, 11}, kSlate);
        const Body belly = AddBone({{-0.04f, 0.16f, 0}, {0.04f, 0.16f, 0}, 0.11f, 10}, shirt);
        const Body chest = AddBone({{-0.06f, 0.35f, 0}, {0.06f, 0.35f, 0}, 0.13f, 16}, shirt);
        const Body head = AddBone({{0, 0.6f, 0.02f}, {0, 0.65f, 0.01f}, 0.1f, 5}, kSkin);
        AddSocket(pelvis, belly, {0, 0.08f, 0}, {0, 1, 0}, {0.3f, 0.45f}, 0.3f, 6);
        AddSocket(belly, chest, {0, 0.25f, 0}, {0, 1, 0}, {0.3f, 0.4f}, 0.4f, 6);
        AddSocket(chest, head, {0, 0.5f, 0}, {0, 1, 0}, {0.5f, 0.7f}, 1, 2);

        for (const float side : {-1.0f, 1.0f}) {
            const Bone upperArm{{0.22f * side, 0.41f, 0}, {0.46f * side, 0.31f, 0.12f}, 0.052f, 2.2f};
            const Bone forearm{upperArm.to, {0.54f * side, 0.33f, 0.45f}, 0.043f, 1.7f};
            const Body arm = AddBone(upperArm, shirt);
            AddSocket(chest, arm, upperArm.from, upperArm.to - upperArm.from, {1.3f, 1.3f}, 0.9f, 1.5f);
            AddHinge(arm, AddBone(forearm, kSkin), upperArm, forearm, {0, 2.5f}, 1);

            const Bone thigh{{0.1f * side, -0.06f, 0}, {0.17f * side, -0.39f, 0.27f}, 0.078f, 8};
            const Bone shin{thigh.to, {0.17f * side, -0.81f, 0.17f}, 0.056f, 3.6f};
            const Bone foot{shin.to + vec3(0, -0.03f, 0), shin.to + vec3(0, -0.07f, 0.15f), 0.048f, 1};
            const Body upperLeg = AddBone(thigh, kSlate);
            const Body lowerLeg = AddBone(shin, kSlate);
            AddSocket(pelvis, upperLeg, thigh.from, thigh.to - thigh.from, {0.6f, 1.1f}, 0.5f, 4);
            AddHinge(upperLeg, lowerLeg, thigh, shin, {0, 2.4f}, 2.5f);
            AddHinge(lowerLeg, AddBone(foot, kShoe), shin, foot, {0.8f, 1.9f}, 1);
        }
    }

    Body AddBone(const Bone& bone, Color color) {
        const auto shape = std::make_shared<CapsuleCollider>(bone.radius, glm::distance(bone.from, bone.to) / 2);
        Body body = AddBody(shape, Between(m_Pose.Moved(bone.from).position, m_Pose.Moved(bone.to).position), color);
        body->SetMass(bone.mass);
        body->SetFriction(0.4f);
        body->SetLinearVelocity(m_Velocity);
        return body;
    }

    /// The cone's first angle is to the side, and its second to the front and back.
    void AddSocket(const Body& parent, const Body& child, const vec3& pivot, const vec3& along, SwingCone cone,
                   float twist, float friction) {
        const vec3 x = glm::normalize(along);
        const vec3 y = glm::normalize(glm::cross(vec3(1, 0, 0), x));
        const JointFrame frame{m_Pose.Moved(pivot).position,
                               m_Pose.rotation * glm::quat(glm::mat3(x, y, glm::cross(x, y)))};
        const auto joint = GetPhysics().CreateJoint<ConeTwistJoint>(parent, child, frame);
        joint->SetCone(cone);
        joint->Twist().SetLimits({-twist, twist});
        for (const JointAxis& axis : {joint->Twist(), joint->SwingY(), joint->SwingZ()}) {
            axis.SetMotor(JointMotor::Velocity(0, friction));
        }
    }

    /// It folds the way that the bones are bent already. The range counts from straight.
    void AddHinge(const Body& parent, const Body& child, const Bone& upper, const Bone& lower, JointLimits range,
                  float friction) {
        const vec3 first = glm::normalize(upper.to - upper.from);
        const vec3 second = glm::normalize(lower.to - lower.from);
        const float bend = std::acos(glm::dot(first, second));
        const auto joint = GetPhysics().CreateJoint<HingeJoint>(parent, child, m_Pose.Moved(upper.to).position,
                                                                m_Pose.rotation * glm::cross(first, second));
        joint->Angle().SetLimits({range.low - bend, range.high - bend});
        joint->Angle().SetMotor(JointMotor::Velocity(0, friction));
    }

    std::size_t m_Dolls = 0;
    Pose m_Pose;  ///< Of the doll that is being built.
    vec3 m_Velocity{0};
};

}  // namespace

const SceneInfo kRagdolls{.name = "ragdolls",
                          .summary = "People of 14 bones each, who tumble down a flight of stairs",
                          .clickAction = "throw a ragdoll",
                          .view = {.target = {-0.4f, 2.1f, -2}, .distance = 12.5f, .yaw = -0.55f, .pitch = 0.25f},
                          .showcaseStep = 190,
                          .create = CreateScene<Ragdolls>};

}  // namespace cairn::sandbox
