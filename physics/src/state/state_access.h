// What each class carries from one step to the next. Snapshots, in memory and as bytes, are made from these lists.
//
// Each list first names every member of its class, in order. So a new member does not compile until it has been named
// here, and is then either listed or left out as working memory. A change to a list is a change to the saved bytes: it
// needs a new version in image_bytes.cpp and docs/formats.md.
//
// A list that begins with a Changes holds arrays that it tracks, and only their changed items are copied.
#pragma once

#include "api/simulation.h"
#include "destruction/breakables.h"
#include "dynamics/cpu_stepper.h"
#include "effectors/effectors.h"
#include "events/sensors.h"

#include <tuple>

namespace cairn::detail {

struct Image;

// References to members, among which there may be other lists.
template <class... Members>
auto List(Members&&... members) {
    return std::tuple<Members...>(std::forward<Members>(members)...);
}

// For a type all of whose members are state.
#define CAIRN_WHOLE(Type, ...)       \
    static auto Of(Type& whole) {    \
        auto& [__VA_ARGS__] = whole; \
        return List(__VA_ARGS__);    \
    }

struct StateAccess {
    template <class... Members>
    static auto Of(std::tuple<Members...>& list) {
        return std::apply([](auto&... members) { return std::tie(members...); }, list);
    }

    // In the order of Image. The handles, the colliders and the effectors are objects, and are saved apart.
    static auto Of(Simulation& simulation, CpuStepper& cpu) {
        auto& [identity, settings, log, world, editor, forces, targets, colliders, jointHandles, particleHandles,
               characters, clock, stepper, preStep, postStep, events, sensors, effectors, breakables, handleChanges,
               handles, userData, continuous, launchTime, deviceLoads, stepping, inFlight] = simulation;
        auto& [bodies, joints, particleSets, trees, parameters, memory, profiler, sleepingEnabled, generalBodies,
               pairRoutines, tractions, moved, jointLinks, touchedBreakables, contactReports, ignoredPairs, hooks,
               stats] = world;
        auto& [cpuWorld, threads, contacts, broadPhase, narrowPhase, awake, jointLister, islands, particleStage,
               scratch, unloading, share, slotCount, justAdopted] = cpu;
        return List(List(parameters, stats, clock), bodies, editor, List(handleChanges, handles, userData),
                    List(generalBodies, moved), colliders, forces, targets, joints, jointHandles, ignoredPairs,
                    contacts, tractions, List(broadPhase, narrowPhase, awake, slotCount, justAdopted), particleSets,
                    characters, events, *sensors, *effectors, *breakables);
    }

    static auto Of(StepClock& clock) {
        auto& [timeStep, maxSteps, remainder, blend] = clock;
        return List(remainder, blend);
    }

    static auto Of(Bodies& bodies) {
        auto& [states, dynamics, surfaces, forms, materials, locks, previousPoses, previousVelocities, generations,
               edits, edited, flagCounts, motionChanges, editChanges] = bodies;
        return List(List(motionChanges, states, previousPoses, previousVelocities),
                    List(editChanges, surfaces, dynamics, forms, materials, locks, generations, edits), edited,
                    flagCounts);
    }
    static auto Of(BodyEditor& editor) {
        auto& [world, bodies, settings, overrides, destroyed, free] = editor;
        return List(settings, overrides, destroyed, free);
    }
    static auto Of(ColliderTable& table) {
        auto& [log, editor, changes, entries, indexOfCollider, free, indexOfSlot, slots, deferred] = table;
        return List(free, indexOfSlot, slots);
    }
    static auto Of(ForceQueue& forces) {
        auto& [bodies, editor, entries, entryOfSlot] = forces;
        return List(entries, entryOfSlot);
    }
    static auto Of(KinematicTargets& targets) {
        auto& [bodies, editor, entries, entryOfSlot] = targets;
        return List(entries, entryOfSlot);
    }

