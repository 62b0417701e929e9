#include "image.h"

namespace cairn::render {
namespace {

gpu::Access AccessIn(VkImageLayout layout) {
    switch (layout) {
        case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
            return {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                    VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
        case VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL:
            return {VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
        case VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL:
            return {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_READ_BIT};
        case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL: return gpu::kTransfer;
        // A new image, or one that the window system hands over or takes back. Semaphores meet it at this stage.
        default: return {gpu::kTransfer.stages, VK_ACCESS_2_NONE};
    }
}

}  // namespace

void ChangeLayout(gpu::CommandBuffer& commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                  VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                        .srcStageMask = AccessIn(from).stages,
                                        .srcAccessMask = AccessIn(from).kinds,
                                        .dstStageMask = AccessIn(to).stages,
                                        .dstAccessMask = AccessIn(to).kinds,
                                        .oldLayout = from,
                                        .newLayout = to,
                                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .image = image,
                                        .subresourceRange = {aspect, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
    commands.Api().vkCmdPipelineBarrier2(commands.Get(), &info);
}

Image::Image(const gpu::Device& device, const ImageDescription& description)
    : m_Size(description.size),
      m_Aspect((description.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0 ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                                      : VK_IMAGE_ASPECT_COLOR_BIT) {
    const VolkDeviceTable& api = device.Api();
    m_Image = device.Create(api.vkCreateImage, api.vkDestroyImage,
                            {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                             .imageType = VK_IMAGE_TYPE_2D,
                             .format = description.format,
                             .extent = GetExtent(),
                             .mipLevels = 1,
                             .arrayLayers = description.layers,
                             .samples = description.samples,
                             .usage = description.usage},
                            "create an image");
    VkMemoryRequirements requirements;
    api.vkGetImageMemoryRequirements(device.Get(), Get(), &requirements);
    m_Memory = device.Allocate(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    gpu::Check(api.vkBindImageMemory(device.Get(), Get(), m_Memory.Get(), 0), "bind an image's memory");

    const auto createView = [&](std::uint32_t firstLayer, std::uint32_t layers) {
        return device.Create(api.vkCreateImageView, api.vkDestroyImageView,
                             {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                              .image = Get(),
                              .viewType = layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
                              .format = description.format,
                              .subresourceRange = {m_Aspect, 0, 1, firstLayer, layers}},
                             "create an image view");
    };
    m_View = createView(0, description.layers);
    for (std::uint32_t layer = 0; layer < description.layers; ++layer) m_LayerViews.push_back(createView(layer, 1));
}

void Image::ChangeLayout(gpu::CommandBuffer& commands, VkImageLayout layout) {
    render::ChangeLayout(commands, Get(), m_Aspect, m_Layout, layout);
    m_Layout = layout;
}

VkRenderingAttachmentInfo Image::Attach(gpu::CommandBuffer& commands, std::uint32_t layer) {
    const bool isDepth = m_Aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
    ChangeLayout(commands,
                 isDepth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = m_LayerViews[layer].Get(),
            .imageLayout = m_Layout,
            .loadOp = isDepth ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

Rendering::Rendering(gpu::CommandBuffer& commands, glm::uvec2 size, const VkRenderingAttachmentInfo* color,
                     const VkRenderingAttachmentInfo* depth)
    : m_Commands(commands) {
    const VkRect2D area{{0, 0}, {size.x, size.y}};
    const VkViewport viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = color != nullptr ? 1U : 0U,
                               .pColorAttachments = color,
                               .pDepthAttachment = depth};
    commands.Api().vkCmdBeginRendering(commands.Get(), &info);
    commands.Api().vkCmdSetViewport(commands.Get(), 0, 1, &viewport);
    commands.Api().vkCmdSetScissor(commands.Get(), 0, 1, &area);
}

}  // namespace cairn::render
