// What a set's sub-steps work on.
#pragma once

#include "core/array.h"
#include "dynamics/batch_loops.h"
#include "portable/portable.h"

namespace cairn::detail {

// A vector, padded to a row of four.
struct alignas(16) PaddedVec3 {
    Vec3 xyz;
    float padding;
};

// By particle, and padded to a whole number of the widest vectors.
struct ParticleMotion {
    Array<PaddedVec3> velocities;
    Array<PaddedVec3> startVelocities;  // as this sub-step began
    // From the position that the step began with. Sub-steps are too short to show in the position itself.
    Array<PaddedVec3> shifts;
    Array<PaddedVec3> kicks;   // what forces add in a sub-step
    Array<PaddedVec3> losses;  // the share of the velocity that damping takes in one
};

// How far a particle may move against a surface, in the next step: a plane, which the whole of one piece lies behind.
struct SurfaceContact {
    std::array<uint, 1> particles;
    uint body;    // a slot
    Vec3 normal;  // out of the body
    float gap;    // before either has moved
    Vec3 arm;     // from the body's centre of mass to where the particle meets the plane
    float friction = 0, restitution = 0;
    Vec3 belt{0};  // the velocity of the surface along itself, beyond its body's
};

// The passes over a contact in each sub-step; see portable/particle_contact.inl. The first opens it and pushes.
enum class ContactStage : std::uint8_t { Open, Push, Relax };

// ForRange(), for work that has nothing to report.
template <class Work>
void ShareOut(ThreadPool* threads, uint begin, uint end, uint grain, const Work& work) {
    ForRange(threads, begin, end, grain, [&](uint first, uint last) {
        work(first, last);
        return false;
    });
}

}  // namespace cairn::detail
