#include <cairn/gpu/storage_set.h>

#include <string>
#include <vector>

namespace cairn::gpu {

StorageSet::StorageSet(const Device& device, std::uint32_t bindingCount) : m_Device(&device) {
    if (bindingCount > device.GetLimits().maxPerStageDescriptorStorageBuffers) {
        throw Error("the device cannot bind " + std::to_string(bindingCount) + " storage buffers to one shader");
    }
    const VolkDeviceTable& api = device.Api();
    std::vector<VkDescriptorSetLayoutBinding> bindings(bindingCount);
    for (std::uint32_t binding = 0; binding < bindingCount; ++binding) {
        bindings[binding] = {binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    }
    m_Layout = device.Create(api.vkCreateDescriptorSetLayout, api.vkDestroyDescriptorSetLayout,
                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                              .bindingCount = bindingCount,
                              .pBindings = bindings.data()},
                             "create a descriptor set layout");

    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, bindingCount};
    m_Pool = device.Create(
        api.vkCreateDescriptorPool, api.vkDestroyDescriptorPool,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size},
        "create a descriptor pool");

    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = m_Pool.Get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &m_Layout.Get()};
    Check(api.vkAllocateDescriptorSets(device.Get(), &info, &m_Set), "allocate a descriptor set");
}

void StorageSet::Set(std::uint32_t binding, const Buffer& buffer) {
    if (buffer.GetSize() > m_Device->GetLimits().maxStorageBufferRange) {
        throw Error("the device cannot bind a storage buffer of " + std::to_string(buffer.GetSize()) + " bytes",
                    VK_ERROR_OUT_OF_DEVICE_MEMORY);
    }
    const VkDescriptorBufferInfo range{.buffer = buffer.Get(), .range = VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = m_Set,
                                     .dstBinding = binding,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                     .pBufferInfo = &range};
    m_Device->Api().vkUpdateDescriptorSets(m_Device->Get(), 1, &write, 0, nullptr);
}

}  // namespace cairn::gpu
