#include "events/event_queue.h"

#include "math/glm_boundary.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kMostRepeats = 8;  // of each moved body, before a frame of many steps weeds them out

std::pair<BodyId, BodyId> PairOf(const CollisionInfo& collision) { return {collision.bodyA, collision.bodyB}; }

bool IsAsleep(const BodySurface& body) { return IsDynamic(body) && !IsAwake(body); }

// Returns how many are left.
uint SortWithoutRepeats(std::span<uint> slots) {
    std::ranges::sort(slots);
    return static_cast<uint>(slots.size() - std::ranges::unique(slots).size());
}

}  // namespace

template <class Visit>
void EventQueue::ForEachHistory(const Visit& visit) {
    visit(m_ContactHistory);
    visit(m_SensorHistory);
    visit(m_SleepHistory);
    visit(m_BreakHistory);
    visit(m_JointBreakHistory);
}

void EventQueue::BeginFrame(bool interpolates) {
    ForEachHistory([](auto& history) { history.BeginFrame(); });
    m_MovedEarlier.Clear();
    m_KeepsMoved = interpolates;  // one that has just stopped is drawn a last time
}

void EventQueue::BeginStep() {
    ForEachHistory([](auto& history) { history.BeginStep(); });
    m_World.contactReports.Clear();
    if (std::exchange(m_KeepsMoved, true)) {
        if (m_MovedEarlier.Size() > kMostRepeats * m_World.bodies.SlotCount())
            m_MovedEarlier.Resize(SortWithoutRepeats(m_MovedEarlier));
        const uint first = m_MovedEarlier.Size();
        m_MovedEarlier.Resize(first + m_World.moved.Size());
        std::ranges::copy(m_World.moved, m_MovedEarlier.begin() + first);
    }
    m_Drowsy.Clear();
    if (!m_WatchesSleep) return;
    for (const uint slot : m_World.moved) m_Drowsy.Push(slot);
    for (const uint slot : m_World.bodies.edited) m_Drowsy.Push(slot);
}

void EventQueue::EndStep() {
    ReportContacts();
    if (m_WatchesSleep) {
        m_Sleepers.Extend(m_World.bodies.SlotCount(), BodyId::None);
        for (const uint slot : m_Drowsy) ReportSleep(slot);
        for (const uint slot : m_World.moved) ReportSleep(slot);
        for (const uint slot : m_World.bodies.edited) ReportSleep(slot);
    }
    ForEachHistory([](auto& history) { history.EndStep(); });
}

void EventQueue::EndFrame() {
    ForEachHistory([](auto& history) { history.EndFrame(); });
}

void EventQueue::Clear() {
    ForEachHistory([](auto& history) { history.Clear(); });
    m_Unfinished.Clear();
}

void EventQueue::ShiftOrigin(const Vec3& newOrigin) {
    for (CollisionInfo& hit : m_Unfinished) hit.contactPoint = ToGlm(FromGlm(hit.contactPoint) - newOrigin);
}

// The last step's unfinished hits go first, so that each comes before its End.
void EventQueue::ReportContacts() {
    using Kind = ContactReport::Kind;
    for (const auto& [kind, sequel] : m_World.contactReports) {
        if (kind != Kind::Sequel) continue;
        for (CollisionInfo& hit : std::ranges::equal_range(m_Unfinished, PairOf(sequel), {}, PairOf))
            hit.impulse += sequel.impulse;
    }
    for (const CollisionInfo& hit : m_Unfinished) contacts.push_back({ContactEventType::Begin, hit});
    m_Unfinished.Clear();
    for (const auto& [kind, collision] : m_World.contactReports) {
        if (kind == Kind::Opening) m_Unfinished.Push(collision);
        if (kind == Kind::Begin) contacts.push_back({ContactEventType::Begin, collision});
        if (kind == Kind::End) contacts.push_back({ContactEventType::End, collision});
    }
    std::ranges::sort(m_Unfinished, {}, PairOf);
}

void EventQueue::WatchSleep(bool watch) {
    if (std::exchange(m_WatchesSleep, watch) || !watch) return;
    const Bodies& bodies = m_World.bodies;
    m_Sleepers.Extend(bodies.SlotCount(), BodyId::None);
    for (uint slot = 0; slot < bodies.SlotCount(); ++slot)
        m_Sleepers.Edit(slot) = IsAsleep(bodies.surfaces[slot]) ? bodies.IdOf(slot) : BodyId::None;
}

void EventQueue::ReportSleep(uint slot) {
    const BodyId body = m_World.bodies.IdOf(slot);
    const bool asleep = IsAsleep(m_World.bodies.surfaces[slot]);
    const bool wasAsleep = std::exchange(m_Sleepers.Edit(slot), asleep ? body : BodyId::None) == body;
    if (asleep != wasAsleep) sleeps.push_back({asleep ? SleepEventType::Sleep : SleepEventType::Wake, body});
}

std::vector<uint> EventQueue::MovedSlots() const {
    std::vector<uint> slots(m_MovedEarlier.begin(), m_MovedEarlier.end());
    slots.insert(slots.end(), m_World.moved.begin(), m_World.moved.end());
    slots.resize(SortWithoutRepeats(slots));
    return slots;
}

}  // namespace cairn::detail
