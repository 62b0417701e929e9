#include <cairn/physics/rigid_body.h>

#include "api/simulation.h"
#include "destruction/breakables.h"
#include "math/glm_boundary.h"

#include <optional>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

// A body's records. Once it is gone, they read as a new body's and every change is ignored.
class Body {
public:
    Body(Simulation* simulation, BodyId id) : m_Simulation(simulation), m_Slot(SlotOf(id)) {}

    [[nodiscard]] bool Exists() const { return m_Simulation != nullptr; }
    [[nodiscard]] BodyState State() const { return Exists() ? Records().states[m_Slot] : DefaultState(); }
    [[nodiscard]] BodySurface Surface() const { return Exists() ? Records().surfaces[m_Slot] : DefaultSurface(); }
    [[nodiscard]] const BodySettings& Settings() const {
        static const BodySettings kNew;
        return Exists() ? m_Simulation->editor.Settings(m_Slot) : kNew;
    }
    [[nodiscard]] MassOverrides Overrides() const {
        return Exists() ? m_Simulation->editor.Overrides(m_Slot) : MassOverrides();
    }
    [[nodiscard]] MassDistribution Mass() const {
        return MassOf(Exists() ? Records().forms[m_Slot] : Form{nullptr, nullptr, IdentityPose(), Vec3(1)});
    }
    [[nodiscard]] Pose Origin() const { return OriginAt(PoseOf(State())); }

    [[nodiscard]] Pose InterpolatedOrigin() const {
        const Pose to = PoseOf(State());
        if (!Exists() || m_Simulation->clock.Blend() == 1) return OriginAt(to);
        const float blend = m_Simulation->clock.Blend();
        const Pose& from = Records().previousPoses[m_Slot];
        if (from == to) return OriginAt(to);
        const float keep = (1 - blend) * Sign(Dot(from.rotation.v, to.rotation.v) + from.rotation.w * to.rotation.w);
        const Quat rotation{from.rotation.v * keep + to.rotation.v * blend,
                            from.rotation.w * keep + to.rotation.w * blend};
        return OriginAt({from.position + (to.position - from.position) * blend, Normalize(rotation)});
    }

    [[nodiscard]] bool MayEdit(std::string_view call) const { return Exists() && m_Simulation->MayEdit(call); }
    [[nodiscard]] bool Accepts(std::string_view call, std::initializer_list<float> values, const Range& range) const {
        return MayEdit(call) && m_Simulation->Check(call, values, range);
    }
    [[nodiscard]] bool Accepts(std::string_view call, const glm::vec3& value, const Range& range) const {
        return MayEdit(call) && m_Simulation->Check(call, value, range);
    }

    template <class Record, class Value>
    void Set(std::string_view call, Value Record::* field, Value value, Edit edit) const {
        if (MayEdit(call)) m_Simulation->editor.Set(m_Slot, field, value, edit);
    }

    template <class Record>
    void Set(std::string_view call, float Record::* field, float value, const Range& range, Edit edit) const {
        if (Accepts(call, {value}, range)) Set(call, field, value, edit);
    }

    void SetMaterial(std::string_view call, const PhysicsMaterial& material) const {
        if (const std::optional<Fault> fault = FindFault(material); !fault) {
            Set(call, &BodySettings::material, material, Edit::Contact);
        } else if (Exists()) {
            m_Simulation->log.Reject(call, {fault->value}, fault->rule);
        }
    }

    [[nodiscard]] bool AcceptsLength(std::string_view call, const glm::vec3& value, const Range& range) const {
        if (!MayEdit(call)) return false;
        constexpr float kRounding = 1e-5f;  // so that what was read from a body at the limit can be set again
        if (range.Holds({(1 - kRounding) * Length(FromGlm(value))})) return true;
        m_Simulation->log.Reject(call, {value.x, value.y, value.z}, range.rule);
        return false;
    }

    // Normalised, or nothing if it is not accepted.
    [[nodiscard]] std::optional<Quat> AcceptedRotation(std::string_view call, const glm::quat& rotation) const {
        return MayEdit(call) ? m_Simulation->CheckRotation(call, rotation) : std::nullopt;
    }

    // `given` is what the user passed to the call.
    void AddImpulse(std::string_view call, const glm::vec3& given, const Twist& impulse,
                    const std::optional<Vec3>& point = std::nullopt) const {
        if (!Accepts(call, given, kLoadRange)) return;
        m_Simulation->editor.ApplyImpulse(m_Slot, impulse);
        if (point) m_Simulation->breakables->AddKnock(m_Slot, *point, impulse.linear);
    }

