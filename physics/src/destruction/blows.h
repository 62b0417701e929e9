#pragma once

#include "destruction/blow_solver.h"
#include "destruction/footprint.h"

#include <vector>

namespace cairn::detail {

// An impulse that the user has given a breakable body since the last step.
struct Knock {
    uint slot;
    Vec3 point;    // in body space
    Vec3 impulse;  // in the world's frame
};

// The bodies that take part in one blow, as they were just before it.
class Blow {
public:
    Blow(const World& world, const BodyEditor& editor) : m_Bodies(world.bodies), m_Editor(editor) {}

    // Returns its index.
    uint Add(const Specimen& specimen, const Twist& velocity);
    [[nodiscard]] const Specimen& SpecimenAt(uint index) const { return m_Parties[index].specimen; }

    void AddContact(const std::array<uint, 2>& indices, const Vec3& normal, float friction,
                    std::span<const Spot> spots);
    // The body as a whole has had these already.
    void AddKnocks(uint index, std::span<const Knock> knocks);

    // For bodies that were added as they were before the step. If all are free, it gives them what else that did to
    // them.
    void CatchUp();

    // If nothing comes apart, the fates have no velocities, and what the step made of the blow stands.
    [[nodiscard]] std::vector<Fate> Resolve(float timeStep);

private:
    struct Party {
        Specimen specimen;
        Pose frame;  // takes body space to the world's axes, about the centre of mass
        Vec3 velocity;
        uint firstNode;
        std::vector<uint> ties;  // by bond; kNone for an anchor that holds nothing
    };

    [[nodiscard]] Vec3 CenterOf(const Party& party, uint member) const;
    [[nodiscard]] Fate FateOf(const Party& party) const;

    const Bodies& m_Bodies;
    const BodyEditor& m_Editor;
    std::vector<Party> m_Parties;
    BlowSolver m_Solver;
};

}  // namespace cairn::detail
