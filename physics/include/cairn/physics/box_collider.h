#pragma once

#include <cairn/physics/collider.h>

namespace cairn {

/// A solid box. Its edges are sharp unless it has a margin.
class BoxCollider : public Collider {
public:
    /// Takes half the length of each side, in metres.
    explicit BoxCollider(const glm::vec3& halfExtents);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Box; }

    /// Half the length of each side, in metres.
    void SetHalfExtents(const glm::vec3& halfExtents);
    [[nodiscard]] glm::vec3 GetHalfExtents() const { return m_HalfExtents; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override {
        return {.lengths = {&m_HalfExtents.x, &m_HalfExtents.y, &m_HalfExtents.z}};
    }

    glm::vec3 m_HalfExtents;
};

}  // namespace cairn
