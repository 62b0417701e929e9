#pragma once

#include "destruction/blows.h"

#include <memory>
#include <vector>

namespace cairn::detail {

class Simulation;

// The glued and brittle bodies of one system.
//
// To the step, each is an ordinary rigid body. Afterwards, those that it touched are examined: a blow is played again
// through their pieces, and every few steps their steady load is worked out. Nothing is done for the others.
class Breakables {
public:
    explicit Breakables(Simulation& simulation);

    // Null makes the body unbreakable.
    void Set(uint slot, std::shared_ptr<Cluster> cluster);
    // Null for a body that is not glued, brittle or a fragment, or whose pieces have changed in number since.
    [[nodiscard]] const Cluster* ClusterOf(uint slot) const;
    // For a body that is being destroyed.
    void Forget(uint slot);

    // Notes an impulse at a point of the world, which the caller gives to the body as a whole.
    void AddKnock(uint slot, const Vec3& point, const Vec3& impulse);
    // Where a blast pushes it, in the world: at the centre of each glued piece, or at a brittle body's nearest point.
    // Any other body has none.
    [[nodiscard]] std::vector<Vec3> TargetsOf(uint slot, const Vec3& blast);

    // Plays the knocks.
    void BeforeStep();
    // Its breaks are edits for the next step. It appends their events, and those of BeforeStep().
    void AfterStep(std::vector<BodyBreakEvent>& events);

private:
    friend struct StateAccess;
    class Review;

    [[nodiscard]] bool IsBreakable(uint slot) const;
    // It has no cluster if it cannot break just now. A brittle one has no members yet.
    Specimen SpecimenOf(uint slot);
    // Gives a brittle specimen its members, or takes its cluster away. The impact is in body space.
    void Shatter(Specimen& specimen, const Vec3& impact);
    void GiveUp(uint slot, const std::exception& cause);
    void PlayKnocks(std::span<const Knock> knocks);
    void Enforce(const Fate& fate);

    Simulation& m_Simulation;
    Changes m_Changes;
    std::vector<std::shared_ptr<const Cluster>> m_Clusters;  // by slot
    Array<Knock> m_Knocks;
    Array<uint> m_Unsettled;  // those that have just cracked, and may go on though nothing touches them
    std::vector<BodyBreakEvent> m_Events;
    std::vector<ContactRecord> m_Contacts;
};

}  // namespace cairn::detail
