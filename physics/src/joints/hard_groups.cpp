#include "joints/hard_groups.h"

#include "world/world.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kWorkLimit = 16384;           // joints times sub-steps, in one group, and about that in one island
constexpr uint kJointsOfSmallIslands = 256;  // the most that share a batch with it
constexpr uint kProductsPerJoint = 3;        // of blocks, that take about as long as a joint; a ring has that many

// In a loop every joint is an overdamped spring, of a stiffness that suits the whole group's load. Redundant joints
// then share that load, and the rounding of positions does not strain them against each other.
constexpr float kLoopStrain = 1e-5f;  // of a coordinate's reach, under all of the load
constexpr float kLeastLoad = 30;      // m/s^2 of the group's mass, as at the bottom of a swing
constexpr float kMostLeverage = 200;  // times the load, that an error may ask for; it bounds what a misfit stores

}  // namespace

inline void HardGroups::Sag::Add(const Sag& other) {
    worst = Max(worst, other.worst);
    summed += other.summed;
    joints += other.joints;
}

inline HardGroups::Sag HardGroups::SagOf(const JointLink& link, uint subSteps) {
    const float share = link.sagSquared / static_cast<float>(subSteps * subSteps) * (link.wasHard ? kStaysHard : 1);
    return {share, link.slender ? share : 0, 1};
}

void HardGroups::Choose(const Batch& batch, World& world, BlockSystem& system) {
    m_OwnedBodies = batch.ownedBodies;
    m_Groups.Clear();
    m_Links.Clear();
    m_Places.Clear();
    Sag all;
    for (const JointLink& link : batch.joints) {
        all.Add(SagOf(link, batch.subSteps));
        if (link.wasHard) world.joints[link.joint].hard = false;
    }
    const uint most = kWorkLimit / batch.subSteps;
    if (!all.IsTooMuch()) return;

    FindMembers(batch, most);
    std::ranges::sort(m_Members);
    system.Reset(m_Members.IsEmpty() ? 0 : m_Vertices.Size());
    uint room = most + kJointsOfSmallIslands;
    for (uint first = 0; first < m_Members.Size();) {
        const uint count = m_Vertices[m_Members[first][0]].sag.joints;
        const std::span<const Member> members = m_Members.Slice(std::exchange(first, first + count), count);
        if (count > room) continue;
        if (const auto group = Describe(members, batch, world))
            room -= Admit(*group, batch, system, std::min(most, room));
    }
    for (const HardGroup& group : m_Groups) {
        for (const uint link : LinksOf(group)) world.joints[batch.joints[link].joint].hard = true;
    }
}

uint HardGroups::Root(uint place) {
    while (m_Vertices[place].parent != place)
        place = m_Vertices[place].parent = m_Vertices[m_Vertices[place].parent].parent;
    return place;
}

// Of the groups that sag too much, and have at most so many joints.
void HardGroups::FindMembers(const Batch& batch, uint most) {
    m_Vertices.Clear();
    for (uint place = 0; place <= batch.ownedBodies; ++place) m_Vertices.Push({.parent = place});
    for (const JointLink& link : batch.joints) {
        const uint root = RootOf(link.places);
        const uint other = IsDynamic(link.places[1]) ? Root(link.places[1]) : root;
        m_Vertices[root].sag.Add(SagOf(link, batch.subSteps));
        if (other == root) continue;
        m_Vertices[other].parent = root;
        m_Vertices[root].sag.Add(m_Vertices[other].sag);
    }
    m_Members.Clear();
    if (m_Vertices[RootOf(batch.joints.front().places)].sag.joints == batch.joints.size() && batch.joints.size() > most)
        return;
    for (uint index = 0; index < batch.joints.size(); ++index) {
        const uint root = RootOf(batch.joints[index].places);
        if (m_Vertices[root].sag.IsTooMuch() && m_Vertices[root].sag.joints <= most) m_Members.Push({root, index});
    }
}

// Whatever does not move counts as one body. A mere spring or motor closes no loop, but an axis lock may. A loop that
// is torn may be a contradiction, which only soft joints can settle in.
std::optional<HardGroup> HardGroups::Describe(std::span<const Member> members, const Batch& batch, const World& world) {
    HardGroup group{m_Links.Size(), 0, m_Places.Size(), 0, {}, 0, 0};
    float error = 0;
    uint firmJoints = 0;
    bool grounded = false;
    for (const auto [root, index] : members) {
        m_Links.Push(index);
        const JointLink& link = batch.joints[index];
        const bool firm = link.locked != 0 || Holds(link.driven, kDistance);
        firmJoints += firm ? 1 : 0;
        error = Max(error, world.joints[link.joint].error);
        for (uint side = 0; side < 2; ++side) {
            const uint place = link.places[side];
            grounded = grounded || (firm && !IsDynamic(place));
            if (!IsDynamic(place)) continue;
            m_Vertices[place].force += world.joints[link.joint].force * (side == 0 ? -1.0f : 1.0f);
            if (!std::exchange(m_Vertices[place].listed, true)) m_Places.Push(place);
        }
    }
    group.endLink = m_Links.Size();
    group.endPlace = m_Places.Size();
    float load = 0;  // the net forces on the bodies, in which no inner stress counts
    bool confined = false;
    for (const uint place : PlacesOf(group)) {
        const BodySurface& surface = world.bodies.surfaces[batch.bodies[place - 1]];
        confined = confined || (surface.flags & kBodyLocked) != 0;
        group.mass += surface.mass;
        load += Length(m_Vertices[place].force);
    }
    if (!confined && firmJoints < PlacesOf(group).size() + (grounded ? 1 : 0)) return group;
    if (error > kTornShare) return std::nullopt;
    load = Max(load, kLeastLoad * world.parameters.meter * group.mass);
    group.compliance = Max(kLoopStrain, error / kMostLeverage) / load;
    group.mostForce = kMostLeverage * load;
    return group;
}

// Returns the work that the group adds, in joints.
uint HardGroups::Admit(HardGroup group, const Batch& batch, BlockSystem& system, uint mostWork) {
    for (const uint index : LinksOf(group)) {
        const JointLink& link = batch.joints[index];
        if (IsDynamic(link.places[0]) && IsDynamic(link.places[1])) system.Couple(link.places[0], link.places[1]);
    }
    const std::optional<BlockSystem::Part> part = system.Order(PlacesOf(group), mostWork * kProductsPerJoint);
    if (!part) return 0;
    group.part = *part;
    m_Vertices[Root(PlacesOf(group).front())].group = m_Groups.Size();
    m_Groups.Push(group);
    return std::max(group.endLink - group.firstLink, part->work / kProductsPerJoint);
}

}  // namespace cairn::detail
