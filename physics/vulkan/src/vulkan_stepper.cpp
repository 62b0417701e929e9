#include "vulkan_stepper.h"

#include "collision/link_materials.h"
#include "contact_transfer.h"
#include "morton_grid.h"

#include <algorithm>
#include <stdexcept>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kContactsPerReservedBody = 3;  // as in a stack or a loose pile

constexpr uint kMostReservedBodies = 1U << 17U;  // a hint must never cause a failure; past this, buffers grow as needed

constexpr uint kBodiesPerChunk = 4096;

}  // namespace

VulkanStepper::VulkanStepper(Context& context, const DeviceSetting& setting, Instruments* instruments)
    : m_Context(context),
      m_World(setting.world),
      m_Instruments(instruments),
      m_Threads(setting.threadCount, setting.jobs),
      m_Memory(context),
      m_Uploader(context),
      m_Mirror(setting.world, setting.editor, m_Memory, m_Uploader),
      m_Commands(context, m_Memory, instruments != nullptr && instruments->timesPasses) {
    if (instruments == nullptr) return;
    m_Wanted = instruments->room;
    instruments->deviceName = context.GetDevice().GetName();
}

void VulkanStepper::AddOldContacts(std::span<const ContactRecord> contacts, uint flags) {
    UploadContacts(m_Uploader, m_Memory, m_ContactCount, contacts, flags);
    m_Wanted.contacts = std::max(m_Wanted.contacts, m_ContactCount + static_cast<uint>(contacts.size()));
    if (std::ranges::any_of(contacts, &ContactRecord::touching)) m_Mirror.Use(kUsesEvents);
}

void VulkanStepper::Adopt(std::span<const ContactRecord> contacts) {
    AddOldContacts(contacts, 0);
    m_Uploader.Flush();
    m_ContactCount = static_cast<uint>(contacts.size());

    const Bodies& bodies = m_World.bodies;
    float subSteps = 0;
    for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
        if (IsAwake(bodies.surfaces[slot])) subSteps = std::max(subSteps, bodies.states[slot].subSteps);
    }
    m_Planner.NoteSubSteps(subSteps);
}

std::vector<ContactRecord> VulkanStepper::ExportContacts() {
    return DownloadContacts(m_Context, m_Memory, m_OldContactsSpent ? 0 : m_ContactCount);
}

// The first call after a step fetches every contact, and files each under both its bodies.
void VulkanStepper::ListContacts(uint slot, std::vector<ContactRecord>& records) {
    const std::scoped_lock lock(m_FetchMutex);
    if (!m_Fetched) {
        m_Fetched = ExportContacts();
        m_FetchedByBody.clear();
        for (uint index = 0; index < m_Fetched->size(); ++index) {
            m_FetchedByBody.emplace_back((*m_Fetched)[index].bodyA, index);
            m_FetchedByBody.emplace_back((*m_Fetched)[index].bodyB, index);
        }
        std::ranges::sort(m_FetchedByBody);
    }
    for (const auto& [body, index] : std::ranges::equal_range(m_FetchedByBody, slot, {}, &std::pair<uint, uint>::first))
        records.push_back((*m_Fetched)[index]);
}

// The memory is taken by the next step, which is where a lack of it can be reported.
void VulkanStepper::Reserve(uint hint) {
    const uint bodies = std::min(hint, kMostReservedBodies);
    m_Mirror.ExpectBodies(bodies);
    m_Wanted.contacts = std::max(m_Wanted.contacts, kContactsPerReservedBody * bodies);
    m_Wanted.constraints = std::max(m_Wanted.constraints, kContactsPerReservedBody * bodies);
}

std::optional<VulkanPoses> VulkanStepper::SharePoses() {
    m_Mirror.Use(kUsesPoses);
    if (!m_Plan.Uses(kUsesPoses)) return std::nullopt;
    const gpu::Buffer& buffer = m_Memory.poses.GetBuffer();
    return VulkanPoses{.device = m_Context.GetDevice().Get(),
                       .buffer = reinterpret_cast<std::uint64_t>(buffer.Get()),
                       .address = buffer.GetAddress(),
                       .count = m_Plan.bodyCount,
                       .semaphore = reinterpret_cast<std::uint64_t>(m_Commands.GetSemaphore()),
                       .value = m_Commands.GetSubmissionCount(),
                       .owner = m_Memory.poses.Share()};
}

