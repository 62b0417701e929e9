#pragma once

#include "collision/part_pairs.h"
#include "world/body_editor.h"
#include "world/stepper.h"

#include <functional>
#include <optional>

namespace cairn::detail {

// A pose that a body passed through.
struct Waypoint {
    float time;  // as a share of the step
    Pose pose;
};

// The second half of continuous collision, after the solve on either back end.
//
// The narrow phase sweeps every pair along the velocities that the step began with. That leaves a body which swerved
// within the step, because it bounced, was struck or was pushed. Such a body is followed along its new path, and
// bounces off whatever lies on it, for the rest of the step. So it loses neither speed nor time. A link of a
// heavily loaded chain is not followed: it has no path of its own, and setting it back would tear the chain.
class Continuous {
public:
    // The contacts of one body, as the solve left them.
    using ListContacts = std::function<std::vector<ContactRecord>(uint slot)>;

    Continuous(World& world, BodyEditor& editor, ListContacts listContacts)
        : m_World(world), m_Bodies(world.bodies), m_Editor(editor), m_ListContacts(std::move(listContacts)) {}

    // Its corrections are edits for the next step.
    void FollowSwerves();

    // After that, while there are sensors: the way that a body went, in straight legs from the step's start to its end.
    void FindPath(uint slot, Array<Waypoint>& path) const;

private:
    // Steady motion between two shares of the step.
    struct Leg {
        Pose start;
        Twist motion;
        float from, to;
    };

    struct Crossing {
        uint obstacle;
        float time;  // as a share of the step
        Pose pose, obstaclePose;
        Patch patch;  // about the body's centre
        std::array<PartId, 2> parts{};
        std::optional<ContactTerms> terms{};  // if the contact hook has given them
    };

    struct Corner {
        uint slot;
        Waypoint waypoint;
    };

    void FileMovers(bool dynamicToo);
    [[nodiscard]] bool HasSwerved(uint slot) const;
    [[nodiscard]] bool IsSweptRound(uint slot) const;
    [[nodiscard]] Leg WholeStep(uint slot) const;
    [[nodiscard]] Aabb BoundsAlong(uint slot, const Leg& leg) const;
    void Follow(uint slot);
    std::optional<Crossing> FirstCrossing(uint slot, const Leg& leg, float sinkPerSize);
    static Crossing AtTouch(uint obstacle, const Leg& leg, const Encounter& pair, SweptPatch swept);
    std::optional<Crossing> CrossingWith(uint slot, const Leg& leg, uint obstacle, float sink);
    [[nodiscard]] bool IsConfirmed(uint slot, const Crossing& crossing) const;
    bool PassesHooks(uint slot, Crossing& crossing, uint material, uint obstacleMaterial);
    void NoteCorner(uint slot, const Waypoint& waypoint);
    float Bounce(uint slot, const Crossing& crossing);
    void Report(uint slot, const Crossing& crossing, float impulse);

    World& m_World;
    Bodies& m_Bodies;
    BodyEditor& m_Editor;
    ListContacts m_ListContacts;
    PartPairs m_Parts;
    Array<Convex> m_Pieces;
    Array<uint> m_Swerved, m_Nearby;
    Bvh m_Movers;             // the paths of the kinematic bodies, and of all others if a bullet has swerved
    Array<Corner> m_Corners;  // of the paths of those that swerved, by slot and then by time
};

}  // namespace cairn::detail
