#pragma once

#include "dispatcher.h"
#include "step_plan.h"

#include <cairn/physics/physics_stats.h>

namespace cairn::detail::vulkan {

// The one submission that is a step.
class StepCommands {
public:
    StepCommands(Context& context, const StepMemory& memory, bool timesPasses);

    // Steps with what has been staged. After Wait(), the results are in the memory's returned buffers.
    void Submit(const StepPlan& plan);
    [[nodiscard]] bool IsDone() const;
    void Wait() { m_Passes.Commands().Wait(); }

    // A timeline, and the value that the last submission signals.
    [[nodiscard]] VkSemaphore GetSemaphore() const { return m_Semaphore.Get(); }
    [[nodiscard]] std::uint64_t GetSubmissionCount() const { return m_Submissions; }

    // Both add what the last submission took.
    void AddStageTimes(StageTimes& times) const;
    void AddCost(const Tally& tally, StepCost& cost) const;

private:
    void Record();
    void Upload();
    void FindPairs();
    void FindManifolds();
    void CollidePieces();
    void FindIslands();
    void Color();
    void Prepare();
    void SubStep(uint subStep);
    void FindEvents();
    void Download();

    void Sweep(Pass pass, uint subStep);
    void SweepJoints(Pass pass, uint subStep);

    Context& m_Context;
    const StepMemory& m_Memory;
    StepPlan m_Plan;  // that has been recorded
    std::uint64_t m_Submissions = 0, m_DownloadedBytes = 0;
    gpu::Owned<VkSemaphore> m_Semaphore;
    gpu::Timestamps m_Timestamps;
    Dispatcher m_Passes;
};

}  // namespace cairn::detail::vulkan