    static auto Of(Joints& joints) {
        auto& [records, axes, recordChanges, axisChanges, free, freeAxes, lists, counts, revision] = joints;
        return List(List(recordChanges, records), List(axisChanges, axes), free, freeAxes, lists, counts);
    }
    static auto Of(JointHandles& joints) {
        auto& [breakEvents, world, editor, changes, handles, generations] = joints;
        return List(changes, handles, generations);
    }

    static auto Of(Contacts& all) {
        auto& [contacts, manifolds, chains, lists, contactChanges, manifoldChanges, free, freeManifolds, active] = all;
        return List(List(contactChanges, contacts), List(manifoldChanges, manifolds, chains), lists, free,
                    freeManifolds, active);
    }
    static auto Of(Tractions& all) {
        auto& [changes, tractions, listed] = all;
        return List(List(changes, tractions), listed);
    }
    static auto Of(BroadPhase& broadPhase) {
        auto& [world, contacts, threads, stepChanges, boxChanges, stepBounds, boxes, shifted, moves, moveIndex,
               results] = broadPhase;
        return List(List(stepChanges, stepBounds), List(boxChanges, boxes, shifted));
    }
    static auto Of(NarrowPhase& narrowPhase) {
        auto& [world, contacts, broadPhase, threads, chunkSize, examined, reviewed, links, chainedLinks, watched,
               opened, pieces, touchedSleepers, struck, results, generalPairs, seams, throngs, review] = narrowPhase;
        return List(opened);
    }
    static auto Of(AwakeSet& awake) {
        auto& [bodies, joints, contacts, broadPhase, listed, slots, woken] = awake;
        return List(listed, slots);
    }

    static auto Of(ParticleSet& set) {
        auto& [settings, particles, springs, bends, pairs, attachments, neighbors, loads, bounds, restTime, effort,
               overlapEffort, awake, balanced, rewired, revised, stamp] = set;
        return List(settings, particles, springs, bends, pairs, attachments, neighbors, loads, bounds, restTime, effort,
                    overlapEffort, awake, balanced);
    }
    static auto Of(Characters& characters) {
        auto& [simulation, records, indexOfSlot, scratch] = characters;
        return List(records, indexOfSlot);
    }

    template <class Event>
    static auto Of(EventHistory<Event>& history) {
        auto& [shown, latestStep, frame] = history;
        return List(shown, latestStep);
    }
    static auto Of(EventQueue& events) {
        auto& [contacts, sensors, sleeps, breaks, world, contactHistory, sensorHistory, sleepHistory, breakHistory,
               jointBreakHistory, unfinished, watchesSleep, sleepers, drowsy, keepsMoved, movedEarlier] = events;
        return List(contactHistory, sensorHistory, sleepHistory, breakHistory, jointBreakHistory, unfinished,
                    watchesSleep, sleepers);
    }
    static auto Of(Sensors& sensors) {
        auto& [world, bodies, continuous, events, tree, filings, visits, visitRecords, isRestless, restless, nearby,
               confirmed, entered, crossed, paths, times, scratch] = sensors;
        return List(filings, visits, visitRecords);
    }
    static auto Of(Effectors& effectors) {
        auto& [world, bodies, editor, forces, log, entries, records, shapeless, displacers, up, found] = effectors;
        return List(records, shapeless);
    }
    static auto Of(Breakables& breakables) {
        auto& [simulation, changes, clusters, knocks, unsettled, events, contacts] = breakables;
        return List(List(changes, clusters), knocks, unsettled);
    }

    template <class T>
    CAIRN_WHOLE(Tracked<T>, changes, items)
    CAIRN_WHOLE(Adjacency, edges, firstEdges) CAIRN_WHOLE(PairSet, pairs, free, counts, lists)
        CAIRN_WHOLE(ShapelessBodies, slots, listed)

        // The parts of the work that need the classes' private members.
        struct Records;  // records.h
    struct Soundness;    // soundness.cpp
    struct Handles;      // handles.h
    struct Indices;      // image.cpp
};

}  // namespace cairn::detail
