#include "joints.h"

#include "api/limits.h"
#include "joint_plan.h"

#include <numbers>

namespace cairn::gltf {
namespace {

constexpr double kStiffest = detail::kSpringRange.high;
// A spring with its rest this far off pulls with a steady force, which with a damper makes a drive to a velocity.
constexpr double kFarRest = 1e8;
constexpr float kWidestCone = detail::kConeRange.high, kNarrowestCone = detail::kConeRange.low;

// One side of a joint.
struct End {
    Assembly bodies;   // none for the world
    DoublePose frame;  // in their space

    [[nodiscard]] std::shared_ptr<RigidBody> Body() const { return bodies.empty() ? nullptr : bodies[0]; }
    [[nodiscard]] bool Yields() const { return !bodies.empty() && bodies[0]->GetInverseMass() > 0; }

    // 1 over the mass, or over the moment about an axis of the frame: through it if it is pinned, or else the centre.
    [[nodiscard]] double Response(bool angular, int axis, bool pinned) const {
        if (!Yields()) return 0;
        const glm::dvec3 direction = glm::mat3_cast(frame.rotation)[axis];
        const glm::dvec3 lever = glm::cross(frame.position - glm::dvec3(bodies[0]->GetCenterOfMass()), direction);
        double sum = 0;
        for (const auto& body : bodies) {
            const double moment = glm::dot(direction, glm::dmat3(body->GetInertiaTensor()) * direction);
            sum += angular ? moment + (pinned ? body->GetMass() * glm::dot(lever, lever) : 0) : body->GetMass();
        }
        return 1 / sum;
    }
};

class Joiner {
public:
    Joiner(PhysicsSystem& physics, Document& document, std::array<End, 2> ends, JointPlan plan)
        : m_Physics(physics), m_Document(document), m_Ends(std::move(ends)), m_Plan(std::move(plan)) {}

    std::vector<std::shared_ptr<Joint>> Join(double tilt) {
        const bool idle = std::ranges::all_of(m_Plan.slides, &AxisPlan::IsIdle) &&
                          std::ranges::all_of(m_Plan.turns, &AxisPlan::IsIdle);
        if (tilt != 0) {
            AddTiltedCross(tilt);
        } else if (!m_Plan.cones.empty() && IsPinned()) {
            AddConeTwist(m_Plan.cones.back());
            m_Plan.cones.pop_back();
        } else if (!idle) {
            AddSixDof();
        }
        if (!m_Plan.distance.IsIdle()) Configure(Add<DistanceJoint>(Cycled(0))->Length(), m_Plan.distance, false, 0);
        for (const RoundLimit& tube : m_Plan.tubes) AddOctagon(tube, false);
        for (const RoundLimit& cone : m_Plan.cones) AddOctagon(cone, true);
        return m_Joints;
    }

private:
    [[nodiscard]] bool IsPinned() const { return std::ranges::all_of(m_Plan.slides, &AxisPlan::IsLocked); }

    // The turn that makes this axis X, and keeps the order of the three.
    static glm::dquat Cycled(int axis) {
        return axis == 0 ? glm::identity<glm::dquat>() : glm::dquat(axis == 1 ? 0.5 : -0.5, 0.5, 0.5, 0.5);
    }

    template <class J>
    std::shared_ptr<J> Add(const glm::dquat& turn) {
        const auto frameOf = [&](const End& end) {
            return JointFrame{end.frame.position, glm::quat(end.frame.rotation * turn)};
        };
        auto joint =
            m_Physics.CreateJoint<J>(m_Ends[0].Body(), m_Ends[1].Body(), frameOf(m_Ends[0]), frameOf(m_Ends[1]));
        m_Joints.push_back(joint);
        return joint;
    }

    // With all three turns open, only the twist can go round, so that should be the one that is limited or driven.
    [[nodiscard]] int TwistAxis() const {
        const auto& turns = m_Plan.turns;
        if (!m_Plan.cones.empty()) return m_Plan.cones[0].axis;
        if (m_Document.IsOwn() || std::ranges::count_if(turns, &AxisPlan::IsIdle) != 2) return 0;
        const auto busy = std::ranges::find_if_not(turns, &AxisPlan::IsIdle);  // NOLINT(readability-qualified-auto)
        return busy->IsLocked() ? 0 : static_cast<int>(busy - turns.begin());
    }

