#pragma once

#include <cairn/gpu/command_buffer.h>
#include <cairn/gpu/device.h>

#include <cstdint>

namespace cairn::gpu {

/// Numbered marks on the device's clock. On a queue that has no clock, every interval is 0.
class Timestamps {
public:
    Timestamps(const Device& device, std::uint32_t count);

    /// Clears every mark. Record it before the first Mark() of each submission.
    void Reset(CommandBuffer& commands) const;
    /// Notes the time at which all earlier commands have finished.
    void Mark(CommandBuffer& commands, std::uint32_t mark) const;
    /// The time between two marks of a finished submission, or 0 if it left out either.
    [[nodiscard]] float GetMilliseconds(std::uint32_t from, std::uint32_t to) const;

private:
    const Device* m_Device;
    std::uint32_t m_Count;
    Owned<VkQueryPool> m_Pool;
};

}  // namespace cairn::gpu
