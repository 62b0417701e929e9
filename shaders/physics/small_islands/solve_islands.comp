#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup takes one island through a few of its sub-steps, with barriers where the rest of the world has
// dispatches. So a tower that needs 32 costs no more dispatches, and leaves the world at its own count.
//
// An item stays with one invocation, so only the bodies pass between them.
#define CAIRN_IN_GROUP
#include "step.glsl"

#include "joints/passes.glsl"
#include "small_islands/items.glsl"
#include "solver/contact_passes.glsl"

shared uint items[2u * kMaxGroupWork + 1u];  // indices, by phase
shared uint starts[kPhaseCount + 1u];
shared uint cursors[kPhaseCount];
shared uint usedPhases[2];  // a bit for each colour of contacts, and of joints
shared uint lastStruck;     // counts the impact sweeps, up to the last that found a blow

void SortItems(uint first, uint count) {
    uint lane = gl_LocalInvocationIndex;
    if (lane < kPhaseCount) cursors[lane] = 0u;
    if (lane < 2u) usedPhases[lane] = 0u;
    if (lane == 0u) lastStruck = 0u;
    barrier();
    for (uint i = lane; i < count; i += kGroupSize) atomicAdd(cursors[groupItems.at[first + i] >> kPhaseShift], 1u);
    barrier();
    uint start = 0u;
    for (uint phase = 0u; phase < min(lane, kPhaseCount); ++phase) start += cursors[phase];
    if (lane <= kPhaseCount) starts[lane] = start;
    if (lane < kBodyPhase && cursors[lane] > 0u)
        atomicOr(usedPhases[uint(lane >= kFirstJointPhase)],
                 1u << (lane >= kFirstJointPhase ? lane - kFirstJointPhase : lane));
    barrier();
    if (lane < kPhaseCount) cursors[lane] = start;
    barrier();
    for (uint i = lane; i < count; i += kGroupSize) {
        uint item = groupItems.at[first + i];
        items[atomicAdd(cursors[item >> kPhaseShift], 1u)] = item % (1u << kPhaseShift);
    }
    barrier();
}

// Each of these ends with a barrier, so the whole workgroup must run it.
#define CAIRN_IN_PHASE(phase, work)                                                                                 \
    for (uint place = starts[phase] + gl_LocalInvocationIndex; place < starts[(phase) + 1u]; place += kGroupSize) { \
        uint item = items[place];                                                                                   \
        work;                                                                                                       \
    }                                                                                                               \
    memoryBarrierBuffer();                                                                                          \
    barrier()

#define CAIRN_BY_COLOR(colors, firstPhase, work)                \
    for (uint left = colors; left != 0u; left &= left - 1u) {   \
        CAIRN_IN_PHASE(firstPhase + uint(findLSB(left)), work); \
    }

#define CAIRN_EACH_BODY(work) CAIRN_IN_PHASE(kBodyPhase, work)
#define CAIRN_EACH_CONTACT(work) CAIRN_BY_COLOR(usedPhases[0], 0u, work)
#define CAIRN_EACH_JOINT(work) \
    if (kJointed) CAIRN_BY_COLOR(usedPhases[1], kFirstJointPhase, work)

void main() {
    if (GroupIndex() >= tally.launches[launch].count) return;
    uint root = groupRoots.at[GroupIndex()];
    float subSteps = verdicts.at[root].subSteps;
    uint end = min(subStep + kSubStepsPerDispatch, uint(subSteps));
    if (subStep >= end) return;
    Island island = islands.at[root];
    SortItems(island.endItem - ItemCount(island), ItemCount(island));

    float h = frame.params.timeStep / subSteps;
    uint impactSweeps = MayLand(island.blows) || frame.impactSweeps > 0u ? uint(kMaxImpactSweeps) : 0u;
    bool inOrder = (island.flags & kIslandFast) != 0u;
    uint sweeps = HasVerdict(root, kBodyHeldHard) ? kHardSweeps : 1u;
    if (subStep == 0u) CAIRN_EACH_CONTACT(WarmStartConstraint(item, LoadConstraint(item)));
    for (uint now = subStep; now < end; ++now) {
        Pace pace = Pace(h, h * float(now));
        uint earlier = now * impactSweeps;
        for (uint sweep = 0u; sweep < impactSweeps && (sweep == 0u || atomicMax(lastStruck, 0u) >= earlier + sweep);
             ++sweep) {
            uint stamp = earlier + sweep + 1u;
            [[dont_unroll]] for (uint round = inOrder ? 0u : 1u; round < 2u; ++round) {
                ImpactSweep impacts = ImpactSweep(int(sweep), inOrder ? stamp : 0u, round == 0u);
                CAIRN_EACH_CONTACT(if (StrikeConstraint(item, pace, impacts)) atomicMax(lastStruck, stamp));
            }
        }
        CAIRN_EACH_BODY(AccelerateBody(item, now == 0u));
        for (uint sweep = 0u; sweep < sweeps; ++sweep) {
            CAIRN_EACH_JOINT(PushJoint(item, sweep == 0u));
            CAIRN_EACH_CONTACT(PushConstraint(item, pace));
        }
        CAIRN_EACH_BODY(DisplaceBody(item, h));
        pace.time += h;
        CAIRN_EACH_JOINT(RelaxJoint(item, pace));
        CAIRN_EACH_CONTACT(RelaxConstraint(item, pace));
        CAIRN_EACH_BODY(RecordReaction(item));
    }
}
