#include "swapchain.h"

#include <cairn/gpu/enumerate.h>

#include <algorithm>
#include <limits>

namespace cairn::render {
namespace {

/// A compositor may hold on to the images of a hidden window for ever, and the game must go on.
constexpr std::uint64_t kAcquireTimeoutNanoseconds = 100'000'000;

gpu::Owned<VkSemaphore> CreateBinarySemaphore(const gpu::Device& device) {
    return device.Create(device.Api().vkCreateSemaphore, device.Api().vkDestroySemaphore,
                         {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}, "create a semaphore");
}

VkSemaphoreSubmitInfo AtTransfer(const gpu::Owned<VkSemaphore>& semaphore) {
    return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
            .semaphore = semaphore.Get(),
            .stageMask = gpu::kTransfer.stages};
}

/// A copy converts nothing, so either format that has the bytes of kColorFormat will do.
VkSurfaceFormatKHR ChooseFormat(const gpu::Device& device) {
    const auto formats = gpu::Enumerate<VkSurfaceFormatKHR>(
        CAIRN_INSTANCE_FUNCTION(device.GetInstance(), vkGetPhysicalDeviceSurfaceFormatsKHR),
        device.GetHandles().physicalDevice, device.GetSurface());
    for (const VkSurfaceFormatKHR& candidate : formats) {
        const bool fits = candidate.format == kColorFormat || candidate.format == VK_FORMAT_B8G8R8A8_SRGB;
        if (fits && candidate.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return candidate;
    }
    throw gpu::Error("the window does not take 8-bit sRGB colour", VK_ERROR_FORMAT_NOT_SUPPORTED);
}

glm::uvec2 ChooseSize(const VkSurfaceCapabilitiesKHR& surface, glm::uvec2 windowSize) {
    const bool isOursToChoose = surface.currentExtent.width == std::numeric_limits<std::uint32_t>::max();
    if (!isOursToChoose) return {surface.currentExtent.width, surface.currentExtent.height};
    return {std::clamp(windowSize.x, surface.minImageExtent.width, surface.maxImageExtent.width),
            std::clamp(windowSize.y, surface.minImageExtent.height, surface.maxImageExtent.height)};
}

}  // namespace

Swapchain::Swapchain(const gpu::Device& device) : m_Device(device), m_Acquired(CreateBinarySemaphore(device)) {
    if (device.GetSurface() == VK_NULL_HANDLE) throw gpu::Error("cannot present: the device has no window");
}

Swapchain::~Swapchain() { m_Device.Api().vkQueueWaitIdle(m_Device.GetHandles().queue); }

bool Swapchain::Acquire(glm::uvec2 windowSize) {
    if (windowSize.x == 0 || windowSize.y == 0) return false;
    if ((m_Stale || windowSize != m_WindowSize) && !Rebuild(windowSize)) return false;

    const VkResult result = m_Device.Api().vkAcquireNextImageKHR(
        m_Device.Get(), m_Swapchain.Get(), kAcquireTimeoutNanoseconds, m_Acquired.Get(), VK_NULL_HANDLE, &m_Current);
    m_Stale = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    if (!m_Stale) gpu::Check(result, "get an image from the window");
    return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

bool Swapchain::Rebuild(glm::uvec2 windowSize) {
    const auto getCapabilities =
        CAIRN_INSTANCE_FUNCTION(m_Device.GetInstance(), vkGetPhysicalDeviceSurfaceCapabilitiesKHR);
    VkSurfaceCapabilitiesKHR surface;
    gpu::Check(getCapabilities(m_Device.GetHandles().physicalDevice, m_Device.GetSurface(), &surface),
               "query the window");
    const glm::uvec2 size = ChooseSize(surface, windowSize);
    if (size.x == 0 || size.y == 0) return false;

    m_Device.WaitIdle();
    const VolkDeviceTable& api = m_Device.Api();
    const VkSurfaceFormatKHR format = ChooseFormat(m_Device);
    const bool hasSpareImage = surface.maxImageCount == 0 || surface.maxImageCount > surface.minImageCount;
    const VkCompositeAlphaFlagsKHR modes = surface.supportedCompositeAlpha;
    m_Swapchain = m_Device.Create(
        api.vkCreateSwapchainKHR, api.vkDestroySwapchainKHR,
        {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
         .surface = m_Device.GetSurface(),
         .minImageCount = surface.minImageCount + (hasSpareImage ? 1 : 0),
         .imageFormat = format.format,
         .imageColorSpace = format.colorSpace,
         .imageExtent = {size.x, size.y},
         .imageArrayLayers = 1,
         .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
         .preTransform = surface.currentTransform,
         .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(modes & (~modes + 1)),  // The first: opaque.
         .presentMode = VK_PRESENT_MODE_FIFO_KHR,
         .clipped = VK_TRUE,
         .oldSwapchain = m_Swapchain.Get()},
        "create a swapchain");

    m_Images = gpu::Enumerate<VkImage>(api.vkGetSwapchainImagesKHR, m_Device.Get(), m_Swapchain.Get());
    m_Drawn.clear();
    while (m_Drawn.size() < m_Images.size()) m_Drawn.push_back(CreateBinarySemaphore(m_Device));
    m_Size = size;
    m_WindowSize = windowSize;
    return true;
}

void Swapchain::Present(gpu::CommandBuffer& commands, const Image& picture) {
    VkImage target = m_Images[m_Current];
    constexpr VkImageLayout kWritable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageCopy region{
        .srcSubresource = kColorLayer, .dstSubresource = kColorLayer, .extent = picture.GetExtent()};
    ChangeLayout(commands, target, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, kWritable);
    commands.Api().vkCmdCopyImage(commands.Get(), picture.Get(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target,
                                  kWritable, 1, &region);
    ChangeLayout(commands, target, VK_IMAGE_ASPECT_COLOR_BIT, kWritable, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    const VkSemaphoreSubmitInfo acquired = AtTransfer(m_Acquired);
    const VkSemaphoreSubmitInfo drawn = AtTransfer(m_Drawn[m_Current]);
    commands.Submit({&acquired, 1}, {&drawn, 1});

    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn.semaphore,
                                .swapchainCount = 1,
                                .pSwapchains = &m_Swapchain.Get(),
                                .pImageIndices = &m_Current};
    const VkResult result = m_Device.Api().vkQueuePresentKHR(m_Device.GetHandles().queue, &info);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        m_Stale = true;
    } else {
        gpu::Check(result, "show a frame");
    }
}

}  // namespace cairn::render
