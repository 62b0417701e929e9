#include "graphics_pipeline.h"

#include <array>
#include <vector>

namespace cairn::render {
namespace {

constexpr VkPipelineViewportStateCreateInfo kOneViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr std::array kDynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo kDynamicViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = kDynamicStates.size(),
    .pDynamicStates = kDynamicStates.data()};

VkPipelineVertexInputStateCreateInfo DescribeInput(const VertexLayout& layout) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = static_cast<std::uint32_t>(layout.buffers.size()),
            .pVertexBindingDescriptions = layout.buffers.data(),
            .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(layout.attributes.size()),
            .pVertexAttributeDescriptions = layout.attributes.data()};
}

VkPipelineRasterizationStateCreateInfo DescribeRasterization(const PipelineDescription& description) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = description.cull,
            .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .depthBiasEnable = description.setBack > 0 ? VK_TRUE : VK_FALSE,
            .depthBiasConstantFactor = -description.setBack,
            .depthBiasSlopeFactor = -description.setBack,
            .lineWidth = 1};
}

/// Depth is reversed in every pass: greater is nearer.
VkPipelineDepthStencilStateCreateInfo DescribeDepthTest(bool enabled) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = enabled ? VK_TRUE : VK_FALSE,
            .depthWriteEnable = enabled ? VK_TRUE : VK_FALSE,
            .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
}

VkPipelineColorBlendAttachmentState DescribeBlending(const PipelineDescription& description) {
    if (description.fragmentShader.empty()) return {};  // Writes no colour.
    return {.blendEnable = description.blend ? VK_TRUE : VK_FALSE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

}  // namespace

GraphicsPipeline::GraphicsPipeline(const gpu::Device& device, const Bindings& bindings,
                                   const PipelineDescription& description) {
    std::vector<gpu::Owned<VkShaderModule>> modules;
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    const auto addStage = [&](VkShaderStageFlagBits stage, std::span<const std::uint32_t> spirv) {
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage,
                          .module = modules.emplace_back(device.CreateShaderModule(spirv)).Get(),
                          .pName = "main"});
    };
    addStage(VK_SHADER_STAGE_VERTEX_BIT, description.vertexShader);
    if (!description.fragmentShader.empty()) addStage(VK_SHADER_STAGE_FRAGMENT_BIT, description.fragmentShader);

    const TargetFormats& target = description.target;
    const std::uint32_t colorCount = target.color != VK_FORMAT_UNDEFINED ? 1 : 0;
    const auto input = DescribeInput(description.vertices);
    const auto rasterization = DescribeRasterization(description);
    const auto depthTest = DescribeDepthTest(target.depth != VK_FORMAT_UNDEFINED);
    const auto blending = DescribeBlending(description);
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = description.topology};
    const VkPipelineMultisampleStateCreateInfo multisampling{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = target.samples};
    const VkPipelineColorBlendStateCreateInfo output{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                     .attachmentCount = colorCount,
                                                     .pAttachments = &blending};
    const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = colorCount,
                                                .pColorAttachmentFormats = &target.color,
                                                .depthAttachmentFormat = target.depth};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &kOneViewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisampling,
                                            .pDepthStencilState = &depthTest,
                                            .pColorBlendState = &output,
                                            .pDynamicState = &kDynamicViewport,
                                            .layout = bindings.GetLayout()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    gpu::Check(device.Api().vkCreateGraphicsPipelines(device.Get(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
               "create a graphics pipeline");
    m_Pipeline = {device.Get(), pipeline, device.Api().vkDestroyPipeline};
}

void GraphicsPipeline::Bind(gpu::CommandBuffer& commands) const {
    commands.Api().vkCmdBindPipeline(commands.Get(), VK_PIPELINE_BIND_POINT_GRAPHICS, m_Pipeline.Get());
}

void GraphicsPipeline::Draw(gpu::CommandBuffer& commands, std::size_t vertexCount) const {
    Bind(commands);
    commands.Api().vkCmdDraw(commands.Get(), static_cast<std::uint32_t>(vertexCount), 1, 0, 0);
}

}  // namespace cairn::render
