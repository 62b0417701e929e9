#include <cairn/gpu/command_buffer.h>
#include <cairn/gpu/timestamps.h>

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "shaders.h"

// Stand-ins for a host's own volk. This program links only if Cairn's copy goes by other names.
// NOLINTBEGIN
PFN_vkCreateInstance vkCreateInstance = nullptr;
VkResult volkInitialize() { return VK_ERROR_UNKNOWN; }
// NOLINTEND

namespace cairn::gpu {
namespace {

constexpr std::uint32_t kVectorCount = 100;
constexpr std::array<std::uint32_t, 1> kGroupSize{64};
constexpr VkDeviceSize kSize = sizeof(float) * 3 * kVectorCount;

struct Constants {
    VkDeviceAddress source;
    float factor;
    std::uint32_t count;
};

/// Uploads 0, 1, 2 and so on, doubles them on the device, and reads them back.
std::vector<float> DoubleOnDevice(const Device& device, bool withBarrierAfterDispatch = true) {
    const Buffer upload(device, kSize, Memory::Upload);
    const Buffer source(device, kSize, Memory::DeviceLocal);
    const Buffer results(device, kSize, Memory::DeviceLocal);
    const Buffer readback(device, kSize, Memory::Readback);
    std::iota(upload.Mapped<float>().begin(), upload.Mapped<float>().end(), 0.0f);
    StorageSet set(device, 1);
    set.Set(0, results);
    const ComputePipeline scale(device, shaders::kScaleComp, {set.GetLayout(), sizeof(Constants), kGroupSize});

    CommandBuffer commands(device);
    commands.Begin();
    commands.Copy(upload, source, kSize);
    commands.Barrier(kTransfer, kCompute);
    commands.Bind(scale, set);
    commands.Push(scale, Constants{source.GetAddress(), 2, kVectorCount});
    commands.Dispatch(2);
    if (withBarrierAfterDispatch) commands.Barrier(kCompute, kTransfer);
    commands.Copy(results, readback, kSize);
    commands.Barrier(kTransfer, kHostRead);
    commands.Submit();
    commands.Wait();
    return {readback.Mapped<float>().begin(), readback.Mapped<float>().end()};
}

void ExpectComputes(const Device& device) {
    const std::vector<float> results = DoubleOnDevice(device);
    ASSERT_EQ(results.size(), 3 * kVectorCount);
    for (std::size_t i = 0; i < results.size(); ++i) ASSERT_EQ(results[i], static_cast<float>(2 * i));
}

TEST(Device, RunsAComputeShader) { ExpectComputes(Device()); }

TEST(Device, LeavesABorrowedDeviceAlive) {
    const Device host;
    ExpectComputes(Device(host.GetHandles()));
    ExpectComputes(host);
}

TEST(Device, OutlivesAnotherThatWasMadeLater) {
    const Device first;
    ExpectComputes(Device());
    ExpectComputes(first);
}

TEST(Device, RefusesHandlesThatCannotWork) {
    EXPECT_THROW(Device{DeviceHandles{}}, Error);
    const Device host;
    DeviceHandles handles = host.GetHandles();
    handles.queueFamily = 99;
    EXPECT_THROW(Device{handles}, Error);
}

TEST(Buffer, DeviceLocalMemoryIsNeverMapped) {
    const Device device;
    EXPECT_TRUE(Buffer(device, kSize, Memory::DeviceLocal).Mapped().empty());
}

TEST(Buffer, MoreMemoryThanTheDeviceHasIsAnError) {
    try {
        const auto memory = Device().Allocate({.size = VkDeviceSize{1} << 50U, .memoryTypeBits = ~0U}, 0);
        FAIL() << "a petabyte was allocated";
    } catch (const Error& error) {
        EXPECT_EQ(error.GetResult(), VK_ERROR_OUT_OF_DEVICE_MEMORY);
    }
}

TEST(Timestamps, WorkTakesTime) {
    const Device device;
    const Buffer buffer(device, 1U << 24U, Memory::DeviceLocal);
    const Timestamps timestamps(device, 2);
    CommandBuffer commands(device);
    commands.Begin();
    timestamps.Reset(commands);
    timestamps.Mark(commands, 0);
    commands.Fill(buffer, 1);
    timestamps.Mark(commands, 1);
    commands.Submit();
    commands.Wait();
    EXPECT_GT(timestamps.GetMilliseconds(0, 1), 0);
    EXPECT_LT(timestamps.GetMilliseconds(0, 1), 10'000);
}

TEST(Validation, ReportsAMissingBarrier) {
    setenv("CAIRN_VULKAN_VALIDATION", "1", 1);
    const Device device;
    testing::internal::CaptureStderr();
    DoubleOnDevice(device, /*withBarrierAfterDispatch=*/false);
    const std::string report = testing::internal::GetCapturedStderr();
    EXPECT_TRUE(report.starts_with("Vulkan validation:")) << report;
    EXPECT_NE(report.find("READ-AFTER-WRITE"), std::string::npos) << report;
}

}  // namespace
}  // namespace cairn::gpu
