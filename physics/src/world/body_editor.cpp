#include "world/body_editor.h"

#include "api/limits.h"
#include "colliders/shape.h"
#include "math/glm_boundary.h"
#include "world/body_bounds.h"
#include "world/body_locks.h"

#include <cairn/physics/collider.h>

#include <algorithm>
#include <limits>

namespace cairn::detail {
namespace {

// A plane or a height field has no underside to rest on.
bool IsTerrain(const Collider* collider) {
    return collider != nullptr &&
           (collider->GetType() == ColliderType::Plane || collider->GetType() == ColliderType::HeightField);
}

// Adding 0 turns -0 into 0, so that poses that compare equal have the same bits.
Vec3 CenterAt(const Pose& origin, const Pose& local) {
    return origin.position + Rotate(origin.rotation, local.position) + Vec3(0);
}

Quat AxesAt(const Quat& rotation, const Pose& local) {
    const Quat axes = Multiply(rotation, local.rotation);
    return {axes.v + Vec3(0), axes.w + 0};
}

// Whether a BodySurface can hold all that it says.
bool IsPlain(const PhysicsMaterial& material) {
    return material.staticFriction <= material.dynamicFriction && material.rollingResistance == 0 &&
           FromGlm(material.surfaceVelocity) == Vec3(0);
}

}  // namespace

BodyState DefaultState() { return {Vec3(0), 0, Identity(), Vec3(0), 0, Vec3(0), 0}; }

BodySurface DefaultSurface() {
    return {.shape = NoShape(), .friction = 0.5f, .restitution = 0.5f, .mass = 0, .group = 1, .mask = ~0U, .flags = 0};
}

uint BodyEditor::Create() {
    if (m_Free.IsEmpty()) {
        const uint count = m_Bodies.SlotCount() + 1;
        m_Bodies.states.Resize(count);
        m_Bodies.dynamics.Resize(count);
        m_Bodies.surfaces.Resize(count);
        m_Bodies.forms.Resize(count);
        m_Bodies.materials.Resize(count);
        m_Bodies.locks.Resize(count);
        m_Bodies.previousPoses.Resize(count);
        m_Bodies.previousVelocities.Resize(count);
        m_Bodies.generations.Push(1);
        m_Bodies.edits.Push(Edit::None);
        m_Settings.Extend(count, {});
        m_Free.Push(count - 1);
    }
    const uint slot = m_Free.Pop();
    m_Bodies.states[slot] = DefaultState();
    m_Bodies.surfaces[slot] = DefaultSurface();
    m_Bodies.previousPoses[slot] = PoseOf(m_Bodies.states[slot]);
    m_Bodies.previousVelocities[slot] = ZeroTwist();
    m_Bodies.locks[slot] = {AxisLocks::None, Vec3(0)};
    m_Settings.Edit(slot) = {};
    SetCollider(slot, nullptr, nullptr);
    ++m_World.stats.bodies;
    return slot;
}

void BodyEditor::Destroy(uint slot) {
    SetShape(slot, NoShape());
    SetFlags(slot, 0);
    if (slot < m_Overrides.Size()) m_Overrides.Edit(slot) = {};
    m_Settings.Edit(slot) = {.type = BodyType::Static};
    m_Bodies.states[slot] = DefaultState();
    m_Bodies.surfaces[slot] = DefaultSurface();
    SetCollider(slot, nullptr, nullptr);
    m_Destroyed.Push(slot);
    --m_World.stats.bodies;
}

void BodyEditor::SetEnabled(uint slot, bool enabled) {
    if (std::exchange(m_Settings.Edit(slot).enabled, enabled) == enabled) return;
    m_World.joints.ForEachOf(slot, [&](uint joint, uint /*side*/) { m_World.joints.Unload(joint); });
    SetShape(slot, enabled ? ShapeOf(m_Bodies.forms[slot]) : NoShape());
    Derive(slot, Edit::Filter);
}

void BodyEditor::Inherit(uint slot, uint parent) {
    BodySettings& settings = m_Settings.Edit(slot) = m_Settings[parent];
    settings.type = BodyType::Dynamic;
    settings.origin = settings.localCenter = IdentityPose();
    m_Bodies.surfaces[slot].group = m_Bodies.surfaces[parent].group;
    m_Bodies.surfaces[slot].mask = m_Bodies.surfaces[parent].mask;
    SetCollider(slot, nullptr, nullptr);
}

void BodyEditor::SetCollider(uint slot, const Collider* collider, const Geometry* geometry) {
    m_Bodies.forms[slot].collider = collider;
    m_Bodies.forms[slot].geometry = geometry;
    ++m_Settings.Edit(slot).shapeRevision;
    m_Settings.Edit(slot).terrain = IsTerrain(collider);
    Weigh(slot);
    Reframe(slot);
    Derive(slot, Edit::Filter);
}

void BodyEditor::SetOverrides(uint slot, const MassOverrides& overrides) {
    const MassOverrides old = Overrides(slot);
    if (!overrides.center && !overrides.inertia && !old.center && !old.inertia) return;
    m_Overrides.Extend(slot + 1, {});
    m_Overrides.Edit(slot) = overrides;
    Reframe(slot);
    Derive(slot, Edit::Filter);
}

MassOverrides BodyEditor::Overrides(uint slot) const {
    return slot < m_Overrides.Size() ? m_Overrides[slot] : MassOverrides();
}

// A body that forces cannot move keeps its frame and its Shape for as long as they hold the geometry.
void BodyEditor::ChangeRegion(uint slot, const Geometry& geometry, const Aabb& region) {
    Form& form = m_Bodies.forms[slot];
    m_Bodies.editChanges.Note(slot);
    const Aabb oldBounds = std::exchange(form.geometry, &geometry)->Bounds();
    const BodySurface& surface = m_Bodies.surfaces[slot];
    const Shape needed = ShapeOf(form);
    const bool fits = surface.shape.type == kShapeGeneral && needed.reach <= surface.shape.reach &&
                      Largest(needed.halfExtents - surface.shape.halfExtents) <= 0;
    if (IsDynamic(surface) || !fits || !Contains(oldBounds, geometry.Bounds())) {
        SetCollider(slot, form.collider, &geometry);
        return;
    }
    Weigh(slot);
    DisturbAround(slot, Apply(form.PlaceAt(PoseOf(m_Bodies.states[slot])), region));
}

void BodyEditor::DisturbAround(uint slot, const Aabb& region) {
    const BodySurface& changed = m_Bodies.surfaces[slot];
    const Aabb near = Grown(region, ContactMargin(changed.shape.size, m_World.parameters.fallDistance));
    for (ParticleSet& set : m_World.particleSets) {
        if (!set.awake && Overlap(near, Grown(set.bounds, 2 * set.settings.radius))) set.Wake();
    }
    m_World.trees.Refresh(m_Bodies);
    Array<uint> found;
    for (const Bvh& tree : m_World.trees.Trees()) tree.FindOverlaps(near, found);
    // The trees' order and slack depend on the queries that have been made, and the step must not.
    std::ranges::sort(found);
    for (const uint other : found) {
        const BodySurface& surface = m_Bodies.surfaces[other];
        if (CanCollide(changed, surface) && Overlap(near, BoundsOf(m_Bodies, other, {}))) Note(other, Edit::Contact);
    }
}

void BodyEditor::SetMass(uint slot, float mass, float density) {
    BodySettings& settings = m_Settings.Edit(slot);
    const float old = std::exchange(settings.mass, mass);
    settings.density = density;
    Weigh(slot);
    if (settings.mass != old) Derive(slot, (settings.mass > 0) == (old > 0) ? Edit::Contact : Edit::Filter);
}

void BodyEditor::Weigh(uint slot) {
    BodySettings& settings = m_Settings.Edit(slot);
    if (settings.density == 0) return;
    settings.mass = Clamp(settings.density * MassOf(m_Bodies.forms[slot]).volume, kMassRange.low, kMassRange.high);
}

void BodyEditor::Reframe(uint slot) {
    BodySettings& settings = m_Settings.Edit(slot);
    Form& form = m_Bodies.forms[slot];
    const BodyFrame frame =
        FrameOf(form.collider, form.geometry, Overrides(slot), settings.Yields(), m_World.parameters.meter);
    form = frame.form;
    settings.moments = frame.moments;
    settings.principal = settings.Yields();
    SetShape(slot, settings.enabled ? ShapeOf(form) : NoShape());
    if (frame.pose == settings.localCenter) return;

    Pose& previous = m_Bodies.previousPoses[slot];
    const bool moving = previous != PoseOf(m_Bodies.states[slot]);
    const Pose previousOrigin = OriginAt(slot, previous);
    const Pose origin = OriginOf(slot);
    m_World.joints.Reframe(slot, RelativePose(frame.pose, settings.localCenter));
    const bool turned = std::exchange(settings.localCenter, frame.pose).rotation != frame.pose.rotation;
    Place(slot, origin, turned);
    if (moving) previous = Compose(previousOrigin, frame.pose);
}

void BodyEditor::SetShape(uint slot, const Shape& shape) {
    if (std::exchange(m_Bodies.surfaces[slot].shape, shape).type == kShapeGeneral) --m_World.generalBodies;
    if (shape.type == kShapeGeneral) ++m_World.generalBodies;
}

// Going to the origin's rotation and back would round, so the state's is kept unless it has to change.
void BodyEditor::Place(uint slot, const Pose& origin, bool turned) {
    BodySettings& settings = m_Settings.Edit(slot);
    BodyState& state = m_Bodies.states[slot];
    settings.origin = origin;
    state.center = CenterAt(origin, settings.localCenter);
    if (turned) state.rotation = AxesAt(origin.rotation, settings.localCenter);
    m_Bodies.previousPoses[slot] = PoseOf(state);
}

void BodyEditor::ShiftOrigin(const Vec3& newOrigin) {
    for (BodySettings& settings : m_Settings.EditAll()) settings.origin.position -= newOrigin;
    for (BodyState& state : m_Bodies.states) state.center -= newOrigin;
    for (Pose& pose : m_Bodies.previousPoses) pose.position -= newOrigin;
    m_Bodies.motionChanges.NoteAll();
    m_World.trees.ShiftOrigin(newOrigin);
}

void BodyEditor::SetPosition(uint slot, const Vec3& position) {
    const Pose old = OriginOf(slot);
    if (position == old.position) return;
    Place(slot, {position, old.rotation}, false);
    Note(slot, Edit::Contact);
}

void BodyEditor::SetRotation(uint slot, const Quat& rotation) {
    const Pose old = OriginOf(slot);
    if (rotation == old.rotation) return;
    Place(slot, {old.position, rotation}, true);
    Note(slot, Edit::Contact);
}

void BodyEditor::PlaceInMotion(uint slot, const Pose& from, const Pose& to) {
    Place(slot, {to.position, Normalize(to.rotation)}, true);
    m_Bodies.previousPoses[slot] = FrameAt(slot, from);
    Note(slot, Edit::Contact);
}

Pose BodyEditor::OriginOf(uint slot) const { return OriginAt(slot, PoseOf(m_Bodies.states[slot])); }

Pose BodyEditor::OriginAt(uint slot, const Pose& frame) const {
    const Pose& local = m_Settings[slot].localCenter;
    Pose origin = m_Settings[slot].origin;
    if (AxesAt(origin.rotation, local) != frame.rotation)
        origin.rotation = Multiply(frame.rotation, Conjugate(local.rotation));
    if (CenterAt(origin, local) != frame.position)
        origin.position = frame.position - Rotate(origin.rotation, local.position);
    return origin;
}

Pose BodyEditor::FrameAt(uint slot, const Pose& origin) const {
    const Pose& local = m_Settings[slot].localCenter;
    return {CenterAt(origin, local), AxesAt(origin.rotation, local)};
}

void BodyEditor::Arrive(uint slot, const Pose& origin) {
    const Pose frame = FrameAt(slot, origin);
    m_Settings.Edit(slot).origin = origin;
    BodyState& state = m_Bodies.states[slot];
    if (frame == PoseOf(state)) return;
    state.center = frame.position;
    state.rotation = frame.rotation;
    List(slot, Edit::Data);
}

void BodyEditor::SetVelocity(uint slot, const Twist& velocity) {
    BodyState& state = m_Bodies.states[slot];
    if (velocity.linear == state.linearVelocity && velocity.angular == state.angularVelocity) return;
    state.linearVelocity = velocity.linear;
    state.angularVelocity = velocity.angular;
    Note(slot, Edit::Motion);
}

Twist BodyEditor::LimitedLoad(uint slot, const Twist& load) const {
    const auto limited = [](const Vec3& part, float inverseMass) {
        const float size = Largest(Abs(part));
        return size * inverseMass > kMaxEffect ? part * (kMaxEffect / inverseMass / size) : part;
    };
    const BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    return {limited(load.linear, dynamics.inverseMass), limited(load.angular, Largest(dynamics.inverseInertia))};
}

void BodyEditor::ApplyImpulse(uint slot, const Twist& impulse) {
    if (!IsDynamic(m_Bodies.surfaces[slot])) return;
    const BodyState& state = m_Bodies.states[slot];
    const BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    const auto [linear, angular] = LimitedLoad(slot, DespiteLoan(slot, impulse));
    const Twist change =
        (m_Bodies.surfaces[slot].flags & kBodyLocked) != 0
            ? Response(MobilityOf(m_Bodies, slot, state.rotation), {linear, angular})
            : Twist{linear * dynamics.inverseMass,
                    Rotate(state.rotation, InverseRotate(state.rotation, angular) * dynamics.inverseInertia)};
    SetVelocity(slot, Capped(Added(VelocityOf(state), change)));
}

void BodyEditor::LendMass(uint slot, float yield, float angularYield) {
    m_Bodies.dynamics[slot].inverseMass = yield / m_Settings[slot].mass;
    m_Bodies.dynamics[slot].inverseInertia = OwnInverseInertia(slot) * angularYield;
}

Vec3 BodyEditor::OwnInverseInertia(uint slot) const {
    const BodySettings& settings = m_Settings[slot];
    const Vec3 moments = Max(settings.moments, Vec3(kLeastInertiaShare * Largest(settings.moments)));
    return Vec3(Overrides(slot).inertia ? 1 : 1 / settings.mass) / moments;
}

Twist BodyEditor::DespiteLoan(uint slot, const Twist& impulse) const {
    const BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    return {impulse.linear * (1 / m_Settings[slot].mass / dynamics.inverseMass),
            impulse.angular *
                (OwnInverseInertia(slot).x / Max(dynamics.inverseInertia.x, std::numeric_limits<float>::min()))};
}

void BodyEditor::PutToSleep(uint slot) {
    const BodySurface& surface = m_Bodies.surfaces[slot];
    if (!IsDynamic(surface) || !m_Settings[slot].sleepingAllowed || !m_World.sleepingEnabled) return;
    BodyState& state = m_Bodies.states[slot];
    state.linearVelocity = state.angularVelocity = Vec3(0);
    SetFlags(slot, surface.flags | kBodyDormant);
    List(slot, Edit::Motion);
}

void BodyEditor::WakeUp(uint slot) {
    Note(slot, Edit::Motion);
    Note(slot, Edit::Contact);
}

void BodyEditor::Derive(uint slot, Edit edit) {
    const BodySettings& settings = m_Settings[slot];
    if (settings.Yields() != settings.principal) Reframe(slot);
    DeriveMaterial(slot);
    SetFlags(slot, FlagsOf(slot));
    DeriveDynamics(slot);
    List(slot, edit);
}

void BodyEditor::DeriveMaterial(uint slot) {
    const Form& form = m_Bodies.forms[slot];
    const std::optional<PhysicsMaterial> own = form.collider != nullptr ? form.collider->GetMaterial() : std::nullopt;
    PhysicsMaterial& material = m_Bodies.materials[slot] = own.value_or(m_Settings[slot].material);
    if (const Vec3 velocity = FromGlm(material.surfaceVelocity); velocity != Vec3(0)) {
        material.surfaceVelocity = ToGlm(own ? TurnedAlong(form.PlaceAt(IdentityPose()).linear, velocity)
                                             : InverseRotate(m_Settings[slot].localCenter.rotation, velocity));
    }
    m_Bodies.surfaces[slot].friction = material.dynamicFriction;
    m_Bodies.surfaces[slot].restitution = material.restitution;
}

uint BodyEditor::FlagsOf(uint slot) const {
    const BodySettings& settings = m_Settings[slot];
    if (!settings.enabled) return kBodyDisabled;
    const PhysicsMaterial& material = m_Bodies.materials[slot];
    const Geometry* geometry = m_Bodies.forms[slot].geometry;
    const bool dynamic = settings.Yields();
    const auto when = [](bool condition, uint flag) { return condition ? flag : 0; };
    const uint kept = kBodyAwake | when(dynamic && settings.sleepingAllowed, kBodyDormant);
    return (m_Bodies.surfaces[slot].flags & kept) | when(dynamic, kBodyDynamic) |
           when(settings.type == BodyType::Kinematic, kBodyKinematic) |
           when(settings.reportsContacts, kBodyReportsContacts) | when(settings.bullet, kBodyBullet) |
           when(settings.sensor, kBodySensor) | when(settings.hooksContacts, kBodyHooksContacts) |
           when(settings.filtersPairs, kBodyFiltersPairs) | when(settings.breakable, kBodyBreakable) |
           when(geometry != nullptr && (!IsPlain(material) || !geometry->Materials().empty()), kBodyHasMaterial) |
           when(dynamic && settings.locks != AxisLocks::None, kBodyLocked) |
           static_cast<uint>(material.frictionCombine) << kBodyFrictionRuleShift |
           static_cast<uint>(material.restitutionCombine) << kBodyRestitutionRuleShift;
}

void BodyEditor::SetFlags(uint slot, uint flags) {
    constexpr uint kCounted = ((1U << kBodyFrictionRuleShift) - 1) & ~kBodyAwake;
    const uint old = std::exchange(m_Bodies.surfaces[slot].flags, flags);
    for (uint changed = (old ^ flags) & kCounted; changed != 0; changed &= changed - 1) {
        const auto bit = static_cast<uint>(std::countr_zero(changed));
        uint& count = m_Bodies.flagCounts[bit];
        count = (flags >> bit & 1U) != 0 ? count + 1 : count - 1;
    }
}

void BodyEditor::DeriveDynamics(uint slot) {
    const BodySettings& settings = m_Settings[slot];
    BodySurface& surface = m_Bodies.surfaces[slot];
    BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    dynamics = {};
    dynamics.size = surface.shape.size;
    dynamics.extent = OuterReach(surface.shape);
    surface.mass = IsDynamic(surface) ? settings.mass : 0;
    m_Bodies.locks[slot].axes = IsDynamic(surface) ? settings.locks : AxisLocks::None;
    if (!IsDynamic(surface)) {
        m_Bodies.states[slot].effort = m_Bodies.states[slot].subSteps = 0;
        return;
    }
    LendMass(slot, 1, 1);
    dynamics.linearDamping = settings.linearDamping;
    dynamics.angularDamping = settings.angularDamping;
    dynamics.gravityScale = settings.gravityEnabled ? settings.gravityScale : 0;
    if (!settings.sleepingAllowed) return;
    dynamics.sleepSpeed = settings.sleepThreshold > 0
                              ? settings.sleepThreshold
                              : SleepSpeed(Max(dynamics.size, dynamics.extent), m_World.parameters.meter);
}

void BodyEditor::Note(uint slot, Edit edit) {
    if (edit == Edit::Motion) SetFlags(slot, m_Bodies.surfaces[slot].flags & ~kBodyDormant);
    List(slot, edit);
}

void BodyEditor::List(uint slot, Edit edit) {
    m_Bodies.motionChanges.Note(slot);
    m_Bodies.editChanges.Note(slot);
    if (m_Bodies.edits[slot] == Edit::None) m_Bodies.edited.Push(slot);
    m_Bodies.edits[slot] = std::max(m_Bodies.edits[slot], edit);
    if (edit >= Edit::Contact) m_World.trees.MarkStale(slot);
    if (edit < Edit::Motion) return;

    BodyState& state = m_Bodies.states[slot];
    BodySurface& surface = m_Bodies.surfaces[slot];
    if ((surface.flags & kBodyLocked) != 0) {
        const Twist freedom = FreedomOf(m_Bodies, slot);
        state.linearVelocity = state.linearVelocity * freedom.linear + Vec3(0);
        state.angularVelocity = state.angularVelocity * freedom.angular + Vec3(0);
        if (edit >= Edit::Contact) m_Bodies.locks[slot].axle = InverseRotate(state.rotation, freedom.angular);
    }
    const bool hasVelocity = state.linearVelocity != Vec3(0) || state.angularVelocity != Vec3(0);
    const bool awake = IsDynamic(surface) || ((surface.flags & kBodyKinematic) != 0 && hasVelocity);
    surface.flags = awake ? surface.flags | kBodyAwake : surface.flags & ~kBodyAwake;
    state.restTime = 0;
}

void BodyEditor::BeginStep() {
    for (const uint slot : m_Bodies.edited) {
        BodyState& state = m_Bodies.states[slot];
        m_Bodies.previousPoses[slot] = PoseOf(state);
        // Not until now does a body that cannot move lose its velocity, so that setters work in any order.
        if ((m_Bodies.surfaces[slot].flags & (kBodyAwake | kBodyDisabled)) == 0)
            state.linearVelocity = state.angularVelocity = Vec3(0);
    }
}

void BodyEditor::EndStep() {
    m_Bodies.motionChanges.NoteEach(m_Bodies.edited);
    m_Bodies.editChanges.NoteEach(m_Bodies.edited);
    for (const uint slot : m_Bodies.edited) {
        m_Bodies.edits[slot] = Edit::None;
        SetFlags(slot, m_Bodies.surfaces[slot].flags & ~kBodyDormant);
    }
    m_Bodies.edited.Clear();
    for (const uint slot : m_Destroyed) {
        if (++m_Bodies.generations[slot] != 0) m_Free.Push(slot);
    }
    m_Destroyed.Clear();
}

}  // namespace cairn::detail
