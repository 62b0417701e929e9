// Where the device comes from, and what happens when there is none or it fails. Each test has a process of its own.
#include "support/scene.h"

#include <cairn/gpu/device.h>
#include <cairn/physics_vulkan.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string_view>

namespace cairn::test {
namespace {

void ExpectRefusal(const std::shared_ptr<GPUBackend>& backend, std::string_view cause) {
    Scene scene;
    const Body body = scene.Add({});
    scene.physics.SetGPUBackend(backend);
    scene.physics.SetGPUAccelerationEnabled(true);
    EXPECT_FALSE(scene.physics.IsGPUAccelerationEnabled());
    const std::vector<std::string> log = scene.TakeLog();
    ASSERT_EQ(log.size(), 1U);
    EXPECT_NE(log.front().find(cause), std::string::npos) << log.front();

    scene.Run(1);
    EXPECT_NEAR(body->GetLinearVelocity().y, -kGravity, 1e-4);
}

/// A host's device behind entry points that count submissions, and refuse them or memory when told to.
class HostDevice {
public:
    static inline int submissions = 0;
    static inline bool failing = false, full = false;

    HostDevice() { real = &m_Device; }

    [[nodiscard]] VulkanHandles GetHandles() const {
        const gpu::DeviceHandles& own = m_Device.GetHandles();
        return {own.instance, own.physicalDevice, own.device, own.queue, own.queueFamily, FindInInstance};
    }

private:
    static VkResult Submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* submits, VkFence fence) {
        ++submissions;
        return failing ? VK_ERROR_DEVICE_LOST : real->Api().vkQueueSubmit2(queue, count, submits, fence);
    }

    static VkResult Allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                             VkDeviceMemory* memory) {
        return full ? VK_ERROR_OUT_OF_DEVICE_MEMORY : real->Api().vkAllocateMemory(device, info, callbacks, memory);
    }

    static PFN_vkVoidFunction FindInDevice(VkDevice device, const char* name) {
        if (std::string_view(name) == "vkAllocateMemory") return reinterpret_cast<PFN_vkVoidFunction>(Allocate);
        if (std::string_view(name) == "vkQueueSubmit2") return reinterpret_cast<PFN_vkVoidFunction>(Submit);
        return CAIRN_INSTANCE_FUNCTION(real->GetInstance(), vkGetDeviceProcAddr)(device, name);
    }

    static PFN_vkVoidFunction FindInInstance(VkInstance instance, const char* name) {
        if (std::string_view(name) == "vkGetDeviceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(FindInDevice);
        return real->GetHandles().getInstanceProcAddr(instance, name);
    }

    static inline const gpu::Device* real = nullptr;  // NOLINT(readability-identifier-naming)
    gpu::Device m_Device;
};

TEST(Device, NothingIsLoadedUntilAccelerationIsEnabled) {
    const auto loaderIsMapped = [] {
        std::ifstream maps("/proc/self/maps");
        return std::string(std::istreambuf_iterator<char>(maps), {}).find("libvulkan.so") != std::string::npos;
    };
    Scene scene;
    scene.physics.SetGPUBackend(CreateVulkanBackend());
    scene.Step();
    EXPECT_FALSE(loaderIsMapped());
    scene.physics.SetGPUAccelerationEnabled(true);
    EXPECT_TRUE(loaderIsMapped());
}

TEST(Device, WithNoDriverTheLogSaysSoAndTheCpuCarriesOn) {
    setenv("VK_DRIVER_FILES", "no_such_driver.json", 1);
    setenv("VK_ICD_FILENAMES", "no_such_driver.json", 1);
    ExpectRefusal(CreateVulkanBackend(), "driver");
}

TEST(Device, NullHandlesAreRefused) { ExpectRefusal(CreateVulkanBackend(VulkanHandles{}), "a handle is null"); }

/// A tower and a falling body, on a device that can be made to fail.
struct FailingDevice : testing::Test {
    FailingDevice() {
        scene.physics.SetGPUBackend(CreateVulkanBackend(host.GetHandles()));
        scene.physics.SetGPUAccelerationEnabled(true);
        scene.AddGround();
        top = scene.AddTower(3).back();
        falling = scene.Add({.position = {10, 100, 0}});
    }

    /// After 10 steps, takes the rest of a second.
    void ExpectTheCpuToGoOn(std::string_view cause) {
        scene.Step(50);
        EXPECT_FALSE(scene.physics.IsGPUAccelerationEnabled());
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_FALSE(log.empty());
        EXPECT_NE(log.front().find(cause), std::string::npos) << log.front();
        EXPECT_NEAR(falling->GetPosition().y, 100 - 0.5f * kGravity, 1e-3);
        EXPECT_TRUE(Near(top->GetPosition(), 2.5f * kY, 0.01));
    }

    HostDevice host;
    Scene scene;
    Body top, falling;
};

TEST_F(FailingDevice, TakesOneSubmissionAStepAndItsLossIsSurvived) {
    scene.Step(10);
    EXPECT_EQ(HostDevice::submissions, 10);
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, 4U);
    HostDevice::failing = true;
    ExpectTheCpuToGoOn("goes on on the CPU");
}

TEST_F(FailingDevice, RunningOutOfMemoryIsLoggedAndLosesNoStep) {
    const Body bob = scene.Add({.position = {20, 4, 0}});
    scene.physics.CreateJoint<BallJoint>(nullptr, bob, vec3{20, 5, 0});
    scene.Step(10);
    HostDevice::full = true;
    for (int i = 0; i < 100; ++i) scene.Add({.position = {2 * i - 99, 0.5f, 10}});
    ExpectTheCpuToGoOn("memory");
    EXPECT_TRUE(Near(bob->GetPosition(), {20, 4, 0}, 0.001));
}

}  // namespace
}  // namespace cairn::test
