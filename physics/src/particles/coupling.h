#pragma once

#include "particles/motion.h"
#include "particles/particle_set.h"
#include "world/world.h"

#include <span>

namespace cairn::detail {

struct SolverScratch;

namespace scalar {
#include "portable/particle_contact.inl"
#include "portable/particle_touch.inl"
}  // namespace scalar

// The forces between one set and the bodies that it moves or is attached to, within the sub-steps of their batch.
//
// A set may cut each of the batch's sub-steps into several of its own. So it works on a copy of each body, which it
// carries through them under whatever else acts on the body, and hands back what it has changed.
//
// Many particles share a body, so these go one at a time. They are solved from nothing in each sub-step, and so are
// stable for any masses; the springs' warm starts are what bears a load. All the attachments of one body are solved
// together and exactly, so a light plank between two taut ropes does not give.
class Coupling {
public:
    // One of the set's neighbours, at the same index.
    struct Partner {
        uint slot;
        uint place = 0;                   // in the batch; 0 unless it is dynamic
        uint firstCopy = 0, endCopy = 0;  // as in Hub
        Mobility mobility{};
        Twist velocity{}, startVelocity{}, displacement{};
        Twist kick{}, drift{};  // what all but this set adds to the velocity and the displacement, in its sub-step
        Twist given{};          // what this set has added to the velocity, in the batch's sub-step
    };

    // Takes the contacts with dynamic bodies. The set's neighbours must include their bodies.
    void Gather(const World& world, const ParticleSet& set, std::span<const SurfaceContact> contacts);
    // Follows that, once the batch has loaded its bodies. `bodies` is null if no partner is dynamic, and `batchStep` is
    // the length of the batch's sub-step.
    void Begin(const World& world, const ParticleSet& set, std::span<const uint> places, SolverScratch* bodies,
               float batchStep);
    void Finish(ParticleSet& set) const;

    // Round each of the batch's sub-steps, between its kick and its push.
    void Borrow(uint divisions);
    void Return();

    // In each of the set's. `remaining` is the share of the step that will be left after it.
    void Kick();
    void Solve(ContactStage stage, ParticleMotion& motion, const ParticleTolerances& tolerances, float remaining);
    void Move(float h);

    // In metres, as the last sub-step began.
    [[nodiscard]] float DeepestOverlap() const;

private:
    struct Touch {
        uint particle, partner;
        float inverseMass;
        float startGap;
        Vec3 arm, belt;
        scalar::ParticleContact contact;
    };

    // A body and the particles that are attached to it, as one rigid whole.
    struct Carrier {
        uint partner;
        uint firstHold, endHold;
        float bodyMass;  // 0 unless it is dynamic
        Mat3 bodyInertia;
        Twist freedom;  // as FreedomOf() gives it
        float inverseMass = 0;
        Vec3 center{0};  // of mass, from the body's own
        Mat3 inverseInertia{};
    };

    // An attachment.
    struct Hold {
        uint particle, partner;
        float mass;
        Vec3 startArm, arm;
        Vec3 span;  // from the centre of mass to the particle, as the step began
        // How far the body was from where the last sub-step expected it, as it is when it tumbles. It is made up
        // evenly over the step, since all at once it would be a blow.
        Vec3 jump;
    };

    [[nodiscard]] uint PartnerOf(uint slot) const;
    template <ContactStage Stage>
    void SolveTouches(ParticleMotion& motion, const ParticleTolerances& tolerances);
    void GatherHolds(const Bodies& bodies, const ParticleSet& set);
    std::span<Hold> HoldsOf(const Carrier& carrier) {
        return m_Holds.Slice(carrier.firstHold, carrier.endHold - carrier.firstHold);
    }
    void Follow(Carrier& carrier);
    void SolveHolds(const Carrier& carrier, ParticleMotion& motion, float inverseH, float remaining);

    SolverScratch* m_Bodies = nullptr;
    float m_BatchStep = 0;
    float m_Time = 0;           // from the start of the step to that of the set's sub-step
    Array<Partner> m_Partners;  // by rising slot
    Array<Touch> m_Touches;
    Array<Hold> m_Holds;  // by rising partner
    Array<Carrier> m_Carriers;
};

}  // namespace cairn::detail
