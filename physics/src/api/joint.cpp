// Joint, its kinds and JointAxis, which check their input and forward it.
#include <cairn/physics/joint_types.h>

#include "api/joint_tilt.h"
#include "api/simulation.h"
#include "math/glm_boundary.h"

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr Range kCapRange{0, kUnlimited, "a cap or threshold must be 0 or more"};
constexpr Range kTargetRange{-1e9f, 1e9f, "a position or velocity must be within 1e9"};

// A joint's record. Once it is gone, that reads as a new joint's and every change is ignored.
class Handle {
public:
    explicit Handle(const Joint& joint)
        : m_Simulation(JointAccess::SimulationOf(joint)), m_Slot(SlotOf(joint.GetId())) {}

    [[nodiscard]] bool Exists() const { return m_Simulation != nullptr; }
    // The joint must exist.
    [[nodiscard]] JointRecord& Record() const { return Records()[m_Slot]; }
    [[nodiscard]] JointRecord Copy() const { return Exists() ? Record() : JointRecord(); }

    [[nodiscard]] std::shared_ptr<RigidBody> Body(uint side) const {
        return Exists() && Record().bodies[side] != kNone ? m_Simulation->HandleOf(Record().bodies[side]) : nullptr;
    }

    [[nodiscard]] JointFrame Frame(uint side) const {
        if (!Exists()) return {};
        const Pose frame = Records().FrameOf(m_Slot, side, m_Simulation->world.bodies);
        return {ToGlm(frame.position), ToGlm(frame.rotation)};
    }

    // Coordinates are the user's. One that is kNone was rejected, and is as a destroyed joint's.
    [[nodiscard]] AxisRecord Axis(uint coordinate) const {
        return Exists() && coordinate != kNone ? Records().AxisOf(Record(), Cycled(coordinate)) : AxisRecord();
    }

    [[nodiscard]] AxisMotion Motion(uint coordinate) const {
        if (!Exists() || coordinate == kNone) return {};
        return Records().MotionOf(m_Slot, Cycled(coordinate), m_Simulation->world.bodies);
    }

    // A game sets its motors in every frame, so the same value again must not keep the bodies awake.
    template <class Value>
    void SetOnAxis(uint coordinate, Value AxisRecord::* field, const Value& value) const {
        if (coordinate == kNone) return;
        Records().NoteChange(m_Slot);
        if (std::exchange(Records().AxisOf(Record(), Cycled(coordinate)).*field, value) == value) return;
        Records().Arrange(m_Slot);
        Note(Edit::Motion);
    }

    template <class Value>
    void Set(Value JointRecord::* field, const Value& value, Edit edit) const {
        if (!Exists()) return;
        Records().NoteChange(m_Slot);
        if (std::exchange(Record().*field, value) != value) Note(edit);
    }

    [[nodiscard]] bool MayEdit(std::string_view call) const { return Exists() && m_Simulation->MayEdit(call); }

    [[nodiscard]] bool Accepts(std::string_view call, std::initializer_list<float> values, const Range& range) const {
        return MayEdit(call) && m_Simulation->Check(call, values, range);
    }

    [[nodiscard]] bool Accepts(std::string_view call, std::initializer_list<float> values, bool valid,
                               std::string_view why) const {
        if (Exists() && !valid) m_Simulation->log.Reject(call, values, why);
        return Exists() && valid;
    }

private:
    [[nodiscard]] Joints& Records() const { return m_Simulation->world.joints; }
    [[nodiscard]] uint Cycled(uint coordinate) const { return Records().Cycled(m_Slot, coordinate); }
    void Note(Edit edit) const { m_Simulation->joints.Note(m_Slot, edit); }

    Simulation* m_Simulation;
    uint m_Slot;
};

JointAxis AxisAmong(Joint& joint, std::string_view call, uint first, Axis axis) {
    const auto index = static_cast<uint>(axis);
    const bool valid = Handle(joint).Accepts(call, {static_cast<float>(index)}, index < 3, "there is no such Axis");
    return JointAccess::AxisOf(joint, valid ? first + index : kNone);
}

