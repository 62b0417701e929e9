#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid, truly round cone that points up Y. Its origin is halfway up, above its centre of mass.
class ConeCollider : public Collider {
public:
    /// Takes the radius of the base and half the height, in metres.
    ConeCollider(float radius, float halfHeight);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Cone; }

    /// Of the base, in metres.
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
