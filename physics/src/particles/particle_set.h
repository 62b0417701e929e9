// All that a ParticleSystem carries from one step to the next.
#pragma once

#include "core/array.h"
#include "portable/portable.h"

#include <cairn/physics/particle_system.h>

namespace cairn::detail {

struct Particle {
    Vec3 position;
    float mass;
    Vec3 velocity;
    float inverseMass;  // 0 while it is pinned
    // What rounding left out of the position. A stiff spring would feel its loss as a blow in every step.
    Vec3 remainder;
    uint attachment;  // an index, or kNone
    Vec3 previous;    // the position before the last step
    uint bonds;       // the springs and bends that it has been given
    Vec3 home;        // where it was added

    [[nodiscard]] bool IsPinned() const { return inverseMass == 0; }
};

// Warm starts are forces, so they hold at any count of sub-steps.
struct Spring {
    std::array<uint, 2> particles;
    float restLength;
    ParticleSpring law;
    float tension;
    bool torn;
};

// A spring of no length, from the middle particle to the point that it would have on the line between the others. It
// is linear in the positions, so it has no trouble at any angle (Bergou et al., "A Quadratic Bending Model for
// Inextensible Surfaces", 2006).
struct Bend {
    std::array<uint, 3> particles;  // the middle one second
    float share;                    // of the first particle in that point
    float stiffness;                // N/m
    Vec3 force;                     // from the middle particle on the line
};

// Two particles that touch or nearly do.
struct ParticlePair {
    std::array<uint, 2> particles;  // the lower first
    float gap;                      // as the last sub-step began
    Vec3 stretch;                   // how far friction would move the first, against the second
};

struct Attachment {
    uint particle;
    uint body;    // a slot
    Vec3 point;   // in body space
    Vec3 anchor;  // the same in the frame of BodyState
};

// A body that the set was attached to, or might have touched, when it was last awake.
struct Neighbor {
    uint body;
    Twist acceleration;  // that the set gave it in the last sub-step
};

struct ParticleSet {
    ParticleSettings settings;
    Array<Particle> particles;
    Array<Spring> springs;
    Array<Bend> bends;
    Array<ParticlePair> pairs;  // in rising order, which owes nothing to how they were found
    Array<Attachment> attachments;
    Array<Neighbor> neighbors;  // by rising slot
    Array<ParticleLoad> loads;  // by particle, or empty if no effector acts; they last while it sleeps
    Aabb bounds{};              // of the centres, while it sleeps
    float restTime = 0;         // seconds spent slow enough to sleep
    float effort = 0;           // the sub-steps that it needs, not rounded
    float overlapEffort = 0;    // the count that would have kept the last step's overlaps small
    bool awake = false;
    bool balanced = false;  // gravity and the loads leave every particle at rest
    bool rewired = true;    // springs or bends have come or gone since they were last coloured
    bool revised = true;    // a device's copy is out of date
    // While it sleeps, a number that it shares with the copies that are equal to it; 0 if there are none.
    std::uint64_t stamp = 0;

    void Wake() {
        awake = true;
        revised = true;
        restTime = 0;
        stamp = 0;
    }
    void PutToSleep();

    // These return the new index. Values have been checked by now.
    uint AddParticle(const Vec3& position, float mass);
    uint AddSpring(uint a, uint b, const ParticleSpring& law, float restLength);
    uint AddRope(const ParticleRope& rope, const Vec3& gravity);
    uint AddSheet(const ParticleSheet& sheet);
    // The stiffness is for each radian, and the lengths are those of the two arms.
    void AddBend(const std::array<uint, 3>& row, float stiffness, float firstLength, float secondLength);

    void Place(uint particle, const Vec3& position);
    void ShiftOrigin(const Vec3& newOrigin);
    void Detach(uint particle);
    // To follow the tearing of any spring.
    void DropTornBends();

    [[nodiscard]] float Distance(uint a, uint b) const { return Length(particles[b].position - particles[a].position); }
};

}  // namespace cairn::detail
