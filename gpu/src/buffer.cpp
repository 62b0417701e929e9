#include <cairn/gpu/buffer.h>

namespace cairn::gpu {

Buffer::Buffer(const Device& device, VkDeviceSize size, Memory memory, VkBufferUsageFlags usage) : m_Size(size) {
    if (size == 0) throw Error("cannot create a buffer of 0 bytes");
    constexpr VkBufferUsageFlags kAlways = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const VolkDeviceTable& api = device.Api();
    m_Buffer = device.Create(api.vkCreateBuffer, api.vkDestroyBuffer,
                             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage | kAlways},
                             "create a buffer");

    const bool mapped = memory != Memory::DeviceLocal;
    const VkMemoryPropertyFlags required =
        mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryPropertyFlags preferred = memory == Memory::Readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
    VkMemoryRequirements requirements;
    api.vkGetBufferMemoryRequirements(device.Get(), Get(), &requirements);
    m_Memory = device.Allocate(requirements, required, preferred, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT);
    Check(api.vkBindBufferMemory(device.Get(), Get(), m_Memory.Get(), 0), "bind a buffer's memory");
    if (mapped) Check(api.vkMapMemory(device.Get(), m_Memory.Get(), 0, VK_WHOLE_SIZE, 0, &m_Mapped), "map a buffer");

    const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = Get()};
    m_Address = api.vkGetBufferDeviceAddress(device.Get(), &address);
}

}  // namespace cairn::gpu
