#pragma once

#include "world/stepper.h"

#include <memory>

namespace cairn::detail {

class CpuStepper;

// Owns whichever stepper is at work, and hands the simulation from one to the other.
class StepperSwitch {
public:
    StepperSwitch(World& world, const Log& log, uint threadCount, JobSystem* jobs)
        : m_World(world), m_Log(log), m_ThreadCount(threadCount), m_Jobs(jobs) {}

    // Makes the CPU's stepper if there is none.
    void Start();
    // Drops the stepper and its contacts.
    void Stop();

    // If the device fails, or the world holds something that it does not know, the log says so and the step runs on
    // the CPU. A failure turns the device off; otherwise it takes over again when it can.
    void Step();

    // A device hands its contacts to the CPU for this, and takes them back at the next step.
    void ShiftOrigin(const Vec3& newOrigin);

    // A snapshot holds the CPU's stepper. While a device is at work, this fills `standIn` with one that has adopted
    // its contacts.
    [[nodiscard]] CpuStepper& ToSave(std::unique_ptr<CpuStepper>& standIn);
    // A device's contacts are dropped, and it takes over again at the next step.
    [[nodiscard]] CpuStepper& ToRestore();

    // As Stepper's. If the device fails, the log says so and there are none.
    [[nodiscard]] std::vector<ContactRecord> ListContacts(uint slot) const;
    void ListContacts(uint slot, std::vector<ContactRecord>& records) const;

    void SetBackend(std::shared_ptr<GPUBackend> backend);
    void UseDevice();
    void UseCpu();
    [[nodiscard]] bool IsDeviceWanted() const { return m_DeviceWanted; }
    void ReserveOnDevice(uint bodies);

private:
    friend struct StateAccess;

    [[nodiscard]] CpuFallback FindObstacle() const;
    void ChooseStepper();
    void MoveToDevice();
    void MoveToCpu();
    [[nodiscard]] std::vector<ContactRecord> FetchContacts() const;
    void Warn(std::string_view what, const std::exception& cause) const;

    World& m_World;
    const Log& m_Log;
    uint m_ThreadCount;
    JobSystem* m_Jobs;
    uint m_DeviceReserve = 0;
    bool m_DeviceWanted = false;
    bool m_OnDevice = false;
    CpuFallback m_LastObstacle = CpuFallback::None;  // as the last step found it
    std::shared_ptr<GPUBackend> m_Backend;
    std::unique_ptr<Stepper> m_Stepper;
};

}  // namespace cairn::detail
