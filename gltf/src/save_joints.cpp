#include "api/joint_tilt.h"
#include "axis_units.h"
#include "world_writer.h"

#include <cairn/physics/joint_types.h>

#include <numbers>

namespace cairn::gltf {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// One entry of `physicsJoints`.
class Description {
public:
    explicit Description(double meter) : m_Meter(meter) {}

    Json Of(Joint& joint) {
        const JointType type = joint.GetType();
        if (type != JointType::Distance && type != JointType::SixDof) {
            const bool slides = type == JointType::Slider || type == JointType::Hinge2;
            Limit(false, slides ? Json{1, 2} : Json{0, 1, 2}, {0, 0});
        }
        switch (type) {
            case JointType::Ball: break;
            case JointType::Fixed: Limit(true, {0, 1, 2}, {0, 0}); break;
            case JointType::Hinge:
                Limit(true, {1, 2}, {0, 0});
                Add(true, 0, static_cast<HingeJoint&>(joint).Angle());
                break;
            case JointType::Slider:
                Limit(true, {0, 1, 2}, {0, 0});
                Add(false, 0, static_cast<SliderJoint&>(joint).Travel());
                break;
            case JointType::Universal:
                AddCross(joint, static_cast<UniversalJoint&>(joint).AngleA(),
                         static_cast<UniversalJoint&>(joint).AngleB());
                break;
            case JointType::Hinge2:
                Add(false, 0, static_cast<Hinge2Joint&>(joint).Suspension());
                AddCross(joint, static_cast<Hinge2Joint&>(joint).Steering(), static_cast<Hinge2Joint&>(joint).Wheel());
                break;
            case JointType::ConeTwist: AddConeTwist(static_cast<ConeTwistJoint&>(joint)); break;
            case JointType::Distance: AddDistance(static_cast<DistanceJoint&>(joint).Length()); break;
            case JointType::SixDof:
                for (int axis = 0; axis < 3; ++axis) {
                    Add(false, axis, static_cast<SixDofJoint&>(joint).Linear(static_cast<Axis>(axis)));
                    Add(true, axis, static_cast<SixDofJoint&>(joint).Angular(static_cast<Axis>(axis)));
                }
        }
        return m_Json;
    }

private:
    Json& Limit(bool angular, Json axes, const JointLimits& range, double shift = 0) {
        const AxisUnits units(angular, m_Meter);
        Json limit{{angular ? "angularAxes" : "linearAxes", std::move(axes)}};
        if (range.low > -kUnlimited) limit["min"] = (range.low - shift) / units.position;
        if (range.high < kUnlimited) limit["max"] = (range.high - shift) / units.position;
        m_Json["limits"].push_back(std::move(limit));
        return m_Json["limits"].back();
    }

    [[nodiscard]] Json Drive(bool angular, int axis) const {
        return {{"type", angular ? "angular" : "linear"}, {"mode", "force"}, {"axis", axis}};
    }

    [[nodiscard]] Json Spring(bool angular, int axis, const JointSpring& spring, double shift) const {
        const AxisUnits units(angular, m_Meter);
        Json drive = Drive(angular, axis);
        drive.update({{"positionTarget", (spring.rest - shift) / units.position},
                      {"velocityTarget", 0},
                      {"stiffness", spring.stiffness / units.stiffness},
                      {"damping", spring.damping / units.stiffness}});
        if (spring.maxForce < kUnlimited) drive["maxForce"] = spring.maxForce / units.force;
        return drive;
    }

    // The range in which the spring is slack.
    static JointLimits SlackOf(const JointSpring& spring) {
        return {spring.rest + spring.play.low, spring.rest + spring.play.high};
    }

    void SoftLimit(bool angular, Json axes, const JointLimits& range, const JointSpring& spring, double shift) {
        const AxisUnits units(angular, m_Meter);
        Json& limit = Limit(angular, std::move(axes), range, shift);
        limit.update(
            {{"stiffness", spring.stiffness / units.stiffness}, {"damping", spring.damping / units.stiffness}});
        if (spring.maxForce < kUnlimited) OwnOf(limit)["maxForce"] = spring.maxForce / units.force;
    }

    // To other readers it is a drive so stiff that it is nearly always at its cap.
    [[nodiscard]] Json Motor(bool angular, int axis, const JointMotor& motor, double shift) const {
        const AxisUnits units(angular, m_Meter);
        const double cap = motor.maxForce / units.force;
        const double gain = 1000 * std::min(cap, 1e6);
        Json drive = Drive(angular, axis);
        if (motor.mode == JointMotor::Mode::Position) {
            drive.update({{"positionTarget", (motor.target - shift) / units.position},
                          {"velocityTarget", 0},
                          {"stiffness", gain},
                          {"damping", gain / 10}});
        } else {
            drive.update({{"velocityTarget", motor.target / units.position}, {"damping", gain}});
        }
        if (motor.maxForce < kUnlimited) drive["maxForce"] = cap;
        OwnOf(drive)["motor"] = true;
        if (motor.maxSpeed < kUnlimited) OwnOf(drive)["maxSpeed"] = motor.maxSpeed / units.position;
        return drive;
    }

