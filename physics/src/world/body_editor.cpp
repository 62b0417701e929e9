#include "world/body_editor.h"

#include "colliders/shape.h"

#include <algorithm>

namespace cairn::detail {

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
        m_Bodies.previousPoses.Resize(count);
        m_Bodies.generations.Push(1);
        m_Bodies.edits.Push(Edit::None);
        m_Settings.Resize(count);
        m_Free.Push(count - 1);
    }
    const uint slot = m_Free.Pop();
    m_Bodies.states[slot] = DefaultState();
    m_Bodies.surfaces[slot] = DefaultSurface();
    m_Bodies.previousPoses[slot] = PoseOf(m_Bodies.states[slot]);
    m_Settings[slot] = {};
    Derive(slot, Edit::Filter);
    ++m_World.stats.bodies;
    return slot;
}

void BodyEditor::Destroy(uint slot) {
    m_Settings[slot] = {.type = BodyType::Static};
    m_Bodies.states[slot] = DefaultState();
    m_Bodies.surfaces[slot] = DefaultSurface();
    Derive(slot, Edit::Filter);
    m_Destroyed.Push(slot);
    --m_World.stats.bodies;
}

void BodyEditor::SetShape(uint slot, const Shape& shape, const Vec3& localCenter) {
    BodyState& state = m_Bodies.states[slot];
    const Vec3 shift = localCenter - std::exchange(m_Settings[slot].localCenter, localCenter);
    Pose& previous = m_Bodies.previousPoses[slot];
    state.center += Rotate(state.rotation, shift);
    previous.position += Rotate(previous.rotation, shift);
    m_Bodies.surfaces[slot].shape = shape;
    Derive(slot, Edit::Filter);
}

Pose BodyEditor::OriginAt(uint slot, const Pose& center) const {
    return {center.position - Rotate(center.rotation, m_Settings[slot].localCenter), center.rotation};
}

void BodyEditor::SetOrigin(uint slot, const Pose& origin) {
    BodyState& state = m_Bodies.states[slot];
    const Pose old = OriginAt(slot, PoseOf(state));
    if (origin.position == old.position && origin.rotation.v == old.rotation.v && origin.rotation.w == old.rotation.w)
        return;
    state.center = origin.position + Rotate(origin.rotation, m_Settings[slot].localCenter);
    state.rotation = origin.rotation;
    m_Bodies.previousPoses[slot] = PoseOf(state);
    Note(slot, Edit::Contact);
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
        constexpr float kMaxEffect = 1e15f;  // far past the speed limits, and still finite when squared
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
    const auto [linear, angular] = LimitedLoad(slot, impulse);
    const Vec3 spin = Rotate(state.rotation, InverseRotate(state.rotation, angular) * dynamics.inverseInertia);
    SetVelocity(slot, {LimitLength(state.linearVelocity + linear * dynamics.inverseMass, kMaxLinearSpeed),
                       LimitLength(state.angularVelocity + spin, kMaxAngularSpeed)});
}

void BodyEditor::Derive(uint slot, Edit edit) {
    const BodySettings& settings = m_Settings[slot];
    BodySurface& surface = m_Bodies.surfaces[slot];
    const bool dynamic = settings.type == BodyType::Dynamic && settings.mass > 0;
    surface.flags = (surface.flags & kBodyAwake) | (dynamic ? kBodyDynamic : 0) |
                    (settings.type == BodyType::Kinematic ? kBodyKinematic : 0) |
                    (settings.reportsContacts ? kBodyReportsContacts : 0);

    surface.mass = dynamic ? settings.mass : 0;

    BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    dynamics = {};
    dynamics.size = surface.shape.size;
    dynamics.extent = surface.shape.reach + surface.shape.radius;
    if (dynamic) {
        dynamics.inverseMass = 1 / settings.mass;
        const Vec3 moments = UnitInertia(surface.shape);
        dynamics.inverseInertia =
            Vec3(dynamics.inverseMass) / Max(moments, Vec3(kLeastInertiaShare * Largest(moments)));
        dynamics.linearDamping = settings.linearDamping;
        dynamics.angularDamping = settings.angularDamping;
        dynamics.gravityScale = settings.gravityEnabled ? 1 : 0;
    } else {
        m_Bodies.states[slot].effort = m_Bodies.states[slot].subSteps = 0;
    }
    Note(slot, edit);
}

void BodyEditor::Note(uint slot, Edit edit) {
    if (m_Bodies.edits[slot] == Edit::None) m_Bodies.edited.Push(slot);
    m_Bodies.edits[slot] = std::max(m_Bodies.edits[slot], edit);
    if (edit >= Edit::Contact) m_World.trees.MarkStale(slot);
    if (edit < Edit::Motion) return;

    BodyState& state = m_Bodies.states[slot];
    BodySurface& surface = m_Bodies.surfaces[slot];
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
        if (!IsAwake(m_Bodies.surfaces[slot])) state.linearVelocity = state.angularVelocity = Vec3(0);
    }
}

void BodyEditor::EndStep() {
    for (const uint slot : m_Bodies.edited) m_Bodies.edits[slot] = Edit::None;
    m_Bodies.edited.Clear();
    for (const uint slot : m_Destroyed) {
        if (++m_Bodies.generations[slot] != 0) m_Free.Push(slot);
    }
    m_Destroyed.Clear();
}

}  // namespace cairn::detail
