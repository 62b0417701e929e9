#version 460
#extension GL_GOOGLE_include_directive : require
// Moves the particles, and keeps the forces that the next step starts from. Like commit_bodies.comp, it leaves a step
// that has run out of room as it began.
#include "step.glsl"

#include "particles/set.glsl"

#include "particles/pair_state.glsl"

vec3 FiniteOrZero(vec3 a) { return LengthSquared(a) < kFinite ? a + vec3(0.0) : vec3(0.0); }

// Returns the square of its speed.
float CommitParticle(uint index) {
    ParticleState state = particleStates.at[index];
    state.velocity = particleWork.at[index].velocity;
    float speed = FinishParticle(state.position, state.remainder, state.velocity, particleWork.at[index].shift,
                                 frame.params.timeStep);
    particleStates.at[index] = state;
    return speed;
}

SpringState StateOf(SpringRow row, float h) {
    return SpringState(FiniteOrZero(row.impulse / h) + 0.0, uint(row.breakImpulse < 0.0));
}

void main() {
    if (!TakeSet() || !StepFits() || !SetIs(kSetSimulated)) return;
    float h = SetSubStepTime();
    float fastest = 0.0;
    Span listed = FirstPairs(setOutcomes.at[setIndex].pairCount);
    CAIRN_EACH(terms.place.particles, fastest = max(fastest, CommitParticle(item)));
    CAIRN_EACH(terms.place.springs, springStates.at[item] = StateOf(springRows.at[item], h));
    CAIRN_EACH(terms.place.bends, bendForces.at[item] = FiniteOrZero(bendRows.at[item].impulse / h));
    CAIRN_EACH(listed, pairStates.at[item] = StateOf(pairWork.at[item]));

    PartnerWork partner = partners.at[OwnPartner()];
    Twist given = Scaled(partner.given, 1.0 / SharedSubStepTime());
    neighbors.at[OwnPartner()] =
        NeighborState(partner.body, Twist(FiniteOrZero(given.linear), FiniteOrZero(given.angular)));
    float overlap = 0.0;
    for (uint touch = partner.firstTouch; touch != kNone; touch = planes.at[touch].next)
        overlap = max(overlap, FiniteOrZero(-planes.at[touch].contact.gap));
    atomicMax(setOutcomes.at[setIndex].fastestBits, floatBitsToUint(fastest));
    if (overlap > 0.0) atomicMax(setOutcomes.at[setIndex].overlapBits, floatBitsToUint(overlap));
}
