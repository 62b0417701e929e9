#include "scene_pass.h"

#include <array>
#include <cstddef>

#include "shaders.h"

namespace cairn::render {
namespace {

constexpr TargetFormats kSceneFormats{kColorFormat, kDepthFormat, kSampleCount};

constexpr std::array<VkVertexInputBindingDescription, 1> kLineBuffers{{{0, sizeof(DrawList::LineEnd)}}};
constexpr std::array<VkVertexInputAttributeDescription, 2> kLineAttributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(DrawList::LineEnd, position)},
    {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(DrawList::LineEnd, color)},
}};

}  // namespace

ScenePass::ScenePass(const gpu::Device& device, const Bindings& bindings)
    : m_Device(device),
      m_Bindings(bindings),
      m_LineEnds(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
      m_MeshPipeline(device, bindings,
                     {kSceneFormats, shaders::kMeshVert, shaders::kMeshFrag, MeshBatches::GetShadingLayout()}),
      m_LinePipeline(device, bindings,
                     {.target = kSceneFormats,
                      .vertexShader = shaders::kLineVert,
                      .fragmentShader = shaders::kLineFrag,
                      .vertices = {kLineBuffers, kLineAttributes},
                      .topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST}),
      // Set back, so that a floor or a line at the same height shows instead of flickering.
      m_GroundPipeline(device, bindings,
                       {.target = kSceneFormats,
                        .vertexShader = shaders::kGroundVert,
                        .fragmentShader = shaders::kGroundFrag,
                        .setBack = 1}),
      m_SkyPipeline(device, bindings, {kSceneFormats, shaders::kScreenVert, shaders::kSkyFrag}) {}

void ScenePass::Resize(glm::uvec2 size) {
    m_Samples = Image(m_Device, {size, kColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, kSampleCount});
    m_Depth = Image(m_Device, {size, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, kSampleCount});
    m_Picture =
        Image(m_Device, {size, kColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
}

void ScenePass::Prepare(gpu::CommandBuffer& commands, const DrawList& list) {
    m_LineEnds.Upload(commands, list.GetLineEnds());
    m_LineEndCount = list.GetLineEnds().size();
}

void ScenePass::Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool showGround) {
    const VkRenderingAttachmentInfo resolved = m_Picture.Attach(commands);
    VkRenderingAttachmentInfo color = m_Samples.Attach(commands);
    VkRenderingAttachmentInfo depth = m_Depth.Attach(commands);
    color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
    color.resolveImageView = resolved.imageView;
    color.resolveImageLayout = resolved.imageLayout;
    color.storeOp = depth.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;

    // Near things come first, so that what they hide is never shaded.
    const Rendering rendering(commands, m_Picture.GetSize(), &color, &depth);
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
