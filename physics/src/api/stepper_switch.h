#pragma once

#include "core/log.h"
#include "world/stepper.h"

#include <memory>

namespace cairn::detail {

class CpuStepper;

// Owns whichever steppers are at work, and hands the simulation from one to the other. While a device is at work, the
// CPU's stepper exists only as long as that leaves it a share.
class StepperSwitch {
public:
    StepperSwitch(const DeviceSetting& setting, const Log& log);
    ~StepperSwitch();
    StepperSwitch(const StepperSwitch&) = delete;
    StepperSwitch& operator=(const StepperSwitch&) = delete;

    // Makes the CPU's stepper if none is at work.
    void Start();
    // Drops the steppers and their contacts.
    void Stop();

    // A step is these in turn. Until EndStep() the world stays as it was, while a device works. If that fails, the log
    // says so, the step runs on the CPU and the device is turned off.

    // Returns whether a device is at work, and had the whole world in the last step.
    bool ChooseStepper();
    void BeginStep(std::span<const loads::Field> fields);
    [[nodiscard]] bool IsDeviceDone() const { return !m_Device || m_Device->IsDone(); }
    // Null if the whole step is the CPU's.
    const HostShare* AwaitDevice();
    void EndStep(const HostShare* share);

    // A device hands its contacts to the CPU for this, and takes them back at the next step.
    void ShiftOrigin(const Vec3& newOrigin);

    // A snapshot holds the CPU's stepper. While a device is at work, this fills `standIn` with one that has adopted
    // all the contacts.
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
    // The fewest awake bodies for which a device takes over. It keeps on down to half as many.
    void SetThreshold(uint bodies) { m_Threshold = bodies; }
    [[nodiscard]] uint Threshold() const { return m_Threshold; }
    void ReserveOnDevice(uint bodies);
    // Null unless one is at work.
    [[nodiscard]] DeviceStepper* GetDevice() const { return m_Device.get(); }

private:
    void MakeCpuStepper();
    void MoveToDevice();
    void MoveToCpu();
    void StepBeside(const HostShare& share);
    template <class Work>
    void OnDevice(const Work& work);
    [[nodiscard]] std::vector<ContactRecord> FetchContacts() const;
    void Warn(std::string_view what, const std::exception& cause) const;

    DeviceSetting m_Setting;
    World& m_World;
    const Log& m_Log;
    uint m_DeviceReserve = 0, m_Threshold = 0;
    bool m_DeviceWanted = false;
    uint m_StepsWithNoShare = 0;
    uint m_ExplainedReasons = 0;  // a bit for each CPUFallback
    std::shared_ptr<GPUBackend> m_Backend;
    std::unique_ptr<DeviceStepper> m_Device;
    std::unique_ptr<CpuStepper> m_Cpu;
};

}  // namespace cairn::detail
