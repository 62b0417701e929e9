#pragma once

#include "instruments.h"
#include "step_memory.h"

#include <cairn/gpu/timestamps.h>

#include <optional>
#include <vector>

namespace cairn::detail::vulkan {

// Records passes, each followed by a barrier, so that each sees all that came before it. It keeps a list of them, from
// which it can tell what they cost.
class Dispatcher {
public:
    Dispatcher(Context& context, const StepMemory& memory, bool timesPasses);

    [[nodiscard]] gpu::CommandBuffer& Commands() { return m_Commands; }

    // Starts a recording, with that build of the solver's passes.
    void Begin(uint solver);

    // Runs a pass over the items of a launch, whose count only the device need know.
    void ForEach(uint launch, Pass pass, uint subStep = 0);
    void Once(Pass pass);
    // Replaces each value by the sum of those before it, and appends the total.
    void Scan(const DeviceArray<uint>& values, uint count);
    void Sort(const DeviceArray<SortEntry>& entries, const DeviceArray<SortEntry>& spare, uint count);
    // The sort is stable.
    void SortByDigit(const DeviceArray<SortEntry>& from, const DeviceArray<SortEntry>& to, uint count, uint shift);

    // Adds that of the last submission, which has finished.
    void AddCost(const Tally& tally, StepCost& cost) const;

private:
    struct Entry {
        Pass pass;
        uint launch;  // kNone if the host counts the items
        uint items;
    };

    template <class Constants>
    void Dispatch(Pass pass, const Constants& constants, uint items, uint groups);
    template <class Constants>
    void Select(Pass pass, const Constants& constants);
    void Finish(const Entry& entry);

    Context& m_Context;
    const StepMemory& m_Memory;
    uint m_Solver = kPlainSolver;
    std::vector<Entry> m_Entries;
    std::optional<gpu::Timestamps> m_Timestamps;
    gpu::CommandBuffer m_Commands;
};

inline constexpr gpu::Access kAnyPass = gpu::kCompute | gpu::kIndirect;

}  // namespace cairn::detail::vulkan
