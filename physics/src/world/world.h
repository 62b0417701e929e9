#pragma once

#include "collision/body_trees.h"
#include "collision/pair_table.h"
#include "collision/tractions.h"
#include "core/pair_set.h"
#include "events/contact_report.h"
#include "events/hooks.h"
#include "joints/joints.h"
#include "particles/particle_set.h"
#include "world/bodies.h"

#include <cairn/physics/host.h>
#include <cairn/physics/physics_stats.h>

#include <vector>

namespace cairn::detail {

// What a PhysicsSystem and whichever back end steps it both see.
struct World {
    explicit World(const Log& log) : hooks(bodies, log) {}

    Bodies bodies;
    Joints joints;
    std::vector<ParticleSet> particleSets;  // by slot; an unused one is empty, and the last is in use
    BodyTrees trees;                        // for queries; the CPU's broad phase uses them too
    StepParameters parameters{};
    std::pmr::memory_resource* memory = nullptr;  // as in PhysicsSettings
    Profiler* profiler = nullptr;
    bool sleepingEnabled = true;
    uint generalBodies = 0;  // how many have a kShapeGeneral shape
    PairTable pairRoutines;
    Tractions tractions;                  // of this step's manifolds, on the CPU
    Array<uint> moved;                    // the bodies that the last step simulated
    Array<JointLink> jointLinks;          // the joints that it looked at
    Array<uint> touchedBreakables;        // those with a contact or a joint that it solved, until they are reviewed
    Array<ContactReport> contactReports;  // what it had to tell
    PairSet ignoredPairs;                 // the lower slot first
    Hooks hooks;
    PhysicsStats stats;

    // Whether two bodies are an ignored pair, or have a joint that keeps them from colliding.
    [[nodiscard]] bool AreKeptApart(uint a, uint b) const {
        return (joints.Count() > 0 && joints.KeepsFromColliding(a, b)) ||
               (ignoredPairs.Count() > 0 && ignoredPairs.Find({std::min(a, b), std::max(a, b)}) != kNone);
    }

    // Whether two bodies may collide, for all but the hooks.
    [[nodiscard]] bool CanCollide(uint a, uint b) const {
        return detail::CanCollide(bodies.surfaces[a], bodies.surfaces[b]) && !AreKeptApart(a, b);
    }

    // After the solve: how far the velocity that a body began the step with would have taken it.
    [[nodiscard]] Vec3 TravelOf(uint slot) const {
        return IsAwake(bodies.surfaces[slot]) ? bodies.previousVelocities[slot].linear * parameters.timeStep : Vec3(0);
    }

    void NoteMoved(uint slot) {
        moved.Push(slot);
        trees.MarkStale(slot);
    }

    // After the solve. `touch` is as the step began. Returns whether the next step must give a sequel.
    bool ReportContactBegin(uint bodyA, uint bodyB, Touch touch, float impulse,
                            const std::array<PartId, 2>& parts = {});
    void ReportContactSequel(uint bodyA, uint bodyB, float impulse);
    void ReportContactEnd(uint bodyA, uint bodyB);
};

}  // namespace cairn::detail
