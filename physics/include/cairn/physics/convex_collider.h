#pragma once

#include <cairn/physics/collider.h>

#include <limits>
#include <optional>

namespace cairn {

/// The base for a convex shape of your own. Override Support(), and it collides with everything, has its true mass and
/// inertia, answers queries and is drawn.
///
/// Call NotifyChanged() whenever the shape has changed. The functions below are called from many threads at once, and
/// must not call the functions of Collider that measure the shape. What they throw is logged. CheckCollider() tests
/// them.
class ConvexCollider : public Collider {
public:
    /// Where a ray enters the shape. The default value is a miss.
    struct Entry {
        float distance = std::numeric_limits<float>::infinity();  ///< In metres.
        glm::vec3 normal{0};                                      ///< An outward unit vector.
    };

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Convex; }

    /// The farthest point of the shape along a unit vector, or any one of them. In the shape's own frame, in metres.
    [[nodiscard]] virtual glm::vec3 Support(const glm::vec3& direction) const = 0;

    // The rest are optional, for speed or exactness; each leaves the work to the library by returning nothing. They
    // are not used for a polyhedron, which the library recognises and handles exactly.

    /// In the shape's own frame.
    [[nodiscard]] virtual std::optional<MassProperties> ComputeMassProperties() const { return std::nullopt; }
    /// For a ray with a unit direction, in the shape's own frame. A ray that starts inside misses.
    [[nodiscard]] virtual std::optional<Entry> ComputeRayEntry(const glm::vec3& /*origin*/,
                                                               const glm::vec3& /*direction*/) const {
        return std::nullopt;
    }
    /// The surface to draw, in the shape's own frame.
    [[nodiscard]] virtual std::optional<TriangleMesh> ComputeMesh() const { return std::nullopt; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const final;
    [[nodiscard]] detail::ColliderFamily GetFamily() const final { return detail::ColliderFamily::Convex; }
};

}  // namespace cairn
