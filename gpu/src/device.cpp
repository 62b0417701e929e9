#include <cairn/gpu/device.h>

#include <cairn/gpu/enumerate.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>

#include "loader.h"

namespace cairn::gpu {
namespace {

constexpr const char* kSwapchainExtension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;

VkPhysicalDeviceProperties PropertiesOf(const Instance& instance, VkPhysicalDevice adapter) {
    VkPhysicalDeviceProperties properties;
    CAIRN_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceProperties)(adapter, &properties);
    return properties;
}

std::vector<VkQueueFamilyProperties> QueueFamiliesOf(const Instance& instance, VkPhysicalDevice adapter) {
    return Enumerate<VkQueueFamilyProperties>(
        CAIRN_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceQueueFamilyProperties), adapter);
}

/// Why the adapter will not do, or nothing if it will. Vulkan 1.3 guarantees every feature but one.
std::optional<std::string> FindShortcoming(const Instance& instance, VkPhysicalDevice adapter) {
    const VkPhysicalDeviceProperties properties = PropertiesOf(instance, adapter);
    const std::string name = properties.deviceName;
    if (properties.apiVersion < VK_API_VERSION_1_3) return name + " lacks Vulkan 1.3";

    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features12};
    CAIRN_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceFeatures2)(adapter, &features);
    if (features12.scalarBlockLayout == VK_FALSE) return name + " lacks scalarBlockLayout";
    return std::nullopt;
}

std::optional<std::uint32_t> FindQueueFamily(const Instance& instance, VkPhysicalDevice adapter, bool graphics,
                                             VkSurfaceKHR surface) {
    const VkQueueFlags needed = graphics ? VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT : VK_QUEUE_COMPUTE_BIT;
    const std::vector<VkQueueFamilyProperties> families = QueueFamiliesOf(instance, adapter);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = surface == VK_NULL_HANDLE ? VK_TRUE : VK_FALSE;
        if (surface != VK_NULL_HANDLE) {
            const auto getSupport = CAIRN_INSTANCE_FUNCTION(instance, vkGetPhysicalDeviceSurfaceSupportKHR);
            getSupport(adapter, family, surface, &presents);
        }
        if ((families[family].queueFlags & needed) == needed && presents == VK_TRUE) return family;
    }
    return std::nullopt;
}

/// Adapters of one kind stay in the loader's order, which follows the user's preference.
std::multimap<std::ptrdiff_t, VkPhysicalDevice> RankAdapters(const Instance& instance) {
    constexpr std::array kBestFirst{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                    VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_CPU};
    const auto enumerate = CAIRN_INSTANCE_FUNCTION(instance, vkEnumeratePhysicalDevices);
    std::multimap<std::ptrdiff_t, VkPhysicalDevice> ranked;
    for (VkPhysicalDevice adapter : Enumerate<VkPhysicalDevice>(enumerate, instance.Get())) {
        const VkPhysicalDeviceType type = PropertiesOf(instance, adapter).deviceType;
        ranked.emplace(std::ranges::find(kBestFirst, type) - kBestFirst.begin(), adapter);
    }
    return ranked;
}

DeviceHandles ChooseAdapter(const Instance& instance, bool graphics, VkSurfaceKHR surface) {
    std::string causes;
    for (const auto& [rank, adapter] : RankAdapters(instance)) {
        const std::optional<std::string> shortcoming = FindShortcoming(instance, adapter);
        const std::optional<std::uint32_t> family = FindQueueFamily(instance, adapter, graphics, surface);
        if (!shortcoming && family) {
            return {.instance = instance.Get(),
                    .physicalDevice = adapter,
                    .queueFamily = *family,
                    .getInstanceProcAddr = instance.GetProcAddr()};
        }
        const std::string name = PropertiesOf(instance, adapter).deviceName;
        causes += (causes.empty() ? "" : "; ") + shortcoming.value_or(name + " has no queue that can do the work");
    }
    throw Error("no usable Vulkan device: " + (causes.empty() ? "the drivers found none" : causes));
}

}  // namespace

Device::Device(const DeviceOptions& options) : m_Instance(options.instanceExtensions) {
    if (options.createSurface) {
        m_Surface = {m_Instance.Get(), options.createSurface(m_Instance.Get()),
                     CAIRN_INSTANCE_FUNCTION(m_Instance, vkDestroySurfaceKHR)};
    }
    m_Handles = ChooseAdapter(m_Instance, options.graphics, m_Surface.Get());
    CreateLogicalDevice(options.graphics);
    LoadFunctionsAndProperties();
    m_Api.vkGetDeviceQueue(Get(), m_Handles.queueFamily, 0, &m_Handles.queue);
}

