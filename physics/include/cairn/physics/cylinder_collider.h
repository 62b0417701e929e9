#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid, truly round cylinder along Y.
class CylinderCollider : public Collider {
public:
    /// Takes the radius and half the length, in metres.
    CylinderCollider(float radius, float halfHeight);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Cylinder; }

    /// In metres.
    void SetRadius(float radius);
    [[nodiscard]] float GetRadius() const { return m_Radius; }

    /// From the origin to either end, in metres.
    void SetHalfHeight(float halfHeight);
    [[nodiscard]] float GetHalfHeight() const { return m_HalfHeight; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.lengths = {&m_Radius, &m_HalfHeight}}; }

    float m_Radius;
    float m_HalfHeight;
};

}  // namespace cairn
