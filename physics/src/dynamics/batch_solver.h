#pragma once

#include "collision/contacts.h"
#include "core/thread_pool.h"
#include "dynamics/batch.h"
#include "dynamics/coloring.h"
#include "dynamics/hubs.h"
#include "world/world.h"

namespace cairn::detail {

// A twist, padded to two rows of four.
struct alignas(32) TwistRows {
    std::array<float, 8> values;
};

struct alignas(kCacheLine) CacheLine {
    std::array<std::byte, kCacheLine> bytes;
};

// One thread's working memory. The twists are those of portable/integration.inl, indexed by place in the batch.
struct alignas(kCacheLine) SolverScratch {
    Hubs hubs;
    Coloring coloring;
    Array<TwistRows> velocities, unconstrained, kicks, reactions, displacements;
    Array<float>
        firstImpacts;  // by place: when in the sub-step the body first meets something; empty if not worked out
    Array<CacheLine> constraints;  // their layout depends on the vector width
};

struct BatchJob {
    World& world;
    Contacts& contacts;
    const Batch& batch;
    SolverScratch& scratch;
    ThreadPool* threads;  // null to stay on this thread; the result is the same
};

// Takes the batch's bodies through one step, and leaves the forces that it found in their manifolds.
void SolveBatch(const BatchJob& job);

}  // namespace cairn::detail
