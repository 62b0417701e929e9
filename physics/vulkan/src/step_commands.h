#pragma once

#include "context.h"
#include "step_memory.h"
#include "step_plan.h"

#include <cairn/gpu/command_buffer.h>
#include <cairn/gpu/timestamps.h>
#include <cairn/physics/physics_stats.h>

#include <optional>

namespace cairn::detail::vulkan {

// The one submission that is a step. Every pass is followed by a barrier, so each sees all that came before it.
class StepCommands {
public:
    StepCommands(Context& context, const StepMemory& memory);

    // Steps with what has been staged, and waits until the results are in the memory's returned buffers.
    void Run(const StepPlan& plan);

    // Sets all but the total.
    void ReadStageTimes(StageTimes& times) const;

private:
    void Record();
    void Upload();
    void FindPairs();
    void FindManifolds();
    void FindIslands();
    void Color();
    void SetSmallIslandsApart();
    void SortByColor();
    void Solve();
    void FindEvents();
    void Download();

    // Runs a pass over the items of a launch, whose count only the device need know.
    void ForEach(uint launch, Pass pass);
    void Sweep(Pass pass);
    void Scan(const DeviceArray<uint>& values, uint count);
    // The keys that matter are below 2 to the power of `keyBits`.
    void Sort(const DeviceArray<SortEntry>& entries, const DeviceArray<SortEntry>& spare, uint count, uint keyBits);
    void SortByDigit(const DeviceArray<SortEntry>& from, const DeviceArray<SortEntry>& to, uint count, uint shift);
    template <class Constants>
    void Dispatch(Pass pass, const Constants& constants, uint groups);
    template <class Constants>
    void Select(Pass pass, const Constants& constants);

    Context& m_Context;
    const StepMemory& m_Memory;
    StepPlan m_Plan;  // that has been recorded
    std::optional<Pass> m_Bound;
    gpu::Timestamps m_Timestamps;
    gpu::CommandBuffer m_Commands;
};

}  // namespace cairn::detail::vulkan
