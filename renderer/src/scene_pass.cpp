#include "scene_pass.h"

#include <array>
#include <cstddef>

#include "shaders.h"

namespace cairn::render {
namespace {

/// Every Vulkan device has this count for both formats.
constexpr VkSampleCountFlagBits kSampleCount = VK_SAMPLE_COUNT_4_BIT;

constexpr std::array<VkVertexInputBindingDescription, 1> kLineBuffers{{{0, sizeof(detail::Drawing::LineEnd)}}};
constexpr std::array<VkVertexInputAttributeDescription, 2> kLineAttributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(detail::Drawing::LineEnd, position)},
    {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(detail::Drawing::LineEnd, color)},
}};

}  // namespace

ScenePass::ScenePass(const gpu::Device& device, const Bindings& bindings, bool multisampled)
    : m_Device(device),
      m_Bindings(bindings),
      m_Formats{kColorFormat, kDepthFormat, multisampled ? kSampleCount : VK_SAMPLE_COUNT_1_BIT},
      m_LineEnds(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      m_DepthPipeline(device, bindings, {m_Formats, shaders::kDepthVert, {}, MeshBatches::GetDepthLayout()}),
      m_MeshPipeline(device, bindings,
                     {m_Formats, shaders::kMeshVert, shaders::kMeshFrag, MeshBatches::GetShadingLayout()}),
      m_LinePipeline(device, bindings,
                     {.target = m_Formats,
                      .vertexShader = shaders::kLineVert,
                      .fragmentShader = shaders::kLineFrag,
                      .vertices = {kLineBuffers, kLineAttributes},
                      .topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST}),
      // Set back, so that a floor or a line at the same height shows instead of flickering.
      m_GroundPipeline(device, bindings,
                       {.target = m_Formats,
                        .vertexShader = shaders::kGroundVert,
                        .fragmentShader = shaders::kGroundFrag,
                        .setBack = 1}),
      m_SkyPipeline(device, bindings, {m_Formats, shaders::kScreenVert, shaders::kSkyFrag}) {}

void ScenePass::Resize(glm::uvec2 size) {
    if (IsMultisampled()) {
        m_Samples = Image(m_Device, {size, kColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, kSampleCount});
    }
    m_Depth = Image(m_Device, {size, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, m_Formats.samples});
    m_Picture =
        Image(m_Device, {size, kColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
}

void ScenePass::Prepare(gpu::CommandBuffer& commands, const DrawList& list) {
    m_LineEnds.Upload(commands, std::span(detail::Drawing::Of(list).lineEnds));
    m_LineEndCount = detail::Drawing::Of(list).lineEnds.size();
}

void ScenePass::Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool showGround) {
    const VkRenderingAttachmentInfo picture = m_Picture.Attach(commands);
    VkRenderingAttachmentInfo color = picture;
    if (IsMultisampled()) {
        color = m_Samples.Attach(commands);
        color.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = picture.imageView;
        color.resolveImageLayout = picture.imageLayout;
    }
    VkRenderingAttachmentInfo depth = m_Depth.Attach(commands);
    depth.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;

    // Depth comes first, so that nothing hidden is shaded. In a heap, that is nearly everything.
    const Rendering rendering(commands, m_Picture.GetSize(), &color, &depth);
    m_DepthPipeline.Bind(commands);
    m_Bindings.Push(commands, kCameraView);
    meshes.Draw(commands);
    m_MeshPipeline.Bind(commands);
    meshes.Draw(commands, &m_Bindings);
    if (m_LineEndCount > 0) {
        m_LineEnds.BindAsVertices(commands, 0);
        m_LinePipeline.Draw(commands, m_LineEndCount);
    }
    if (showGround) m_GroundPipeline.Draw(commands, kScreenVertexCount);
    m_SkyPipeline.Draw(commands, kScreenVertexCount);
}

}  // namespace cairn::render
