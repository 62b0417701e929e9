#include "display.h"

namespace cairn::detail {
namespace {

RenderQuality DefaultQuality(const gpu::Device& device) {
    const bool isSoftware = device.GetProperties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    const bool isInteractive = device.GetSurface() != VK_NULL_HANDLE;
    return isSoftware && isInteractive ? RenderQuality::Draft : RenderQuality::Full;
}

}  // namespace

Display::Display(const EngineSettings& settings, Input& input)
    : window(!settings.headless && Window::IsAvailable()
                 ? std::make_unique<Window>(settings.title, settings.size, input)
                 : nullptr),
      device(window ? window->GetDeviceOptions() : gpu::DeviceOptions{.graphics = true}),
      renderer(device, settings.quality.value_or(DefaultQuality(device))) {}

}  // namespace cairn::detail
