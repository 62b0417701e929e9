#include "context.h"

#include "shaders.h"

#include <algorithm>

namespace cairn::detail::vulkan {
namespace {

constexpr std::array kCode{
#define CAIRN_PASS(Name, solves, bytes) std::span<const std::uint32_t>(shaders::k##Name##Comp),
#include "passes.inl"
};

}  // namespace

Context::Context(const std::optional<gpu::DeviceHandles>& handles)
    : m_Device(handles ? gpu::Device(*handles) : gpu::Device()), m_ModelSet(m_Device, kBindingCount) {}

const gpu::ComputePipeline& Context::PipelineOf(Pass pass, uint solver) {
    const auto index = static_cast<std::size_t>(pass);
    const std::array variant{kPasses[index].solves ? solver : kPlainSolver};
    const std::scoped_lock lock(m_PipelineMutex);
    std::optional<gpu::ComputePipeline>& pipeline = m_Pipelines[index][variant[0]];
    if (pipeline) return *pipeline;
    return pipeline.emplace(
        m_Device, kCode[index],
        gpu::ComputeInterface{.set = m_ModelSet.GetLayout(),
                              .pushConstantSize = std::max(sizeof(ScanConstants), sizeof(SortConstants)),
                              .specialization = variant});
}

void Context::Submit(gpu::CommandBuffer& commands, std::span<const VkSemaphoreSubmitInfo> signals) {
    const std::scoped_lock lock(m_QueueMutex);
    commands.Submit({}, signals);
}

void Context::Run(gpu::CommandBuffer& commands) {
    Submit(commands);
    commands.Wait();
}

}  // namespace cairn::detail::vulkan
