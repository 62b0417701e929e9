// The monkey's numbers, and its calls on colliders, bodies and joints.
#include "physics/hardening/monkey.h"

#include "support/zoo.h"

#include <array>
#include <limits>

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

Monkey::Monkey(std::uint32_t seed, std::uint32_t rarity, int threads)
    : physics({.threadCount = threads}), m_Random(seed), m_Rarity(rarity) {
    physics.SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    physics.CreateRigidBody({.collider = Box({30, 1, 30}), .type = BodyType::Static, .position = -kY});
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
    const std::vector<Body> bodies = physics.GetBodies();
    return bodies.size() < 2 || OneIn(8) ? Pick(m_Bodies) : bodies[1 + Below(bodies.size() - 1)];
}

// It throws std::invalid_argument for bad data.
std::shared_ptr<Collider> Monkey::MakeCollider() {
    const vec3 size = Size();
    std::vector<vec3> points(4 + Below(6));
    for (vec3& point : points) point = Vector(0.7f);
    switch (Below(14)) {
        case 0: return Box(size);
        case 1: return Ball(size.x);
        case 2: return Capsule(size.x, size.y);
        case 3: return std::make_shared<CylinderCollider>(size.x, size.y);
        case 4: return std::make_shared<ConeCollider>(size.x, size.y);
        case 5: return std::make_shared<TaperedCapsuleCollider>(size.x, size.y, size.z);
        case 6: return std::make_shared<TaperedCylinderCollider>(size.x, size.y, size.z);
        case 7: return ConvexHullCollider::Load(ConvexHullCollider(points, OneIn(2) ? 0 : Below(8)).Save());
        case 8: {
            const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 3, 1, 1, 3, 2, 2, Index(4), 0};
            return MeshCollider::Load(MeshCollider(points, indices).Save());
        }
        case 9:
            return std::make_shared<HeightFieldCollider>(
                HeightField{2, {size.x, size.y, size.z, Number(0, 1)}, {Number(1, 3), Number(1, 3)}, {}, Number(0, 2)});
        case 10:
            return std::make_shared<CompoundCollider>(
                std::vector<CompoundChild>{{Pick(m_Colliders), points[0], Rotation()}, {Box(size), points[1]}});
        case 11:
            return Assemble(Fracture(BoxCollider(size), {.count = Below(6), .seed = Below(9), .grain = Vector(2)}));
        case 12: return Assemble(Slice(*Pick(m_Colliders), std::array{Plane{points[0] * 0.2f, points[1]}}));
        default: return AllSpecies()[Below(AllSpecies().size())].Make();
    }
}

void Monkey::EditCollider() {
    Collider& collider = *Pick(m_Colliders);
    const vec3 size = Size();
    switch (Below(8)) {
        case 0: return collider.SetOffset(Vector(0.3f));
        case 1: return collider.SetRotation(Rotation());
        case 2: return collider.SetScale(size + 0.5f);
        case 3: return collider.SetMargin(Number(0, 0.1f));
        case 4: return collider.SetMaterial(OneIn(2) ? std::optional(Material()) : std::nullopt);
        default: break;
    }
    if (auto* box = dynamic_cast<BoxCollider*>(&collider)) box->SetHalfExtents(size);
    if (auto* ball = dynamic_cast<SphereCollider*>(&collider)) ball->SetRadius(size.x);
    if (auto* capsule = dynamic_cast<CapsuleCollider*>(&collider)) capsule->SetHalfHeight(size.x);
    if (auto* drum = dynamic_cast<CylinderCollider*>(&collider)) drum->SetRadius(size.x);
    if (auto* cone = dynamic_cast<ConeCollider*>(&collider)) cone->SetHalfHeight(size.x);
    if (auto* club = dynamic_cast<TaperedCapsuleCollider*>(&collider)) club->SetTopRadius(size.x);
    if (auto* tub = dynamic_cast<TaperedCylinderCollider*>(&collider)) tub->SetBottomRadius(size.x);
    if (auto* mesh = dynamic_cast<MeshCollider*>(&collider)) {
        mesh->SetTriangleMaterials(std::array{Material(), Material()},
                                   std::vector(4, static_cast<std::uint8_t>(Index(2))));
    }
    if (auto* compound = dynamic_cast<CompoundCollider*>(&collider)) {
        const std::uint32_t child = Index(compound->GetChildren().size());
        if (OneIn(3)) return compound->RemoveChild(child);
        if (OneIn(2)) return compound->MoveChild(child, size, Rotation());
        compound->AddChild({Pick(m_Colliders), size});
    }
}

void Monkey::AddBody() {
    if (physics.GetStats().bodies > kMostBodies) return physics.DestroyRigidBody(AnyBody());
    const Body body = physics.CreateRigidBody({.collider = Pick(m_Colliders),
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
        case 0: return Keep(m_Joints, {physics.CreateJoint<BallJoint>(a, b, pivot)});
        case 1: return Keep(m_Joints, {physics.CreateJoint<FixedJoint>(a, b, pivot)});
        case 2: return Keep(m_Joints, {physics.CreateJoint<HingeJoint>(a, b, pivot, axis)});
        case 3: return Keep(m_Joints, {physics.CreateJoint<SliderJoint>(b, a, pivot, axis)});
        case 4: return Keep(m_Joints, {physics.CreateJoint<UniversalJoint>(a, b, pivot, axis, second)});
        case 5: return Keep(m_Joints, {physics.CreateJoint<Hinge2Joint>(a, b, pivot, axis, second)});
        case 6: return Keep(m_Joints, {physics.CreateJoint<ConeTwistJoint>(a, b, pivot, axis)});
        case 7: return Keep(m_Joints, {physics.CreateJoint<DistanceJoint>(a, b, pivot, pivot + axis)});
        case 8: return Keep(m_Joints, {physics.CreateJoint<SixDofJoint>(a, b, JointFrame{pivot, frame.rotation})});
        default: return Keep(m_Joints, {physics.CreateJoint<HingeJoint>(a, b, frame, JointFrame{second})});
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
        case 1: return physics.DestroyJoint(joint);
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
