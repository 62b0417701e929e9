#pragma once

#include <cairn/gpu/buffer.h>
#include <cairn/gpu/device.h>

#include <cstdint>

namespace cairn::gpu {

/// A descriptor set of storage buffers for compute shaders, at bindings 0 and up. Sets of one size are compatible.
class StorageSet {
public:
    StorageSet(const Device& device, std::uint32_t bindingCount);

    /// Points a binding at the whole of a buffer. Commands that were recorded with the set must have finished, and
    /// cannot be submitted again.
    void Set(std::uint32_t binding, const Buffer& buffer);

    [[nodiscard]] const VkDescriptorSet& Get() const { return m_Set; }
    [[nodiscard]] VkDescriptorSetLayout GetLayout() const { return m_Layout.Get(); }

private:
    const Device* m_Device;
    Owned<VkDescriptorSetLayout> m_Layout;
    Owned<VkDescriptorPool> m_Pool;
    VkDescriptorSet m_Set = VK_NULL_HANDLE;
};

}  // namespace cairn::gpu