    void AddSixDof() {
        const int first = TwistAxis();
        const auto joint = Add<SixDofJoint>(Cycled(first));
        // The limits come first, because they decide how the turns are measured.
        for (int i = 0; i < 3; ++i)
            joint->Angular(static_cast<Axis>(i)).SetLimits(m_Plan.turns[(first + i) % 3].limits);
        for (int i = 0; i < 3; ++i) {
            const int axis = (first + i) % 3;
            Configure(joint->Linear(static_cast<Axis>(i)), m_Plan.slides[axis], false, axis);
            Configure(joint->Angular(static_cast<Axis>(i)), m_Plan.turns[axis], true, axis);
        }
    }

    void AddConeTwist(const RoundLimit& cone) {
        const auto joint = Add<ConeTwistJoint>(Cycled(cone.axis));
        int axis = cone.axis;
        for (const JointAxis& turn : {joint->Twist(), joint->SwingY(), joint->SwingZ()}) {
            Configure(turn, m_Plan.turns[axis], true, axis);
            axis = (axis + 1) % 3;
        }
        if (cone.radius > kWidestCone) return;
        joint->SetCone(
            {std::max(cone.radius, kNarrowestCone), std::clamp(cone.otherRadius, kNarrowestCone, kWidestCone)});
    }

    // Two hinges whose axes are not at right angles. Only axes in world space can make one, and it counts its turns
    // from how the bodies stand then, so one of them is put there for the moment.
    void AddTiltedCross(double tilt) {
        const std::size_t side = m_Ends[1].Body() ? 1 : 0;
        const End& still = m_Ends[1 - side];
        RigidBody& moved = *m_Ends[side].Body();
        const auto poseOf = [](const RigidBody& body) {
            return DoublePose{body.GetPosition(), glm::dquat(body.GetRotation())};
        };
        const DoublePose before = poseOf(moved);
        const Transform lean = Transform::Of({{}, glm::angleAxis(tilt, glm::dvec3(0, 1, 0))});
        const Transform fixed =
            Transform::Of(still.Body() ? poseOf(*still.Body()) : DoublePose()) * Transform::Of(still.frame);
        const Transform a = side == 1 ? fixed : fixed * lean.Inverse();
        const Transform b = a * lean;
        const DoublePose aligned = ((side == 1 ? b : a) * Transform::Of(m_Ends[side].frame).Inverse()).Rigid();

        moved.SetPosition(aligned.position);
        moved.SetRotation(glm::quat(aligned.rotation));
        const auto joint = m_Physics.CreateJoint<Hinge2Joint>(m_Ends[0].Body(), m_Ends[1].Body(), glm::vec3(a.origin),
                                                              glm::vec3(a.linear[0]), glm::vec3(b.linear[2]));
        moved.SetPosition(before.position);
        moved.SetRotation(glm::quat(before.rotation));
        Configure(joint->Suspension(), m_Plan.slides[0], false, 0);
        Configure(joint->Steering(), m_Plan.turns[0], true, 0);
        Configure(joint->Wheel(), m_Plan.turns[2], true, 2);
        m_Joints.push_back(joint);
    }

    // Two squares, one turned by 45 degrees against the other.
    void AddOctagon(const RoundLimit& round, bool angular) {
        if (!angular && m_Plan.slides[round.axis].IsLocked()) {  // then it is a plain distance
            Add<DistanceJoint>(Cycled(0))->Length().SetLimits({0, round.radius});
            return;
        }
        m_Document.Warn(round.source, "this round limit is made an octagon, which allows up to 8% more");
        for (const double angle : {0.0, std::numbers::pi / 4}) {
            const auto joint = Add<SixDofJoint>(Cycled(round.axis) * glm::angleAxis(angle, glm::dvec3(1, 0, 0)));
            for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
                const JointLimits range = axis == Axis::X ? JointLimits() : JointLimits{-round.radius, round.radius};
                joint->Linear(axis).SetLimits(angular ? JointLimits() : range);
                joint->Angular(axis).SetLimits(angular ? range : JointLimits());
            }
        }
    }

    static JointMotor MotorOf(const Drive& drive) {
        const auto force = static_cast<float>(drive.maxForce);
        if (drive.stiffness == 0) return JointMotor::Velocity(static_cast<float>(drive.velocity), force);
        return JointMotor::Position(static_cast<float>(drive.position), force, static_cast<float>(drive.maxSpeed));
    }

