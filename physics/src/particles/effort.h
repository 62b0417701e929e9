// How many sub-steps a set needs, from its state alone.
//
// It takes the count at which no spring's rigidity is above kMostRigidity, so each is exact under any load. If it
// cannot afford that, its stiffest springs are softened to suit the count that it can afford. Neither follows the load:
// a stretched spring that stiffened would gain energy, which would raise the load again.
#pragma once

#include "geometry/aabb.h"
#include "particles/constants.h"
#include "particles/particle_set.h"

namespace cairn::detail {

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

}  // namespace cairn::detail
