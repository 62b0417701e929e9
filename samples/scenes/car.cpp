#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using glm::vec3;

// The car faces -Z, and its origin is level with its axles.
constexpr float kMass = 1200;
constexpr float kWheelRadius = 0.45f;
constexpr float kWheelBase = 2.8f;
constexpr float kTrack = 2;
constexpr float kStiffness = 28000;  // In N/m at each wheel, for a bounce of 1.5 Hz.
constexpr float kDamping = 2800;     // In N s/m: half of critical.
constexpr float kTopSpeed = 40;      // In m/s.
constexpr float kReverseSpeed = 8;
constexpr float kDriveTorque = 700;  // In N m at each wheel.
constexpr float kFrontBrakeTorque = 1500;
constexpr float kRearBrakeTorque = 700;  // Less, since a car spins if its rear wheels lock first.
constexpr float kRollingTorque = 120;
constexpr float kSteeringLock = 0.6f;  // In radians.
constexpr float kCornering = 8;        // At speed, full lock asks this many m/s² of the tyres.

// The course is two straights, the first along -Z from the origin, with a half circle to the left after each.
constexpr float kStraight = 80;
constexpr float kBendRadius = 22;
constexpr float kCruise = 13;  // In m/s.
constexpr vec3 kStart{0, kWheelRadius, 0};
constexpr int kPatience = 120;  // Stuck for this many steps, a car that drives itself goes back to the start.
constexpr Color kRubber = Color::FromHex(0x2B2E33);

class Car : public Scene {
public:
    explicit Car(Engine& engine) : Scene(engine) {
        AddCar();
        AddCourse();
    }

    void Steer(const Steering& steering) override {
        m_Keys = steering.keys;
        if (m_Keys != glm::vec2(0)) m_DrivesItself = false;
    }

    void BeforeStep(int /*step*/) override {
        m_StepsStuck = m_DrivesItself && GetSpeed() < 1 ? m_StepsStuck + 1 : 0;
        if (m_StepsStuck == kPatience) MoveTo({kStart});
        Drive(m_DrivesItself ? FollowCourse() : m_Keys);
    }

    void OnClick(const Ray& /*ray*/) override {
        const vec3 back = m_Chassis->GetRotation() * vec3(0, 0, 1);
        MoveTo({m_Chassis->GetPosition() + vec3(0, 1.5f, 0), glm::quat(vec3(0, std::atan2(back.x, back.z), 0))});
    }

    void ShowControls() override {
        ImGui::Checkbox("Drives itself", &m_DrivesItself);
        ImGui::Text("%-16s %7.1f m/s", "Speed", static_cast<double>(GetSpeed()));
    }

    /// Windows, bumpers, lamps and hubs.
    void Draw(DrawList& list) const override {
        const Pose car = DrawnPose(*m_Chassis);
        list.AddBox(car.Moved({0, 0.88f, 0.4f}), {0.64f, 0.17f, 1.01f}, kSlate);
        for (const float z : {-0.05f, 0.85f}) list.AddBox(car.Moved({0, 0.88f, z}), {0.75f, 0.17f, 0.4f}, kSlate);
        list.AddBox(car.Moved({0, 1.15f, 0.4f}), {0.78f, 0.03f, 1.05f}, kSand);
        list.AddBox(car.Moved({0, 0.08f, 0}), {0.78f, 0.09f, 2.12f}, kRubber);
        for (const float x : {-0.55f, 0.55f}) {
            list.AddSphere(car.Moved({x, 0.38f, -1.96f}), 0.13f, kSand);
            list.AddBox(car.Moved({x, 0.42f, 2}), {0.15f, 0.06f, 0.02f}, kOchre);
        }
        for (const Wheel& wheel : m_Wheels) {
            const Pose hub = DrawnPose(*wheel.joint->GetBodyB());
            list.AddBox(hub, {0.26f, 0.18f, 0.05f}, kSand);
            list.AddBox(hub, {0.05f, 0.18f, 0.26f}, kSand);
        }
    }

    [[nodiscard]] const RigidBody* GetSubject() const override { return m_Chassis.get(); }

private:
    struct Wheel {
        vec3 place;
        std::shared_ptr<Hinge2Joint> joint;
    };

