#pragma once

#include "particles/coupling.h"
#include "particles/pair_search.h"
#include "particles/particle_coloring.h"

namespace cairn::detail {

// Items of one kind, ready to be solved a vector at a time.
struct Bundles {
    ParticleColoring coloring;
    Array<CacheLine> memory;  // its layout depends on the vector width
};

// One set's way through a step, and the working memory for it. Nothing here outlasts the step but its colours.
struct ParticleRun {
    World* world = nullptr;
    ParticleSet* set = nullptr;
    Array<SurfaceContact> touches, walls;  // the contacts with bodies that are dynamic, and with those that are not
    Array<uint> places;   // by neighbour: as in BatchLink, or 0 unless it is dynamic; Islands fills them in
    bool held = false;    // by a pin, an attachment or a possible contact
    bool rested = false;  // long enough to sleep, with nothing that moves regardless

    ThreadPool* threads = nullptr;
    uint divisions = 1;  // of each of the batch's sub-steps
    uint subSteps = 0;   // of its own, in all
    uint done = 0;
    float mostStiffness = 0;  // see effort.h
    uint lanes = 0;           // that the springs and bends were coloured for
    ParticleMotion motion;
    Coupling coupling;
    PairSearch pairSearch;
    Bundles springs, bends, wallBundles, pairs;

    // About what one of its sub-steps costs, in particles, springs, bends and contacts.
    [[nodiscard]] uint Size() const;

    // A step is Begin(), then SubStep() so many times, then Finish(). With `bodies`, each SubStep() goes between the
    // kick and the push of that batch. `pool` is null to stay on this thread; the result is the same.
    void Begin(uint batchSubSteps, SolverScratch* bodies, ThreadPool* pool);
    void SubStep();
    void Finish();
};

}  // namespace cairn::detail
