#include "bodies.h"

#include "api/limits.h"

#include <cairn/physics/compound_collider.h>

namespace cairn::gltf {
namespace {

constexpr float kSensorShare = 1e-4f;   // of a body's mass, which a trigger needs to be carried along by a joint
constexpr double kEndlessMoment = 1e4;  // times the least; the step allows no wider spread

// A whole node's, in the world's units.
struct Inertia {
    double mass;
    glm::dvec3 center;
    glm::dmat3 tensor;
    AxisLocks locks = AxisLocks::None;
    bool yields = true;
};

MassProperties ShapeMassOf(const BodyPlan& plan, double meter) {
    std::vector<CompoundChild> solids;
    for (const Shell& shell : plan.shells) {
        if (shell.collider && shell.sensor == plan.shells[0].sensor) solids.push_back({shell.collider});
    }
    if (solids.empty())
        return {0, glm::vec3(0), glm::mat3(static_cast<float>(0.1 * meter * meter))};  // a ball 1 m across
    return solids.size() == 1 ? solids[0].collider->GetMassProperties() : CompoundCollider(solids).GetMassProperties();
}

// The locks that hold the same turns as these infinite moments. One alone turns with the body, so no lock does.
std::optional<AxisLocks> LocksFor(const glm::bvec3& endless, const glm::dmat3& worldAxes) {
    if (glm::all(endless)) return AxisLocks::Rotation;
    for (int free = 0; free < 3; ++free) {
        if (!endless[(free + 1) % 3] || !endless[(free + 2) % 3]) continue;
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(worldAxes[free][axis]) < 1 - 1e-9) continue;
            return static_cast<AxisLocks>(static_cast<unsigned>(AxisLocks::Rotation) &
                                          ~(static_cast<unsigned>(AxisLocks::RotationX) << axis));
        }
    }
    return std::nullopt;
}

void ReadMoments(Document& document, const Value& motion, const BodyPlan& plan, double meter, Inertia& inertia) {
    const Value diagonal = motion["inertiaDiagonal"];
    glm::dvec3 moments = diagonal.Vector({}) * (meter * meter);
    diagonal.Require(std::min({moments.x, moments.y, moments.z}) >= 0, "it must not be negative");
    const glm::dmat3 axes = glm::mat3_cast(motion["inertiaOrientation"].Rotation());
    const glm::bvec3 endless = glm::equal(moments, glm::dvec3(0));
    if (glm::any(endless)) {
        const glm::dvec3 finite = glm::mix(moments, glm::dvec3(Value::kLargest), endless);
        const double least = glm::all(endless) ? inertia.tensor[0][0] : std::min({finite.x, finite.y, finite.z});
        const glm::dvec3 spin = glm::transpose(axes) * motion["angularVelocity"].Vector(glm::dvec3(0));
        const bool spins = glm::length(spin * glm::dvec3(endless)) > 1e-6 * glm::length(spin);
        const std::optional<AxisLocks> locks = LocksFor(endless, glm::mat3_cast(plan.pose.rotation) * axes);
        if (locks && !spins) {
            inertia.locks = *locks;
        } else {
            document.Warn(diagonal,
                          "an infinite moment that no axis lock can stand for is made 10,000 times the least");
        }
        moments = glm::mix(moments, glm::dvec3(locks && !spins ? least : least * kEndlessMoment), endless);
    }
    inertia.tensor = axes * Diagonal(moments) * glm::transpose(axes);
}

Inertia ReadInertia(Document& document, const NodeTree& tree, const BodyPlan& plan, float density) {
    const Node& node = tree.nodes[plan.node];
    const Value motion = node.Physics()["motion"];
    const double meter = tree.meter;
    const MassProperties shape = ShapeMassOf(plan, meter);
    const double natural = shape.volume > 0 ? std::clamp<double>(density * shape.volume / (meter * meter * meter),
                                                                 detail::kMassRange.low, detail::kMassRange.high)
                                            : 1;
    const double mass = motion["mass"].NotNegative(natural);

    Inertia inertia{mass > 0 ? mass : natural, shape.center, {}};
    inertia.tensor = glm::dmat3(shape.unitInertia) * inertia.mass;
    if (const Value center = motion["centerOfMass"]) inertia.center = node.world.Within(plan.pose)(center.Vector({}));
    if (motion["inertiaDiagonal"]) ReadMoments(document, motion, plan, meter, inertia);
    if (mass == 0) {
        inertia.yields = motion["inertiaDiagonal"].Vector(glm::dvec3(0)) != glm::dvec3(0);
        inertia.locks = inertia.locks | AxisLocks::Translation;
        if (inertia.yields && motion["linearVelocity"].Vector(glm::dvec3(0)) != glm::dvec3(0))
            document.Warn(motion,
                          "a body of infinite mass that can be turned stays in its place, whatever its velocity");
    }
    return inertia;
}

