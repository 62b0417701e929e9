#pragma once

#include "geometry/separation.h"
#include "particles/motion.h"
#include "particles/particle_set.h"
#include "queries/posed_geometry.h"
#include "world/world.h"

namespace cairn::detail {

// Whether the filters let a set's particles meet a body.
bool CanCollide(const ParticleSettings& particles, const BodySurface& body);

inline bool MayHaveTunneled(const Particle& particle, const ParticleSettings& settings) {
    return !particle.IsPinned() && particle.attachment == kNone &&
           Length(particle.position - particle.previous) >= kMarginPerRadius * settings.radius;
}

// Whether a body moves, or has been changed in a way that what touches it would feel.
inline bool IsRestless(const Bodies& bodies, uint body) {
    return IsAwake(bodies.surfaces[body]) || bodies.edits[body] >= Edit::Contact;
}

// Wakes a set if one of its neighbours has been changed, or has woken while it slept.
inline void FollowNeighbors(ParticleSet& set, const Bodies& bodies) {
    for (const Neighbor& neighbor : set.neighbors) {
        if (set.awake ? bodies.edits[neighbor.body] >= Edit::Contact : IsRestless(bodies, neighbor.body)) set.Wake();
    }
}

// Finds where particles meet bodies. Each thread has one. The world's trees must be as the broad phase left them.
class alignas(kCacheLine) SurfaceSearch {
public:
    explicit SurfaceSearch(const World& world) : m_World(world), m_Bodies(world.bodies) {}

    // Before the step: appends a contact for each convex piece that the particle will reach, or come near to, if it
    // and the body keep their velocities.
    void FindContacts(const ParticleSet& set, uint index, Array<SurfaceContact>& contacts);

    // After the step: a particle that swerved has no contacts along its new path. If its centre has gone through a body
    // that it cannot move, this puts it back where it struck, and returns true.
    bool StopTunneling(ParticleSet& set, uint index);

private:
    // A particle's way past one body, in a frame that moves with the body and begins at the particle.
    struct Pass {
        uint particle, body;
        Vec3 center;  // of the body's mass
        Vec3 travel;
        float radius, margin;
    };

    struct Candidate {
        Separation start;  // from the piece to the particle's centre
        uint piece;
    };

    struct Found {
        SurfaceContact contact;
        Convex piece;
        float time;  // the share of the path at which the particle comes to it
    };

    void FindBodies(const ParticleSettings& settings, const Aabb& box);
    [[nodiscard]] PosedGeometry Place(uint body, const Pose& pose, const Vec3& origin) const;
    void Meet(const Pass& pass, const PosedGeometry& body);
    [[nodiscard]] SurfaceContact WithMaterial(const Found& found, const ParticleSet& set) const;
    [[nodiscard]] bool IsHidden(uint body, const Convex& piece, float radius, std::span<const Found> known) const;

    const World& m_World;
    const Bodies& m_Bodies;
    float m_Horizon = 1;  // the share of its path after which the particle has been turned aside by a hit
    Array<uint> m_Slots;
    Array<Convex> m_Pieces;
    Array<Candidate> m_Candidates;
    Array<Found> m_Found;
};

}  // namespace cairn::detail
