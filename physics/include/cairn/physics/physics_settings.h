#pragma once

namespace cairn {

/// What is fixed for the life of a PhysicsSystem.
struct PhysicsSettings {
    /// Threads that work on a step, the caller included, up to 256. 0 is one for each core.
    int threadCount = 0;
    /// Whether islands that have come to rest stop being simulated.
    bool sleepingEnabled = true;
    /// Length of one step, in seconds, from 0.0001 to 1.
    float fixedTimeStep = 1.0f / 60.0f;
    /// Fewest sub-steps that an island takes in a step.
    int minSubSteps = 4;
    /// Most sub-steps that an island takes in a step, up to 1,024. Equal to minSubSteps, it fixes the count.
    /// Particles on stiff springs may divide each further.
    int maxSubSteps = 64;
    /// Most steps that one Update() runs. Time beyond them is dropped, so a slow frame cannot snowball.
    int maxStepsPerUpdate = 8;
};

}  // namespace cairn
