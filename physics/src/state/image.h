// What lies behind a Snapshot.
#pragma once

#include "state/state_access.h"

#include <cairn/physics/snapshot.h>

#include <concepts>

namespace cairn::detail {

// A class that can stand alone is its own copy. For one that refers to others, it is a tuple of its list's copies.
template <class T>
struct Copied {
    using Type = Copied<decltype(StateAccess::Of(std::declval<T&>()))>::Type;
};
template <class T>
using CopyOf = Copied<std::remove_reference_t<T>>::Type;
template <class T>
inline constexpr bool kIsList = false;
template <class... Members>
inline constexpr bool kIsList<std::tuple<Members...>> = true;
template <std::default_initializable T>
    requires(!kIsList<T>)
struct Copied<T> {
    using Type = T;
};
template <class... Members>
struct Copied<std::tuple<Members...>> {
    using Type = std::tuple<CopyOf<Members>...>;
};

// Nothing changes it but a save.
struct Image {
    std::uint64_t system = 0;  // the identity of the Simulation that may restore it
    bool sleepingEnabled = true;

    // As StateAccess lists a simulation.
    std::tuple<StepParameters, PhysicsStats, CopyOf<StepClock>> world;
    Bodies bodies;
    CopyOf<BodyEditor> editor;
    std::tuple<Changes, std::vector<std::shared_ptr<RigidBody>>, Array<std::uint64_t>> bodyHandles;
    std::tuple<uint, Array<uint>> census;
    CopyOf<ColliderTable> colliderUses;
    CopyOf<ForceQueue> forces;
    CopyOf<KinematicTargets> targets;
    Joints joints;
    CopyOf<JointHandles> jointHandles;
    PairSet ignoredPairs;
    Contacts contacts;
    Tractions tractions;
    std::tuple<CopyOf<BroadPhase>, CopyOf<NarrowPhase>, CopyOf<AwakeSet>, uint, bool> stepper;
    std::vector<ParticleSet> particleSets;
    CopyOf<Characters> characters;
    CopyOf<EventQueue> events;
    CopyOf<Sensors> sensors;
    CopyOf<Effectors> effectorLoads;
    CopyOf<Breakables> breakables;

    // The objects.
    std::vector<std::shared_ptr<ParticleSystem>> particleHandles;
    std::vector<EffectorState> effectors;
    ColliderTable::Saved colliders;

    auto Sections() {
        return List(world, bodies, editor, bodyHandles, census, colliderUses, forces, targets, joints, jointHandles,
                    ignoredPairs, contacts, tractions, stepper, particleSets, characters, events, sensors,
                    effectorLoads, breakables);
    }
};

// Neither may come in the midst of a step.
void SaveImage(Simulation& simulation, Image& image);
void RestoreImage(Image& image, Simulation& simulation);

std::vector<std::byte> WriteImage(Image& image);
// It changes nothing but the image, which must be new. Throws std::runtime_error with the cause.
void ReadImage(std::span<const std::byte> bytes, Simulation& simulation, const SnapshotAssets& assets, Image& image);

}  // namespace cairn::detail
