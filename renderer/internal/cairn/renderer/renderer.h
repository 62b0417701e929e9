#pragma once

#include <cairn/renderer/camera.h>
#include <cairn/renderer/draw_list.h>
#include <cairn/renderer/environment.h>
#include <cairn/renderer/picture.h>
#include <cairn/renderer/render_quality.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>

namespace cairn {

namespace gpu {
class Device;
}

/// What to draw, from where, and in what light.
struct Frame {
    DrawList drawList;
    Camera camera;
    Environment environment;
};

/// Draws frames, to a window or to memory. Every member throws std::runtime_error, with the cause, if Vulkan fails.
class Renderer {
public:
    /// The device must have been made for graphics, and must outlive the renderer.
    explicit Renderer(const gpu::Device& device, RenderQuality quality = RenderQuality::Full);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Shows a frame on the device's surface, whose window now has this many pixels, and returns while the device is
    /// still drawing. It draws nothing if the window cannot take a frame just now.
    void Present(const Frame& frame, glm::uvec2 windowSize);
    /// Draws a frame and waits for its pixels. It needs no display.
    [[nodiscard]] Picture Capture(const Frame& frame, glm::uvec2 size);

private:
    struct Passes;
    std::unique_ptr<Passes> m_Passes;
};

}  // namespace cairn
