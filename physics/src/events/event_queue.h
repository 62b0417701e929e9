#pragma once

#include "world/world.h"

#include <cairn/physics/body_event.h>
#include <cairn/physics/destruction.h>
#include <cairn/physics/joint.h>

#include <vector>

namespace cairn::detail {

// Keeps one list of events as the user is to see it. In a step's callbacks it holds those of the latest step, so each
// callback meets each event once. After a frame, which is a Step() or an Update(), it holds those of all its steps.
template <class Event>
class EventHistory {
public:
    explicit EventHistory(std::vector<Event>& shown) : m_Shown(shown) {}

    void BeginFrame() {
        m_Frame.clear();
        m_Shown = m_LatestStep;
    }
    void BeginStep() { m_Shown.clear(); }
    void EndStep() {
        m_LatestStep = m_Shown;
        m_Frame.insert(m_Frame.end(), m_Shown.begin(), m_Shown.end());
    }
    void EndFrame() { m_Shown.swap(m_Frame); }
    void Clear() {
        m_Shown.clear();
        m_LatestStep.clear();
    }

private:
    friend struct StateAccess;

    std::vector<Event>& m_Shown;
    std::vector<Event> m_LatestStep, m_Frame;
};

// Turns what the steps did into the user's events, in the same way for either back end.
class EventQueue {
public:
    EventQueue(World& world, std::vector<JointBreakEvent>& jointBreaks)
        : m_World(world), m_JointBreakHistory(jointBreaks) {}

    std::vector<ContactEvent> contacts;
    std::vector<SensorEvent> sensors;
    std::vector<SleepEvent> sleeps;
    std::vector<BodyBreakEvent> breaks;

    // `interpolates` says that bodies are drawn between the last two steps.
    void BeginFrame(bool interpolates);
    // While the world still lists the last step's moved bodies, and this one's edits.
    void BeginStep();
    void EndStep();
    void EndFrame();
    void Clear();
    // Events that have been given stay as they are.
    void ShiftOrigin(const Vec3& newOrigin);

    void WatchSleep(bool watch);
    [[nodiscard]] bool WatchesSleep() const { return m_WatchesSleep; }

    // The bodies that the frame moved, in order of slot. Some may have been destroyed since.
    [[nodiscard]] std::vector<uint> MovedSlots() const;

private:
    friend struct StateAccess;

    template <class Visit>
    void ForEachHistory(const Visit& visit);
    void ReportContacts();
    void ReportSleep(uint slot);

    World& m_World;
    EventHistory<ContactEvent> m_ContactHistory{contacts};
    EventHistory<SensorEvent> m_SensorHistory{sensors};
    EventHistory<SleepEvent> m_SleepHistory{sleeps};
    EventHistory<BodyBreakEvent> m_BreakHistory{breaks};
    EventHistory<JointBreakEvent> m_JointBreakHistory;

    Array<CollisionInfo> m_Unfinished;  // hits that the end of the last step cut in two, in order of pair

    bool m_WatchesSleep = false;
    Tracked<BodyId> m_Sleepers;  // by slot: the body if it was last told to be asleep, or None
    Array<uint> m_Drowsy;        // the bodies that this step may put to sleep, or that an edit woke

    bool m_KeepsMoved = false;  // the last step's moved bodies count for this frame
    Array<uint> m_MovedEarlier;
};

}  // namespace cairn::detail
