#include "uploader.h"

#include <algorithm>
#include <bit>

namespace cairn::detail::vulkan {

std::size_t Uploader::Flush() {
    constexpr std::size_t kMostKept = 1U << 24U;  // bytes; a level's meshes need not be held for ever
    const std::size_t size = m_Bytes.size();
    if (size == 0) return 0;
    m_Commands.Begin();
    if (m_Staging.Mapped().size() > kMostKept) m_Staging = {};
    m_Staging.Reserve(m_Context.GetDevice(), size > kMostKept ? size : std::bit_ceil(size), gpu::Memory::Upload);
    std::ranges::copy(m_Bytes, m_Staging.Mapped().begin());
    m_Commands.Barrier(gpu::kCompute | gpu::kTransfer, gpu::kTransfer);
    for (const Copy& copy : m_Copies)
        m_Commands.Copy(m_Staging.GetBuffer(), *copy.buffer, copy.size, copy.from, copy.to);
    m_Context.Submit(m_Commands);

    m_Copies.clear();
    m_Bytes.clear();
    if (size > kMostKept) m_Bytes.shrink_to_fit();
    return size;
}

}  // namespace cairn::detail::vulkan