    void Configure(const JointAxis& handle, const AxisPlan& plan, bool angular, int axis) {
        handle.SetLimits(plan.limits);
        const double response =
            m_Ends[0].Response(angular, axis, IsPinned()) + m_Ends[1].Response(angular, axis, IsPinned());
        double stiffness = 0;
        double damping = 0;
        double pull = 0;  // at rest at position 0
        double cap = 0;
        JointLimits play{0, 0};
        for (const Drive& drive : plan.drives) {
            if (drive.motor) {
                handle.SetMotor(MotorOf(drive));
                continue;
            }
            const double mass = drive.byMass && response > 0 ? 1 / response : 1;
            const double k = std::min(mass * drive.stiffness, kStiffest);
            const double c = std::min(mass * drive.damping, kStiffest);
            stiffness += k;
            damping += c;
            pull += k * drive.position + c * drive.velocity;
            cap += drive.maxForce;
            play = drive.play;
        }
        if (stiffness + damping == 0) return;
        if (std::abs(pull) > stiffness * kFarRest) {
            stiffness = std::abs(pull) / kFarRest;
            for (const End& end : m_Ends) {
                if (end.Yields()) end.Body()->SetSleepingAllowed(false);  // however slowly it is driven
            }
        }
        handle.SetSpring({static_cast<float>(std::min(stiffness, kStiffest)),
                          static_cast<float>(std::min(damping, kStiffest)),
                          static_cast<float>(stiffness > 0 ? pull / stiffness : 0), play, static_cast<float>(cap)});
    }

    PhysicsSystem& m_Physics;
    Document& m_Document;
    std::array<End, 2> m_Ends;
    JointPlan m_Plan;
    std::vector<std::shared_ptr<Joint>> m_Joints;
};

// A joint does this for its own two bodies.
void KeepApart(PhysicsSystem& physics, const std::array<End, 2>& ends, bool joined) {
    for (const auto& a : ends[0].bodies) {
        for (const auto& b : ends[1].bodies) {
            if (!joined || a != ends[0].Body() || b != ends[1].Body()) physics.SetPairIgnored(a, b, true);
        }
    }
}

}  // namespace

std::vector<std::shared_ptr<Joint>> CreateJoints(PhysicsSystem& physics, Document& document, const NodeTree& tree,
                                                 const ScenePlan& plan, const std::vector<Assembly>& bodies,
                                                 NodeIndex node) {
    const Value source = tree.nodes[node].Physics()["joint"];
    document.Expect(source, {"connectedNode", "joint", "enableCollision"});
    const Value description = source["joint"].In(document.Physics()["physicsJoints"]);
    JointPlan limits = PlanJoint(document, description, tree.meter);
    const auto endAt = [&](NodeIndex index) {
        const std::size_t body = plan.bodyOf[index];
        const Transform& world = tree.nodes[index].world;
        return body == ScenePlan::kNone ? End{{}, world.Rigid()}
                                        : End{bodies[body], world.Within(plan.bodies[body].pose).Rigid()};
    };
    const std::array ends{endAt(node), endAt(source["connectedNode"].Whole())};
    if (ends[0].Body() == ends[1].Body()) {
        document.Warn(source, "both its ends are on the same body, or on none, so it does nothing");
        return {};
    }

    const Value own = source.Own();
    const double meter = tree.meter;
    const auto threshold = [&](const char* key, double unit) {
        return static_cast<float>(own[key].Number(kNoCap) * unit);
    };
    const bool collide = source["enableCollision"].Flag(false);
    std::vector<std::shared_ptr<Joint>> joints =
        Joiner(physics, document, ends, std::move(limits)).Join(description.Own()["tilt"].Number(0));
    for (const auto& joint : joints) {
        joint->SetCollisionEnabled(collide);
        joint->SetBreakThresholds({threshold("breakForce", meter), threshold("breakTorque", meter * meter),
                                   threshold("breakImpulse", meter)});
        joint->SetMinSubSteps(static_cast<int>(own["minSubSteps"].Whole(0)));
        joint->SetEnabled(own["enabled"].Flag(true));
    }
    if (!collide && own["enabled"].Flag(true)) KeepApart(physics, ends, !joints.empty());
    return joints;
}

}  // namespace cairn::gltf