    void AddLoad(std::string_view call, const glm::vec3& given, const Twist& load) const {
        if (!Accepts(call, given, kLoadRange)) return;
        m_Simulation->forces.Add(m_Slot, load,
                                 m_Simulation->IsStepping() ? ForceQueue::Duration::Step : ForceQueue::Duration::Frame);
    }

    // A force or impulse at a point, as one through the centre of mass and its moment.
    [[nodiscard]] Twist AboutCenter(const glm::vec3& load, const glm::vec3& point) const {
        return {FromGlm(load), Cross(FromGlm(point) - State().center, FromGlm(load))};
    }

private:
    [[nodiscard]] const Bodies& Records() const { return m_Simulation->world.bodies; }
    [[nodiscard]] Pose OriginAt(const Pose& center) const {
        return Exists() ? m_Simulation->editor.OriginAt(m_Slot, center) : center;
    }

    Simulation* m_Simulation;
    uint m_Slot;
};

// The symmetric part, if the rest is no more than rounding. No tensor with a NaN is.
std::optional<Symmetric3> AsSymmetric(const glm::mat3& m) {
    constexpr float kRounding = 1e-4f;  // of the largest moment; it lets in a tensor printed to five figures
    const Vec3 diagonal(m[0][0], m[1][1], m[2][2]);
    const Vec3 upper(m[1][0], m[2][0], m[2][1]);
    const Vec3 skew = Vec3(m[0][1], m[0][2], m[1][2]) - upper;
    if (!(Dot(Abs(skew), Vec3(1)) <= kRounding * Largest(Abs(diagonal)))) return std::nullopt;
    const Vec3 mean = upper + skew * 0.5f;
    return Symmetric3{diagonal.x, diagonal.y, diagonal.z, mean.x, mean.y, mean.z};
}

}  // namespace

void RigidBody::SetUserData(std::uint64_t data) {
    m_UserData = data;
    if (IsValid()) m_Simulation->SetUserData(SlotOf(m_Id), data);
}

void RigidBody::SetEnabled(bool enabled) {
    if (Body(m_Simulation, m_Id).MayEdit("RigidBody::SetEnabled"))
        m_Simulation->editor.SetEnabled(SlotOf(m_Id), enabled);
}

bool RigidBody::IsEnabled() const { return Body(m_Simulation, m_Id).Settings().enabled; }

void RigidBody::SetType(BodyType type) {
    const Body body(m_Simulation, m_Id);
    constexpr Range kTypes{0, static_cast<float>(BodyType::Dynamic), "there is no such BodyType"};
    if (!body.Accepts("RigidBody::SetType", {static_cast<float>(type)}, kTypes)) return;
    body.Set("RigidBody::SetType", &BodySettings::type, type, Edit::Filter);
    if (type == BodyType::Static) m_Simulation->editor.SetVelocity(SlotOf(m_Id), ZeroTwist());
}

BodyType RigidBody::GetType() const { return Body(m_Simulation, m_Id).Settings().type; }

void RigidBody::SetKinematic(bool kinematic) {
    if (kinematic != IsKinematic()) SetType(kinematic ? BodyType::Kinematic : BodyType::Dynamic);
}

bool RigidBody::IsKinematic() const { return GetType() == BodyType::Kinematic; }

void RigidBody::SetCollider(std::shared_ptr<Collider> collider) {
    if (!Body(m_Simulation, m_Id).MayEdit("RigidBody::SetCollider") || collider == GetCollider()) return;
    m_Simulation->colliders.Assign(SlotOf(m_Id), std::move(collider));
}

std::shared_ptr<Collider> RigidBody::GetCollider() const {
    return IsValid() ? m_Simulation->colliders.ColliderOf(SlotOf(m_Id)) : nullptr;
}

void RigidBody::SetPosition(const glm::vec3& position) {
    const Body body(m_Simulation, m_Id);
    if (!body.Accepts("RigidBody::SetPosition", position, kPositionRange)) return;
    m_Simulation->targets.Cancel(SlotOf(m_Id));
    m_Simulation->editor.SetPosition(SlotOf(m_Id), FromGlm(position));
}

glm::vec3 RigidBody::GetPosition() const { return ToGlm(Body(m_Simulation, m_Id).Origin().position); }

void RigidBody::SetRotation(const glm::quat& rotation) {
    const std::optional<Quat> unit = Body(m_Simulation, m_Id).AcceptedRotation("RigidBody::SetRotation", rotation);
    if (!unit) return;
    m_Simulation->targets.Cancel(SlotOf(m_Id));
    m_Simulation->editor.SetRotation(SlotOf(m_Id), *unit);
}