bool AcceptsLimits(const Handle& joint, std::string_view call, const JointLimits& limits) {
    const auto [low, high] = limits;
    const bool inRange =
        (low == -kUnlimited || kTargetRange.Holds({low})) && (high == kUnlimited || kTargetRange.Holds({high}));
    return joint.MayEdit(call) &&
           joint.Accepts(call, {low, high}, inRange, "each limit must be within 1e9, or unlimited on its own side") &&
           joint.Accepts(call, {low, high}, low <= high, "the limits are reversed: low is above high");
}

}  // namespace

std::shared_ptr<RigidBody> Joint::GetBodyA() const { return Handle(*this).Body(0); }
std::shared_ptr<RigidBody> Joint::GetBodyB() const { return Handle(*this).Body(1); }
JointFrame Joint::GetFrameA() const { return Handle(*this).Frame(0); }
JointFrame Joint::GetFrameB() const { return Handle(*this).Frame(1); }

void Joint::SetEnabled(bool enabled) {
    if (Handle(*this).MayEdit("Joint::SetEnabled")) m_Simulation->joints.SetEnabled(SlotOf(m_Id), enabled);
}

bool Joint::IsEnabled() const { return IsValid() && Handle(*this).Record().enabled; }

void Joint::SetCollisionEnabled(bool enabled) {
    const Handle joint(*this);
    if (joint.MayEdit("Joint::SetCollisionEnabled")) joint.Set(&JointRecord::collides, enabled, Edit::Filter);
}

bool Joint::IsCollisionEnabled() const { return Handle(*this).Copy().collides; }
glm::vec3 Joint::GetForce() const { return ToGlm(Handle(*this).Copy().force); }
glm::vec3 Joint::GetTorque() const { return ToGlm(Handle(*this).Copy().torque); }

void Joint::SetBreakThresholds(const JointBreakThresholds& thresholds) {
    const Handle joint(*this);
    if (joint.Accepts("Joint::SetBreakThresholds", {thresholds.force, thresholds.torque, thresholds.impulse},
                      kCapRange))
        joint.Set(&JointRecord::thresholds, thresholds, Edit::Motion);
}

JointBreakThresholds Joint::GetBreakThresholds() const { return Handle(*this).Copy().thresholds; }
bool Joint::IsBroken() const { return Handle(*this).Copy().broken; }

void Joint::SetMinSubSteps(int count) {
    const Handle joint(*this);
    if (joint.Accepts("Joint::SetMinSubSteps", {static_cast<float>(count)}, {0, 1024, "it must be from 0 to 1024"}))
        joint.Set(&JointRecord::minSubSteps, static_cast<std::uint16_t>(count), Edit::Motion);
}

int Joint::GetMinSubSteps() const { return Handle(*this).Copy().minSubSteps; }

void JointAxis::SetLimits(const JointLimits& limits) const {
    constexpr std::string_view kCall = "JointAxis::SetLimits";
    const Handle joint(*m_Joint);
    const auto [low, high] = limits;
    if (AcceptsLimits(joint, kCall, limits) &&
        joint.Accepts(kCall, {low, high}, m_Coordinate != kDistance || high >= 0, "a distance cannot be negative")) {
        joint.SetOnAxis(m_Coordinate, &AxisRecord::limits, limits);
    }
}

void JointAxis::SetSpring(const JointSpring& spring) const {
    constexpr std::string_view kCall = "JointAxis::SetSpring";
    const Handle joint(*m_Joint);
    if (joint.Accepts(kCall, {spring.stiffness, spring.damping}, kSpringRange) &&
        joint.Accepts(kCall, {spring.rest}, kTargetRange) && AcceptsLimits(joint, kCall, spring.play) &&
        joint.Accepts(kCall, {spring.maxForce}, kCapRange)) {
        joint.SetOnAxis(m_Coordinate, &AxisRecord::spring, spring);
    }
}

