// The monkey's numbers, and its calls on bodies and joints.
#include "physics/hardening/monkey.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <numeric>

namespace cairn::test {
namespace {

using Limits = std::numeric_limits<float>;

// Some are refused everywhere, and the rest lie at the ends of ranges that are accepted.
constexpr std::array kHostile{Limits::quiet_NaN(),
                              Limits::infinity(),
                              Limits::max(),
                              Limits::denorm_min(),
                              0.0f,
                              1.0f,
                              1e-20f,
                              1e-9f,
                              1e-5f,
                              1e-4f,
                              1e3f,
                              1e4f,
                              1e5f,
                              1e6f,
                              1e9f,
                              1e12f,
                              1e15f};

constexpr std::size_t kMostBodies = 60;

}  // namespace

std::vector<unsigned> MonkeySeeds() {
    const char* given = std::getenv("CAIRN_MONKEY_SEEDS");
    if (given == nullptr) return {2, 3, 15, 17, 18, 19, 130, 164};  // most of which once showed a fault
    unsigned first = 0, last = 0;
    std::sscanf(given, "%u-%u", &first, &last);  // NOLINT(bugprone-unchecked-string-to-number-conversion)
    std::vector<unsigned> seeds(last + 1 - first);
    std::iota(seeds.begin(), seeds.end(), first);
    return seeds;
}

Monkey::Monkey(PhysicsSystem& system, std::uint32_t seed, std::uint32_t rarity, std::shared_ptr<GPUBackend> backend)
    : m_Physics(system), m_Backend(std::move(backend)), m_Random(seed), m_Rarity(rarity) {
    m_Physics.SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    m_Physics.CreateRigidBody({.collider = Box({30, 1, 30}), .type = BodyType::Static, .position = -kY});
    m_Physics.SetGPUBackend(m_Backend);
    m_Physics.SetGPUAccelerationEnabled(m_Backend != nullptr);
    m_Colliders.push_back(Box());
    for (int i = 0; i < 8; ++i) AddBody();
}

float Monkey::Number(float low, float high) {
    if (!IsHostile()) return low + (high - low) * static_cast<float>(Below(1025)) / 1024;
    const float size = kHostile[Below(kHostile.size())];
    return OneIn(4) ? -size : size;
}

std::uint32_t Monkey::Index(std::size_t count) { return IsHostile() || count == 0 ? ~Below(2) : Below(count); }

vec3 Monkey::Vector(float reach) {
    if (IsHostile() && OneIn(2)) return kZero;
    return {Number(-reach, reach), Number(-reach, reach), Number(-reach, reach)};
}

vec3 Monkey::Place() { return Vector(2.5f) + 2.5f * kY; }

quat Monkey::Rotation() {
    const float w = Number(-1, 1);
    return {w, Vector(1)};
}

PhysicsMaterial Monkey::Material() {
    return {Number(0, 1),
            Number(0, 1),
            OneIn(3) ? Number(0, 0.3f) : 0,
            Number(0, 1),
            OneIn(4) ? Vector(2) : kZero,
            Choice<CombineRule>(5),
            Choice<CombineRule>(5)};
}

Body Monkey::AnyBody() {
    const std::vector<Body> bodies = m_Physics.GetBodies();
    return bodies.size() < 2 || OneIn(8) ? Pick(m_Bodies) : bodies[1 + Below(bodies.size() - 1)];
}

void Monkey::AddBody() {
    if (m_Physics.GetStats().bodies > kMostBodies) return m_Physics.DestroyRigidBody(AnyBody());
    const Body body = m_Physics.CreateRigidBody({.collider = Pick(m_Colliders),
                                                 .type = OneIn(4) ? Choice<BodyType>(3) : BodyType::Dynamic,
                                                 .position = Place(),
                                                 .rotation = Rotation(),
                                                 .linearVelocity = Vector(3),
                                                 .mass = Number(0.1f, 20),
                                                 .material = OneIn(3) ? Material() : PhysicsMaterial{}});
    body->SetContactEventsEnabled(OneIn(2));
    Keep(m_Bodies, body);
}

void Monkey::MoveBody(RigidBody& body) {
    const vec3 push = Vector(5);
    switch (Below(13)) {
        case 0: return body.SetPosition(Place());
        case 1: return body.SetRotation(Rotation());
        case 2: return body.SetLinearVelocity(push * (OneIn(4) ? 30.0f : 1.0f));
        case 3: return body.SetAngularVelocity(push);
        case 4: return body.SetKinematicTarget(body.GetPosition() + push * 0.1f, Rotation());
        case 5: return body.ApplyForce(push);
        case 6: return body.ApplyForce(push, Place());
        case 7: return body.ApplyTorque(push);
        case 8: return body.ApplyImpulse(push);
        case 9: return body.ApplyImpulse(push, Place());
        case 10: return body.ApplyTorqueImpulse(push);
        case 11: return body.WakeUp();
        default: return body.PutToSleep();
    }
}

void Monkey::WeighBody(RigidBody& body) {
    const vec3 size = Size();
    switch (Below(16)) {
        case 0: return body.SetCollider(OneIn(8) ? nullptr : Pick(m_Colliders));
        case 1: return body.SetMass(Number(0, 100));
        case 2: return body.SetDensity(Number(1, 100));
        case 3: return body.SetCenterOfMass(Vector(0.2f));
        case 4: return body.SetInertiaTensor(glm::mat3(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z));
        case 5: return body.ResetMassProperties();
        case 6: return body.SetMaterial(Material());
        case 7: return body.SetFriction(size.x);
        case 8: return body.SetRestitution(size.x);
        case 9: return body.SetLinearDamping(size.x);
        case 10: return body.SetAngularDamping(size.x);
        case 11: return body.SetGravityScale(Number(-1, 2));
        case 12: return body.SetSleepThreshold(size.x);
        case 13: return body.Glue({.strength = Number(1, 1000), .toughness = size.x, .crumbling = Number(0, 0.5f)});
        case 14: return body.MakeBrittle({.speed = Number(1, 5), .count = Below(5), .grain = size});
        default: return body.MakeUnbreakable();
    }
}

void Monkey::FlagBody(RigidBody& body) {
    const bool seldom = OneIn(3);
    switch (Below(14)) {
        case 0: return body.SetEnabled(!seldom);
        case 1: return body.SetType(Choice<BodyType>(3));
        case 2: return body.SetKinematic(seldom);
        case 3: return body.SetAxisLocks(seldom ? Choice<AxisLocks>(64) : AxisLocks::None);
        case 4: return body.SetBullet(seldom);
        case 5: return body.SetGravityEnabled(!seldom);
        case 6: return body.SetCollisionGroup(Below(4));
        case 7: return body.SetCollisionMask(~Below(3));
        case 8: return body.SetPairFilterEnabled(seldom);
        case 9: return body.SetSensor(seldom);
        case 10: return body.SetContactHookEnabled(seldom);
        case 11: return body.SetSleepingAllowed(!seldom);
        case 12: return body.SetUserData(m_Random());
        default: return body.SetContactEventsEnabled(!seldom);
    }
}

void Monkey::AddJoint() {
    const Body a = AnyBody();
    const Body b = OneIn(4) ? nullptr : AnyBody();
    const vec3 pivot = a->GetPosition() + Vector(1);
    const vec3 axis = Vector(1);
    const vec3 second = Vector(1);
    const JointFrame frame{axis, Rotation()};
    switch (Below(10)) {
        case 0: return Keep(m_Joints, {m_Physics.CreateJoint<BallJoint>(a, b, pivot)});
        case 1: return Keep(m_Joints, {m_Physics.CreateJoint<FixedJoint>(a, b, pivot)});
        case 2: return Keep(m_Joints, {m_Physics.CreateJoint<HingeJoint>(a, b, pivot, axis)});
        case 3: return Keep(m_Joints, {m_Physics.CreateJoint<SliderJoint>(b, a, pivot, axis)});
        case 4: return Keep(m_Joints, {m_Physics.CreateJoint<UniversalJoint>(a, b, pivot, axis, second)});
        case 5: return Keep(m_Joints, {m_Physics.CreateJoint<Hinge2Joint>(a, b, pivot, axis, second)});
        case 6: return Keep(m_Joints, {m_Physics.CreateJoint<ConeTwistJoint>(a, b, pivot, axis)});
        case 7: return Keep(m_Joints, {m_Physics.CreateJoint<DistanceJoint>(a, b, pivot, pivot + axis)});
        case 8: return Keep(m_Joints, {m_Physics.CreateJoint<SixDofJoint>(a, b, JointFrame{pivot, frame.rotation})});
        default: return Keep(m_Joints, {m_Physics.CreateJoint<HingeJoint>(a, b, frame, JointFrame{second})});
    }
}

void Monkey::EditAxis(const JointAxis& axis) {
    switch (Below(4)) {
        case 0: return axis.SetLimits(OneIn(3) ? JointLimits{} : JointLimits{Number(-1, 0.2f), Number(0, 1)});
        case 1: return axis.SetSpring({Number(0, 500), Number(0, 10), Number(-1, 1), {0, Number(0, 0.2f)}});
        case 2: return axis.SetMotor({Choice<JointMotor::Mode>(2), Number(-2, 2), Number(0, 100), Number(0, 9)});
        default: EXPECT_FALSE(std::isnan(axis.GetPosition() + axis.GetVelocity() + axis.GetMotorForce()));
    }
}

void Monkey::EditJoint() {
    if (m_Joints.empty()) return AddJoint();
    const std::shared_ptr<Joint> joint = Pick(m_Joints);
    switch (Below(12)) {
        case 0:
        case 1: return m_Physics.DestroyJoint(joint);
        case 2: return joint->SetEnabled(!OneIn(3));
        case 3: return joint->SetCollisionEnabled(OneIn(2));
        case 4: return joint->SetBreakThresholds({Number(10, 900), Number(10, 900), Number(1, 90)});
        case 5: return joint->SetMinSubSteps(static_cast<int>(Index(20)));
        default: break;
    }
    if (auto* hinge = dynamic_cast<HingeJoint*>(joint.get())) EditAxis(hinge->Angle());
    if (auto* slider = dynamic_cast<SliderJoint*>(joint.get())) EditAxis(slider->Travel());
    if (auto* cross = dynamic_cast<UniversalJoint*>(joint.get()))
        EditAxis(OneIn(2) ? cross->AngleA() : cross->AngleB());
    if (auto* wheel = dynamic_cast<Hinge2Joint*>(joint.get()))
        EditAxis(Pick(std::vector{wheel->Steering(), wheel->Suspension(), wheel->Wheel()}));
    if (auto* hip = dynamic_cast<ConeTwistJoint*>(joint.get())) {
        hip->SetCone({Number(0.1f, 3), Number(0.1f, 3)});
        EditAxis(Pick(std::vector{hip->Twist(), hip->SwingY(), hip->SwingZ()}));
    }
    if (auto* rod = dynamic_cast<DistanceJoint*>(joint.get())) EditAxis(rod->Length());
    if (auto* any = dynamic_cast<SixDofJoint*>(joint.get()))
        EditAxis(OneIn(2) ? any->Linear(Choice<Axis>(3)) : any->Angular(Choice<Axis>(3)));
}

}  // namespace cairn::test
