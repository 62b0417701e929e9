// Where the force of a contact enters the members of a cluster.
#pragma once

#include "destruction/specimen.h"
#include "world/stepper.h"

#include <vector>

namespace cairn::detail {

// The member that is nearest to a point in the frame of BodyState, or 0 for a body with none.
uint MemberAt(const Specimen& specimen, const Vec3& point, Array<Convex>& scratch);

struct Spot {
    std::array<Vec3, 2> anchors;  // on the contact's two bodies, each in the frame of its BodyState
    std::array<uint, 2> members;
    float share;  // of the steady force
};

// Reads the manifolds that the last step solved.
class Footprints {
public:
    explicit Footprints(const World& world) : m_World(world) {}

    // As the step began; 0 for a body that it did not move.
    [[nodiscard]] Twist VelocityBefore(uint slot) const;
    // From A to B, in the world's frame.
    [[nodiscard]] Vec3 NormalOf(const ContactRecord& contact) const;
    // How fast the bodies struck, or 0 if they only pressed on each other.
    [[nodiscard]] float SpeedOfBlow(const ContactRecord& contact) const;

    // A manifold keeps only the corners of a flat contact. A wall that stood on those would be a bridge, so this adds
    // spots for the members between them, and shares out the force as a flat bed would.
    std::vector<Spot> SpotsOf(const ContactRecord& contact, const Specimen& a, const Specimen& b);

private:
    [[nodiscard]] float ClosingSpeed(const ContactRecord& contact, const ManifoldPoint& point) const;
    [[nodiscard]] bool Touches(const ContactRecord& contact, const ManifoldPoint& point) const;
    void AddSpotsBetween(const ContactRecord& contact, const std::array<const Specimen*, 2>& specimens, uint side,
                         std::size_t corners, std::vector<Spot>& spots);

    const World& m_World;
    Array<Convex> m_Parts, m_Scratch;
};

}  // namespace cairn::detail
