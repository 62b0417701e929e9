#include "step_commands.h"

#include <bit>
#include <cstddef>
#include <utility>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kLeafKeyBits = 32;
constexpr gpu::Access kAnyPass = gpu::kCompute | gpu::kIndirect;

enum class Mark : uint { Start, PairsFound, ManifoldsFound, IslandsFound, Solved, Count };

}  // namespace

StepCommands::StepCommands(Context& context, const StepMemory& memory)
    : m_Context(context),
      m_Memory(memory),
      m_Timestamps(context.GetDevice(), static_cast<uint>(Mark::Count)),
      m_Commands(context.GetDevice()) {}

void StepCommands::Run(const StepPlan& plan) {
    if (std::exchange(m_Plan, plan) != plan) Record();
    m_Context.Run(m_Commands);
}

void StepCommands::ReadStageTimes(StageTimes& times) const {
    const auto between = [this](Mark from, Mark to) {
        return m_Timestamps.GetMilliseconds(static_cast<uint>(from), static_cast<uint>(to));
    };
    times.broadPhase = between(Mark::Start, Mark::PairsFound);
    times.narrowPhase = between(Mark::PairsFound, Mark::ManifoldsFound);
    times.islands = between(Mark::ManifoldsFound, Mark::IslandsFound);
    times.solve = between(Mark::IslandsFound, Mark::Solved);
}

void StepCommands::Record() {
    const auto mark = [this](Mark reached) { m_Timestamps.Mark(m_Commands, static_cast<uint>(reached)); };
    m_Commands.Begin();
    m_Bound.reset();
    m_Timestamps.Reset(m_Commands);

    mark(Mark::Start);
    Upload();
    FindPairs();
    mark(Mark::PairsFound);
    FindManifolds();
    mark(Mark::ManifoldsFound);
    FindIslands();
    mark(Mark::IslandsFound);
    Color();
    SetSmallIslandsApart();
    SortByColor();
    Solve();
    if (m_Plan.reportsContacts) FindEvents();
    ForEach(kEachBody, Pass::CommitBodies);
    mark(Mark::Solved);
    Download();
}

void StepCommands::Upload() {
    const auto clearBodies = [this](const auto& array) {
        m_Commands.Fill(array.GetBuffer(), 0, 0, array.BytesOf(m_Plan.bodyCount));
    };
    m_Commands.Barrier(kAnyPass | gpu::kTransfer, gpu::kTransfer);
    m_Commands.Copy(m_Memory.stagedInputs, m_Memory.inputs, sizeof(Inputs));
    m_Commands.Copy(m_Memory.stagedTally, m_Memory.tally, sizeof(Tally));
    clearBodies(m_Memory.scratch);
    clearBodies(m_Memory.islands);
    m_Commands.Fill(m_Memory.contactTable.GetBuffer(), kNone);
    m_Commands.Fill(m_Memory.colorings.GetBuffer(), kNone);
    m_Commands.Fill(m_Memory.groupContacts.GetBuffer(), kNone);
    if (m_Plan.reportsContacts) m_Commands.Fill(m_Memory.eventOffsets.GetBuffer(), 0);
    m_Commands.Barrier(gpu::kCompute | gpu::kTransfer, kAnyPass);
    ForEach(kEachEdit, Pass::ApplyEdits);
}

void StepCommands::FindPairs() {
    ForEach(kEachBody, Pass::PlaceLeaves);
    Sort(m_Memory.leaves, m_Memory.spareLeaves, m_Plan.bodyCount, kLeafKeyBits);
    ForEach(kEachBody, Pass::BuildTree);
    ForEach(kEachBody, Pass::CountPairs);
    Scan(m_Memory.pairOffsets, m_Plan.bodyCount);
    ForEach(kEachBody, Pass::WritePairs);
}

void StepCommands::FindManifolds() {
    ForEach(kEachOldContact, Pass::ListOldContacts);
    ForEach(kEachContact, Pass::UpdateManifolds);
    ForEach(kEachContact, Pass::SmoothSeams);
}

void StepCommands::FindIslands() {
    ForEach(kEachContact, Pass::JoinIslands);
    ForEach(kEachBody, Pass::SurveyBodies);
    ForEach(kEachContact, Pass::SurveyContacts);
    ForEach(kEachBody, Pass::JudgeBodies);
}

void StepCommands::Color() {
    ForEach(kEachContact, Pass::KeepColors);
    for (uint round = 0; round < m_Plan.coloringRounds; ++round) {
        ForEach(kEachContact, Pass::BidForColors);
        ForEach(kEachContact, Pass::TakeColors);
    }
    ForEach(kEachContact, Pass::StoreColors);
}

void StepCommands::SetSmallIslandsApart() {
    ForEach(kEachBody, Pass::ChooseIslands);
    Scan(m_Memory.groupOffsets, m_Plan.bodyCount);
    ForEach(kEachContact, Pass::AssignGroups);
    Sort(m_Memory.groupContacts, m_Memory.solveOrder, m_Plan.contactRoom,
         static_cast<uint>(std::bit_width(m_Plan.bodyCount)));
}

