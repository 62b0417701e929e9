// The Vulkan compute back end.
#pragma once

#include <cairn/physics/physics_system.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

// What Vulkan's handles point to. Its own headers are left out, so a host may include them, or volk, in any order.
struct VkInstance_T;        // NOLINT(readability-identifier-naming)
struct VkPhysicalDevice_T;  // NOLINT(readability-identifier-naming)
struct VkDevice_T;          // NOLINT(readability-identifier-naming)
struct VkQueue_T;           // NOLINT(readability-identifier-naming)

namespace cairn {

/// A host's own Vulkan 1.3 device. It must have been made with the features `synchronization2`, `timelineSemaphore`,
/// `bufferDeviceAddress` and `scalarBlockLayout` enabled, and needs no extension.
struct VulkanHandles {
    using Function = void (*)();                                           ///< PFN_vkVoidFunction.
    using GetInstanceProcAddr = Function (*)(VkInstance_T*, const char*);  ///< PFN_vkGetInstanceProcAddr.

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

/// Where one body is, before the last step and after it: 56 bytes with no padding. Quaternions are x, y, z, w.
struct VulkanPose {
    std::array<float, 3> previousPosition;  ///< Of its origin, in metres.
    std::array<float, 4> previousRotation;  ///< A unit quaternion.
    std::array<float, 3> position;          ///< Likewise, after the step.
    std::array<float, 4> rotation;          ///< Likewise.
};

/// The device's own array of them, for a renderer on the same queue to read in a shader.
struct VulkanPoses {
    VkDevice_T* device = nullptr;  ///< That they are on.
    std::uint64_t buffer = 0;      ///< A VkBuffer for storage or for copies.
    std::uint64_t address = 0;     ///< Its VkDeviceAddress.
    std::uint32_t count = 0;       ///< Of poses.
    float blend = 1;               ///< Where to draw, from 0 at the previous pose to 1 at the latest.
    std::uint64_t semaphore = 0;   ///< A timeline VkSemaphore. It lasts until the system is next stepped or edited.
    std::uint64_t value = 0;       ///< That it reaches when the latest step, or one in flight, has written them.
    /// Keeps the buffer alive. Hold it while your commands may read that, and let go before the device does.
    std::shared_ptr<const void> owner;
};

/// The first call has the steps from then on write them. Empty until one has, and while the device is not at work.
std::optional<VulkanPoses> GetVulkanPoses(PhysicsSystem& physics);

/// The index of a body among them. Empty if its pose there is out of date: it has been moved or pushed since the step,
/// or the CPU stepped it.
std::optional<std::uint32_t> FindVulkanPose(const PhysicsSystem& physics, const RigidBody& body);

}  // namespace cairn
