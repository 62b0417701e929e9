// How many sub-steps a set needs, from its state alone.
//
// It takes the count at which no spring's rigidity is above kMostRigidity, so each is exact under any load. If it
// cannot afford that, its stiffest springs are softened to suit the count that it can afford. Neither follows the load:
// a stretched spring that stiffened would gain energy, which would raise the load again.
#pragma once

#include "geometry/aabb.h"
#include "particles/particle_set.h"

#include <cmath>

namespace cairn::detail {

inline constexpr float kAllowedOverlapPerRadius = 0.05f;
inline constexpr float kMostParticleSubSteps = 1024;
inline constexpr uint kLargeSetSize = 8192;  // particles, springs, bends and contacts that are worth sharing out
inline constexpr float kParticleWorkLimit = 2097152;  // particles, springs and bends, times sub-steps

// Particles may take more sub-steps than bodies: a spring's stiffness is the user's, where a contact's is not.
inline StepParameters ParticleLimits(StepParameters parameters) {
    parameters.maxSubSteps = kMostParticleSubSteps;
    return parameters;
}

// About what a sub-step costs, in springs. It leaves out contacts with bodies, which come and go.
inline uint WorkOf(const ParticleSet& set) {
    constexpr uint kWorkOfPairs = 4;  // for each particle of a heap
    return set.particles.Size() * (set.settings.selfCollision ? 1 + kWorkOfPairs : 1) + set.springs.Size() +
           set.bends.Size();
}

// The same as the contacts of an island that could afford the same count.
inline float WorkInContacts(const ParticleSet& set) {
    return static_cast<float>(WorkOf(set)) * (kIslandWorkLimit / kParticleWorkLimit);
}

// In N/m for each kilogram that a spring moves.
inline float MostStiffness(const ParticleSet& set, const StepParameters& parameters) {
    const float rate = AffordableSubSteps(WorkInContacts(set), ParticleLimits(parameters)) / parameters.timeStep;
    return kMostRigidity * rate * rate;
}

inline float EffortForBonds(const ParticleSet& set, float timeStep) {
    const auto inverseMass = [&](uint particle) { return set.particles[particle].inverseMass; };
    float stiffest = 0;  // for each kilogram
    for (const Spring& spring : set.springs) {
        const auto [a, b] = spring.particles;
        if (!spring.torn) stiffest = Max(stiffest, spring.law.stiffness * (inverseMass(a) + inverseMass(b)));
    }
    for (const Bend& bend : set.bends) {
        const auto [a, middle, b] = bend.particles;
        const float ends =
            inverseMass(a) * bend.share * bend.share + inverseMass(b) * (1 - bend.share) * (1 - bend.share);
        stiffest = Max(stiffest, bend.stiffness * (inverseMass(middle) + ends));
    }
    return timeStep * Sqrt(stiffest / kMostRigidity);
}

// Particles that collide with each other must not close by more than their skin in a sub-step.
inline float EffortForSpeed(const ParticleSet& set, float timeStep) {
    if (!set.settings.selfCollision) return 0;
    Aabb velocities = EmptyBox();
    for (const Particle& particle : set.particles)
        velocities = Union(velocities, {particle.velocity, particle.velocity});
    return Length(SidesOf(velocities)) * timeStep / (kSkinPerRadius * set.settings.radius);
}

// Like an island's, this effort rises at once and falls slowly.
inline float ParticleEffort(const ParticleSet& set, const StepParameters& parameters) {
    const float forContacts = Max(set.overlapEffort, EffortForSpeed(set, parameters.timeStep));
    const float needed = Max(Min(EffortForBonds(set, parameters.timeStep), kMostParticleSubSteps),
                             Min(forContacts, parameters.maxSubSteps));
    return IslandEffort(needed * needed, set.effort, WorkInContacts(set), ParticleLimits(parameters));
}

// How many of a set's sub-steps go into each of the bodies'.
inline uint DivisionsFor(float effort, uint bodySubSteps, const StepParameters& parameters) {
    return static_cast<uint>(
        std::ceil(SubStepsFor(effort, ParticleLimits(parameters)) / static_cast<float>(bodySubSteps)));
}

// What a step has found of a set, beyond its new state.
struct ParticleReport {
    bool held;  // by a pin, an attachment or a possible contact
    uint subSteps;
    float fastest;  // m/s
    float overlap;  // m: the deepest with a dynamic body
};

// Notes how near the set is to sleep, and how many sub-steps its contacts want.
inline void Appraise(ParticleSet& set, const ParticleReport& report, const StepParameters& parameters) {
    const float radius = set.settings.radius;
    const bool falling = !report.held && (set.loads.IsEmpty() ? parameters.fallDistance > 0 : !set.balanced);
    const bool slow = report.fastest < SleepSpeed(2 * radius, parameters.meter);
    set.restTime = slow && !falling ? Min(set.restTime + parameters.timeStep, kTimeToSleep) : 0;

    // Overlap under a load goes with the square of the sub-step.
    float overlap = report.overlap;
    for (const ParticlePair& pair : set.pairs) overlap = Max(-pair.gap, overlap);
    set.overlapEffort = static_cast<float>(report.subSteps) * Sqrt(overlap / (kAllowedOverlapPerRadius * radius));
}

}  // namespace cairn::detail
