#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid, truly round cylinder along Y whose flat ends differ in size. Its origin is halfway up.
class TaperedCylinderCollider : public Collider {
public:
    /// Takes the radii of the ends, at -Y and at +Y, and half the length, in metres.
    TaperedCylinderCollider(float bottomRadius, float topRadius, float halfHeight);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::TaperedCylinder; }

    /// At -Y, in metres.
    void SetBottomRadius(float bottomRadius);
    [[nodiscard]] float GetBottomRadius() const { return m_BottomRadius; }

    /// At +Y, in metres.
    void SetTopRadius(float topRadius);
    [[nodiscard]] float GetTopRadius() const { return m_TopRadius; }

    /// From the origin to either end, in metres.
    void SetHalfHeight(float halfHeight);
    [[nodiscard]] float GetHalfHeight() const { return m_HalfHeight; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override {
        return {.lengths = {&m_BottomRadius, &m_TopRadius, &m_HalfHeight}};
    }

    float m_BottomRadius;
    float m_TopRadius;
    float m_HalfHeight;
};

}  // namespace cairn
