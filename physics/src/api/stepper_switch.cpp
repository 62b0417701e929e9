#include "api/stepper_switch.h"

#include "dynamics/cpu_stepper.h"

#include <stdexcept>
#include <string>

namespace cairn::detail {

void StepperSwitch::Start() {
    if (!m_Stepper) m_Stepper = std::make_unique<CpuStepper>(m_World, m_ThreadCount);
}

void StepperSwitch::Stop() {
    m_Stepper.reset();
    m_OnDevice = false;
}

void StepperSwitch::Step() {
    Start();
    if (m_OnDevice) {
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

void StepperSwitch::SetBackend(std::shared_ptr<GPUBackend> backend) {
    UseCpu();
    m_Backend = std::move(backend);
}

void StepperSwitch::UseDevice() {
    if (m_OnDevice) return;
    try {
        if (!m_Backend) throw std::runtime_error("no back end has been given to SetGPUBackend()");
        std::unique_ptr<Stepper> device = m_Backend->CreateStepper(m_World, m_Log);
        device->Reserve(m_DeviceReserve);
        device->Adopt(m_Stepper ? m_Stepper->ExportContacts() : std::vector<ContactRecord>());
        m_Stepper = std::move(device);
        m_OnDevice = true;
    } catch (const std::runtime_error& error) {
        Warn("GPU acceleration stays off", error);
    }
}

void StepperSwitch::UseCpu() {
    if (!m_OnDevice) return;
    std::vector<ContactRecord> contacts;
    try {
        contacts = m_Stepper->ExportContacts();
    } catch (const std::runtime_error& error) {
        Warn("contacts could not be read from the GPU, and will be found again", error);
    }
    Stop();
    Start();
    m_Stepper->Adopt(contacts);
}

void StepperSwitch::ReserveOnDevice(uint bodies) {
    m_DeviceReserve = bodies;
    if (m_OnDevice) m_Stepper->Reserve(bodies);
}

void StepperSwitch::Warn(std::string_view what, const std::exception& cause) const {
    m_Log.Write(LogLevel::Error, std::string(what) + ": " + cause.what());
}

}  // namespace cairn::detail