void SetMotion(const Assembly& bodies, Document& document, const NodeTree& tree, const BodyPlan& plan, float density) {
    const Value motion = tree.nodes[plan.node].Physics()["motion"];
    document.Expect(motion, {"isKinematic", "mass", "centerOfMass", "inertiaDiagonal", "inertiaOrientation",
                             "linearVelocity", "angularVelocity", "gravityFactor"});
    const Inertia inertia = ReadInertia(document, tree, plan, density);
    const bool dynamic = inertia.yields && !motion["isKinematic"].Flag(false);
    const auto peers = std::ranges::count(plan.shells, plan.shells[0].sensor, &Shell::sensor);
    const bool whole = bodies.size() == 1;

    for (std::size_t i = 0; i < bodies.size(); ++i) {
        RigidBody& body = *bodies[i];
        const double share =
            plan.shells[i].sensor == plan.shells[0].sensor ? 1 / static_cast<double>(peers) : kSensorShare;
        body.SetType(dynamic ? BodyType::Dynamic : BodyType::Kinematic);
        body.SetMass(static_cast<float>(inertia.mass * share));
        if (!whole || motion["centerOfMass"]) body.SetCenterOfMass(inertia.center);
        if (!whole || motion["inertiaDiagonal"]) body.SetInertiaTensor(glm::mat3(inertia.tensor * share));
        if (dynamic) body.SetAxisLocks(inertia.locks);
        const float gravity = motion["gravityFactor"].Float(1);
        body.SetGravityEnabled(gravity != 0);
        if (gravity != 0) body.SetGravityScale(gravity);
        body.SetLinearVelocity(plan.pose.rotation * motion["linearVelocity"].Vector(glm::dvec3(0)) * tree.meter);
        body.SetAngularVelocity(plan.pose.rotation * motion["angularVelocity"].Vector(glm::dvec3(0)));
        if (dynamic && body.GetInverseMass() == 0)
            document.Warn(motion, "forces do not move a body that is an endless plane");
    }
}

void SetOwnSettings(RigidBody& body, const Value& own, double meter) {
    body.SetLinearDamping(own["linearDamping"].Float(0));  // glTF has none
    body.SetAngularDamping(own["angularDamping"].Float(0));
    if (!own) return;
    if (const Value locks = own["axisLocks"]) {
        locks.Require(locks.Whole() <= static_cast<unsigned>(AxisLocks::All), "it must be at most 63");
        body.SetAxisLocks(static_cast<AxisLocks>(locks.Whole()));
    }
    body.SetBullet(own["bullet"].Flag(false));
    body.SetContactEventsEnabled(own["contactEvents"].Flag(false));
    body.SetSleepingAllowed(own["sleepingAllowed"].Flag(true));
    body.SetSleepThreshold(static_cast<float>(own["sleepThreshold"].Number(0) * meter));
    body.SetEnabled(own["enabled"].Flag(true));
}

void Weld(PhysicsSystem& physics, const Assembly& bodies, const BodyPlan& plan) {
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        const bool welded = bodies[0]->GetType() == BodyType::Dynamic;
        if (welded) {
            const JointFrame center{bodies[0]->GetCenterOfMass()};
            physics.CreateJoint<FixedJoint>(bodies[0], bodies[i], center, center);
        }
        for (std::size_t other = welded ? 1 : 0; other < i && !plan.shells[other].sensor; ++other) {
            const bool mayMeet = welded || (plan.shells[i].sensor && plan.kind != BodyPlan::Kind::Static);
            if (mayMeet && plan.shells[other].collider) physics.SetPairIgnored(bodies[other], bodies[i], true);
        }
    }
}

}  // namespace

Assembly CreateBodies(PhysicsSystem& physics, Document& document, const NodeTree& tree, const BodyPlan& plan,
                      float density) {
    Assembly bodies;
    for (const Shell& shell : plan.shells) {
        RigidBody& body = *bodies.emplace_back(physics.CreateRigidBody());
        body.SetType(plan.kind == BodyPlan::Kind::Static ? BodyType::Static : BodyType::Kinematic);
        body.SetPosition(plan.pose.position);
        body.SetRotation(glm::quat(plan.pose.rotation));
        body.SetCollider(shell.collider);
        body.SetMaterial(shell.material);
        body.SetCollisionGroup(shell.filter.group);
        body.SetCollisionMask(shell.filter.mask);
        body.SetSensor(shell.sensor);
    }
    if (plan.kind == BodyPlan::Kind::Simulated) SetMotion(bodies, document, tree, plan, density);
    for (const auto& body : bodies) SetOwnSettings(*body, tree.nodes[plan.node].source.Own(), tree.meter);
    Weld(physics, bodies, plan);
    return bodies;
}

}  // namespace cairn::gltf