bool VulkanStepper::HasPoseOf(uint slot) const {
    return m_Plan.Uses(kUsesPoses) && slot < m_Plan.bodyCount && m_World.bodies.edits[slot] < Edit::Motion &&
           !std::ranges::binary_search(m_Share.bodies, slot);
}

void VulkanStepper::Submit(std::span<const ContactRecord> hostContacts, std::span<const Field> fields) {
    m_Uploader.Wait();
    m_Cost = {};
    m_Share.contacts.clear();
    m_Share.stirred.Clear();
    m_Share.particleSets.Clear();
    m_Idle = true;
    const bool particlesMove = m_Particles.Stage();
    if (!m_World.particleSets.empty()) m_Mirror.Use(kUsesParticles);
    const auto has = [&](uint kind) { return std::ranges::find(fields, kind, &Field::kind) != fields.end(); };
    m_Mirror.Use((fields.empty() ? 0 : kUsesFields) | (has(loads::kFieldLiquid) ? kUsesLiquids : 0));
    const WorldMirror::Staged staged = m_Mirror.Stage(m_Share.bodies);
    m_Idle = m_AllAsleep && !staged.edited && !particlesMove && !has(loads::kFieldTurbulence);
    if (!m_Idle) AddOldContacts(hostContacts, kContactFromHost);
    m_Cost.uploaded = m_Uploader.Flush();
    m_Cost.submissions = m_Cost.uploaded > 0 ? 1 : 0;
    if (m_Idle) return;

    if (staged.reshaped) m_Planner.ExpectNewContacts();
    Plan(staged.bodies);
    m_Frame.fieldCount = static_cast<uint>(fields.size());
    std::ranges::copy(fields, std::begin(m_Frame.fields));
    m_Start.launches[kEachOldContact] =
        LaunchOver(0, m_ContactCount + static_cast<uint>(hostContacts.size()), kGroupSize);
    Run();
}

void VulkanStepper::Plan(uint editCount) {
    const JointTable& joints = m_Mirror.GetJoints();
    m_Plan = {.bodyCount = m_World.bodies.SlotCount(),
              .jointCount = static_cast<uint>(joints.joints.size()),
              .rowCount = static_cast<uint>(joints.rows.size()),
              .features = m_Mirror.Features(),
              .jointColors = joints.colors};
    m_Planner.Complete(m_Plan, m_World.parameters);
    m_Frame = {.params = m_World.parameters,
               .grid = FitMortonGrid(m_World.bodies),
               .bodyCount = m_Plan.bodyCount,
               .apartPairCount = m_Mirror.ApartPairCount(),
               .features = m_Plan.features,
               .sleepingEnabled = m_World.sleepingEnabled ? 1U : 0U,
               .colorLimit = m_Plan.colorLimit,
               .impactSweeps = m_Plan.impactSweeps,
               .subSteps = static_cast<float>(m_Plan.subSteps)};

    m_Start = {};
    m_Particles.Plan(m_Plan, m_Start);
    m_Start.launches[kEachBody] = LaunchOver(0, m_Plan.bodyCount, kGroupSize);
    m_Start.launches[kEachEdit] = LaunchOver(0, editCount, kGroupSize);
    m_Start.launches[kEachJoint] = LaunchOver(0, m_Plan.jointCount, kGroupSize);
    m_Start.launches[kEachJointedBody] = LaunchOver(0, static_cast<uint>(joints.lists.size()), kGroupSize);
    for (uint color = 0; color < joints.colors; ++color) {
        const uint first = joints.colorStarts[color];
        m_Start.launches[kFirstJointColor + color] =
            LaunchOver(first, joints.colorStarts[color + 1] - first, kGroupSize);
    }
}