glm::quat RigidBody::GetRotation() const { return ToGlm(Body(m_Simulation, m_Id).Origin().rotation); }

void RigidBody::SetKinematicTarget(const glm::vec3& position, const glm::quat& rotation) {
    constexpr std::string_view kCall = "RigidBody::SetKinematicTarget";
    const Body body(m_Simulation, m_Id);
    if (!body.Accepts(kCall, position, kPositionRange)) return;
    const std::optional<Quat> unit = body.AcceptedRotation(kCall, rotation);
    if (!unit) return;
    if (IsKinematic()) {
        m_Simulation->targets.Set(SlotOf(m_Id), {FromGlm(position), *unit}, !m_Simulation->IsStepping());
    } else {
        m_Simulation->log.Reject(kCall, {position.x, position.y, position.z}, "the body must be kinematic");
    }
}

glm::vec3 RigidBody::GetInterpolatedPosition() const {
    return ToGlm(Body(m_Simulation, m_Id).InterpolatedOrigin().position);
}
glm::quat RigidBody::GetInterpolatedRotation() const {
    return ToGlm(Body(m_Simulation, m_Id).InterpolatedOrigin().rotation);
}

void RigidBody::SetLinearVelocity(const glm::vec3& velocity) {
    const Body body(m_Simulation, m_Id);
    if (!body.AcceptsLength("RigidBody::SetLinearVelocity", velocity, kSpeedRange)) return;
    m_Simulation->targets.Cancel(SlotOf(m_Id));
    m_Simulation->editor.SetVelocity(SlotOf(m_Id), {FromGlm(velocity), body.State().angularVelocity});
}

glm::vec3 RigidBody::GetLinearVelocity() const { return ToGlm(Body(m_Simulation, m_Id).State().linearVelocity); }

void RigidBody::SetAngularVelocity(const glm::vec3& velocity) {
    const Body body(m_Simulation, m_Id);
    if (!body.AcceptsLength("RigidBody::SetAngularVelocity", velocity, kSpinRange)) return;
    m_Simulation->targets.Cancel(SlotOf(m_Id));
    m_Simulation->editor.SetVelocity(SlotOf(m_Id), {body.State().linearVelocity, FromGlm(velocity)});
}

glm::vec3 RigidBody::GetAngularVelocity() const { return ToGlm(Body(m_Simulation, m_Id).State().angularVelocity); }

void RigidBody::SetAxisLocks(AxisLocks locks) {
    const Body body(m_Simulation, m_Id);
    constexpr Range kLocks{0, static_cast<float>(AxisLocks::All), "there is no such AxisLocks"};
    if (body.Accepts("RigidBody::SetAxisLocks", {static_cast<float>(locks)}, kLocks))
        body.Set("RigidBody::SetAxisLocks", &BodySettings::locks, locks, Edit::Contact);
}

AxisLocks RigidBody::GetAxisLocks() const { return Body(m_Simulation, m_Id).Settings().locks; }

void RigidBody::SetMass(float mass) {
    if (Body(m_Simulation, m_Id).Accepts("RigidBody::SetMass", {mass}, kMassRange))
        m_Simulation->editor.SetMass(SlotOf(m_Id), mass, 0);
}

float RigidBody::GetMass() const { return Body(m_Simulation, m_Id).Settings().mass; }

float RigidBody::GetInverseMass() const { return Body(m_Simulation, m_Id).Settings().Yields() ? 1 / GetMass() : 0; }

void RigidBody::SetDensity(float density) {
    if (Body(m_Simulation, m_Id).Accepts("RigidBody::SetDensity", {density}, kDensityRange))
        m_Simulation->editor.SetMass(SlotOf(m_Id), 0, density);
}

float RigidBody::GetDensity() const {
    const Body body(m_Simulation, m_Id);
    const BodySettings& settings = body.Settings();
    return settings.density > 0 ? settings.density : settings.mass / body.Mass().volume;
}

void RigidBody::SetCenterOfMass(const glm::vec3& center) {
    const Body body(m_Simulation, m_Id);
    if (!body.Accepts("RigidBody::SetCenterOfMass", center, kOffsetRange)) return;
    const MassOverrides old = body.Overrides();
    if (old.center != FromGlm(center)) m_Simulation->editor.SetOverrides(SlotOf(m_Id), {FromGlm(center), old.inertia});
}

