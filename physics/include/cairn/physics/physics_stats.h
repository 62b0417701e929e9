#pragma once

#include <cstdint>

namespace cairn {

/// Wall-clock time of the last step and its stages, in milliseconds.
struct StageTimes {
    float broadPhase = 0;   ///< Keeping bounds up to date and finding pairs.
    float narrowPhase = 0;  ///< Building contact manifolds.
    float islands = 0;      ///< Finding islands and putting them to sleep.
    float solve = 0;        ///< Forces, impulses, positional correction and integration.
    float total = 0;        ///< The whole step, without the user's callbacks.
};

/// Why a step took some islands to the CPU while the device had the rest. If there are several reasons, it is one of
/// them.
enum class CPUFallback : std::uint8_t {
    None,       ///< The device had them all, or it is not at work.
    Collider,   ///< A collider has too many pieces, or two bodies have too many near each other.
    Routine,    ///< A pair routine is registered for a body's type of collider.
    Joint,      ///< Joints are too heavily loaded, or a body has too many.
    Particles,  ///< A ParticleSystem is too large or too crowded, or has a body in common with another.
    Hook,       ///< A body has enabled the contact hook or the pair filter.
    Breakable,  ///< A body is glued or brittle.
};

/// What the last step did.
struct PhysicsStats {
    std::uint32_t bodies = 0;            ///< Bodies that exist now.
    std::uint32_t characters = 0;        ///< Characters, likewise.
    std::uint32_t effectors = 0;         ///< Effectors, likewise.
    std::uint32_t particleSystems = 0;   ///< Particle systems, likewise.
    std::uint32_t awakeBodies = 0;       ///< Moving bodies that the step simulated.
    std::uint32_t gpuBodies = 0;         ///< How many of those the device simulated.
    std::uint32_t contacts = 0;          ///< Contact manifolds that it solved.
    std::uint32_t joints = 0;            ///< Joints that it solved.
    std::uint32_t islands = 0;           ///< Groups of touching or joined bodies that it solved.
    std::uint32_t subSteps = 0;          ///< The most sub-steps that any island took.
    std::uint32_t awakeParticles = 0;    ///< Particles that it simulated.
    std::uint32_t particleSubSteps = 0;  ///< The most sub-steps that any ParticleSystem took.
    std::uint64_t steps = 0;             ///< Steps since the system was made.
    std::uint64_t rejectedCalls = 0;     ///< Calls refused for bad input since the system was made.
    StageTimes milliseconds;             ///< Where the time went.

    CPUFallback cpuFallback = CPUFallback::None;  ///< Why `gpuBodies` is less than `awakeBodies`.
};

}  // namespace cairn
