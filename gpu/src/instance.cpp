#include <cairn/gpu/instance.h>

#include <cairn/gpu/error.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "loader.h"

namespace cairn::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

PFN_vkGetInstanceProcAddr OpenLoader() {
    static const PFN_vkGetInstanceProcAddr kEntryPoint = CairnOpenVulkanLoader();
    if (kEntryPoint == nullptr) throw Error("no Vulkan loader is installed");
    return kEntryPoint;
}

bool IsValidationRequested() {
    const char* value = std::getenv("CAIRN_VULKAN_VALIDATION");
    return value != nullptr && std::string_view(value) == "1";
}

VKAPI_ATTR VkBool32 VKAPI_CALL Report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    std::fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on drivers and layers that happen to be installed.
constexpr VkDebugUtilsMessengerCreateInfoEXT kMessenger{
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
    .pfnUserCallback = Report};

constexpr VkValidationFeatureEnableEXT kSynchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
constexpr VkValidationFeaturesEXT kValidation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .pNext = &kMessenger,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &kSynchronization};

}  // namespace

Instance::Instance(std::span<const char* const> extensions) : m_GetProcAddr(OpenLoader()) {
    const bool validate = IsValidationRequested();
    std::vector<const char*> enabled(extensions.begin(), extensions.end());
    if (validate) {
        enabled.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        enabled.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Cairn", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &kValidation : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &kValidationLayer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(enabled.size()),
                                    .ppEnabledExtensionNames = enabled.data()};
    const VkResult result = CAIRN_INSTANCE_FUNCTION(*this, vkCreateInstance)(&info, nullptr, &m_Instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw Error("CAIRN_VULKAN_VALIDATION is 1, but the Khronos validation layer is not installed", result);
    }
    Check(result, "start Vulkan");
    m_Ownership =
        std::shared_ptr<VkInstance_T>(m_Instance, [destroy = CAIRN_INSTANCE_FUNCTION(*this, vkDestroyInstance)](
                                                      VkInstance instance) { destroy(instance, nullptr); });

    if (validate) {
        const auto createMessenger = CAIRN_INSTANCE_FUNCTION(*this, vkCreateDebugUtilsMessengerEXT);
        VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
        Check(createMessenger(m_Instance, &kMessenger, nullptr, &messenger), "listen to the validation layer");
        m_Messenger = {m_Instance, messenger, CAIRN_INSTANCE_FUNCTION(*this, vkDestroyDebugUtilsMessengerEXT)};
    }
}

Instance::Instance(VkInstance instance, PFN_vkGetInstanceProcAddr getProcAddr)
    : m_GetProcAddr(getProcAddr != nullptr ? getProcAddr : OpenLoader()), m_Instance(instance) {}

}  // namespace cairn::gpu
