// The Vulkan compute back end.
#pragma once

#include <cairn/physics/physics_system.h>

#include <cstdint>
#include <memory>

// What Vulkan's handles point to. Its own headers are left out, so a host may include them, or volk, in any order.
struct VkInstance_T;        // NOLINT(readability-identifier-naming)
struct VkPhysicalDevice_T;  // NOLINT(readability-identifier-naming)
struct VkDevice_T;          // NOLINT(readability-identifier-naming)
struct VkQueue_T;           // NOLINT(readability-identifier-naming)

namespace cairn {

/// A host's own Vulkan 1.3 device. It must have been made with the features `synchronization2`, `timelineSemaphore`,
/// `bufferDeviceAddress` and `scalarBlockLayout` enabled, and needs no extension.
struct VulkanHandles {
    using Function = void (*)();
    using GetInstanceProcAddr = Function (*)(VkInstance_T*, const char*);

    VkInstance_T* instance = nullptr;                   ///< A VkInstance whose `apiVersion` is 1.3 or later.
    VkPhysicalDevice_T* physicalDevice = nullptr;       ///< The VkPhysicalDevice.
    VkDevice_T* device = nullptr;                       ///< The VkDevice.
    VkQueue_T* queue = nullptr;                         ///< A VkQueue that can compute. A step submits to it.
    std::uint32_t queueFamily = 0;                      ///< The index of that queue's family.
    GetInstanceProcAddr getInstanceProcAddr = nullptr;  ///< `vkGetInstanceProcAddr`; null means the system loader's.
};

/// A back end that makes its own headless device when acceleration is first enabled. Until then nothing is loaded.
/// Any number of systems may share it.
std::shared_ptr<GPUBackend> CreateVulkanBackend();

/// A back end on the host's device, which must outlive it and every system that it is given to. No other thread may
/// use the queue while one of those systems steps, or is switched between the CPU and the GPU.
std::shared_ptr<GPUBackend> CreateVulkanBackend(const VulkanHandles& handles);

}  // namespace cairn
