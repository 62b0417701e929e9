#include "joints/joint_links.h"

#include "core/prefetch.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kBodiesPerChunk = 256;
constexpr uint kPrefetchDistance = 8;  // bodies

// Tells the joints of a body how fast it is about to strike something.
void ExpectBlow(World& world, const Link& contact, const Manifold& manifold) {
    const BodyState& a = world.bodies.states[contact.bodies[0]];
    const BodyState& b = world.bodies.states[contact.bodies[1]];
    const float speed = Dot(a.linearVelocity - b.linearVelocity, Rotate(a.rotation, manifold.normal));
    for (const uint body : contact.bodies) {
        if (speed <= 0 || !IsDynamic(world.bodies.surfaces[body])) continue;
        world.joints.ForEachOf(
            body, [&](uint slot, uint /*side*/) { world.joints[slot].blow = Max(world.joints[slot].blow, speed); });
    }
}

// How fast a push by the user is opening a joint that pins its bodies.
float OpeningSpeed(const Bodies& bodies, const JointRecord& joint) {
    const auto speedOf = [&](uint side) {
        if (joint.bodies[side] == kNone) return Vec3(0);
        const BodyState& state = bodies.states[joint.bodies[side]];
        return PointMotion(VelocityOf(state), Rotate(state.rotation, joint.frames[side].position));
    };
    return (joint.locked & kSlides) == kSlides ? Length(speedOf(1) - speedOf(0)) : 0;
}

void PrefetchJointsOf(const Joints& joints, uint body) {
    joints.ForEachOf(body, [&](uint slot, uint /*side*/) {
        PrefetchLine(&joints[slot].bodies);
        PrefetchLine(&joints[slot].thresholds);
        PrefetchLine(&joints[slot].blow);
    });
}

}  // namespace

void DescribeJoint(World& world, JointLink& link) {
    const uint slot = link.joint;
    JointRecord& joint = world.joints[slot];
    link.moves = {};
    std::array<float, 2> masses{};
    const float slow = kTurnPerSubStep / world.parameters.timeStep;
    float spinSquared = slow * slow;  // what one sub-step would do for
    float armSquared = kFinite;
    Edit edit = joint.unsolved ? Edit::Contact : Edit::None;
    for (uint side = 0; side < 2; ++side) {
        const uint body = joint.bodies[side];
        if (body == kNone) continue;
        const BodySurface& surface = world.bodies.surfaces[body];
        edit = std::max(edit, world.bodies.edits[body]);
        link.moves[side] = IsAwake(surface);
        masses[side] = surface.mass;
        const BodyState& state = world.bodies.states[body];
        if (LengthSquared(state.angularVelocity) > spinSquared)
            spinSquared = Max(spinSquared,
                              SpinSquared(IsPlainBall(joint.locked, joint.driven), joint.frames[side].position, state));
        const float half = Max(OuterReach(surface.shape), 0.5f * surface.shape.size);
        if (IsDynamic(surface))
            armSquared = Min(armSquared, Max(LengthSquared(joint.frames[side].position), half * half));
    }
    if (edit >= Edit::Contact && joint.driven != 0) world.joints.Recount(slot, world.bodies);
    if (edit >= Edit::Motion) joint.blow = Max(joint.blow, OpeningSpeed(world.bodies, joint));
    const float length = 2 * Sqrt(armSquared);

    const std::array passesOn{world.joints.CountOf(joint.bodies[0]) > 1, world.joints.CountOf(joint.bodies[1]) > 1};
    const uint light = masses[0] < masses[1] ? 0 : 1;
    const float ratio = masses[light] > 0 && passesOn[light] ? masses[1 - light] / masses[light] : 0;
    const bool breakable = joint.thresholds != JointBreakThresholds();
    const JointEffort effort = EffortOfJoint(
        {length, ratio, joint.steadyStrain, spinSquared, std::exchange(joint.blow, 0.0f), breakable && joint.unsolved},
        world.parameters);
    link.bodies = joint.bodies;
    link.length = length;
    link.ratio = ratio;
    link.neededSquared = effort.neededSquared;
    link.sagSquared = effort.sagSquared;
    link.minSubSteps = static_cast<float>(joint.minSubSteps);
    link.linkedMass = masses[1 - light];
    link.locked = joint.locked;
    link.driven = joint.driven;
    link.motoring = joint.motoring;
    link.breakable = breakable;
    link.torn = joint.error > kTornShare;
    link.wasHard = joint.hard;
    link.flutters = masses[light] > 0 || (joint.locked & kSlides) != kSlides;
    link.leaf = (masses[0] > 0 && !passesOn[0]) || (masses[1] > 0 && !passesOn[1]);
    link.slender = (joint.locked & kTurns) != 0 && passesOn[0] && passesOn[1];
}

void JointLister::List(std::span<const uint> awake, std::span<const Link> contacts, const Array<Manifold>& manifolds) {
    const Joints& joints = m_World.joints;
    Array<JointLink>& links = m_World.jointLinks;
    links.Clear();
    if (joints.Count() == 0) return;
    for (const Link& contact : contacts) {
        if (contact.load == 0 && joints.CountOf(contact.bodies[0]) + joints.CountOf(contact.bodies[1]) > 0)
            ExpectBlow(m_World, contact, manifolds[contact.manifold]);
    }

    const uint chunks = ChunkCount(static_cast<uint>(awake.size()), kBodiesPerChunk);
    if (m_Results.size() < chunks) m_Results.resize(chunks);
    m_Threads.ForEachChunk(static_cast<uint>(awake.size()), kBodiesPerChunk, [&](const Chunk& chunk) {
        Array<JointLink>& found = m_Results[chunk.index].links;
        found.Clear();
        for (uint i = chunk.begin; i < chunk.end; ++i) {
            PrefetchJointsOf(joints, awake[std::min(i + kPrefetchDistance, chunk.end - 1)]);
            ListJointsOf(awake[i], found);
        }
        for (JointLink& link : found) DescribeJoint(m_World, link);
    });
    for (ChunkResults& results : std::span(m_Results).first(chunks)) {
        results.first = links.Size();
        links.Resize(results.first + results.links.Size());
    }
    m_Threads.ForEachChunk(chunks, 1, [&](const Chunk& chunk) {
        const ChunkResults& results = m_Results[chunk.index];
        std::ranges::copy(results.links, links.begin() + results.first);
    });
}

void JointLister::ListJointsOf(uint body, Array<JointLink>& links) {
    ForEachActingJoint(m_World, body, [&](uint slot) {
        links.Resize(links.Size() + 1);
        links[links.Size() - 1].joint = slot;
    });
}

}  // namespace cairn::detail
