#pragma once

#include <cairn/gpu/owned.h>

#include <memory>
#include <span>

/// The instance's entry point of this name, or null if its extension is not enabled.
#define CAIRN_INSTANCE_FUNCTION(instance, name) (instance).Find<PFN_##name>(#name)

namespace cairn::gpu {

/// A Vulkan 1.3 instance, either made here or borrowed from a host.
///
/// With CAIRN_VULKAN_VALIDATION=1 in the environment, one that is made here runs the validation layer with
/// synchronization validation, and prints each warning and error on a line that starts with "Vulkan validation:".
class Instance {
public:
    /// Opens the system's loader and makes an instance with these extensions.
    explicit Instance(std::span<const char* const> extensions);
    /// Borrows an instance, which must outlive this. A null `getProcAddr` means that of the system's loader.
    Instance(VkInstance instance, PFN_vkGetInstanceProcAddr getProcAddr);

    [[nodiscard]] VkInstance Get() const { return m_Instance; }
    [[nodiscard]] PFN_vkGetInstanceProcAddr GetProcAddr() const { return m_GetProcAddr; }

    /// Use it through CAIRN_INSTANCE_FUNCTION, which keeps the type and the name in step.
    template <class Function>
    [[nodiscard]] Function Find(const char* name) const {
        return reinterpret_cast<Function>(m_GetProcAddr(m_Instance, name));
    }

private:
    PFN_vkGetInstanceProcAddr m_GetProcAddr;
    VkInstance m_Instance = VK_NULL_HANDLE;
    std::shared_ptr<void> m_Ownership;  ///< Empty if the instance is borrowed.
    Owned<VkDebugUtilsMessengerEXT, VkInstance> m_Messenger;
};

}  // namespace cairn::gpu
