#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid ball.
class SphereCollider : public Collider {
public:
    /// Takes the radius, in metres.
    explicit SphereCollider(float radius);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Sphere; }

    /// In metres.
    void SetRadius(float radius);
    [[nodiscard]] float GetRadius() const { return m_Radius; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.lengths = {&m_Radius}}; }

    float m_Radius;
};

}  // namespace cairn
