#pragma once

#include <cairn/physics/collider_type.h>

#include <glm/vec3.hpp>

#include <cstdint>
#include <mutex>
#include <vector>

namespace cairn {

namespace detail {
class ColliderTable;
struct Shape;
}  // namespace detail

/// The shape of a body. Any number of bodies, in any number of systems, may share one; a change reaches them all.
///
/// Lengths lie between 0.00001 and 1,000,000 metres. A constructor throws std::invalid_argument for any other. A
/// setter changes nothing, and is logged and counted by each system that uses the collider.
class Collider {
public:
    virtual ~Collider() = default;
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;

    [[nodiscard]] virtual ColliderType GetType() const = 0;

    /// Moves the shape, and with it the centre of mass, away from the body's origin. In body space, in metres.
    void SetOffset(const glm::vec3& offset);
    [[nodiscard]] glm::vec3 GetOffset() const { return m_Offset; }

protected:
    Collider() = default;

private:
    friend class detail::ColliderTable;

    /// The immutable form that the simulation works with.
    [[nodiscard]] virtual detail::Shape Describe() const = 0;

    glm::vec3 m_Offset{0};
    std::vector<detail::ColliderTable*> m_Users;
    std::mutex m_UsersMutex;
};

}  // namespace cairn