void StepCommands::SortByColor() {
    SortByDigit(m_Memory.colorings, m_Memory.solveOrder, m_Plan.contactRoom, 0);
    Dispatch(Pass::LaunchColors, uint{0}, 1);
    ForEach(kLeftOver, Pass::CountSplits);
}

void StepCommands::Solve() {
    ForEach(kEachBody, Pass::StartMotions);
    Sweep(Pass::PrepareContacts);
    for (uint subStep = 0; subStep < m_Plan.subSteps; ++subStep) {
        for (uint sweep = 0; sweep < m_Plan.impactSweeps; ++sweep) Sweep(Pass::BounceContacts);
        ForEach(kEachBody, Pass::AccelerateBodies);
        Sweep(Pass::PushContacts);
        ForEach(kEachBody, Pass::DisplaceBodies);
        Sweep(Pass::RelaxContacts);
        ForEach(kEachBody, Pass::RecordReactions);
    }
    ForEach(kEachConstraint, Pass::FinishContacts);
    ForEach(kEachGroupIsland, Pass::SolveIslands);
}

void StepCommands::FindEvents() {
    ForEach(kEachContact, Pass::CountEvents);
    Scan(m_Memory.eventOffsets, 2 * m_Plan.contactRoom);
    ForEach(kEachOldContact, Pass::WriteEvents);
    ForEach(kEachContact, Pass::WriteEvents);
}

void StepCommands::Download() {
    const auto copy = [this](const auto& from, const auto& to, uint count) {
        m_Commands.Copy(from.GetBuffer(), to.GetBuffer(), from.BytesOf(count));
    };
    m_Commands.Barrier(gpu::kCompute | gpu::kTransfer, gpu::kTransfer);
    m_Commands.Copy(m_Memory.tally, m_Memory.returnedTally, sizeof(Tally));
    copy(m_Memory.states, m_Memory.returnedStates, m_Plan.bodyCount);
    copy(m_Memory.verdicts, m_Memory.returnedVerdicts, m_Plan.bodyCount);
    if (m_Plan.reportsContacts) copy(m_Memory.events, m_Memory.returnedEvents, m_Plan.eventRoom);
    m_Commands.Barrier(gpu::kTransfer, gpu::kHostRead);
}

void StepCommands::ForEach(uint launch, Pass pass) {
    Select(pass, launch);
    m_Commands.DispatchIndirect(m_Memory.tally, offsetof(Tally, launches) + launch * sizeof(Launch));
    m_Commands.Barrier(kAnyPass, kAnyPass);
}

void StepCommands::Sweep(Pass pass) {
    for (uint color = 0; color < m_Plan.colorLimit; ++color) ForEach(color, pass);
    ForEach(kLeftOver, pass);
    ForEach(kEachSplitBody, Pass::MergeSplits);
}

void StepCommands::Scan(const DeviceArray<uint>& values, uint count) {
    const ScanConstants constants{values.GetPointer(), m_Memory.tileSums.GetPointer(), count};
    const uint tiles = count / kScanTile + 1;  // the total takes a word too
    if (tiles > 1) Dispatch(Pass::SumTiles, constants, tiles);
    Dispatch(Pass::ScanTiles, constants, tiles);
}

void StepCommands::Sort(const DeviceArray<SortEntry>& entries, const DeviceArray<SortEntry>& spare, uint count,
                        uint keyBits) {
    for (uint shift = 0; shift < keyBits; shift += 2 * kRadixBits) {
        SortByDigit(entries, spare, count, shift);
        SortByDigit(spare, entries, count, shift + kRadixBits);
    }
}

void StepCommands::SortByDigit(const DeviceArray<SortEntry>& from, const DeviceArray<SortEntry>& to, uint count,
                               uint shift) {
    const SortConstants constants{from.GetPointer(), to.GetPointer(), m_Memory.digitOffsets.GetPointer(), count, shift};
    const uint tiles = DivideRoundingUp(count, kSortTile);
    Dispatch(Pass::CountDigits, constants, tiles);
    Scan(m_Memory.digitOffsets, tiles * kRadix);
    Dispatch(Pass::MoveByDigit, constants, tiles);
}

template <class Constants>
void StepCommands::Dispatch(Pass pass, const Constants& constants, uint groups) {
    const Launch launch = LaunchOver(0, groups, 1);
    Select(pass, constants);
    m_Commands.Dispatch(launch.groupsX, launch.groupsY);
    m_Commands.Barrier(kAnyPass, kAnyPass);
}

template <class Constants>
void StepCommands::Select(Pass pass, const Constants& constants) {
    const gpu::ComputePipeline& pipeline = m_Context.PipelineOf(pass);
    if (!m_Bound) {
        m_Commands.Bind(pipeline, m_Memory.GetSet());
    } else if (m_Bound != pass) {
        m_Commands.Bind(pipeline);
    }
    m_Bound = pass;
    m_Commands.Push(pipeline, constants);
}

}  // namespace cairn::detail::vulkan