glm::vec3 RigidBody::GetCenterOfMass() const { return ToGlm(Body(m_Simulation, m_Id).Settings().localCenter.position); }

void RigidBody::SetInertiaTensor(const glm::mat3& tensor) {
    if (!Body(m_Simulation, m_Id).MayEdit("RigidBody::SetInertiaTensor")) return;
    const auto reject = [&](std::string_view why) {
        const glm::mat3& m = tensor;
        m_Simulation->log.Reject("RigidBody::SetInertiaTensor",
                                 {m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1], m[2][2]},
                                 why);
    };
    const std::optional<Symmetric3> inertia = AsSymmetric(tensor);
    if (!inertia) {
        reject("the tensor must be finite and symmetric");
    } else if (const Vec3 moments = Diagonalize(*inertia).values;
               !kMomentRange.Holds({moments.x, moments.y, moments.z})) {
        reject(kMomentRange.rule);
    } else if (const MassOverrides old = Body(m_Simulation, m_Id).Overrides();
               !old.inertia || ToGlm(*old.inertia) != ToGlm(*inertia)) {
        m_Simulation->editor.SetOverrides(SlotOf(m_Id), {old.center, inertia});
    }
}

glm::mat3 RigidBody::GetInertiaTensor() const {
    const Body body(m_Simulation, m_Id);
    if (const std::optional<Symmetric3> inertia = body.Overrides().inertia) return ToGlm(*inertia);
    const auto [xx, yy, zz, xy, xz, yz] = InertiaOf(body.Mass().covariance);
    const float mass = GetMass();
    return ToGlm(Symmetric3{xx * mass, yy * mass, zz * mass, xy * mass, xz * mass, yz * mass});
}

void RigidBody::ResetMassProperties() {
    if (Body(m_Simulation, m_Id).MayEdit("RigidBody::ResetMassProperties"))
        m_Simulation->editor.SetOverrides(SlotOf(m_Id), {});
}

void RigidBody::SetBullet(bool bullet) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetBullet", &BodySettings::bullet, bullet, Edit::Data);
}
bool RigidBody::IsBullet() const { return Body(m_Simulation, m_Id).Settings().bullet; }

void RigidBody::SetMaterial(const PhysicsMaterial& material) {
    Body(m_Simulation, m_Id).SetMaterial("RigidBody::SetMaterial", material);
}

PhysicsMaterial RigidBody::GetMaterial() const { return Body(m_Simulation, m_Id).Settings().material; }

void RigidBody::SetFriction(float friction) {
    PhysicsMaterial material = GetMaterial();
    material.staticFriction = 0;
    material.dynamicFriction = friction;
    Body(m_Simulation, m_Id).SetMaterial("RigidBody::SetFriction", material);
}

float RigidBody::GetFriction() const { return GetMaterial().dynamicFriction; }

void RigidBody::SetRestitution(float restitution) {
    PhysicsMaterial material = GetMaterial();
    material.restitution = restitution;
    Body(m_Simulation, m_Id).SetMaterial("RigidBody::SetRestitution", material);
}

float RigidBody::GetRestitution() const { return GetMaterial().restitution; }

void RigidBody::SetLinearDamping(float damping) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetLinearDamping", &BodySettings::linearDamping, damping, kDampingRange, Edit::Data);
}

float RigidBody::GetLinearDamping() const { return Body(m_Simulation, m_Id).Settings().linearDamping; }

void RigidBody::SetAngularDamping(float damping) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetAngularDamping", &BodySettings::angularDamping, damping, kDampingRange, Edit::Data);
}

float RigidBody::GetAngularDamping() const { return Body(m_Simulation, m_Id).Settings().angularDamping; }

void RigidBody::SetGravityEnabled(bool enabled) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetGravityEnabled", &BodySettings::gravityEnabled, enabled, Edit::Motion);
}
bool RigidBody::IsGravityEnabled() const { return Body(m_Simulation, m_Id).Settings().gravityEnabled; }

void RigidBody::SetGravityScale(float scale) {
    constexpr Range kScales{-1e3f, 1e3f, "the scale of gravity must be within 1000"};
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetGravityScale", &BodySettings::gravityScale, scale, kScales, Edit::Motion);
}

float RigidBody::GetGravityScale() const { return Body(m_Simulation, m_Id).Settings().gravityScale; }

void RigidBody::ApplyForce(const glm::vec3& force) {
    Body(m_Simulation, m_Id).AddLoad("RigidBody::ApplyForce", force, {FromGlm(force), Vec3(0)});
}

