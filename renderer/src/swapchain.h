#pragma once

#include <cairn/gpu/command_buffer.h>

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

#include "image.h"

namespace cairn::render {

/// The images of the device's surface, made again whenever the window changes.
class Swapchain {
public:
    explicit Swapchain(const gpu::Device& device);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    /// Claims an image for the next Present(), whose last submission must have finished. False if none can be had.
    [[nodiscard]] bool Acquire(glm::uvec2 windowSize);
    /// The size of that image, which lags behind the window's while the window is being resized.
    [[nodiscard]] glm::uvec2 GetSize() const { return m_Size; }
    /// Ends the recording with a copy of the picture to that image, submits it, and shows the result.
    void Present(gpu::CommandBuffer& commands, const Image& picture);

private:
    [[nodiscard]] bool Rebuild(glm::uvec2 windowSize);

    const gpu::Device& m_Device;
    gpu::Owned<VkSemaphore> m_Acquired;
    /// One for each image: only acquiring an image again proves that its presentation is done with the semaphore.
    std::vector<gpu::Owned<VkSemaphore>> m_Drawn;
    gpu::Owned<VkSwapchainKHR> m_Swapchain;
    std::vector<VkImage> m_Images;
    std::uint32_t m_Current = 0;
    glm::uvec2 m_Size{0};
    glm::uvec2 m_WindowSize{0};
    bool m_Stale = true;
};

}  // namespace cairn::render
