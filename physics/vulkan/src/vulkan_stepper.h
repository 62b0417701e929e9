#pragma once

#include "core/thread_pool.h"
#include "particle_mirror.h"
#include "step_commands.h"
#include "world/stepper.h"
#include "world_mirror.h"

#include <mutex>
#include <optional>

namespace cairn::detail::vulkan {

// Steps a world on the device. The host's bodies are written only once a step has come back whole.
class VulkanStepper final : public DeviceStepper {
public:
    // The instruments may be null.
    VulkanStepper(Context& context, const DeviceSetting& setting, Instruments* instruments);

    void Adopt(std::span<const ContactRecord> contacts) override;
    [[nodiscard]] std::vector<ContactRecord> ExportContacts() override;
    void ListContacts(uint slot, std::vector<ContactRecord>& records) override;

    void Reserve(uint hint) override;
    void Submit(std::span<const ContactRecord> hostContacts, std::span<const Field> fields) override;
    [[nodiscard]] bool IsDone() const override { return m_Idle || m_Commands.IsDone(); }
    [[nodiscard]] const HostShare& Await() override;
    void Commit(bool afterHost) override;

    // As GetVulkanPoses() and FindVulkanPose().
    [[nodiscard]] std::optional<VulkanPoses> SharePoses();
    [[nodiscard]] bool HasPoseOf(uint slot) const;

private:
    // What a run of bodies adds to the statistics.
    struct Census {
        uint bodies = 0, islands = 0;
        float groupSubSteps = 0, wantedSubSteps = 0;
    };

    void AddOldContacts(std::span<const ContactRecord> contacts, uint flags);
    void Plan(uint editCount);
    void Run();
    void FindHostShare();
    [[nodiscard]] Census ReadBodies(uint begin, uint end, bool afterHost);
    void TakeCensus();
    void ReadEvents();

    Context& m_Context;
    World& m_World;
    Instruments* m_Instruments;
    ThreadPool m_Threads;
    StepMemory m_Memory;
    Uploader m_Uploader;
    WorldMirror m_Mirror;
    ParticleMirror m_Particles{m_World, m_Memory, m_Uploader};
    StepCommands m_Commands;
    StepPlanner m_Planner;
    Capacities m_Wanted{};
    uint m_ContactCount = 0;
    bool m_OldContactsSpent = false;  // the step in flight may have written over them
    bool m_AllAsleep = false;

    // Of the step that is under way:
    bool m_Idle = true;  // there is nothing for the device to do
    StepPlan m_Plan;
    Frame m_Frame{};
    Tally m_Start{}, m_Tally{};
    HostShare m_Share;
    StepCost m_Cost;
    std::vector<Census> m_Censuses;
    Array<Convex> m_Pieces;

    std::mutex m_FetchMutex;
    std::optional<std::vector<ContactRecord>> m_Fetched;  // since the last step
    std::vector<std::pair<uint, uint>> m_FetchedByBody;   // slots and indices, in order
};

}  // namespace cairn::detail::vulkan