Device::Device(const DeviceHandles& handles)
    : m_Instance(handles.instance, handles.getInstanceProcAddr), m_Handles(handles) {
    if (handles.instance == VK_NULL_HANDLE || handles.physicalDevice == VK_NULL_HANDLE ||
        handles.device == VK_NULL_HANDLE || handles.queue == VK_NULL_HANDLE) {
        throw Error("cannot use the host's Vulkan device: a handle is null");
    }
    if (const auto shortcoming = FindShortcoming(m_Instance, handles.physicalDevice)) {
        throw Error("cannot use the host's Vulkan device: " + *shortcoming);
    }
    const std::vector<VkQueueFamilyProperties> families = QueueFamiliesOf(m_Instance, handles.physicalDevice);
    if (handles.queueFamily >= families.size() ||
        (families[handles.queueFamily].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
        throw Error("cannot use the host's Vulkan device: queue family " + std::to_string(handles.queueFamily) +
                    " cannot compute");
    }
    LoadFunctionsAndProperties();
    if (m_Api.vkQueueSubmit2 == nullptr) {
        throw Error("cannot use the host's Vulkan device: its instance was not made for Vulkan 1.3");
    }
}

void Device::CreateLogicalDevice(bool graphics) {
    VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                .synchronization2 = VK_TRUE,
                                                .dynamicRendering = graphics ? VK_TRUE : VK_FALSE};
    const VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                      .pNext = &features13,
                                                      .scalarBlockLayout = VK_TRUE,
                                                      .timelineSemaphore = VK_TRUE,
                                                      .bufferDeviceAddress = VK_TRUE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = m_Handles.queueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = GetSurface() != VK_NULL_HANDLE ? 1U : 0U,
                                  .ppEnabledExtensionNames = &kSwapchainExtension};
    const auto create = CAIRN_INSTANCE_FUNCTION(m_Instance, vkCreateDevice);
    const auto destroy = CAIRN_INSTANCE_FUNCTION(m_Instance, vkDestroyDevice);
    Check(create(m_Handles.physicalDevice, &info, nullptr, &m_Handles.device), "create a Vulkan device");
    m_Ownership = std::shared_ptr<VkDevice_T>(Get(), [destroy](VkDevice device) { destroy(device, nullptr); });
}

void Device::LoadFunctionsAndProperties() {
    CairnLoadDeviceTable(&m_Api, Get(), CAIRN_INSTANCE_FUNCTION(m_Instance, vkGetDeviceProcAddr));
    m_Properties = PropertiesOf(m_Instance, m_Handles.physicalDevice);
    m_QueueProperties = QueueFamiliesOf(m_Instance, m_Handles.physicalDevice)[m_Handles.queueFamily];
    CAIRN_INSTANCE_FUNCTION(m_Instance, vkGetPhysicalDeviceMemoryProperties)(m_Handles.physicalDevice, &m_Memory);
}

Owned<VkDeviceMemory> Device::Allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags required,
                                       VkMemoryPropertyFlags preferred, VkMemoryAllocateFlags flags) const {
    const std::string action = "allocate " + std::to_string(requirements.size) + " bytes";
    const VkMemoryAllocateFlagsInfo flagsInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, .flags = flags};
    // Vulkan lists the plainest memory types first, so the first match has no property that was not asked for.
    for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
        for (std::uint32_t index = 0; index < m_Memory.memoryTypeCount; ++index) {
            const VkMemoryType& type = m_Memory.memoryTypes[index];
            if ((requirements.memoryTypeBits & (1U << index)) == 0 || (type.propertyFlags & wanted) != wanted ||
                requirements.size > m_Memory.memoryHeaps[type.heapIndex].size) {
                continue;
            }
            return Create(m_Api.vkAllocateMemory, m_Api.vkFreeMemory,
                          {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                           .pNext = &flagsInfo,
                           .allocationSize = requirements.size,
                           .memoryTypeIndex = index},
                          action);
        }
    }
    throw Error("cannot " + action + ": the device has no such memory", VK_ERROR_OUT_OF_DEVICE_MEMORY);
}

Owned<VkShaderModule> Device::CreateShaderModule(std::span<const std::uint32_t> spirv) const {
    return Create(
        m_Api.vkCreateShaderModule, m_Api.vkDestroyShaderModule,
        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = spirv.size_bytes(), .pCode = spirv.data()},
        "load a shader");
}

Owned<VkPipelineLayout> Device::CreatePipelineLayout(VkDescriptorSetLayout set, VkShaderStageFlags stages,
                                                     std::uint32_t pushConstantSize) const {
    const VkPushConstantRange range{.stageFlags = stages, .size = pushConstantSize};
    return Create(m_Api.vkCreatePipelineLayout, m_Api.vkDestroyPipelineLayout,
                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                   .setLayoutCount = set != VK_NULL_HANDLE ? 1U : 0U,
                   .pSetLayouts = &set,
                   .pushConstantRangeCount = pushConstantSize > 0 ? 1U : 0U,
                   .pPushConstantRanges = &range},
                  "create a pipeline layout");
}

void Device::WaitIdle() const { Check(m_Api.vkQueueWaitIdle(m_Handles.queue), "wait for the device"); }

}  // namespace cairn::gpu
