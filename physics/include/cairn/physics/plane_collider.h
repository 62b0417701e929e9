#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// Everything below y = 0, out to 1,000,000 metres. Turn or move it, or its body, for any other plane.
///
/// It is meant for static and kinematic bodies, and reports the mass properties of a 1 m cube about its origin.
class PlaneCollider final : public Collider {
public:
    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Plane; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
};

}  // namespace cairn
