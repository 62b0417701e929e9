#pragma once

#include "context.h"
#include "device_array.h"

#include <span>
#include <vector>

namespace cairn::detail::vulkan {

// Sends up what only an edit changes, in a submission ahead of the step's own.
class Uploader {
public:
    explicit Uploader(Context& context) : m_Context(context), m_Commands(context.GetDevice()) {}

    // The array must not be replaced before Flush().
    template <class T>
    void Write(const DeviceArray<T>& array, std::size_t first, std::type_identity_t<std::span<const T>> items) {
        if (items.empty()) return;
        m_Copies.push_back({&array.GetBuffer(), m_Bytes.size(), array.BytesOf(first), items.size_bytes()});
        const std::span<const std::byte> bytes = std::as_bytes(items);
        m_Bytes.insert(m_Bytes.end(), bytes.begin(), bytes.end());
    }

    // Returns how many bytes it has submitted, which may be none.
    std::size_t Flush();
    // Until then, no array that it wrote may be replaced.
    void Wait() { m_Commands.Wait(); }

private:
    struct Copy {
        const gpu::Buffer* buffer;
        VkDeviceSize from, to, size;
    };

    Context& m_Context;
    std::vector<std::byte> m_Bytes;
    std::vector<Copy> m_Copies;
    DeviceArray<std::byte> m_Staging;
    gpu::CommandBuffer m_Commands;
};

}  // namespace cairn::detail::vulkan