void VulkanStepper::Run() {
    m_Memory.Reserve(m_Wanted, m_Plan.features);
    m_Memory.Stage(m_Frame, m_Start);
    m_Plan.memoryVersion = m_Memory.GetVersion();
    m_Plan.contactRoom = m_Memory.GetRoom().contacts;
    m_Cost.uploaded +=
        m_Start.launches[kEachEdit].count * (sizeof(BodyEdit) + (m_Plan.Uses(kUsesDetails) ? sizeof(BodyDetail) : 0));
    m_Commands.Submit(m_Plan);
    m_OldContactsSpent = m_Memory.SpendsOldManifolds();
}

// A step that did not fit has changed nothing, and runs again with more room.
const HostShare& VulkanStepper::Await() {
    while (!m_Idle) {
        m_Commands.Wait();
        m_Tally = m_Memory.returnedTally.Mapped<Tally>().front();
        const bool fits = Fits(m_Tally.wanted, m_Memory.GetRoom());
        if (!fits || m_Tally.searchCutShort != 0) m_OldContactsSpent = false;
        if (m_Tally.searchCutShort != 0) throw std::runtime_error("one body overlaps too many others for the device");
        if (m_Instruments != nullptr) {
            m_Commands.AddCost(m_Tally, m_Cost);
            m_Cost.passes[static_cast<std::size_t>(Pass::StepParticles)].bytes += m_Particles.CountSweptBytes();
        }
        if (fits && m_Tally.crowdedSets == 0) {
            FindHostShare();
            break;
        }
        if (fits) m_Particles.GiveUpCrowded();
        ForEachList([&](uint Capacities::* list) {
            m_Wanted.*list = std::max(m_Wanted.*list, m_Tally.wanted.*list);
            if (m_Instruments != nullptr && m_Tally.wanted.*list > m_Memory.GetRoom().*list)
                ++(m_Instruments->overflows.*list);
        });
        Run();
    }
    return m_Share;
}

void VulkanStepper::FindHostShare() {
    m_Share.bodies.Clear();
    if (!m_Plan.Uses(kUsesHandovers)) return;
    const std::span<const Verdict> verdicts = m_Memory.returnedVerdicts.Mapped();
    uint flags = 0;
    for (uint slot = 0; slot < m_Plan.bodyCount; ++slot) {
        flags |= verdicts[slot].flags;
        if ((verdicts[slot].flags & kBodyOnHost) != 0) m_Share.bodies.Push(slot);
        if ((verdicts[slot].flags & kBodyStirred) != 0) m_Share.stirred.Push(slot);
    }
    m_Share.contacts = ReadHandovers(m_Memory, m_Tally.wanted.handovers);
    m_Particles.ListHostSets(m_Share.particleSets);
    if (m_Share.bodies.IsEmpty() && m_Share.particleSets.IsEmpty()) return;
    m_Share.reason = (flags & kBodyBends) != 0 ? CPUFallback::Joint : m_Mirror.NeedOf(m_Share.bodies);
    if (m_Share.reason == CPUFallback::None)
        m_Share.reason = m_Share.particleSets.IsEmpty() ? m_Mirror.AnyNeed() : CPUFallback::Particles;
}

void VulkanStepper::Commit(bool afterHost) {
    if (m_Instruments != nullptr) {
        m_Instruments->steps.push_back(m_Cost);
        m_Instruments->deviceBytes = m_Memory.CountBytes();
    }
    PhysicsStats& stats = m_World.stats;
    if (!m_Idle) {
        m_Fetched.reset();
        m_Memory.SwapContacts();
        m_OldContactsSpent = false;
        m_ContactCount = m_Tally.wanted.contacts;
        m_Planner.NoteOutcome(m_Tally);

        m_Censuses.resize(ChunkCount(m_Plan.bodyCount, kBodiesPerChunk));
        m_Threads.ForEachChunk(m_Plan.bodyCount, kBodiesPerChunk, [&](const Chunk& chunk) {
            m_Censuses[chunk.index] = ReadBodies(chunk.begin, chunk.end, afterHost);
        });
        m_Threads.DismissJobs();
        TakeCensus();
        ReadEvents();
        m_Particles.Read();
        stats.contacts += m_Tally.wanted.constraints;
        stats.joints +=
            ReadJoints(m_Mirror.GetJoints(), m_Memory.returnedJoints.Mapped(), m_Memory.returnedRows.Mapped(), m_World);
        m_Commands.AddStageTimes(stats.milliseconds);
    }
    m_AllAsleep = stats.awakeBodies == 0 && stats.awakeParticles == 0;
}

