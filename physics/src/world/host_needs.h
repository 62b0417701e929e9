#pragma once

#include "world/world.h"

namespace cairn::detail {

// Which bodies a step must call the user's code for, or do other work on that no device can.
class HostNeeds {
public:
    explicit HostNeeds(const World& world) : m_World(world), m_HookFlags(world.hooks.Flags()) {}

    [[nodiscard]] bool IsEmpty() const;
    [[nodiscard]] CPUFallback Of(uint slot) const;

private:
    const World& m_World;
    uint m_HookFlags;
};

}  // namespace cairn::detail
