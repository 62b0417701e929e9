#include "bindings.h"

#include <array>

namespace cairn::render {
namespace {

constexpr VkShaderStageFlags kStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr VkDescriptorType kUniforms = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
constexpr VkDescriptorType kTexture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;

gpu::Owned<VkSampler> CreateSampler(const gpu::Device& device, VkFilter filter, VkBool32 compare) {
    return device.Create(device.Api().vkCreateSampler, device.Api().vkDestroySampler,
                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                          .magFilter = filter,
                          .minFilter = filter,
                          .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                          .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                          .compareEnable = compare,
                          .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL},
                         "create a sampler");
}

}  // namespace

Bindings::Bindings(const gpu::Device& device)
    : m_Device(device),
      m_NearestSampler(CreateSampler(device, VK_FILTER_NEAREST, VK_FALSE)),
      m_LinearSampler(CreateSampler(device, VK_FILTER_LINEAR, VK_FALSE)),
      m_ShadowSampler(CreateSampler(device, VK_FILTER_LINEAR, VK_TRUE)) {
    const VolkDeviceTable& api = device.Api();
    constexpr std::uint32_t kTextureCount = 4;
    const std::array<VkDescriptorSetLayoutBinding, 1 + kTextureCount> bindings{{
        {kUniformsBinding, kUniforms, 1, kStages},
        {kShadowBinding, kTexture, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &m_ShadowSampler.Get()},
        {kDepthBinding, kTexture, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &m_NearestSampler.Get()},
        {kOcclusionBinding, kTexture, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &m_LinearSampler.Get()},
        {kAtlasBinding, kTexture, 1, VK_SHADER_STAGE_FRAGMENT_BIT, &m_LinearSampler.Get()},
    }};
    m_SetLayout = device.Create(api.vkCreateDescriptorSetLayout, api.vkDestroyDescriptorSetLayout,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                 .bindingCount = bindings.size(),
                                 .pBindings = bindings.data()},
                                "create a descriptor set layout");
    m_PipelineLayout = device.CreatePipelineLayout(m_SetLayout.Get(), kStages, sizeof(std::uint32_t));

    const std::array<VkDescriptorPoolSize, 2> sizes{{{kUniforms, 1}, {kTexture, kTextureCount}}};
    m_Pool = device.Create(api.vkCreateDescriptorPool, api.vkDestroyDescriptorPool,
                           {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                            .maxSets = 1,
                            .poolSizeCount = sizes.size(),
                            .pPoolSizes = sizes.data()},
                           "create a descriptor pool");
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = m_Pool.Get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &m_SetLayout.Get()};
    gpu::Check(api.vkAllocateDescriptorSets(device.Get(), &info, &m_Set), "allocate a descriptor set");
}

void Bindings::SetUniforms(const gpu::Buffer& buffer) {
    const VkDescriptorBufferInfo info{.buffer = buffer.Get(), .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = m_Set,
                                     .dstBinding = kUniformsBinding,
                                     .descriptorCount = 1,
                                     .descriptorType = kUniforms,
                                     .pBufferInfo = &info};
    m_Device.Api().vkUpdateDescriptorSets(m_Device.Get(), 1, &write, 0, nullptr);
}

void Bindings::SetImage(std::uint32_t binding, const Image& image) {
    const VkDescriptorImageInfo info{.imageView = image.GetView(),
                                     .imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = m_Set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = kTexture,
                                     .pImageInfo = &info};
    m_Device.Api().vkUpdateDescriptorSets(m_Device.Get(), 1, &write, 0, nullptr);
}

void Bindings::Bind(gpu::CommandBuffer& commands) const {
    commands.Api().vkCmdBindDescriptorSets(commands.Get(), VK_PIPELINE_BIND_POINT_GRAPHICS, GetLayout(), 0, 1, &m_Set,
                                           0, nullptr);
}

void Bindings::Push(gpu::CommandBuffer& commands, std::uint32_t value) const {
    commands.Api().vkCmdPushConstants(commands.Get(), GetLayout(), kStages, 0, sizeof(value), &value);
}

}  // namespace cairn::render
