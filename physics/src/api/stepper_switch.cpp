#include "api/stepper_switch.h"

#include "dynamics/cpu_stepper.h"

#include <stdexcept>
#include <string>

namespace cairn::detail {
namespace {

constexpr uint kPatience = 60;  // steps with no share, after which the CPU's stepper is dropped

std::string Explain(CPUFallback reason) {
    const std::string start = "some islands step on the CPU, because the GPU back end cannot run ";
    switch (reason) {
        case CPUFallback::Routine: return start + "a pair routine";
        case CPUFallback::Joint: return start + "joints so heavily loaded, or so many on one body";
        case CPUFallback::Particles:
            return start + "a particle system so large, so crowded, or with a body in common with another";
        case CPUFallback::Breakable: return start + "a glued or brittle body";
        case CPUFallback::Hook: return start + "a contact hook or a pair filter";
        default: return start + "so many pieces of a collider";
    }
}

}  // namespace

StepperSwitch::StepperSwitch(const DeviceSetting& setting, const Log& log)
    : m_Setting(setting), m_World(setting.world), m_Log(log) {}

StepperSwitch::~StepperSwitch() = default;

void StepperSwitch::MakeCpuStepper() {
    const ScopedMemory memory(m_World.memory);
    m_Cpu = std::make_unique<CpuStepper>(m_World, m_Setting.threadCount, m_Setting.jobs);
}

void StepperSwitch::Start() {
    if (!m_Cpu && !m_Device) MakeCpuStepper();
}

void StepperSwitch::Stop() {
    m_Cpu.reset();
    m_Device.reset();
    m_DeviceWanted = false;
}

template <class Work>
void StepperSwitch::OnDevice(const Work& work) {
    try {
        if (m_Device) work();
    } catch (const std::runtime_error& error) {
        Warn("the GPU step failed, so the simulation goes on on the CPU", error);
        UseCpu();
    }
}

bool StepperSwitch::ChooseStepper() {
    if (m_DeviceWanted && m_World.stats.awakeBodies >= (m_Device ? m_Threshold / 2 : m_Threshold)) {
        MoveToDevice();
    } else {
        MoveToCpu();
    }
    return m_Device && !m_Cpu;
}

void StepperSwitch::BeginStep(std::span<const loads::Field> fields) {
    OnDevice([&] { m_Device->Submit(m_Cpu ? m_Cpu->ExportShare() : std::vector<ContactRecord>(), fields); });
}

const HostShare* StepperSwitch::AwaitDevice() {
    const HostShare* share = nullptr;
    OnDevice([&] { share = &m_Device->Await(); });
    return share;
}

void StepperSwitch::EndStep(const HostShare* share) {
    m_World.stats.cpuFallback = CPUFallback::None;
    if (share == nullptr) {
        Start();
        m_Cpu->Step();
        return;
    }
    m_World.bodies.motionChanges.NoteAll();
    m_World.bodies.editChanges.NoteAll();
    StepBeside(*share);
    m_Device->Commit(m_Cpu != nullptr);
}

void StepperSwitch::StepBeside(const HostShare& share) {
    PhysicsStats& stats = m_World.stats;
    const bool needed = !share.bodies.IsEmpty() || !share.particleSets.IsEmpty();
    m_StepsWithNoShare = needed ? 0 : m_StepsWithNoShare + 1;
    if (m_StepsWithNoShare > kPatience) m_Cpu.reset();
    if (!needed && !m_Cpu) {
        stats.awakeBodies = stats.gpuBodies = stats.contacts = stats.joints = stats.islands = stats.subSteps = 0;
        stats.awakeParticles = stats.particleSubSteps = 0;
        stats.milliseconds = {};
        return;
    }
    if (!m_Cpu) {
        MakeCpuStepper();
        m_Cpu->Adopt({});
    }
    m_Cpu->StepShare(share);
    if (stats.islands == 0 && stats.awakeParticles == 0) return;
    stats.cpuFallback = share.reason;
    const uint bit = 1U << static_cast<uint>(stats.cpuFallback);
    if ((std::exchange(m_ExplainedReasons, m_ExplainedReasons | bit) & bit) == 0)
        m_Log.Write(LogLevel::Info, Explain(stats.cpuFallback));
}

void StepperSwitch::ShiftOrigin(const Vec3& newOrigin) {
    MoveToCpu();
    if (m_Cpu) m_Cpu->ShiftOrigin(newOrigin);
}

std::vector<ContactRecord> StepperSwitch::ListContacts(uint slot) const {
    std::vector<ContactRecord> records;
    ListContacts(slot, records);
    return records;
}

void StepperSwitch::ListContacts(uint slot, std::vector<ContactRecord>& records) const {
    if (m_Cpu) m_Cpu->ListContacts(slot, records);
    try {
        if (m_Device && !(m_Cpu && m_Cpu->HasInShare(slot))) m_Device->ListContacts(slot, records);
    } catch (const std::runtime_error& error) {
        Warn("contacts could not be read from the GPU", error);
    }
}

void StepperSwitch::SetBackend(std::shared_ptr<GPUBackend> backend) {
    UseCpu();
    m_Backend = std::move(backend);
}

void StepperSwitch::UseDevice() {
    m_DeviceWanted = true;
    MoveToDevice();
}

void StepperSwitch::UseCpu() {
    m_DeviceWanted = false;
    MoveToCpu();
}

void StepperSwitch::MoveToDevice() {
    if (m_Device) return;
    try {
        if (!m_Backend) throw std::runtime_error("no back end has been given to SetGPUBackend()");
        const ScopedMemory memory(m_World.memory);
        std::unique_ptr<DeviceStepper> device = m_Backend->CreateStepper(m_Setting);
        device->Reserve(m_DeviceReserve);
        device->Adopt(m_Cpu ? m_Cpu->ExportContacts() : std::vector<ContactRecord>());
        m_Device = std::move(device);
        m_Cpu.reset();
    } catch (const std::runtime_error& error) {
        m_DeviceWanted = false;
        Warn("GPU acceleration stays off", error);
    }
}

void StepperSwitch::MoveToCpu() {
    if (!m_Device) return;
    const std::vector<ContactRecord> contacts = FetchContacts();
    ToRestore().Adopt(contacts);
}

std::vector<ContactRecord> StepperSwitch::FetchContacts() const {
    std::vector<ContactRecord> contacts = m_Cpu ? m_Cpu->ExportShare() : std::vector<ContactRecord>();
    try {
        const std::vector<ContactRecord> fetched = m_Device->ExportContacts();
        contacts.insert(contacts.end(), fetched.begin(), fetched.end());
    } catch (const std::runtime_error& error) {
        Warn("contacts could not be read from the GPU, and will be found again", error);
    }
    return contacts;
}

CpuStepper& StepperSwitch::ToSave(std::unique_ptr<CpuStepper>& standIn) {
    Start();
    if (!m_Device) return *m_Cpu;
    standIn = std::make_unique<CpuStepper>(m_World, 1, nullptr);
    standIn->Adopt(FetchContacts());
    return *standIn;
}

CpuStepper& StepperSwitch::ToRestore() {
    if (m_Device) m_Cpu.reset();
    m_Device.reset();
    Start();
    return *m_Cpu;
}

void StepperSwitch::ReserveOnDevice(uint bodies) {
    m_DeviceReserve = bodies;
    if (m_Device) m_Device->Reserve(bodies);
}

void StepperSwitch::Warn(std::string_view what, const std::exception& cause) const {
    m_Log.Write(LogLevel::Error, std::string(what) + ": " + cause.what());
}

}  // namespace cairn::detail