    void Add(bool angular, int axis, const JointAxis& handle) {
        // A file cannot count whole turns, so all that is measured from 0 is moved by those that have been made.
        const double shift = angular ? kTurn * std::round(handle.GetPosition() / kTurn) : 0;
        if (handle.GetLimits() != JointLimits()) Limit(angular, Json::array({axis}), handle.GetLimits(), shift);
        if (const JointSpring spring = handle.GetSpring(); spring.play != JointLimits{0, 0}) {
            SoftLimit(angular, Json::array({axis}), SlackOf(spring), spring, shift);
        } else if (spring.stiffness + spring.damping > 0) {
            m_Json["drives"].push_back(Spring(angular, axis, spring, shift));
        }
        if (handle.GetMotor().maxForce > 0) m_Json["drives"].push_back(Motor(angular, axis, handle.GetMotor(), shift));
    }

    void AddCross(const Joint& joint, const JointAxis& first, const JointAxis& second) {
        constexpr float kRounding = 1e-5f;  // in radians, of axes that were meant to be at right angles
        const float tilt = std::abs(detail::TiltOf(joint)) > kRounding ? detail::TiltOf(joint) : 0;
        if (tilt != 0) OwnOf(m_Json)["tilt"] = tilt;
        Limit(true, Json::array({1}), {tilt, tilt});
        Add(true, 0, first);
        Add(true, 2, second);
    }

    void AddConeTwist(ConeTwistJoint& joint) {
        const auto [aboutY, aboutZ] = joint.GetCone();
        Json& cone = Limit(true, {1, 2}, {0, std::min(aboutY, std::numbers::pi_v<float>)});
        if (aboutY != aboutZ) OwnOf(cone)["otherMax"] = aboutZ;
        Add(true, 0, joint.Twist());
        Add(true, 1, joint.SwingY());
        Add(true, 2, joint.SwingZ());
    }

    void AddDistance(const JointAxis& length) {
        if (length.GetLimits() != JointLimits()) Limit(false, {0, 1, 2}, length.GetLimits());
        JointSpring spring = length.GetSpring();
        if (const JointLimits slack = SlackOf(spring); slack.high > 0 && spring.stiffness + spring.damping > 0) {
            SoftLimit(false, {0, 1, 2}, slack, spring, 0);
        } else if (spring.stiffness + spring.damping > 0) {
            spring.rest = slack.high;  // no distance is within its play
            OwnOf(m_Json)["distanceDrives"].push_back(Spring(false, 0, spring, 0));
        }
        if (length.GetMotor().maxForce > 0)
            OwnOf(m_Json)["distanceDrives"].push_back(Motor(false, 0, length.GetMotor(), 0));
    }

    double m_Meter;
    Json m_Json = Json::object();
};

std::size_t AddFrame(WorldWriter& writer, const std::shared_ptr<RigidBody>& body, const JointFrame& frame) {
    const DoublePose world{frame.position, glm::normalize(glm::dquat(frame.rotation))};
    if (!body) return writer.AddNode(std::nullopt, world);
    return writer.AddNode(writer.nodeOf.at(body->GetId()), Transform::Of(world).Within(PoseOf(*body)).Rigid());
}

}  // namespace

void WriteJoint(WorldWriter& writer, Joint& joint) {
    if (joint.IsBroken()) {
        writer.warnings.Add("", "broken joints are left out");
        return;
    }
    const double meter = writer.meter;
    const std::size_t a = AddFrame(writer, joint.GetBodyA(), joint.GetFrameA());
    const std::size_t b = AddFrame(writer, joint.GetBodyB(), joint.GetFrameB());
    const std::size_t description = writer.output.Share(kRigidBodies, "physicsJoints", Description(meter).Of(joint));
    Json json{{"connectedNode", b}, {"joint", description}, {"enableCollision", joint.IsCollisionEnabled()}};
    const auto [force, torque, impulse] = joint.GetBreakThresholds();
    if (force < kUnlimited) OwnOf(json)["breakForce"] = force / meter;
    if (torque < kUnlimited) OwnOf(json)["breakTorque"] = torque / (meter * meter);
    if (impulse < kUnlimited) OwnOf(json)["breakImpulse"] = impulse / meter;
    if (joint.GetMinSubSteps() > 0) OwnOf(json)["minSubSteps"] = joint.GetMinSubSteps();
    if (!joint.IsEnabled()) OwnOf(json)["enabled"] = false;
    PhysicsOf(writer.Node(a))["joint"] = std::move(json);
}

void WriteIgnoredPair(WorldWriter& writer, BodyId a, BodyId b) {
    const std::size_t description = writer.output.Share(kRigidBodies, "physicsJoints", Json::object());
    const std::size_t node = writer.AddNode(writer.nodeOf.at(a), {});
    PhysicsOf(writer.Node(node))["joint"] = {{"connectedNode", writer.nodeOf.at(b)}, {"joint", description}};
}

}  // namespace cairn::gltf
