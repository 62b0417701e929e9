#pragma once

#include "collision/broad_phase.h"
#include "collision/contacts.h"
#include "collision/narrow_phase.h"
#include "core/thread_pool.h"
#include "dynamics/awake_set.h"
#include "dynamics/batch_solver.h"
#include "dynamics/islands.h"
#include "joints/joint_links.h"
#include "particles/particle_stage.h"
#include "world/stepper.h"

#include <algorithm>
#include <vector>

namespace cairn::detail {

// The step on the CPU. Each stage costs in proportion to what is awake.
class CpuStepper final : public Stepper {
public:
    CpuStepper(World& world, uint threadCount, JobSystem* jobs);

    void Adopt(std::span<const ContactRecord> contacts) override;
    [[nodiscard]] std::vector<ContactRecord> ExportContacts() override;
    void ListContacts(uint slot, std::vector<ContactRecord>& records) override;

    // Acts on the listed edits, which the caller then clears, and runs one step.
    //
    // On return the bodies' states, previous poses and velocities and kBodyAwake flags are current, each body that
    // moved has been given to NoteMoved(), this step's contact reports are appended in a repeatable order, and the
    // statistics from awakeBodies to subSteps and the stage times are set. An island sleeps, before it is solved, once
    // all its bodies have rested for kTimeToSleep and no moving kinematic body touches it; its velocities become 0.
    void Step();

    // The same for the part of the world that a device leaves to it. It forgets the contacts of the
    // bodies that are no longer its own.
    void StepShare(const HostShare& share);
    // The contacts that have points, of those bodies.
    [[nodiscard]] std::vector<ContactRecord> ExportShare();
    [[nodiscard]] bool HasInShare(uint slot) const { return std::ranges::binary_search(m_Share, slot); }

    void ShiftOrigin(const Vec3& newOrigin) { m_BroadPhase.ShiftOrigin(newOrigin); }

private:
    friend struct StateAccess;

    void ReserveBodies();
    void AddContacts(std::span<const ContactRecord> contacts);
    void AppendRecords(const Contact& contact, std::vector<ContactRecord>& records) const;
    void TakeShare(const HostShare& share);
    void ApplyEdits();
    [[nodiscard]] bool IsCrushing(const Manifold& manifold) const;
    void Unload(uint slot);
    void CollideAndWake();
    void SolveIslands();
    void ListBreakables();

    World& m_World;
    ThreadPool m_Threads;
    Contacts m_Contacts;
    BroadPhase m_BroadPhase{m_World, m_Contacts, m_Threads};
    NarrowPhase m_NarrowPhase{m_World, m_Contacts, m_BroadPhase, m_Threads};
    AwakeSet m_Awake{m_World, m_Contacts, m_BroadPhase};
    JointLister m_JointLister{m_World, m_Threads};
    Islands m_Islands{m_World, m_Threads};
    ParticleStage m_Particles{m_World, m_Threads};
    std::vector<SolverScratch> m_Scratch;  // by thread
    Array<uint> m_Unloading;
    Array<uint> m_Share;         // the bodies of the last StepShare()
    uint m_SlotCount = 0;        // that there is room for
    bool m_JustAdopted = false;  // the next step must first file and list every body
};

}  // namespace cairn::detail
