#version 460
#extension GL_GOOGLE_include_directive : require
// Decides whether each set is simulated, and readies it for its sub-steps.
#include "step.glsl"

#include "particles/set.glsl"
#include "portable/particle_touch.inl"

uint Judge() {
    uint anchor = setOutcomes.at[setIndex].anchor;
    if (SetIs(kSetOnHost) || (anchor != 0u && HasVerdict(anchor - 1u, kBodyOnHost))) return kSetOnHost;
    return (anchor != 0u ? IsSimulated(anchor - 1u) : SetIs(kSetRestless)) ? kSetSimulated : 0u;
}

void StartParticle(uint index, float h) {
    ParticleDrive drive = FreeDrive(frame.params.gravity, terms.damping, h);
    if ((terms.flags & kSetLoaded) != 0u)
        drive = LoadedDrive(frame.params.gravity, terms.damping, particleLoads.at[index], h);
    if (particles.at[index].inverseMass == 0.0) drive = ParticleDrive(vec3(0.0), 0.0);
    particleWork.at[index].velocity = particleStates.at[index].velocity;
    particleWork.at[index].shift = particleStates.at[index].remainder;
    particleWork.at[index].inverseMass = particles.at[index].inverseMass;
    particleWork.at[index].drive = drive;
}

vec3 PositionOf(uint number) { return particleStates.at[ParticleAt(number)].position; }

void StartSpring(uint index, float h) {
    SpringTerms spring = springs.at[index];
    ParticleTerms a = particles.at[ParticleAt(spring.a)];
    ParticleTerms b = particles.at[ParticleAt(spring.b)];
    Elasticity law = ElasticityOf(spring.stiffness, spring.damping, a.inverseMass + b.inverseMass,
                                  a.inverseMass * a.bonds + b.inverseMass * b.bonds, terms.mostStiffness, h);
    springRows.at[index] = SpringRow(PositionOf(spring.b) - PositionOf(spring.a), spring.restLength, law,
                                     spring.breakForce * h, springStates.at[index].tension * h, vec3(0.0), 0.0);
}

void StartBend(uint index, float h) {
    BendTerms bend = bends.at[index];
    vec3 inverseMasses, bonds;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        inverseMasses[i] = particles.at[ParticleAt(bend.particles[i])].inverseMass;
        bonds[i] = particles.at[ParticleAt(bend.particles[i])].bonds;
    }
    BendRow row;
    WeighBend(row, bend.share, bend.stiffness, inverseMasses, bonds, terms.mostStiffness, h);
    row.span = Bulge(row, PositionOf(bend.particles[0]), PositionOf(bend.particles[1]), PositionOf(bend.particles[2]));
    row.impulse = bendForces.at[index] * h;
    bendRows.at[index] = row;
}

void StartHold(uint index) {
    HoldTerms hold = holds.at[index];
    vec3 arm = Rotate(states.at[hold.body].rotation, hold.anchor);
    precise vec3 span = PositionOf(hold.particle) - states.at[hold.body].center;
    precise vec3 jump = span - arm + particleStates.at[ParticleAt(hold.particle)].remainder;
    holdWork.at[index] = HoldWork(arm, arm, span, jump);
}

// What the set gave a body is a part of its reaction, so the body's contacts feel that force from the start.
void StartPartner(inout PartnerWork partner) {
    uint body = partner.body;
    BodyState state = states.at[body];
    BodyDynamics response = dynamics.at[body];
    Twist freedom = FreedomOf(HasFlag(body, kBodyLocked) ? details.at[body].locks : 0u);
    partner.mobility = Mobility(freedom.linear * response.inverseMass,
                                LockedInertiaAt(state.rotation, response.inverseInertia, freedom.angular));
    if (!HasFlag(body, kBodyDisabled)) partner.velocity = VelocityOf(state);
    for (uint touch = partner.firstTouch; touch != kNone; touch = planes.at[touch].next) {
        ParticleContact found = planes.at[touch].contact;
        planes.at[touch].contact =
            NewTouch(partner.mobility, response.inverseMass, particles.at[touch / kMaxPlanes].inverseMass,
                     planes.at[touch].arm, found.normal, found.friction, found.restitution);
    }
    if (!IsDynamic(body) || (scratch.at[body].marks & kBodyReshaped) != 0u) return;
    for (uint old = setIndex * kMaxPartners; old < (setIndex + 1u) * kMaxPartners; ++old) {
        if (neighbors.at[old].body == body) partner.given = Scaled(neighbors.at[old].acceleration, SharedSubStepTime());
    }
    motions.at[body].reaction = Added(motions.at[body].reaction, partner.given);
}

void main() {
    if (!TakeSet()) return;
    uint verdict = Judge();
    Synchronize();
    if (gl_LocalInvocationIndex == 0u) setOutcomes.at[setIndex].flags |= verdict;
    if (verdict != kSetSimulated) return;

    float h = SetSubStepTime();
    CAIRN_EACH(terms.place.particles, StartParticle(item, h));
    CAIRN_EACH(terms.place.springs, StartSpring(item, h));
    CAIRN_EACH(terms.place.bends, StartBend(item, h));
    CAIRN_EACH(terms.place.holds, StartHold(item));

    PartnerWork partner = partners.at[OwnPartner()];
    partner.velocity = partner.displacement = partner.kick = partner.drift = partner.given = ZeroTwist();
    if (partner.body != kNone) StartPartner(partner);
    partners.at[OwnPartner()] = partner;
}
