#pragma once

#include <cairn/physics/collider.h>
#include <cairn/physics/result.h>

#include <cairn/math.h>

#include <cstddef>
#include <span>
#include <vector>

namespace cairn {

namespace detail {
class HullGeometry;
struct HullAccess;
}  // namespace detail

/// The smallest convex solid that holds a cloud of points.
///
/// The constructors throw std::invalid_argument for points that are not finite, lie over 1,000,000 metres from the
/// origin, or have no volume.
class ConvexHullCollider : public Collider {
public:
    /// Takes points in metres, in any order; repeats and inner points do no harm. With a vertex budget, of 4 or more,
    /// the hull keeps the points that stand out farthest. A budget of 0 keeps every corner.
    explicit ConvexHullCollider(std::span<const glm::vec3> points, std::size_t maxVertices = 0);
    /// A prism: the convex outline of points in the XY plane, from -halfDepth to halfDepth along Z. In metres.
    ConvexHullCollider(std::span<const glm::vec2> outline, float halfDepth);

    /// As the constructors, but they return the error.
    [[nodiscard]] static Result<ConvexHullCollider> TryCreate(std::span<const glm::vec3> points,
                                                              std::size_t maxVertices = 0);
    /// The same for a prism.
    [[nodiscard]] static Result<ConvexHullCollider> TryCreate(std::span<const glm::vec2> outline, float halfDepth);

    /// The built hull, without scale, rotation, offset or margin.
    [[nodiscard]] std::vector<std::byte> Save() const;
    /// Reads what Save() gave. Throws std::runtime_error if the bytes are damaged, or come from a newer version.
    [[nodiscard]] static std::shared_ptr<ConvexHullCollider> Load(std::span<const std::byte> bytes);
    /// As Load(), but it returns the error.
    [[nodiscard]] static Result<ConvexHullCollider> TryLoad(std::span<const std::byte> bytes);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::ConvexHull; }

    /// The points that became corners, in the order in which they were given.
    [[nodiscard]] std::vector<glm::vec3> GetVertices() const;
    /// How many flat polygons the surface has.
    [[nodiscard]] std::size_t GetFaceCount() const;

private:
    friend struct detail::HullAccess;

    explicit ConvexHullCollider(std::shared_ptr<const detail::HullGeometry> hull);

    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;

    std::shared_ptr<const detail::HullGeometry> m_Hull;
    bool m_IsShard = false;
};

}  // namespace cairn
