#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// The convex hull of two balls on the Y axis. Its origin is halfway between their centres.
class TaperedCapsuleCollider : public Collider {
public:
    /// Takes the radii of the balls, at -Y and at +Y, and half the distance between their centres, in metres. The
    /// last may be 0, and one ball may hold the other.
    TaperedCapsuleCollider(float bottomRadius, float topRadius, float halfHeight);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::TaperedCapsule; }

    /// At -Y, in metres.
    void SetBottomRadius(float bottomRadius);
    [[nodiscard]] float GetBottomRadius() const { return m_BottomRadius; }

    /// At +Y, in metres.
    void SetTopRadius(float topRadius);
    [[nodiscard]] float GetTopRadius() const { return m_TopRadius; }

    /// From the origin to either ball's centre, in metres.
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
