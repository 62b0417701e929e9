#include "world/host_needs.h"

namespace cairn::detail {

bool HostNeeds::IsEmpty() const {
    return m_HookFlags == 0 && m_World.pairRoutines.IsEmpty() && m_World.bodies.CountWith(kBodyBreakable) == 0;
}

CpuFallback HostNeeds::Of(uint slot) const {
    const BodySurface& body = m_World.bodies.surfaces[slot];
    if ((body.flags & m_HookFlags) != 0) return CpuFallback::Hook;
    if ((body.flags & kBodyBreakable) != 0) return CpuFallback::Breakable;
    if (HasShape(body) && m_World.pairRoutines.MayServe(m_World.bodies.forms[slot])) return CpuFallback::Routine;
    return CpuFallback::None;
}

}  // namespace cairn::detail
