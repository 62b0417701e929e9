#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each invocation one of the bodies that its set meets, with a chain of their contacts, and tells the set's
// island what the set needs. Which invocation gets a body depends on timing, but no result does.
#include "step.glsl"

#include "islands/forest.glsl"
#include "particles/set.glsl"

shared uint bodies[kMaxPartners];  // a hash table
shared uint touches[kMaxTouches];  // planes, in order
shared uint overflowed;

void Insert(uint body) {
    uint holder = kNone - 1u;
    for (uint tries = 0u; tries < kMaxPartners && holder != kNone && holder != body; ++tries)
        holder = atomicCompSwap(bodies[(body + tries) % kMaxPartners], kNone, body);
    if (holder != kNone && holder != body) atomicOr(overflowed, 1u);
}

// Returns how many touches there are.
uint ListTouches(Span particleRun) {
    uint count = 0u;
    for (uint i = particleRun.first; i < particleRun.end && atomicOr(overflowed, 0u) == 0u; ++i) {
        for (uint plane = i * kMaxPlanes; plane < i * kMaxPlanes + particleWork.at[i].planeCount; ++plane) {
            Insert(planes.at[plane].body);
            count += uint(planes.at[plane].round != kNone);
        }
    }
    uvec2 sums = SumCounts(count);
    if (sums.y > kMaxTouches) atomicOr(overflowed, 1u);
    uint next = sums.x;
    for (uint i = particleRun.first; i < particleRun.end && next < min(sums.x + count, kMaxTouches); ++i) {
        for (uint plane = i * kMaxPlanes; plane < i * kMaxPlanes + particleWork.at[i].planeCount; ++plane) {
            if (planes.at[plane].round != kNone && next < kMaxTouches) touches[next++] = plane;
        }
    }
    barrier();
    return min(sums.y, kMaxTouches);
}

// Returns the first.
uint Chain(uint body, uint touchCount) {
    uint first = kNone;
    uint count = 0u;
    for (uint round = setOutcomes.at[setIndex].touchRounds; round > 0u; --round) {
        for (uint i = touchCount; i > 0u; --i) {
            uint plane = touches[i - 1u];
            if (planes.at[plane].body == body && planes.at[plane].round == round - 1u) {
                planes.at[plane].next = first;
                first = plane;
                ++count;
            }
        }
    }
    if (count > kMaxTouchesEach) atomicOr(overflowed, 1u);
    return first;
}

Span HoldsOf(uint body) {
    Span own = Span(terms.place.holds.first, terms.place.holds.first);
    for (uint hold = terms.place.holds.first; hold < terms.place.holds.end; ++hold) {
        own.first += uint(holds.at[hold].body < body);
        own.end += uint(holds.at[hold].body <= body);
    }
    return own;
}

void main() {
    if (!TakeSet()) return;
    uint lane = gl_LocalInvocationIndex;
    // What lay on it may have to fall.
    uint old = neighbors.at[OwnPartner()].body;
    if (SetIs(kSetAwake) && old != kNone && IsDynamic(old) && !IsAwake(old))
        atomicOr(scratch.at[old].marks, kBodyDisturbed);

    bodies[lane] = kNone;
    if (lane == 0u) overflowed = uint(SetIs(kSetOnHost));
    bool solved = !SetIs(kSetOnHost);
    barrier();
    if (solved) {
        CAIRN_EACH(terms.place.holds, Insert(holds.at[item].body));
        uint touchCount = ListTouches(OwnRun(terms.place.particles));
        uint body = bodies[lane];
        partners.at[OwnPartner()].body = body;
        partners.at[OwnPartner()].firstTouch = Chain(body, body != kNone && IsDynamic(body) ? touchCount : 0u);
        partners.at[OwnPartner()].holds = HoldsOf(body);
    }
    Synchronize();
    if (lane > 0u) return;

    uint anchor = setOutcomes.at[setIndex].anchor;
    uint needs = (overflowed != 0u ? kIslandOnHost : 0u) | (SetIs(kSetRestless) ? kIslandAwake : 0u);
    if (anchor != 0u) atomicOr(islands.at[RootOf(anchor - 1u)].flags, needs | kIslandHasParticles);
    setOutcomes.at[setIndex].flags |= terms.flags | (overflowed != 0u ? kSetOnHost : 0u);
}
