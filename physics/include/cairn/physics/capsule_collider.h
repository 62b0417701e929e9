#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid cylinder along Y with a hemisphere on each end.
class CapsuleCollider : public Collider {
public:
    /// Takes the radius and half the length of the cylinder, without the caps, in metres. The latter may be 0.
    CapsuleCollider(float radius, float halfHeight);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Capsule; }

    /// In metres.
    void SetRadius(float radius);
    [[nodiscard]] float GetRadius() const { return m_Radius; }

    /// Without the caps, in metres.
    void SetHalfHeight(float halfHeight);
    [[nodiscard]] float GetHalfHeight() const { return m_HalfHeight; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.lengths = {&m_Radius, &m_HalfHeight}}; }

    float m_Radius;
    float m_HalfHeight;
};

}  // namespace cairn