// The CPU moves the kinematic bodies too, and has counted them. The device's result stands, so that the two agree.
VulkanStepper::Census VulkanStepper::ReadBodies(uint begin, uint end, bool afterHost) {
    Bodies& bodies = m_World.bodies;
    const std::span<const BodyState> states = m_Memory.returnedStates.Mapped();
    const std::span<Verdict> verdicts = m_Memory.returnedVerdicts.Mapped();
    Census census;
    for (uint slot = begin; slot < end; ++slot) {
        Verdict& verdict = verdicts[slot];
        if ((verdict.flags & kBodyOnHost) != 0) continue;
        if (afterHost && (verdict.flags & kBodySimulated) != 0 && !IsDynamic(bodies.surfaces[slot])) {
            bodies.states[slot] = states[slot];
            verdict.flags = 0;
            continue;
        }
        bodies.previousPoses[slot] = PoseOf(bodies.states[slot]);
        if (verdict.flags == 0) continue;
        bodies.previousVelocities[slot] = VelocityOf(bodies.states[slot]);
        bodies.states[slot] = states[slot];
        if ((verdict.flags & kBodyFellAsleep) != 0) {
            bodies.surfaces[slot].flags &= ~kBodyAwake;
            continue;
        }
        bodies.surfaces[slot].flags |= kBodyAwake;
        ++census.bodies;
        if ((verdict.flags & kBodyLeadsIsland) != 0) ++census.islands;
        float& most = (verdict.flags & kBodyFitsGroup) != 0 ? census.groupSubSteps : census.wantedSubSteps;
        most = std::max(most, verdict.subSteps);
    }
    return census;
}

void VulkanStepper::TakeCensus() {
    const std::span<const Verdict> verdicts = m_Memory.returnedVerdicts.Mapped();
    for (uint slot = 0; slot < m_Plan.bodyCount; ++slot) {
        if ((verdicts[slot].flags & kBodySimulated) != 0) m_World.NoteMoved(slot);
    }
    PhysicsStats& stats = m_World.stats;
    float wantedSubSteps = 0;
    for (const Census& census : m_Censuses) {
        stats.awakeBodies += census.bodies;
        stats.gpuBodies += census.bodies;
        stats.islands += census.islands;
        if (census.islands > 0)
            stats.subSteps = std::max({stats.subSteps, m_Plan.subSteps, static_cast<uint>(census.groupSubSteps)});
        wantedSubSteps = std::max(wantedSubSteps, census.wantedSubSteps);
    }
    m_Planner.NoteSubSteps(wantedSubSteps);
}

void VulkanStepper::ReadEvents() {
    for (const EventRecord& event : m_Memory.events.Mapped().first(m_Tally.wanted.events)) {
        if (event.touching == kFirstStepOfTouch) {
            m_World.ReportContactBegin(event.bodyA, event.bodyB, event.touch, event.impulse,
                                       {PartAt(m_World.bodies, event.bodyA, event.insideA, m_Pieces),
                                        PartAt(m_World.bodies, event.bodyB, event.insideB, m_Pieces)});
        } else if (event.touching == kSecondStepOfTouch) {
            m_World.ReportContactSequel(event.bodyA, event.bodyB, event.impulse);
        } else {
            m_World.ReportContactEnd(event.bodyA, event.bodyB);
        }
    }
}

}  // namespace cairn::detail::vulkan
