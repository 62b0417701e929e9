#include <cairn/gpu/timestamps.h>

namespace cairn::gpu {

Timestamps::Timestamps(const Device& device, std::uint32_t count)
    : m_Device(&device),
      m_Count(count),
      m_Pool(device.Create(device.Api().vkCreateQueryPool, device.Api().vkDestroyQueryPool,
                           {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                            .queryType = VK_QUERY_TYPE_TIMESTAMP,
                            .queryCount = count},
                           "create timestamp queries")) {}

void Timestamps::Reset(CommandBuffer& commands) const {
    commands.Api().vkCmdResetQueryPool(commands.Get(), m_Pool.Get(), 0, m_Count);
}

void Timestamps::Mark(CommandBuffer& commands, std::uint32_t mark) const {
    if (m_Device->GetQueueProperties().timestampValidBits == 0) return;
    commands.Api().vkCmdWriteTimestamp2(commands.Get(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, m_Pool.Get(), mark);
}

float Timestamps::GetMilliseconds(std::uint32_t from, std::uint32_t to) const {
    const auto read = [this](std::uint32_t mark, std::uint64_t& ticks) {
        return m_Device->Api().vkGetQueryPoolResults(m_Device->Get(), m_Pool.Get(), mark, 1, sizeof(ticks), &ticks,
                                                     sizeof(ticks), VK_QUERY_RESULT_64_BIT) == VK_SUCCESS;
    };
    const std::uint32_t bits = m_Device->GetQueueProperties().timestampValidBits;
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    if (bits == 0 || !read(from, start) || !read(to, end)) return 0;

    constexpr float kMillisecondsPerNanosecond = 1e-6f;
    const std::uint64_t ticks = (end - start) & (~std::uint64_t{0} >> (64 - bits));  // The clock may have wrapped.
    return static_cast<float>(ticks) * m_Device->GetLimits().timestampPeriod * kMillisecondsPerNanosecond;
}

}  // namespace cairn::gpu