void RigidBody::ApplyForce(const glm::vec3& force, const glm::vec3& point) {
    const Body body(m_Simulation, m_Id);
    if (!body.Accepts("RigidBody::ApplyForce", point, kPositionRange)) return;
    body.AddLoad("RigidBody::ApplyForce", force, body.AboutCenter(force, point));
}

void RigidBody::ApplyTorque(const glm::vec3& torque) {
    Body(m_Simulation, m_Id).AddLoad("RigidBody::ApplyTorque", torque, {Vec3(0), FromGlm(torque)});
}

void RigidBody::ApplyImpulse(const glm::vec3& impulse) {
    Body(m_Simulation, m_Id).AddImpulse("RigidBody::ApplyImpulse", impulse, {FromGlm(impulse), Vec3(0)});
}

void RigidBody::ApplyImpulse(const glm::vec3& impulse, const glm::vec3& point) {
    const Body body(m_Simulation, m_Id);
    if (!body.Accepts("RigidBody::ApplyImpulse", point, kPositionRange)) return;
    body.AddImpulse("RigidBody::ApplyImpulse", impulse, body.AboutCenter(impulse, point), FromGlm(point));
}

void RigidBody::ApplyTorqueImpulse(const glm::vec3& impulse) {
    Body(m_Simulation, m_Id).AddImpulse("RigidBody::ApplyTorqueImpulse", impulse, {Vec3(0), FromGlm(impulse)});
}

void RigidBody::SetCollisionGroup(std::uint32_t group) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetCollisionGroup", &BodySurface::group, group, Edit::Filter);
}
std::uint32_t RigidBody::GetCollisionGroup() const { return Body(m_Simulation, m_Id).Surface().group; }
void RigidBody::SetCollisionMask(std::uint32_t mask) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetCollisionMask", &BodySurface::mask, mask, Edit::Filter);
}
std::uint32_t RigidBody::GetCollisionMask() const { return Body(m_Simulation, m_Id).Surface().mask; }

void RigidBody::SetPairFilterEnabled(bool enabled) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetPairFilterEnabled", &BodySettings::filtersPairs, enabled, Edit::Filter);
}

bool RigidBody::IsPairFilterEnabled() const { return Body(m_Simulation, m_Id).Settings().filtersPairs; }

void RigidBody::SetSensor(bool sensor) {
    Body(m_Simulation, m_Id).Set("RigidBody::SetSensor", &BodySettings::sensor, sensor, Edit::Filter);
}
bool RigidBody::IsSensor() const { return Body(m_Simulation, m_Id).Settings().sensor; }

void RigidBody::SetContactEventsEnabled(bool enabled) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetContactEventsEnabled", &BodySettings::reportsContacts, enabled, Edit::Contact);
}

bool RigidBody::AreContactEventsEnabled() const { return Body(m_Simulation, m_Id).Settings().reportsContacts; }

void RigidBody::SetContactHookEnabled(bool enabled) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetContactHookEnabled", &BodySettings::hooksContacts, enabled, Edit::Filter);
}

bool RigidBody::IsContactHookEnabled() const { return Body(m_Simulation, m_Id).Settings().hooksContacts; }

bool RigidBody::IsSleeping() const {
    const BodySurface surface = Body(m_Simulation, m_Id).Surface();
    return IsDynamic(surface) && (!IsAwake(surface) || (surface.flags & kBodyDormant) != 0);
}

void RigidBody::WakeUp() {
    if (Body(m_Simulation, m_Id).MayEdit("RigidBody::WakeUp")) m_Simulation->editor.WakeUp(SlotOf(m_Id));
}

void RigidBody::PutToSleep() {
    if (Body(m_Simulation, m_Id).MayEdit("RigidBody::PutToSleep")) m_Simulation->editor.PutToSleep(SlotOf(m_Id));
}

void RigidBody::SetSleepingAllowed(bool allowed) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetSleepingAllowed", &BodySettings::sleepingAllowed, allowed,
             allowed ? Edit::Data : Edit::Motion);
}

bool RigidBody::IsSleepingAllowed() const { return Body(m_Simulation, m_Id).Settings().sleepingAllowed; }

void RigidBody::SetSleepThreshold(float speed) {
    Body(m_Simulation, m_Id)
        .Set("RigidBody::SetSleepThreshold", &BodySettings::sleepThreshold, speed, kSpeedRange, Edit::Data);
}

float RigidBody::GetSleepThreshold() const { return Body(m_Simulation, m_Id).Settings().sleepThreshold; }

}  // namespace cairn
