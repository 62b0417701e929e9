#include "ui_pass.h"

#include <imgui.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

#include "shaders.h"

namespace cairn::render {
namespace {

constexpr std::array<VkVertexInputBindingDescription, 1> kBuffers{{{0, sizeof(ImDrawVert)}}};
constexpr std::array<VkVertexInputAttributeDescription, 3> kAttributes{{
    {0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)},
}};

/// A point of ImGui's display, from 0 to 1 across it.
glm::vec2 ToFraction(const ImDrawData& data, float x, float y) {
    return {(x - data.DisplayPos.x) / data.DisplaySize.x, (y - data.DisplayPos.y) / data.DisplaySize.y};
}

VkRect2D ToScissor(const ImDrawData& data, const ImVec4& clip, glm::vec2 pictureSize) {
    const glm::vec2 low = glm::clamp(glm::round(ToFraction(data, clip.x, clip.y) * pictureSize), {0, 0}, pictureSize);
    const glm::vec2 high = glm::clamp(glm::round(ToFraction(data, clip.z, clip.w) * pictureSize), low, pictureSize);
    const glm::ivec2 corner(low);
    const glm::uvec2 size(high - low);
    return {{corner.x, corner.y}, {size.x, size.y}};
}

}  // namespace

UiPass::UiPass(const gpu::Device& device, Bindings& bindings)
    : m_Device(device),
      m_Bindings(bindings),
      m_Vertices(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      m_Indices(device, VK_BUFFER_USAGE_INDEX_BUFFER_BIT),
      m_Pipeline(device, bindings,
                 {.target = {.color = kColorFormat},
                  .vertexShader = shaders::kUiVert,
                  .fragmentShader = shaders::kUiFrag,
                  .vertices = {kBuffers, kAttributes},
                  .cull = VK_CULL_MODE_NONE,
                  .blend = true}) {}

void UiPass::Prepare(gpu::CommandBuffer& commands, const Overlay& overlay, glm::uvec2 pictureSize) {
    m_Patches.clear();
    if (overlay.drawData == nullptr || !overlay.atlas) return;
    const ImDrawData& data = *overlay.drawData;
    if (data.TotalIdxCount == 0 || data.DisplaySize.x <= 0 || data.DisplaySize.y <= 0) return;
    if (overlay.atlas != m_AtlasSource) {
        UploadAtlas(commands, *overlay.atlas);
        m_AtlasSource = overlay.atlas;
    }

    const auto vertices = m_Vertices.Refill<ImDrawVert>(commands, static_cast<std::size_t>(data.TotalVtxCount));
    const auto indices = m_Indices.Refill<ImDrawIdx>(commands, static_cast<std::size_t>(data.TotalIdxCount));
    std::uint32_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            m_Patches.push_back({ToScissor(data, command.ClipRect, pictureSize), command.ElemCount,
                                 indexCount + command.IdxOffset,
                                 static_cast<std::int32_t>(vertexCount + command.VtxOffset)});
        }
        for (ImDrawVert vertex : list.VtxBuffer) {
            const glm::vec2 clip = 2.0f * ToFraction(data, vertex.pos.x, vertex.pos.y) - 1.0f;
            vertex.pos = {clip.x, clip.y};
            vertices[vertexCount++] = vertex;
        }
        for (const ImDrawIdx index : list.IdxBuffer) indices[indexCount++] = index;
    }
}

void UiPass::UploadAtlas(gpu::CommandBuffer& commands, const Picture& atlas) {
    if (atlas.pixels.empty() || atlas.pixels.size() != std::size_t{atlas.size.x} * atlas.size.y) {
        throw gpu::Error("cannot draw the overlay: its atlas is empty, or its size does not match its pixels");
    }
    m_AtlasStaging = gpu::Buffer(m_Device, atlas.pixels.size() * sizeof(Color), gpu::Memory::Upload);
    std::ranges::copy(atlas.pixels, m_AtlasStaging.Mapped<Color>().begin());
    m_Atlas = Image(
        m_Device, {atlas.size, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});

    const VkBufferImageCopy region{.imageSubresource = kColorLayer, .imageExtent = m_Atlas.GetExtent()};
    m_Atlas.ChangeLayout(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    commands.Api().vkCmdCopyBufferToImage(commands.Get(), m_AtlasStaging.Get(), m_Atlas.Get(),
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    m_Atlas.ChangeLayout(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    m_Bindings.SetImage(kAtlasBinding, m_Atlas);
}

void UiPass::Draw(gpu::CommandBuffer& commands, Image& picture) const {
    if (m_Patches.empty()) return;
    VkRenderingAttachmentInfo color = picture.Attach(commands);
    color.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
    const Rendering rendering(commands, picture.GetSize(), &color, nullptr);
    m_Pipeline.Bind(commands);
    m_Vertices.BindAsVertices(commands, 0);
    m_Indices.BindAsIndices(commands, sizeof(ImDrawIdx) == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    for (const Patch& patch : m_Patches) {
        commands.Api().vkCmdSetScissor(commands.Get(), 0, 1, &patch.scissor);
        commands.Api().vkCmdDrawIndexed(commands.Get(), patch.indexCount, 1, patch.firstIndex, patch.firstVertex, 0);
    }
}

}  // namespace cairn::render
