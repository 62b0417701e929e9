#include "api/stepper_switch.h"

#include "dynamics/cpu_stepper.h"

#include <stdexcept>
#include <string>

namespace cairn::detail {
namespace {

CpuFallback ObstacleIn(const World& world) {
    if (world.generalBodies > 0) return CpuFallback::Collider;
    if (world.joints.Count() > 0) return CpuFallback::Joint;
    if (!world.particleSets.empty()) return CpuFallback::Particles;
    if (world.bodies.CountWith(kBodyHasMaterial) > 0) return CpuFallback::Material;
    if (world.bodies.CountWith(kBodyLocked) > 0) return CpuFallback::AxisLock;
    if (world.bodies.CountWith(kBodyBreakable) > 0) return CpuFallback::Breakable;
    if (world.ignoredPairs.Count() > 0) return CpuFallback::IgnoredPair;
    if ((world.hooks.contactHook && world.bodies.CountWith(kBodyHooksContacts) > 0) ||
        (world.hooks.pairFilter && world.bodies.CountWith(kBodyFiltersPairs) > 0)) {
        return CpuFallback::Hook;
    }
    return world.pairRoutines.IsEmpty() ? CpuFallback::None : CpuFallback::PairRoutine;
}

std::string Explain(CpuFallback reason) {
    const std::string start = "the simulation steps on the CPU, because the GPU back end cannot run ";
    switch (reason) {
        case CpuFallback::PairRoutine: return start + "a pair routine";
        case CpuFallback::Joint: return start + "a joint";
        case CpuFallback::Particles: return start + "particles";
        case CpuFallback::Material: return start + "static friction, rolling resistance or a surface velocity";
        case CpuFallback::AxisLock: return start + "an axis lock";
        case CpuFallback::IgnoredPair: return start + "an ignored pair";
        case CpuFallback::Breakable: return start + "a glued or brittle body";
        case CpuFallback::Hook: return start + "a contact hook or a pair filter";
        default: return start + "a collider other than a plain box, sphere or capsule about its body's centre of mass";
    }
}

}  // namespace

void StepperSwitch::Start() {
    if (m_Stepper) return;
    const ScopedMemory memory(m_World.memory);
    m_Stepper = std::make_unique<CpuStepper>(m_World, m_ThreadCount, m_Jobs);
}

void StepperSwitch::Stop() {
    m_Stepper.reset();
    m_DeviceWanted = m_OnDevice = false;
    m_LastObstacle = CpuFallback::None;
}

void StepperSwitch::Step() {
    ChooseStepper();
    Start();
    if (m_OnDevice) {
        m_World.bodies.motionChanges.NoteAll();
        m_World.bodies.editChanges.NoteAll();
        try {
            m_Stepper->Step();
            return;
        } catch (const std::runtime_error& error) {
            Warn("the GPU step failed, so the simulation goes on on the CPU", error);
            UseCpu();
        }
    }
    m_Stepper->Step();
}

void StepperSwitch::ShiftOrigin(const Vec3& newOrigin) {
    MoveToCpu();
    if (m_Stepper) static_cast<CpuStepper&>(*m_Stepper).ShiftOrigin(newOrigin);
}

std::vector<ContactRecord> StepperSwitch::ListContacts(uint slot) const {
    std::vector<ContactRecord> records;
    ListContacts(slot, records);
    return records;
}

void StepperSwitch::ListContacts(uint slot, std::vector<ContactRecord>& records) const {
    try {
        if (m_Stepper) m_Stepper->ListContacts(slot, records);
    } catch (const std::runtime_error& error) {
        Warn("contacts could not be read from the GPU", error);
    }
}

void StepperSwitch::SetBackend(std::shared_ptr<GPUBackend> backend) {
    UseCpu();
    m_Backend = std::move(backend);
}

void StepperSwitch::UseDevice() {
    if (m_DeviceWanted) return;
    m_DeviceWanted = true;
    MoveToDevice();
}

void StepperSwitch::UseCpu() {
    m_DeviceWanted = false;
    MoveToCpu();
}

// An obstacle counts for one step after it has gone. In that step the CPU ends its contacts, which the device could
// not read: it wakes what lay on it, and gives their End events.
CpuFallback StepperSwitch::FindObstacle() const {
    const CpuFallback present = ObstacleIn(m_World);
    return present != CpuFallback::None ? present : m_LastObstacle;
}

void StepperSwitch::ChooseStepper() {
    const CpuFallback reason = m_DeviceWanted ? FindObstacle() : CpuFallback::None;
    if (reason != CpuFallback::None) {
        if (reason != m_World.stats.cpuFallback) m_Log.Write(LogLevel::Warning, Explain(reason));
        MoveToCpu();
    } else if (m_DeviceWanted && !m_OnDevice) {
        MoveToDevice();
    }
    m_World.stats.cpuFallback = reason;
    m_LastObstacle = ObstacleIn(m_World);
}

// Even when the device cannot take over yet, this finds out whether there is one.
void StepperSwitch::MoveToDevice() {
    try {
        if (!m_Backend) throw std::runtime_error("no back end has been given to SetGPUBackend()");
        std::unique_ptr<Stepper> device = m_Backend->CreateStepper(m_World, m_Log);
        if (FindObstacle() != CpuFallback::None) return;
        device->Reserve(m_DeviceReserve);
        device->Adopt(m_Stepper ? m_Stepper->ExportContacts() : std::vector<ContactRecord>());
        m_Stepper = std::move(device);
        m_OnDevice = true;
    } catch (const std::runtime_error& error) {
        m_DeviceWanted = false;
        Warn("GPU acceleration stays off", error);
    }
}

void StepperSwitch::MoveToCpu() {
    if (!m_OnDevice) return;
    const std::vector<ContactRecord> contacts = FetchContacts();
    ToRestore().Adopt(contacts);
}

std::vector<ContactRecord> StepperSwitch::FetchContacts() const {
    try {
        return m_Stepper->ExportContacts();
    } catch (const std::runtime_error& error) {
        Warn("contacts could not be read from the GPU, and will be found again", error);
        return {};
    }
}

CpuStepper& StepperSwitch::ToSave(std::unique_ptr<CpuStepper>& standIn) {
    Start();
    if (!m_OnDevice) return static_cast<CpuStepper&>(*m_Stepper);
    standIn = std::make_unique<CpuStepper>(m_World, 1, nullptr);
    standIn->Adopt(FetchContacts());
    return *standIn;
}

CpuStepper& StepperSwitch::ToRestore() {
    if (std::exchange(m_OnDevice, false)) m_Stepper.reset();
    Start();
    return static_cast<CpuStepper&>(*m_Stepper);
}

void StepperSwitch::ReserveOnDevice(uint bodies) {
    m_DeviceReserve = bodies;
    if (m_OnDevice) m_Stepper->Reserve(bodies);
}

void StepperSwitch::Warn(std::string_view what, const std::exception& cause) const {
    m_Log.Write(LogLevel::Error, std::string(what) + ": " + cause.what());
}

}  // namespace cairn::detail
