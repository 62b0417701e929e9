#include <cairn/gpu/error.h>

namespace cairn::gpu {
namespace {

std::string Describe(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of host memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of device memory";
        case VK_ERROR_INITIALIZATION_FAILED: return "the Vulkan driver failed to initialise";
        case VK_ERROR_DEVICE_LOST: return "the device was lost";
        case VK_ERROR_EXTENSION_NOT_PRESENT: return "a Vulkan extension is missing";
        case VK_ERROR_FEATURE_NOT_PRESENT: return "a Vulkan feature is missing";
        case VK_ERROR_INCOMPATIBLE_DRIVER: return "no Vulkan 1.3 driver is installed";
        case VK_ERROR_SURFACE_LOST_KHR: return "the window was lost";
        default: return "Vulkan error " + std::to_string(result);
    }
}

}  // namespace

void Check(VkResult result, std::string_view action) {
    if (result < VK_SUCCESS) throw Error("cannot " + std::string(action) + ": " + Describe(result), result);
}

}  // namespace cairn::gpu
