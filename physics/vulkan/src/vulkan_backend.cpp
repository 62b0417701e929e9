#include <cairn/physics_vulkan.h>

#include "context.h"
#include "vulkan_stepper.h"

#include <mutex>
#include <optional>

namespace cairn {
namespace {

class VulkanBackend final : public GPUBackend {
public:
    explicit VulkanBackend(const std::optional<gpu::DeviceHandles>& handles,
                           detail::vulkan::Instruments* instruments = nullptr)
        : m_Handles(handles), m_Instruments(instruments) {}

    std::unique_ptr<detail::DeviceStepper> CreateStepper(const detail::DeviceSetting& setting) override {
        const std::scoped_lock lock(m_Mutex);
        if (!m_Context) m_Context.emplace(m_Handles);
        return std::make_unique<detail::vulkan::VulkanStepper>(*m_Context, setting, m_Instruments);
    }

private:
    std::optional<gpu::DeviceHandles> m_Handles;
    detail::vulkan::Instruments* m_Instruments;
    std::mutex m_Mutex;
    std::optional<detail::vulkan::Context> m_Context;
};

}  // namespace

std::shared_ptr<GPUBackend> detail::vulkan::CreateBackendWith(Instruments& instruments) {
    return std::make_shared<VulkanBackend>(std::nullopt, &instruments);
}

std::shared_ptr<GPUBackend> CreateVulkanBackend() { return std::make_shared<VulkanBackend>(std::nullopt); }

std::shared_ptr<GPUBackend> CreateVulkanBackend(const VulkanHandles& handles) {
    return std::make_shared<VulkanBackend>(gpu::DeviceHandles{.instance = handles.instance,
                                                              .physicalDevice = handles.physicalDevice,
                                                              .device = handles.device,
                                                              .queue = handles.queue,
                                                              .queueFamily = handles.queueFamily,
                                                              .getInstanceProcAddr = handles.getInstanceProcAddr});
}

}  // namespace cairn