    void AddCar() {
        const std::vector<CompoundChild> parts{
            {std::make_shared<BoxCollider>(vec3(0.8f, 0.3f, 2)), {0, 0.3f, 0}},
            {std::make_shared<BoxCollider>(vec3(0.74f, 0.27f, 1)), {0, 0.87f, 0.4f}}};
        m_Chassis = AddBody(std::make_shared<CompoundCollider>(parts), {kStart}, kClay);
        m_Chassis->SetMass(kMass);
        m_Chassis->SetCenterOfMass({0, 0.1f, 0});

        const auto tyre = std::make_shared<CylinderCollider>(kWheelRadius, 0.17f);
        tyre->SetMargin(0.08f);
        for (const vec3& corner : {vec3(-1, 0, -1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(1, 0, 1)}) {
            const vec3 place = corner * vec3(kTrack, 0, kWheelBase) / 2.0f;
            const vec3 hub = kStart + place;
            constexpr vec3 kAxle{-1, 0, 0};  // So that a positive turn rolls forward.
            const auto wheel = AddBody(tyre, Between(hub - kAxle, hub + kAxle), kRubber);
            wheel->SetMass(25);
            wheel->SetFriction(2.4f);  // 1.1 against the ground.

            const auto joint = GetPhysics().CreateJoint<Hinge2Joint>(m_Chassis, wheel, hub, vec3(0, 1, 0), kAxle);
            const float sag = kMass / 4 * glm::length(GetPhysics().GetGravity()) / kStiffness;
            joint->Suspension().SetLimits({-0.2f, 0.25f});
            joint->Suspension().SetSpring({kStiffness, kDamping, -sag});
            joint->Steering().SetLimits(place.z > 0 ? JointLimits{0, 0} : JointLimits{-0.8f, 0.8f});
            m_Wheels.push_back({place, joint});
        }
    }

    void AddCourse() {
        // Out: a jump into a wall of crates.
        AddBlock({2.5f, 0.5f, 4}, {{0, 0.26f, -36}, glm::quat(vec3(0.2f, 0, 0))}, kTeal);
        const auto crate = std::make_shared<BoxCollider>(vec3(0.2f));  // Low enough to drive over.
        for (int row = 0; row < 10; ++row) {
            for (int i = 0; i < 15 - row; ++i) {
                const vec3 cell(static_cast<float>(2 * i + row - 14) / 2, static_cast<float>(row) + 0.5f, 0);
                AddBody(crate, {vec3(0, 0, -46) + vec3(0.43f, 0.4f, 0) * cell}, Gradient(Random(0.5f, 0.8f)))
                    ->SetMass(2);
            }
        }
        // Back: bumps for each side in turn, a hump, and barrels.
        constexpr float kBack = -2 * kBendRadius;
        for (int i = 0; i < 8; ++i) {
            const vec3 inner(kBack, -0.2f, static_cast<float>(2 * i - 70));
            AddBody(std::make_shared<CapsuleCollider>(0.3f, 1.3f),
                    Between(inner, inner + vec3(i % 2 == 0 ? 3 : -3, 0, 0)), kOchre)
                ->SetType(BodyType::Static);
        }
        for (const float side : {-1.0f, 1.0f}) {
            AddBlock({3, 0.5f, 4}, {{kBack, -0.05f, -38 + 3.92f * side}, glm::quat(vec3(0.12f * side, 0, 0))}, kTeal);
        }
        const auto barrel = std::make_shared<CylinderCollider>(0.35f, 0.55f);
        for (int i = 0; i < 12; ++i) {
            AddBody(barrel, {vec3(kBack - 1.5f, 0.55f, -16) + vec3(i % 4, 0, i / 4)}, kSlate)->SetMass(12);
        }
        // Cones line both straights.
        const auto cone = std::make_shared<ConeCollider>(0.22f, 0.35f);
        for (int z = 0; z <= static_cast<int>(kStraight); z += 8) {
            for (const float x : {5.0f, -5.0f, kBack + 5, kBack - 5}) AddBody(cone, {vec3(x, 0.35f, -z)}, kClay);
        }
    }

    [[nodiscard]] float GetSpeed() const {
        return glm::dot(m_Chassis->GetLinearVelocity(), m_Chassis->GetRotation() * vec3(0, 0, -1));
    }

    /// Forward drives, and back brakes and then reverses.
    void Drive(glm::vec2 keys) {
        const float speed = GetSpeed();
        const float curvature = -keys.x * std::min(std::tan(kSteeringLock) / kWheelBase, kCornering / (speed * speed));
        for (const Wheel& wheel : m_Wheels) {
            const bool isFront = wheel.place.z < 0;
            JointMotor motor = JointMotor::Velocity(0, kRollingTorque);
            if (keys.y * speed < -1) {
                motor.maxForce = isFront ? kFrontBrakeTorque : kRearBrakeTorque;
            } else if (keys.y != 0) {
                motor.target = (keys.y > 0 ? kTopSpeed : -kReverseSpeed) / kWheelRadius;
                motor.maxForce = std::abs(keys.y) * kDriveTorque;
            }
            wheel.joint->Wheel().SetMotor(motor);

            // Each front axle points at the middle of the turn, so that no tyre scrubs.
            const float angle = std::atan(kWheelBase * curvature / (1 + wheel.place.x * curvature));
            if (isFront) wheel.joint->Steering().SetMotor(JointMotor::Position(angle, 5000, 2));
        }
    }

    /// Puts the car down at rest.
    void MoveTo(const Pose& pose) {
        const glm::quat turn = pose.rotation * glm::conjugate(m_Chassis->GetRotation());
        const auto carry = [&, from = m_Chassis->GetPosition()](RigidBody& body) {
            body.SetPosition(pose.position + turn * (body.GetPosition() - from));
            body.SetRotation(turn * body.GetRotation());
            body.SetLinearVelocity(vec3(0));
            body.SetAngularVelocity(vec3(0));
        };
        carry(*m_Chassis);
        for (const Wheel& wheel : m_Wheels) carry(*wheel.joint->GetBodyB());
    }

    /// Steers for the point of the course that is nearest to a spot ahead of the car.
    [[nodiscard]] glm::vec2 FollowCourse() const {
        const Pose car{m_Chassis->GetPosition(), m_Chassis->GetRotation()};
        const vec3 ahead = car.Moved({0, 0, -9}).position;
        const vec3 spine(-kBendRadius, ahead.y, std::clamp(ahead.z, -kStraight, 0.0f));
        const float outward = std::atan2(ahead.z - spine.z, ahead.x - spine.x);
        const vec3 aim = spine + kBendRadius * vec3(std::cos(outward), 0, std::sin(outward));
        const float toTheRight = glm::dot(aim - ahead, car.rotation * vec3(1, 0, 0));
        return glm::clamp(glm::vec2(toTheRight / 2, kCruise - GetSpeed()), -1.0f, 1.0f);
    }

    std::shared_ptr<RigidBody> m_Chassis;
    std::vector<Wheel> m_Wheels;
    glm::vec2 m_Keys{0};
    bool m_DrivesItself = true;
    int m_StepsStuck = 0;
};

constexpr OrbitCamera kChase{
    .target = {0, 1, 0}, .distance = 12, .yaw = -0.45f, .pitch = 0.25f, .tracking = Tracking::Heading};
constexpr std::array kPresets{
    CameraPreset{"Chase", kChase},
    CameraPreset{"Side", {.distance = 9, .yaw = 1.57f, .pitch = 0.08f, .tracking = Tracking::Heading}},
    CameraPreset{"Course",
                 {.target = {-kBendRadius, 0, -kStraight / 2}, .distance = 120, .yaw = 1.57f, .pitch = 0.7f}}};

}  // namespace

const SceneInfo kCar{.name = "car",
                     .summary = "A car on sprung hinge 2 joints, which laps a course until you take the wheel",
                     .clickAction = "right the car",
                     .steerAction = "drive, brake, steer",
                     .view = kChase,
                     .presets = kPresets,
                     .showcaseStep = 302,
                     .create = CreateScene<Car>};

}  // namespace cairn::sandbox
