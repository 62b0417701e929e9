#include "world/host_needs.h"

namespace cairn::detail {

bool HostNeeds::IsEmpty() const {
    return m_HookFlags == 0 && m_World.pairRoutines.IsEmpty() && m_World.bodies.CountWith(kBodyBreakable) == 0;
}

CPUFallback HostNeeds::Of(uint slot) const {
    const BodySurface& body = m_World.bodies.surfaces[slot];
    if ((body.flags & m_HookFlags) != 0) return CPUFallback::Hook;
    if ((body.flags & kBodyBreakable) != 0) return CPUFallback::Breakable;
    if (HasShape(body) && m_World.pairRoutines.MayServe(m_World.bodies.forms[slot])) return CPUFallback::Routine;
    return CPUFallback::None;
}

}  // namespace cairn::detail
