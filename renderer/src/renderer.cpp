#include <cairn/renderer/renderer.h>

#include <glm/matrix.hpp>

#include <optional>
#include <string>
#include <utility>

#include "occlusion_pass.h"
#include "scene_pass.h"
#include "shadow_pass.h"
#include "swapchain.h"
#include "ui_pass.h"

namespace cairn {
namespace {

constexpr gpu::Access kDrawing{
    VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
        VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
    VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT};

render::Uniforms DescribeFrame(const Frame& frame, glm::uvec2 size, bool occluded) {
    const glm::mat4 view = frame.camera.GetView();
    const glm::mat4 projection = frame.camera.GetProjection(size);
    const glm::mat3 axes = glm::transpose(glm::mat3(view));
    const Environment& environment = frame.environment;
    render::Uniforms uniforms{.eye = frame.camera.position,
                              .nearPlane = frame.camera.nearPlane,
                              .rayRight = axes[0] / projection[0][0],
                              .fogDistance = environment.fogDistance,
                              .rayDown = axes[1] / projection[1][1],
                              .occlusionRadius = occluded ? environment.occlusionRadius : 0,
                              .rayForward = -axes[2],
                              .groundHeight = environment.groundHeight,
                              .sunDirection = glm::normalize(environment.sunDirection),
                              .showGround = environment.showGround ? 1U : 0U,
                              .pictureSize = size,
                              .shadowDistance = environment.shadowDistance};
    uniforms.worldToClip[render::kCameraView] = projection * view;
    const detail::Anchors& anchors = detail::Drawing::Of(frame.drawList).anchors;
    uniforms.anchorBlend = anchors.blend;
    uniforms.anchors = {static_cast<std::uint32_t>(anchors.address),
                        static_cast<std::uint32_t>(anchors.address >> 32U)};
    render::ShadowPass::Aim(frame, size, uniforms);
    return uniforms;
}

}  // namespace

/// One frame is in flight at a time: the device draws it while the host simulates the next.
struct Renderer::Passes {
    void Resize(glm::uvec2 newSize) {
        const VkPhysicalDeviceLimits& limits = device.GetLimits();
        if (newSize.x == 0 || newSize.y == 0 || newSize.x > limits.maxFramebufferWidth ||
            newSize.y > limits.maxFramebufferHeight) {
            throw gpu::Error("cannot draw a picture of " + std::to_string(newSize.x) + " by " +
                             std::to_string(newSize.y) + " pixels");
        }
        if (newSize == size) return;
        size = {0, 0};  // If memory runs out half way, the next frame starts again.
        occlusion.Resize(newSize);
        scene.Resize(newSize);
        size = newSize;
    }

    /// Leaves the commands open, for the caller to add a copy of the picture.
    void Record(const Frame& frame, glm::uvec2 pictureSize) {
        if (commands.IsRecording()) meshes.Forget();  // The last frame failed half way.
        commands.Begin();
        Resize(pictureSize);

        const bool occluded = quality == RenderQuality::Full && frame.environment.occlusionRadius > 0;
        uniforms.Refill<render::Uniforms>(commands, 1).front() = DescribeFrame(frame, size, occluded);
        bindings.SetUniforms(uniforms.GetContents());
        meshes.Prepare(commands, frame.drawList);
        scene.Prepare(commands, frame.drawList);
        ui.Prepare(commands, detail::Drawing::Of(frame.drawList).overlay, size);
        commands.Barrier(gpu::kTransfer, kDrawing);

        bindings.Bind(commands);
        shadows.Draw(commands, meshes);
        occlusion.Draw(commands, meshes, occluded);
        scene.Draw(commands, meshes, frame.environment.showGround);
        ui.Draw(commands, scene.GetPicture());
        scene.GetPicture().ChangeLayout(commands, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    }

    const gpu::Device& device;
    RenderQuality quality;
    glm::uvec2 size{0};
    render::Bindings bindings{device};
    render::StagedBuffer uniforms{device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
    render::MeshBatches meshes{device};
    render::ShadowPass shadows{device, bindings};
    render::OcclusionPass occlusion{device, bindings};
    render::ScenePass scene{device, bindings, quality == RenderQuality::Full};
    render::UiPass ui{device, bindings};
    std::optional<render::Swapchain> swapchain;
    gpu::CommandBuffer commands{device};
};

Renderer::Renderer(const gpu::Device& device, RenderQuality quality) : m_Passes(new Passes{device, quality}) {}

Renderer::~Renderer() = default;

void Renderer::Present(const Frame& frame, glm::uvec2 windowSize) {
    Passes& passes = *m_Passes;
    render::Swapchain& swapchain = passes.swapchain ? *passes.swapchain : passes.swapchain.emplace(passes.device);
    passes.commands.Wait();
    if (!swapchain.Acquire(windowSize)) return;
    passes.Record(frame, swapchain.GetSize());
    swapchain.Present(passes.commands, passes.scene.GetPicture());
}

Picture Renderer::Capture(const Frame& frame, glm::uvec2 size) {
    m_Passes->Record(frame, size);

    gpu::CommandBuffer& commands = m_Passes->commands;
    const render::Image& image = m_Passes->scene.GetPicture();
    const gpu::Buffer readback(m_Passes->device, sizeof(Color) * size.x * size.y, gpu::Memory::Readback);
    const VkBufferImageCopy region{.imageSubresource = render::kColorLayer, .imageExtent = image.GetExtent()};
    commands.Api().vkCmdCopyImageToBuffer(commands.Get(), image.Get(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                          readback.Get(), 1, &region);
    commands.Barrier(gpu::kTransfer, gpu::kHostRead);
    commands.Submit();
    commands.Wait();

    const std::span<Color> bgra = readback.Mapped<Color>();
    Picture picture{size, {bgra.begin(), bgra.end()}};
    for (Color& pixel : picture.pixels) std::swap(pixel.red, pixel.blue);
    return picture;
}

}  // namespace cairn
