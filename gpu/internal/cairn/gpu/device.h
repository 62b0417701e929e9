#pragma once

#include <cairn/gpu/error.h>
#include <cairn/gpu/instance.h>
#include <cairn/gpu/owned.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace cairn::gpu {

/// What a new device is for. The default is compute alone, with no display.
struct DeviceOptions {
    /// Whether the queue must draw as well as compute.
    bool graphics = false;
    /// What the window system needs.
    std::vector<const char*> instanceExtensions;
    /// If set, makes the surface that the queue must present to. The device then owns it.
    std::function<VkSurfaceKHR(VkInstance)> createSurface;
};

/// A Vulkan 1.3 device with synchronization2, timelineSemaphore, bufferDeviceAddress and scalarBlockLayout enabled,
/// and one of its queues that can compute.
struct DeviceHandles {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    std::uint32_t queueFamily = 0;
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;  ///< Null means that of the system's loader.
};

/// A device, its one queue and its own table of functions. It must outlive all that is made from it.
class Device {
public:
    /// Makes a device on the best adapter that will do, a discrete GPU first.
    explicit Device(const DeviceOptions& options = {});
    /// Borrows a host's device, which must outlive this. Nothing else may use the queue during a submission.
    explicit Device(const DeviceHandles& handles);
    ~Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] VkDevice Get() const { return m_Handles.device; }
    [[nodiscard]] const DeviceHandles& GetHandles() const { return m_Handles; }
    [[nodiscard]] const Instance& GetInstance() const { return m_Instance; }
    /// Null unless DeviceOptions::createSurface was given.
    [[nodiscard]] VkSurfaceKHR GetSurface() const { return m_Surface.Get(); }
    /// Every device-level Vulkan function. The global ones that volk.h declares do not exist.
    [[nodiscard]] const VolkDeviceTable& Api() const { return m_Api; }

    [[nodiscard]] std::string_view GetName() const { return m_Properties.deviceName; }
    [[nodiscard]] const VkPhysicalDeviceProperties& GetProperties() const { return m_Properties; }
    [[nodiscard]] const VkPhysicalDeviceLimits& GetLimits() const { return m_Properties.limits; }
    [[nodiscard]] const VkQueueFamilyProperties& GetQueueProperties() const { return m_QueueProperties; }

    /// Calls a vkCreate function, and pairs what it makes with its vkDestroy function.
    template <class Handle, class Info>
    [[nodiscard]] Owned<Handle> Create(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                                                   Handle*),
                                       typename Owned<Handle>::Destroy destroy, const std::type_identity_t<Info>& info,
                                       std::string_view action) const {
        Handle handle = VK_NULL_HANDLE;
        Check(create(Get(), &info, nullptr, &handle), action);
        return {Get(), handle, destroy};
    }

    /// Memory with the `required` properties, and with the `preferred` ones too if there is such a type.
    [[nodiscard]] Owned<VkDeviceMemory> Allocate(const VkMemoryRequirements& requirements,
                                                 VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred = 0,
                                                 VkMemoryAllocateFlags flags = 0) const;

    [[nodiscard]] Owned<VkShaderModule> CreateShaderModule(std::span<const std::uint32_t> spirv) const;
    /// A layout with at most one descriptor set, and one range of push constants that `stages` see.
    [[nodiscard]] Owned<VkPipelineLayout> CreatePipelineLayout(VkDescriptorSetLayout set, VkShaderStageFlags stages,
                                                               std::uint32_t pushConstantSize) const;

    /// Blocks until the queue has finished all its work.
    void WaitIdle() const;

private:
    void CreateLogicalDevice(bool graphics);
    void LoadFunctionsAndProperties();

    Instance m_Instance;
    Owned<VkSurfaceKHR, VkInstance> m_Surface;
    std::shared_ptr<void> m_Ownership;  ///< Empty if the device is borrowed.
    DeviceHandles m_Handles;
    VolkDeviceTable m_Api{};
    VkPhysicalDeviceProperties m_Properties{};
    VkPhysicalDeviceMemoryProperties m_Memory{};
    VkQueueFamilyProperties m_QueueProperties{};
};

}  // namespace cairn::gpu
