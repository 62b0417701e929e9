#include "support/backend.h"

#ifdef CAIRN_WITH_VULKAN
#include <cairn/physics_vulkan.h>
#endif

namespace cairn::test {
namespace {

/// Holds the back end from the first test to the last. A static would outlive the validation layer's own statics.
struct VulkanEnvironment : testing::Environment {
#ifdef CAIRN_WITH_VULKAN
    void SetUp() override { backend = CreateVulkanBackend(); }
#endif
    void TearDown() override { backend.reset(); }

    std::shared_ptr<GPUBackend> backend;
};

const auto* const kVulkan = static_cast<VulkanEnvironment*>(testing::AddGlobalTestEnvironment(new VulkanEnvironment));

Backend current = Backend::CPU;

}  // namespace

std::ostream& operator<<(std::ostream& stream, Backend backend) {
    return stream << (backend == Backend::CPU ? "CPU" : "Vulkan");
}

Backend CurrentBackend() { return current; }
UsingBackend::UsingBackend(Backend backend) { current = backend; }
UsingBackend::~UsingBackend() { current = Backend::CPU; }

std::vector<Backend> BuiltBackends() {
#ifdef CAIRN_WITH_VULKAN
    return {Backend::CPU, Backend::Vulkan};
#else
    return {Backend::CPU};
#endif
}

std::shared_ptr<GPUBackend> SharedGPUBackend(Backend backend) {
    return backend == Backend::Vulkan ? kVulkan->backend : nullptr;
}

}  // namespace cairn::test
