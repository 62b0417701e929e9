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

/// What the last step did.
struct PhysicsStats {
    std::uint32_t bodies = 0;         ///< Bodies that exist now.
    std::uint32_t awakeBodies = 0;    ///< Moving bodies that the step simulated.
    std::uint32_t gpuBodies = 0;      ///< How many of those the device simulated.
    std::uint32_t contacts = 0;       ///< Contact manifolds that it solved.
    std::uint32_t islands = 0;        ///< Groups of touching bodies that it solved.
    std::uint32_t subSteps = 0;       ///< The most sub-steps that any island took.
    std::uint64_t steps = 0;          ///< Steps since the system was made.
    std::uint64_t rejectedCalls = 0;  ///< Calls refused for bad input since the system was made.
    StageTimes milliseconds;          ///< Where the time went.
};

}  // namespace cairn
