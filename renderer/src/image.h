#pragma once

#include <cairn/gpu/command_buffer.h>

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace cairn::render {

/// Holds sRGB values that the shaders encode themselves, in the byte order that window systems take, so that showing
/// a frame is a plain copy.
inline constexpr VkFormat kColorFormat = VK_FORMAT_B8G8R8A8_UNORM;
inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

inline constexpr VkImageSubresourceLayers kColorLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

/// Records a change of layout, which also orders the uses that the two layouts imply.
void ChangeLayout(gpu::CommandBuffer& commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                  VkImageLayout to);

struct ImageDescription {
    glm::uvec2 size{0};
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    std::uint32_t layers = 1;
};

/// A two-dimensional image on the device, which remembers its layout.
class Image {
public:
    /// No image, with a size of 0.
    Image() = default;
    Image(const gpu::Device& device, const ImageDescription& description);

    [[nodiscard]] VkImage Get() const { return m_Image.Get(); }
    [[nodiscard]] glm::uvec2 GetSize() const { return m_Size; }
    [[nodiscard]] VkExtent3D GetExtent() const { return {m_Size.x, m_Size.y, 1}; }
    /// All the layers, for sampling.
    [[nodiscard]] VkImageView GetView() const { return m_View.Get(); }

    void ChangeLayout(gpu::CommandBuffer& commands, VkImageLayout layout);
    /// Makes the image ready to be drawn to, and describes one layer as an attachment. Depth starts at 0, which is
    /// farthest; colour starts undefined, for a pass that covers every pixel.
    [[nodiscard]] VkRenderingAttachmentInfo Attach(gpu::CommandBuffer& commands, std::uint32_t layer = 0);

private:
    gpu::Owned<VkDeviceMemory> m_Memory;
    gpu::Owned<VkImage> m_Image;
    gpu::Owned<VkImageView> m_View;
    std::vector<gpu::Owned<VkImageView>> m_LayerViews;
    glm::uvec2 m_Size{0};
    VkImageAspectFlags m_Aspect = 0;
    VkImageLayout m_Layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

/// While it lives, draw commands go to the whole of these attachments. Either may be null.
class Rendering {
public:
    Rendering(gpu::CommandBuffer& commands, glm::uvec2 size, const VkRenderingAttachmentInfo* color,
              const VkRenderingAttachmentInfo* depth);
    ~Rendering() { m_Commands.Api().vkCmdEndRendering(m_Commands.Get()); }
    Rendering(const Rendering&) = delete;
    Rendering& operator=(const Rendering&) = delete;

private:
    gpu::CommandBuffer& m_Commands;
};

}  // namespace cairn::render
