#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup takes one set through some of its sub-steps, between the kick and the push of one of the world's. The
// order is that of ParticleSolver::SubStep().
#define CAIRN_IN_GROUP
#include "step.glsl"

const uint kOpen = 0u;
const uint kRelax = 2u;  // the push lies between

#include "particles/set.glsl"

#include "particles/bonds.glsl"
#include "particles/coupling.glsl"
#include "particles/pairs.glsl"

void KickParticle(uint index) {
    vec3 velocity = particleWork.at[index].velocity;
    ParticleDrive drive = particleWork.at[index].drive;
    vec3 change = drive.kick - velocity * drive.loss;
    particleWork.at[index].startVelocity = velocity;
    particleWork.at[index].change = change;
    particleWork.at[index].velocity = particleWork.at[index].unconstrained = velocity + change;
}

// What nothing holds follows the exact parabola.
void MoveParticle(uint index, bool held, float h) {
    vec3 velocity = particleWork.at[index].velocity;
    bvec3 free = bvec3(!held);
    if (Count(terms.place.springs) + Count(terms.place.bends) == 0u)
        free = equal(velocity, particleWork.at[index].unconstrained);
    particleWork.at[index].shift += (velocity - 0.5 * vec3(free) * particleWork.at[index].change) * h;
}

void SolvePair(uint index, uint stage, ParticleTolerances tolerances) {
    PairWork pair = pairWork.at[index];
    if (stage == kOpen) {
        vec3 moved = MovedIn(pair);
        vec3 velocity =
            particleWork.at[ParticleAt(pair.a)].startVelocity - particleWork.at[ParticleAt(pair.b)].startVelocity;
        OpenPair(pair.contact, pair.span + moved, terms.radius, moved, velocity, tolerances);
    }
    vec3 impulse = Respond(pair.contact, VelocityOf(pair.a) - VelocityOf(pair.b), stage == kRelax);
    pairWork.at[index].contact = pair.contact;
    Push(pair.a, impulse);
    Push(pair.b, -impulse);
}

void SolveWalls(uint particle, uint stage, float time, ParticleTolerances tolerances) {
    uint end = particle * kMaxPlanes + particleWork.at[particle].planeCount;
    for (uint index = particle * kMaxPlanes; index < end; ++index) {
        if (planes.at[index].round != kNone) continue;
        SurfacePlane wall = planes.at[index];
        if (stage == kOpen) {
            vec3 moved = particleWork.at[particle].shift - wall.belt * time;
            Open(wall.contact, wall.startGap + dot(moved, wall.contact.normal), moved,
                 particleWork.at[particle].startVelocity - wall.belt, tolerances);
        }
        vec3 velocity = particleWork.at[particle].velocity;
        vec3 impulse = Respond(wall.contact, velocity - wall.belt, stage == kRelax);
        planes.at[index].contact = wall.contact;
        particleWork.at[particle].velocity = velocity + impulse * particleWork.at[particle].inverseMass;
    }
}

void TakeSubStep(uint done, bool held, uint rounds) {
    float h = SetSubStepTime();
    float time = h * float(done);
    float remaining = 1.0 - float(done + 1u) / (frame.subSteps * float(terms.divisions));
    ParticleTolerances tolerances = TolerancesOf(terms.radius, h, frame.params.meter);
    bool carries = Count(partner.holds) > 0u;

    CAIRN_EACH(terms.place.particles, KickParticle(item));
    partner.startVelocity = partner.velocity;
    partner.velocity = Added(partner.velocity, partner.kick);
    partner.displacement = Added(partner.displacement, partner.drift);
    Carrier carrier = Carrier(0.0, vec3(0.0), mat3(0.0), vec3(0.0));
    if (carries) carrier = Follow();

    [[dont_unroll]] for (uint stage = kOpen; stage <= kRelax; ++stage) {
        if (stage == kRelax) {
            CAIRN_EACH(terms.place.particles, MoveParticle(item, held, h));
            partner.displacement = Added(partner.displacement, Scaled(partner.velocity, h));
        } else {
            SweepBonds(stage == kOpen, h);
        }
        if (stage == kOpen && Count(terms.place.pairs) > 0u && (done == 0u || ArePairsStale(h))) RenewPairs(done == 0u);
        for (uint color = 0u; color < setOutcomes.at[setIndex].pairColors; ++color) {
            Span span =
                Span(setOutcomes.at[setIndex].colorStarts[color], setOutcomes.at[setIndex].colorStarts[color + 1u]);
            CAIRN_EACH(span, SolvePair(pairOrder.at[item], stage, tolerances));
        }
        // What lies on a body must feel the springs that hold it up, so holds come before the first touches too.
        [[dont_unroll]] for (uint turn = stage == kOpen && rounds > 0u ? 0u : 1u; turn < 2u; ++turn) {
            SolveTouches(turn * rounds, stage, time, tolerances);
            if (carries && stage != kRelax) SolveHolds(carrier, tolerances.inverseH, remaining);
            Synchronize();
        }
        CAIRN_EACH(terms.place.particles, SolveWalls(item, stage, time, tolerances));
    }
}

void main() {
    if (!TakeSet() || !SetIs(kSetSimulated)) return;
    uint first = (subStep >> kPartShift) * terms.divisionsPerDispatch;
    uint end = min(first + terms.divisionsPerDispatch, terms.divisions);
    if (first >= end) return;
    bool held = SetIs(kSetHeld);
    uint rounds = setOutcomes.at[setIndex].touchRounds;

    partner = partners.at[OwnPartner()];
    if (first == 0u && MovesPartner()) Borrow();
    for (uint division = first; division < end; ++division)
        TakeSubStep(subStep % (1u << kPartShift) * terms.divisions + division, held, rounds);
    if (end == terms.divisions && MovesPartner()) Return();
    partners.at[OwnPartner()] = partner;
}
