#include "shadow_pass.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "look_along.h"
#include "shaders.h"

namespace cairn::render {
namespace {

constexpr VkFormat kMapFormat = VK_FORMAT_D16_UNORM;
/// Where the slices begin and end, as fractions of the shadow distance.
constexpr std::array<float, kCascadeCount + 1> kSliceEdges{0, 0.12f, 0.36f, 1};
/// How far towards the sun a caster may be, in radii of its cascade. At 16 bits, a step of depth stays under a texel.
constexpr float kCasterReach = 12;

struct Sphere {
    glm::vec3 center;
    float radius;
};

/// The least sphere round a slice of the view. It keeps its size as the camera turns, so shadows do not swim.
Sphere BoundSlice(const Camera& camera, glm::uvec2 pictureSize, float from, float to) {
    const glm::vec3 forward = camera.GetRay(glm::vec2(pictureSize) / 2.0f, pictureSize).direction;
    const float cosine = glm::dot(forward, camera.GetRay({0, 0}, pictureSize).direction);
    const float spread = std::sqrt(1 - cosine * cosine) / cosine;  // Distance of a corner from the axis, at depth 1.
    const float depth = std::min(to, (from + to) / 2 * (1 + spread * spread));
    return {camera.position + depth * forward, std::hypot(to - depth, to * spread)};
}

}  // namespace

ShadowPass::ShadowPass(const gpu::Device& device, Bindings& bindings)
    : m_Bindings(bindings),
      m_Maps(device, {.size = glm::uvec2(kShadowMapSize),
                      .format = kMapFormat,
                      .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                      .layers = kCascadeCount}),
      m_Pipeline(device, bindings,
                 {.target = {.depth = kMapFormat},
                  .vertexShader = shaders::kDepthVert,
                  .vertices = MeshBatches::GetDepthLayout(),
                  .setBack = 1.5f}) {
    bindings.SetImage(kShadowBinding, m_Maps);
}

void ShadowPass::Aim(const Frame& frame, glm::uvec2 pictureSize, Uniforms& uniforms) {
    const glm::mat3 sunView = LookAlong(-frame.environment.sunDirection);
    const float distance = frame.environment.shadowDistance;
    for (uint cascade = 0; cascade < kCascadeCount; ++cascade) {
        const auto [center, radius] =
            BoundSlice(frame.camera, pictureSize, distance * kSliceEdges[cascade], distance * kSliceEdges[cascade + 1]);
        // Moving by whole texels keeps the edges of shadows from crawling.
        const float texel = 2 * radius / kShadowMapSize;
        const glm::vec3 middle = glm::round(sunView * center / texel) * texel;
        const glm::mat4 projection =
            glm::orthoRH_ZO(middle.x - radius, middle.x + radius, middle.y + radius, middle.y - radius,
                            radius - middle.z, -kCasterReach * radius - middle.z);
        uniforms.worldToClip[cascade] = projection * glm::mat4(sunView);
        uniforms.shadowTexels[static_cast<int>(cascade)] = texel;
    }
}

void ShadowPass::Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes) {
    for (uint cascade = 0; cascade < kCascadeCount; ++cascade) {
        const VkRenderingAttachmentInfo depth = m_Maps.Attach(commands, cascade);
        const Rendering rendering(commands, m_Maps.GetSize(), nullptr, &depth);
        m_Pipeline.Bind(commands);
        m_Bindings.Push(commands, cascade);
        meshes.Draw(commands);
    }
    m_Maps.ChangeLayout(commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

}  // namespace cairn::render
