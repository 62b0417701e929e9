#pragma once

#include "collision/contacts.h"
#include "collision/patch_set.h"
#include "world/world.h"

#include <span>

namespace cairn::detail {

// The narrow phase for a pair that UpdateManifold() does not know: by the user's routine, by support functions if both
// shapes are convex, and otherwise piece by piece. It holds scratch memory, so each thread has its own.
class alignas(kCacheLine) GeneralPair {
public:
    GeneralPair(const World& world, const Contacts& contacts) : m_World(world), m_Contacts(contacts) {}

    [[nodiscard]] bool Handles(const Contact& contact) const {
        const auto [a, b] = contact.bodies;
        const Array<BodySurface>& surfaces = m_World.bodies.surfaces;
        return surfaces[a].shape.type == kShapeGeneral || surfaces[b].shape.type == kShapeGeneral ||
               HasRoutine(contact);
    }

    [[nodiscard]] bool HasRoutine(const Contact& contact) const {
        return m_World.pairRoutines.Serves(m_World.bodies.forms[contact.bodies[0]],
                                           m_World.bodies.forms[contact.bodies[1]]);
    }

    // Whether the contact's manifolds will do for another step.
    [[nodiscard]] bool CanKeep(const Contact& contact) const;

    // New manifolds, with the forces of the old. They last until the next call. Only the contact's axis is changed.
    std::span<const SizedManifold> Collide(Contact& contact);

    // The same for a body that also rests on other bodies' planes. `probeSide` is its side of the contact.
    std::span<const SizedManifold> CollideOnFootings(const Contact& contact, uint probeSide,
                                                     std::span<const Footing> footings);

private:
    // A contact with its bodies in the roles that part_pairs.h gives them.
    struct Meeting {
        const Contact& contact;
        uint probe, ground;  // slots
        bool flipped;        // the probe is body B
        Encounter pair;      // the probe is its body A
    };

    [[nodiscard]] Meeting Meet(const Contact& contact, uint probeSide) const;
    [[nodiscard]] uint ProbeSide(const Contact& contact) const;
    void CollideByRoutine(const Meeting& meeting);
    Vec3 CollideConvexPair(const Meeting& meeting, const Vec3& axis);
    void CollideParts(const Meeting& meeting, std::span<const Footing> footings);
    void AddManifold(const Meeting& meeting, Patch patch, float share, bool reusable);
    std::span<const Dent> FindDents(const Meeting& meeting);
    void RecallManifolds(const Contact& contact);

    struct OldManifold {
        const Manifold* manifold;  // null once a new one has taken its forces
        uint pointCount;
        Vec3 normal;  // in the world's frame, from A to B
    };

    const World& m_World;
    const Contacts& m_Contacts;
    PartPairs m_Parts;
    PatchSet m_Patches;
    Array<OldManifold> m_Old;
    Array<Vec3> m_Hints;
    Array<Dent> m_Dents;
    Array<SizedManifold> m_New;
};

}  // namespace cairn::detail
