#include "step_commands.h"

#include <utility>

namespace cairn::detail::vulkan {
namespace {

enum class Mark : uint { Start, PairsFound, ManifoldsFound, IslandsFound, Solved, Count };

gpu::Owned<VkSemaphore> MakeTimeline(const gpu::Device& device) {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    return device.Create(device.Api().vkCreateSemaphore, device.Api().vkDestroySemaphore,
                         {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type},
                         "create a timeline semaphore");
}

}  // namespace

StepCommands::StepCommands(Context& context, const StepMemory& memory, bool timesPasses)
    : m_Context(context),
      m_Memory(memory),
      m_Semaphore(MakeTimeline(context.GetDevice())),
      m_Timestamps(context.GetDevice(), static_cast<uint>(Mark::Count)),
      m_Passes(context, memory, timesPasses) {}

void StepCommands::Submit(const StepPlan& plan) {
    if (std::exchange(m_Plan, plan) != plan) Record();
    const VkSemaphoreSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                       .semaphore = m_Semaphore.Get(),
                                       .value = m_Submissions + 1,
                                       .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    m_Context.Submit(m_Passes.Commands(), {&signal, 1});
    ++m_Submissions;
}

// A device that has failed is done too, and Wait() says why.
bool StepCommands::IsDone() const {
    const gpu::Device& device = m_Context.GetDevice();
    std::uint64_t reached = 0;
    return device.Api().vkGetSemaphoreCounterValue(device.Get(), m_Semaphore.Get(), &reached) != VK_SUCCESS ||
           reached >= m_Submissions;
}

void StepCommands::AddStageTimes(StageTimes& times) const {
    const auto between = [this](Mark from, Mark to) {
        return m_Timestamps.GetMilliseconds(static_cast<uint>(from), static_cast<uint>(to));
    };
    times.broadPhase += between(Mark::Start, Mark::PairsFound);
    times.narrowPhase += between(Mark::PairsFound, Mark::ManifoldsFound);
    times.islands += between(Mark::ManifoldsFound, Mark::IslandsFound);
    times.solve += between(Mark::IslandsFound, Mark::Solved);
}

void StepCommands::AddCost(const Tally& tally, StepCost& cost) const {
    ++cost.submissions;
    cost.downloaded += m_DownloadedBytes;
    m_Passes.AddCost(tally, cost);
}

void StepCommands::Record() {
    const auto mark = [this](Mark reached) { m_Timestamps.Mark(m_Passes.Commands(), static_cast<uint>(reached)); };
    m_Passes.Begin(m_Plan.Solver());
    m_Timestamps.Reset(m_Passes.Commands());

    mark(Mark::Start);
    Upload();
    FindPairs();
    mark(Mark::PairsFound);
    FindManifolds();
    mark(Mark::ManifoldsFound);
    FindIslands();
    mark(Mark::IslandsFound);
    Color();
    Prepare();
    for (uint subStep = 0; subStep < m_Plan.subSteps; ++subStep) SubStep(subStep);
    for (uint subStep = 0; subStep < m_Plan.groupSubSteps; subStep += kSubStepsPerDispatch)
        m_Passes.ForEach(kEachGroupIsland, Pass::SolveIslands, subStep);
    m_Passes.ForEach(kEachConstraint, Pass::FinishContacts);
    if (m_Plan.Uses(kUsesEvents)) FindEvents();

    // Now it is known whether everything fitted.
    SweepJoints(Pass::FinishJoints, 0);
    if (m_Plan.setCount > 0) m_Passes.ForEach(kEachSet, Pass::CommitParticles);
    m_Passes.ForEach(kEachBody, Pass::CommitBodies);
    mark(Mark::Solved);
    Download();
}

// The first barrier also waits for whatever a renderer on the same queue still reads of the poses.
void StepCommands::Upload() {
    gpu::CommandBuffer& commands = m_Passes.Commands();
    const gpu::Access earlier{m_Plan.Uses(kUsesPoses) ? VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT
                                                      : VK_PIPELINE_STAGE_2_NONE};
    commands.Barrier(earlier | kAnyPass | gpu::kTransfer, gpu::kTransfer);
    commands.Copy(m_Memory.stagedInputs, m_Memory.inputs, sizeof(Inputs));
    commands.Copy(m_Memory.stagedTally, m_Memory.tally, sizeof(Tally));
    commands.Fill(m_Memory.scratch.GetBuffer(), 0, 0, m_Plan.bodyCount * sizeof(BodyScratch));
    commands.Fill(m_Memory.islands.GetBuffer(), 0, 0, m_Plan.bodyCount * sizeof(Island));
    commands.Fill(m_Memory.contactTable.GetBuffer(), kNone);
    commands.Fill(m_Memory.colorings.GetBuffer(), kNone);
    if (m_Plan.Uses(kUsesEvents)) commands.Fill(m_Memory.eventOffsets.GetBuffer(), 0);
    if (m_Plan.Uses(kUsesPieces)) {
        commands.Fill(m_Memory.pieceOffsets.GetBuffer(), 0);
        commands.Fill(m_Memory.furtherOffsets.GetBuffer(), 0);
    }
    commands.Copy(m_Memory.stagedSets.GetBuffer(), m_Memory.sets.GetBuffer(), m_Plan.setCount * sizeof(SetTerms));
    commands.Fill(m_Memory.setOutcomes.GetBuffer(), 0, 0, m_Plan.setCount * sizeof(SetOutcome));
    commands.Barrier(gpu::kCompute | gpu::kTransfer, kAnyPass);
    m_Passes.ForEach(kEachEdit, Pass::ApplyEdits);
    if (m_Plan.Uses(kUsesFields)) m_Passes.ForEach(kEachBody, Pass::ApplyFields);
}

void StepCommands::FindPairs() {
    m_Passes.ForEach(kEachBody, Pass::PlaceLeaves);
    m_Passes.Sort(m_Memory.leaves, m_Memory.spareLeaves, m_Plan.bodyCount);
    m_Passes.ForEach(kEachBody, Pass::BuildTree);
    m_Passes.ForEach(kEachBody, Pass::CountPairs);
    m_Passes.Scan(m_Memory.pairOffsets, m_Plan.bodyCount);
    m_Passes.ForEach(kEachBody, Pass::WritePairs);
}

void StepCommands::FindManifolds() {
    m_Passes.ForEach(kEachOldContact, Pass::ListOldContacts);
    m_Passes.ForEach(kEachPair, Pass::UpdateManifolds);
    if (m_Plan.Uses(kUsesPieces)) CollidePieces();
    m_Passes.ForEach(kEachPair, Pass::SmoothSeams);
    if (m_Plan.Uses(kUsesMaterials)) m_Passes.ForEach(kEachContact, Pass::ApplyMaterials);
}

void StepCommands::CollidePieces() {
    m_Passes.ForEach(kEachPair, Pass::FindPieces, 0);
    m_Passes.Scan(m_Memory.pieceOffsets, m_Plan.contactRoom);
    m_Passes.ForEach(kEachPair, Pass::FindPieces, 1);
    m_Passes.ForEach(kEachPiecePair, Pass::CollidePieces);
    for (uint round = 0; round < 2; ++round) m_Passes.ForEach(kEachPiecePair, Pass::BuryEdges, round);
    m_Passes.ForEach(kEachPair, Pass::GroupPatches);
    m_Passes.Scan(m_Memory.furtherOffsets, m_Plan.contactRoom);
    m_Passes.ForEach(kEachPair, Pass::WriteManifolds);
}

void StepCommands::FindIslands() {
    m_Passes.ForEach(kEachPair, Pass::JoinIslands);
    if (m_Plan.jointCount > 0) m_Passes.ForEach(kEachJoint, Pass::JoinJoints);
    if (m_Plan.setCount > 0) {
        m_Passes.ForEach(kEachParticle, Pass::MeetSurfaces);
        m_Passes.ForEach(kEachSet, Pass::GatherPartners);
    }
    m_Passes.ForEach(kEachBody, Pass::SurveyBodies);
    m_Passes.ForEach(kEachContact, Pass::SurveyContacts);
    if (m_Plan.jointCount > 0) m_Passes.ForEach(kEachJoint, Pass::SurveyJoints);
    m_Passes.ForEach(kEachBody, Pass::JudgeBodies);
    if (m_Plan.Uses(kUsesHandovers)) m_Passes.ForEach(kEachOldContact, Pass::HandOver);
}

void StepCommands::Color() {
    m_Passes.ForEach(kEachContact, Pass::KeepColors);
    for (uint round = 0; round < m_Plan.coloringRounds; ++round) {
        m_Passes.ForEach(kEachContact, Pass::BidForColors);
        m_Passes.ForEach(kEachContact, Pass::TakeColors);
    }
    m_Passes.ForEach(kEachContact, Pass::StoreColors);
    m_Passes.ForEach(kEachBody, Pass::ChooseIslands);
    m_Passes.ForEach(kEachContact, Pass::AssignGroups);
    m_Passes.SortByDigit(m_Memory.colorings, m_Memory.solveOrder, m_Plan.contactRoom, 0);
    m_Passes.Once(Pass::LaunchColors);
    m_Passes.ForEach(kLeftOver, Pass::CountSplits);
}

void StepCommands::Prepare() {
    m_Passes.ForEach(kEachBody, Pass::StartMotions);
    if (m_Plan.jointCount > 0) m_Passes.ForEach(kEachJointedBody, Pass::LendInertia);
    SweepJoints(Pass::PrepareJoints, 0);
    Sweep(Pass::PrepareContacts, 0);
    m_Passes.ForEach(kSolvedInGroup, Pass::PrepareContacts);
    if (m_Plan.setCount > 0) m_Passes.ForEach(kEachSet, Pass::StartParticles);
}

void StepCommands::SubStep(uint subStep) {
    for (uint sweep = 0; sweep < m_Plan.impactSweeps; ++sweep) Sweep(Pass::BounceContacts, subStep);
    m_Passes.ForEach(kEachBody, Pass::AccelerateBodies, subStep);
    for (uint part = 0; part < m_Plan.setDispatches; ++part)
        m_Passes.ForEach(kEachSet, Pass::StepParticles, part << kPartShift | subStep);
    SweepJoints(Pass::PushJoints, subStep);
    Sweep(Pass::PushContacts, subStep);
    m_Passes.ForEach(kEachBody, Pass::DisplaceBodies);
    SweepJoints(Pass::RelaxJoints, subStep);
    Sweep(Pass::RelaxContacts, subStep);
    m_Passes.ForEach(kEachBody, Pass::RecordReactions);
}

void StepCommands::FindEvents() {
    m_Passes.ForEach(kEachPair, Pass::CountEvents);
    m_Passes.Scan(m_Memory.eventOffsets, 2 * m_Plan.contactRoom);
    m_Passes.ForEach(kEachOldContact, Pass::WriteEvents);
    m_Passes.ForEach(kEachPair, Pass::WriteEvents);
}

// The last barrier also shows the poses to whatever follows on the queue.
void StepCommands::Download() {
    gpu::CommandBuffer& commands = m_Passes.Commands();
    const auto copy = [&](const auto& from, const auto& to, uint count) {
        commands.Copy(from.GetBuffer(), to.GetBuffer(), from.BytesOf(count));
        m_DownloadedBytes += from.BytesOf(count);
    };
    commands.Barrier(gpu::kCompute | gpu::kTransfer, gpu::kTransfer);
    commands.Copy(m_Memory.tally, m_Memory.returnedTally, sizeof(Tally));
    m_DownloadedBytes = sizeof(Tally);
    copy(m_Memory.states, m_Memory.returnedStates, m_Plan.bodyCount);
    copy(m_Memory.verdicts, m_Memory.returnedVerdicts, m_Plan.bodyCount);
    copy(m_Memory.jointStates, m_Memory.returnedJoints, m_Plan.jointCount);
    copy(m_Memory.rowStates, m_Memory.returnedRows, m_Plan.rowCount);
    copy(m_Memory.setOutcomes, m_Memory.returnedOutcomes, m_Plan.setCount);
    copy(m_Memory.neighbors, m_Memory.returnedNeighbors, m_Plan.setCount * kMaxPartners);
    copy(m_Memory.particleStates, m_Memory.returnedParticles, m_Plan.solved.particles);
    copy(m_Memory.springStates, m_Memory.returnedSprings, m_Plan.solved.springs);
    copy(m_Memory.bendForces, m_Memory.returnedBends, m_Plan.solved.bends);
    copy(m_Memory.pairStates, m_Memory.returnedPairs, m_Plan.solved.pairs);
    const gpu::Access later{VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT};
    commands.Barrier(gpu::kCompute | gpu::kTransfer, m_Plan.Uses(kUsesPoses) ? gpu::kHostRead | later : gpu::kHostRead);
}

void StepCommands::Sweep(Pass pass, uint subStep) {
    for (uint color = 0; color < m_Plan.colorLimit; ++color) m_Passes.ForEach(color, pass, subStep);
    m_Passes.ForEach(kLeftOver, pass, subStep);
    m_Passes.ForEach(kEachSplitBody, Pass::MergeSplits);
}

void StepCommands::SweepJoints(Pass pass, uint subStep) {
    for (uint color = 0; color < m_Plan.jointColors; ++color) m_Passes.ForEach(kFirstJointColor + color, pass, subStep);
}

}  // namespace cairn::detail::vulkan
