// A host that sets up Vulkan itself, lends Cairn its device and queue, and goes on with its frame during each step.
#include <cairn/physics.h>
#include <cairn/physics_vulkan.h>

#include <vulkan/vulkan.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void Check(VkResult result, const char* call) {
    if (result != VK_SUCCESS) throw std::runtime_error(std::string(call) + " failed with " + std::to_string(result));
}

// The first adapter, and its first queue that can compute.
class HostVulkan {
public:
    HostVulkan() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
        Check(vkCreateInstance(&instance, nullptr, &handles.instance), "vkCreateInstance");
        std::uint32_t count = 1;
        vkEnumeratePhysicalDevices(handles.instance, &count, &handles.physicalDevice);
        if (handles.physicalDevice == VK_NULL_HANDLE) throw std::runtime_error("there is no Vulkan device");

        vkGetPhysicalDeviceQueueFamilyProperties(handles.physicalDevice, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        vkGetPhysicalDeviceQueueFamilyProperties(handles.physicalDevice, &count, families.data());
        const auto computes = [](const VkQueueFamilyProperties& family) {
            return (family.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0;
        };
        handles.queueFamily = static_cast<std::uint32_t>(std::ranges::find_if(families, computes) - families.begin());

        // These four features are all that Cairn asks for.
        VkPhysicalDeviceVulkan13Features features13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                    .synchronization2 = VK_TRUE};
        const VkPhysicalDeviceVulkan12Features features12{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
            .pNext = &features13,
            .scalarBlockLayout = VK_TRUE,
            .timelineSemaphore = VK_TRUE,
            .bufferDeviceAddress = VK_TRUE};
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = handles.queueFamily,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
        const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .pNext = &features12,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queue};
        Check(vkCreateDevice(handles.physicalDevice, &device, nullptr, &handles.device), "vkCreateDevice");
        vkGetDeviceQueue(handles.device, handles.queueFamily, 0, &handles.queue);
        handles.getInstanceProcAddr = vkGetInstanceProcAddr;
    }
    ~HostVulkan() {
        vkDestroyDevice(handles.device, nullptr);
        vkDestroyInstance(handles.instance, nullptr);
    }
    HostVulkan(const HostVulkan&) = delete;
    HostVulkan& operator=(const HostVulkan&) = delete;

    cairn::VulkanHandles handles;
};

// Stands for a renderer's submission, which would read the poses in a shader.
void SubmitFrame(VkQueue queue, const cairn::VulkanPoses& poses) {
    const VkSemaphoreSubmitInfo stepped{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = reinterpret_cast<VkSemaphore>(poses.semaphore),  // NOLINT(performance-no-int-to-ptr)
        .value = poses.value,
        .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
    const VkSubmitInfo2 frame{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .waitSemaphoreInfoCount = 1, .pWaitSemaphoreInfos = &stepped};
    Check(vkQueueSubmit2(queue, 1, &frame, VK_NULL_HANDLE), "vkQueueSubmit2");
}

void Play(const cairn::VulkanHandles& handles) {
    cairn::PhysicsSystem physics;
    physics.SetGPUBackend(cairn::CreateVulkanBackend(handles));
    physics.SetGPUAccelerationEnabled(true);

    const auto cube = std::make_shared<cairn::BoxCollider>(glm::vec3(0.5f));
    physics.CreateRigidBody({.collider = cube, .type = cairn::BodyType::Static, .position = {0, -0.5f, 0}});
    std::shared_ptr<cairn::RigidBody> top;
    for (int level = 0; level < 5; ++level)
        top = physics.CreateRigidBody({.collider = cube, .position = {0, level + 0.5, 0}});

    for (int frame = 0; frame < 20; ++frame) {
        physics.BeginStep();
        // Here a game would animate, query the world as it was, and record its frame.
        if (const auto poses = cairn::GetVulkanPoses(physics)) SubmitFrame(handles.queue, *poses);
        physics.EndStep();
    }
    Check(vkQueueWaitIdle(handles.queue), "vkQueueWaitIdle");
    std::cout << "The host's device stepped " << physics.GetStats().gpuBodies << " bodies, and the top one is at "
              << top->GetPosition().y << " m\n";
}

}  // namespace

int main() try {
    const HostVulkan vulkan;
    Play(vulkan.handles);
} catch (const std::exception& error) {
    std::cerr << "host_vulkan: " << error.what() << '\n';
    return 1;
}
