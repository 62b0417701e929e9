#include <cairn/gpu/compute_pipeline.h>

#include <vector>

namespace cairn::gpu {

ComputePipeline::ComputePipeline(const Device& device, std::span<const std::uint32_t> spirv,
                                 const ComputeInterface& takes)
    : m_Layout(device.CreatePipelineLayout(takes.set, VK_SHADER_STAGE_COMPUTE_BIT, takes.pushConstantSize)) {
    constexpr std::uint32_t kWordSize = sizeof(std::uint32_t);
    std::vector<VkSpecializationMapEntry> entries(takes.specialization.size());
    for (std::uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, id * kWordSize, kWordSize};
    const VkSpecializationInfo specialization{static_cast<std::uint32_t>(entries.size()), entries.data(),
                                              takes.specialization.size_bytes(), takes.specialization.data()};

    const Owned<VkShaderModule> shader = device.CreateShaderModule(spirv);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = shader.Get(),
                                                     .pName = "main",
                                                     .pSpecializationInfo = &specialization},
                                           .layout = m_Layout.Get()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    Check(device.Api().vkCreateComputePipelines(device.Get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "create a compute pipeline");
    m_Pipeline = {device.Get(), pipeline, device.Api().vkDestroyPipeline};
}

}  // namespace cairn::gpu
