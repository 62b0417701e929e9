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

/// Why a step ran on the CPU although GPU acceleration is enabled.
enum class CpuFallback : std::uint8_t {
    None,         ///< It ran on the device, or GPU acceleration is off.
    Collider,     ///< A body's shape is not a plain box, sphere or capsule about its centre of mass.
    PairRoutine,  ///< A pair routine is registered.
    Joint,        ///< A joint exists.
    Particles,    ///< A ParticleSystem exists.
    Material,     ///< A body has static friction, rolling resistance, a surface velocity or materials of its parts.
    AxisLock,     ///< A dynamic body has an axis lock.
    IgnoredPair,  ///< A pair of bodies is ignored.
    Hook,         ///< There is a contact hook or a pair filter, and a body has enabled it.
    Breakable,    ///< A body is glued or brittle.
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

    CpuFallback cpuFallback = CpuFallback::None;  ///< What kept the step off the device.
};

}  // namespace cairn
