#include "world/kinematic_targets.h"

#include "math/rotation_vector.h"

namespace cairn::detail {
namespace {

bool IsKinematic(const BodySurface& body) { return (body.flags & kBodyKinematic) != 0; }

}  // namespace

void KinematicTargets::Set(uint slot, const Pose& target, bool forFrame) {
    m_EntryOfSlot.Extend(slot + 1, kNone);
    if (m_EntryOfSlot[slot] == kNone) {
        m_EntryOfSlot.Edit(slot) = m_Entries.Size();
        m_Entries.Resize(m_Entries.Size() + 1);
    }
    m_Entries[m_EntryOfSlot[slot]] = {slot, target, 1, forFrame ? Stage::New : Stage::Scheduled};
}

void KinematicTargets::Cancel(uint slot) {
    if (slot >= m_EntryOfSlot.Size() || m_EntryOfSlot[slot] == kNone) return;
    const bool leads = std::exchange(m_Entries[m_EntryOfSlot[slot]].stage, Stage::Cancelled) != Stage::Cancelled;
    if (leads && m_Editor.Settings(slot).type == BodyType::Kinematic) m_Editor.SetVelocity(slot, ZeroTwist());
}

void KinematicTargets::Schedule(float steps) {
    for (Entry& entry : m_Entries) {
        if (entry.stage == Stage::New) entry = {entry.slot, entry.target, steps, Stage::Scheduled};
    }
}

void KinematicTargets::Deliver(float timeStep) {
    for (Entry& entry : m_Entries) {
        if (entry.stage == Stage::Arrived || !IsKinematic(m_Bodies.surfaces[entry.slot])) Cancel(entry.slot);
        if (entry.stage != Stage::Cancelled) Advance(entry, timeStep);
        m_EntryOfSlot.Edit(entry.slot) = kNone;
    }
    m_Entries.RemoveIf([](const Entry& entry) { return entry.stage == Stage::Cancelled; });
    for (uint i = 0; i < m_Entries.Size(); ++i) m_EntryOfSlot.Edit(m_Entries[i].slot) = i;
}

void KinematicTargets::Advance(Entry& entry, float timeStep) {
    constexpr float kRounding = 1e-3f;  // steps; a target that is due so soon after a step is reached in it
    const bool due = entry.steps < 1 + kRounding;
    const Twist way = MotionBetween(PoseOf(m_Bodies.states[entry.slot]), m_Editor.FrameAt(entry.slot, entry.target));
    const Twist velocity = Scaled(way, 1 / (due ? timeStep : timeStep * entry.steps));
    m_Editor.SetVelocity(entry.slot, Capped(velocity));
    const bool capped = Length(velocity.linear) > kMaxLinearSpeed || Length(velocity.angular) > kMaxAngularSpeed;
    entry.stage = due && !capped ? Stage::Arrived : Stage::Scheduled;
    entry.steps -= 1;
}

void KinematicTargets::Settle() {
    for (const Entry& entry : m_Entries) {
        if (entry.stage == Stage::Arrived) m_Editor.Arrive(entry.slot, entry.target);
    }
}

}  // namespace cairn::detail
