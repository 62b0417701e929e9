// The Vulkan compute back end.
#pragma once

#include <cairn/physics/physics_system.h>

#include <memory>

namespace cairn {

/// A back end that makes its own headless device when acceleration is first enabled.
std::shared_ptr<GPUBackend> CreateVulkanBackend();

}  // namespace cairn
