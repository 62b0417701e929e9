#pragma once

#include "effectors/loads.h"
#include "geometry/aabb.h"
#include "math/glm_boundary.h"

#include <cairn/physics/effector.h>

namespace cairn::detail {

// An effector's region and mask, in the step's own maths.
class Domain {
public:
    Domain() = default;
    // The region must have been checked.
    Domain(const EffectorRegion& region, uint mask)
        : m_Region{static_cast<uint>(region.shape),
                   {FromGlm(region.position), Normalize(FromGlm(region.rotation))},
                   FromGlm(region.halfExtents),
                   region.falloff},
          m_Mask(mask) {}

    [[nodiscard]] const loads::Region& GetRegion() const { return m_Region; }
    [[nodiscard]] uint Mask() const { return m_Mask; }
    [[nodiscard]] bool IsBounded() const { return m_Region.shape != loads::kRegionEverywhere; }
    [[nodiscard]] bool Admits(uint group) const { return (group & m_Mask) != 0; }

    [[nodiscard]] Aabb Bounds() const {
        if (!IsBounded()) return {Vec3(-kFinite), Vec3(kFinite)};
        return Apply(ToAffine(m_Region.pose), Aabb{-m_Region.halfExtents, m_Region.halfExtents});
    }

    // Whether it could act on something of this group that reaches so far from a point.
    [[nodiscard]] bool Reaches(uint group, const Vec3& point, float extent) const {
        return Admits(group) && Overlap(Bounds(), Grown({point, point}, extent));
    }

private:
    loads::Region m_Region{loads::kRegionEverywhere, IdentityPose(), Vec3(1), 0};
    uint m_Mask = 0;
};

}  // namespace cairn::detail
