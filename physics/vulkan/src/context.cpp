#include "context.h"

#include "layout.h"
#include "shaders.h"

#include <algorithm>

namespace cairn::detail::vulkan {

Context::Context(const std::optional<gpu::DeviceHandles>& handles)
    : m_Device(handles ? gpu::Device(*handles) : gpu::Device()), m_ModelSet(m_Device, kBindingCount) {
    const gpu::ComputeInterface takes{.set = m_ModelSet.GetLayout(),
                                      .pushConstantSize = std::max(sizeof(ScanConstants), sizeof(SortConstants))};
#define CAIRN_PASS(Name) m_Pipelines.emplace_back(m_Device, shaders::k##Name##Comp, takes);
#include "passes.inl"
#undef CAIRN_PASS
}

void Context::Run(gpu::CommandBuffer& commands) {
    {
        const std::scoped_lock lock(m_QueueMutex);
        commands.Submit();
    }
    commands.Wait();
}

}  // namespace cairn::detail::vulkan