void JointAxis::SetMotor(const JointMotor& motor) const {
    constexpr std::string_view kCall = "JointAxis::SetMotor";
    const Handle joint(*m_Joint);
    if (joint.Accepts(kCall, {static_cast<float>(motor.mode)}, motor.mode <= JointMotor::Mode::Position,
                      "there is no such mode") &&
        joint.Accepts(kCall, {motor.target}, kTargetRange) &&
        joint.Accepts(kCall, {motor.maxForce, motor.maxSpeed}, kCapRange)) {
        joint.SetOnAxis(m_Coordinate, &AxisRecord::motor, motor);
    }
}

JointLimits JointAxis::GetLimits() const { return Handle(*m_Joint).Axis(m_Coordinate).limits; }
JointSpring JointAxis::GetSpring() const { return Handle(*m_Joint).Axis(m_Coordinate).spring; }
JointMotor JointAxis::GetMotor() const { return Handle(*m_Joint).Axis(m_Coordinate).motor; }
float JointAxis::GetPosition() const { return Handle(*m_Joint).Motion(m_Coordinate).position; }
float JointAxis::GetVelocity() const { return Handle(*m_Joint).Motion(m_Coordinate).velocity; }
float JointAxis::GetMotorForce() const { return Handle(*m_Joint).Axis(m_Coordinate).motorForce; }

JointAxis HingeJoint::Angle() { return JointAccess::AxisOf(*this, kTurnX); }
JointAxis SliderJoint::Travel() { return JointAccess::AxisOf(*this, kSlideX); }
JointAxis UniversalJoint::AngleA() { return JointAccess::AxisOf(*this, kTurnX); }
JointAxis UniversalJoint::AngleB() { return JointAccess::AxisOf(*this, kTurnZ); }
JointAxis Hinge2Joint::Steering() { return JointAccess::AxisOf(*this, kTurnX); }
JointAxis Hinge2Joint::Suspension() { return JointAccess::AxisOf(*this, kSlideX); }
JointAxis Hinge2Joint::Wheel() { return JointAccess::AxisOf(*this, kTurnZ); }
JointAxis ConeTwistJoint::Twist() { return JointAccess::AxisOf(*this, kTurnX); }
JointAxis ConeTwistJoint::SwingY() { return JointAccess::AxisOf(*this, kTurnY); }
JointAxis ConeTwistJoint::SwingZ() { return JointAccess::AxisOf(*this, kTurnZ); }
JointAxis DistanceJoint::Length() { return JointAccess::AxisOf(*this, kDistance); }
JointAxis SixDofJoint::Linear(Axis axis) { return AxisAmong(*this, "SixDofJoint::Linear", kSlideX, axis); }
JointAxis SixDofJoint::Angular(Axis axis) { return AxisAmong(*this, "SixDofJoint::Angular", kTurnX, axis); }

void ConeTwistJoint::SetCone(const SwingCone& cone) {
    constexpr std::string_view kCall = "ConeTwistJoint::SetCone";
    const Handle joint(*this);
    const bool open = cone.aboutY == kUnlimited && cone.aboutZ == kUnlimited;
    if (open ? !joint.MayEdit(kCall) : !joint.Accepts(kCall, {cone.aboutY, cone.aboutZ}, kConeRange)) return;
    joint.Set(&JointRecord::coneAboutZ, cone.aboutZ, Edit::Motion);
    joint.SetOnAxis(kCone, &AxisRecord::limits, {-kUnlimited, cone.aboutY});
}

SwingCone ConeTwistJoint::GetCone() const {
    const Handle joint(*this);
    return {joint.Axis(kCone).limits.high, joint.Copy().coneAboutZ};
}

float detail::TiltOf(const Joint& joint) { return Handle(joint).Copy().tilt; }

}  // namespace cairn
