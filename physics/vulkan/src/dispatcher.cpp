#include "dispatcher.h"

#include <cstddef>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kKeyBits = 32;
constexpr uint kMostTimedDispatches = 2047;

}  // namespace

Dispatcher::Dispatcher(Context& context, const StepMemory& memory, bool timesPasses)
    : m_Context(context), m_Memory(memory), m_Commands(context.GetDevice()) {
    if (timesPasses) m_Timestamps.emplace(context.GetDevice(), kMostTimedDispatches + 1);
}

void Dispatcher::Begin(uint solver) {
    m_Solver = solver;
    m_Entries.clear();
    m_Commands.Begin();
    if (m_Timestamps) m_Timestamps->Reset(m_Commands);
}

void Dispatcher::ForEach(uint launch, Pass pass, uint subStep) {
    Select(pass, PassConstants{launch, subStep});
    m_Commands.DispatchIndirect(m_Memory.tally, offsetof(Tally, launches) + launch * sizeof(Launch));
    Finish({pass, launch, 0});
}

void Dispatcher::Once(Pass pass) { Dispatch(pass, PassConstants{}, 1, 1); }

void Dispatcher::Scan(const DeviceArray<uint>& values, uint count) {
    const ScanConstants constants{values.GetPointer(), m_Memory.tileSums.GetPointer(), count};
    const uint tiles = count / kScanTile + 1;  // the total takes a word too
    if (tiles > 1) Dispatch(Pass::SumTiles, constants, count, tiles);
    Dispatch(Pass::ScanTiles, constants, count, tiles);
}

void Dispatcher::Sort(const DeviceArray<SortEntry>& entries, const DeviceArray<SortEntry>& spare, uint count) {
    for (uint shift = 0; shift < kKeyBits; shift += 2 * kRadixBits) {
        SortByDigit(entries, spare, count, shift);
        SortByDigit(spare, entries, count, shift + kRadixBits);
    }
}

void Dispatcher::SortByDigit(const DeviceArray<SortEntry>& from, const DeviceArray<SortEntry>& to, uint count,
                             uint shift) {
    const SortConstants constants{from.GetPointer(), to.GetPointer(), m_Memory.digitOffsets.GetPointer(), count, shift};
    const uint tiles = DivideRoundingUp(count, kSortTile);
    Dispatch(Pass::CountDigits, constants, count, tiles);
    Scan(m_Memory.digitOffsets, tiles * kRadix);
    Dispatch(Pass::MoveByDigit, constants, count, tiles);
}

void Dispatcher::AddCost(const Tally& tally, StepCost& cost) const {
    for (uint index = 0; index < m_Entries.size(); ++index) {
        const auto [pass, launch, items] = m_Entries[index];
        PassCost& total = cost.passes[static_cast<std::size_t>(pass)];
        ++total.dispatches;
        total.bytes += kPasses[static_cast<std::size_t>(pass)].bytesPerItem *
                       (launch == kNone ? items : tally.launches[launch].count);
        if (m_Timestamps && index < kMostTimedDispatches)
            total.milliseconds += static_cast<double>(m_Timestamps->GetMilliseconds(index, index + 1));
    }
    cost.passes[static_cast<std::size_t>(Pass::SolveIslands)].bytes += 2 * kSweepBytes * tally.groupWork;
}

template <class Constants>
void Dispatcher::Dispatch(Pass pass, const Constants& constants, uint items, uint groups) {
    const Launch launch = LaunchOver(0, groups, 1);
    Select(pass, constants);
    m_Commands.Dispatch(launch.groupsX, launch.groupsY);
    Finish({pass, kNone, items});
}

template <class Constants>
void Dispatcher::Select(Pass pass, const Constants& constants) {
    const gpu::ComputePipeline& pipeline = m_Context.PipelineOf(pass, m_Solver);
    if (m_Entries.empty()) {
        m_Commands.Bind(pipeline, m_Memory.GetSet());
        if (m_Timestamps) m_Timestamps->Mark(m_Commands, 0);
    } else if (m_Entries.back().pass != pass) {
        m_Commands.Bind(pipeline);
    }
    m_Commands.Push(pipeline, constants);
}

void Dispatcher::Finish(const Entry& entry) {
    m_Commands.Barrier(kAnyPass, kAnyPass);
    m_Entries.push_back(entry);
    if (m_Timestamps && m_Entries.size() <= kMostTimedDispatches)
        m_Timestamps->Mark(m_Commands, static_cast<uint>(m_Entries.size()));
}

}  // namespace cairn::detail::vulkan
