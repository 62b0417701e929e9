#include "occlusion_pass.h"

#include "shaders.h"

namespace cairn::render {
namespace {

constexpr VkFormat kOcclusionFormat = VK_FORMAT_R8_UNORM;

}  // namespace

OcclusionPass::OcclusionPass(const gpu::Device& device, Bindings& bindings)
    : m_Device(device),
      m_Bindings(bindings),
      m_DepthPipeline(device, bindings,
                      {.target = {.depth = kDepthFormat},
                       .vertexShader = shaders::kDepthVert,
                       .vertices = MeshBatches::GetDepthLayout()}),
      m_OcclusionPipeline(device, bindings,
                          {.target = {.color = kOcclusionFormat},
                           .vertexShader = shaders::kScreenVert,
                           .fragmentShader = shaders::kOcclusionFrag}) {}

void OcclusionPass::Resize(glm::uvec2 size) {
    m_Depth =
        Image(m_Device, {size, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    m_Occlusion =
        Image(m_Device, {size, kOcclusionFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    m_Bindings.SetImage(kDepthBinding, m_Depth);
    m_Bindings.SetImage(kOcclusionBinding, m_Occlusion);
}

void OcclusionPass::Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool enabled) {
    if (enabled) {
        DrawDepth(commands, meshes);
        m_Depth.ChangeLayout(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        const VkRenderingAttachmentInfo color = m_Occlusion.Attach(commands);
        const Rendering rendering(commands, m_Occlusion.GetSize(), &color, nullptr);
        m_OcclusionPipeline.Draw(commands, kScreenVertexCount);
    }
    m_Occlusion.ChangeLayout(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void OcclusionPass::DrawDepth(gpu::CommandBuffer& commands, const MeshBatches& meshes) {
    const VkRenderingAttachmentInfo depth = m_Depth.Attach(commands);
    const Rendering rendering(commands, m_Depth.GetSize(), nullptr, &depth);
    m_DepthPipeline.Bind(commands);
    m_Bindings.Push(commands, kCameraView);
    meshes.Draw(commands);
}

}  // namespace cairn::render
