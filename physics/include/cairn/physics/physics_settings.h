#pragma once

#include <memory_resource>

namespace cairn {

class JobSystem;
class Profiler;

/// What is fixed for the life of a PhysicsSystem.
struct PhysicsSettings {
    /// Threads that work on a step, the caller included, up to 256. 0 is one for each core.
    int threadCount = 0;
    /// Whether islands that have come to rest stop being simulated.
    bool sleepingEnabled = true;
    /// Length of one step, in seconds, from 0.0001 to 1.
    float fixedTimeStep = 1.0f / 60.0f;
    /// Fewest sub-steps that an island takes in a step, from 1 to 1,024.
    int minSubSteps = 4;
    /// Most sub-steps that an island takes in a step, up to 1,024. Equal to minSubSteps, it fixes the count.
    /// Particles on stiff springs may divide each further.
    int maxSubSteps = 64;
    /// Most steps that one Update() runs, 1 or more. Time beyond them is dropped, so a slow frame cannot snowball.
    int maxStepsPerUpdate = 8;
    /// From 0.01 to 1,000; 100 for a world in centimetres. Every length that is given in metres is then in those units.
    float unitsPerMeter = 1;

    // The host's services. Each may be null, and otherwise must outlive the system.

    /// Runs the work of all threads but the caller, so that the system starts none.
    JobSystem* jobSystem = nullptr;
    /// Holds the system's arrays. It must be safe to call from every thread that works on a step.
    std::pmr::memory_resource* memory = nullptr;
    /// Is told of each stage of a step.
    Profiler* profiler = nullptr;
};

}  // namespace cairn
