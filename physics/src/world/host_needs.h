#pragma once

#include "world/world.h"

#include <vector>

namespace cairn::detail {

// Which bodies a step must call the user's code for, or do other work on that no device can.
class HostNeeds {
public:
    explicit HostNeeds(const World& world);

    [[nodiscard]] bool IsEmpty() const;
    [[nodiscard]] CpuFallback Of(uint slot) const;

private:
    const World& m_World;
    uint m_HookFlags;
    std::vector<Aabb> m_ParticleBounds;  // where the particles of each set may go in this step
    std::vector<uint> m_ParticleBodies;  // that they are attached to or have touched, in rising order
};

}  // namespace cairn::detail
