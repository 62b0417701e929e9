// Cutting a collider into pieces that fill it exactly. The same input always gives the same bits.
//
// A convex collider gives convex pieces; a round one is first made a polyhedron of the same volume. A compound gives
// pieces of one or more hulls, and so does a mesh, which is first passed to Decompose(). Everything is in body space.
#pragma once

#include <cairn/physics/compound_collider.h>
#include <cairn/physics/result.h>
#include <cairn/physics/triangle_mesh.h>

#include <cairn/math.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cairn {

/// The most pieces, or points, that one call takes or makes.
inline constexpr std::size_t kMaxPieces = 100'000;

/// One part of what was cut.
struct Piece {
    /// A ConvexHullCollider, or a compound of them. Its origin is its centre of mass.
    std::shared_ptr<Collider> collider;
    glm::vec3 position{0};  ///< Of that origin, in metres.
    float volume = 0;       ///< In m³.
    /// About the same origin. The triangles that lie on the original's surface come first, and then those of the cuts.
    TriangleMesh mesh;
    std::size_t outerTriangles = 0;  ///< How many come first.
};

/// Each piece is all that lies nearer to one point than to any other: a Voronoi cell.
struct FractureSettings {
    /// How many random points to draw within the shape, from 1 to kMaxPieces.
    std::size_t count = 20;
    /// Each gives other points.
    std::uint32_t seed = 0;
    /// Points of your own, in metres, in place of those. A repeat counts once. One outside the shape gets what is
    /// nearest to it, which may be nothing. The pieces come in this order.
    std::vector<glm::vec3> points{};
    /// The random points crowd about this place, in metres, so that the pieces are small there.
    std::optional<glm::vec3> impact{};
    /// Over half of them lie within this distance of it, in metres. With 0, it is a quarter of the shape's length.
    float impactRadius = 0;
    /// The pieces are so many times longer along this vector as it is long, up to 1,000. With 0 there is no grain.
    glm::vec3 grain{0};
    /// A thinner piece is shared out among its neighbours, as is one under 1/50,000 of the shape's length. In metres.
    float minThickness = 0;
};

/// A plane to cut along, or to anchor to.
struct Plane {
    glm::vec3 point{0};         ///< Any on it, in metres.
    glm::vec3 normal{0, 1, 0};  ///< Towards its front. It may have any length but 0.
};

/// Throws std::invalid_argument, with the cause, for a bad setting or a collider that holds no volume.
[[nodiscard]] std::vector<Piece> Fracture(const Collider& collider, const FractureSettings& settings = {});
/// The same, but it returns the error.
[[nodiscard]] Result<std::vector<Piece>> TryFracture(const Collider& collider, const FractureSettings& settings = {});

/// Cuts along every plane, of up to 1,000. A shaving under 1/100,000 of the shape's length is dropped. Throws likewise.
[[nodiscard]] std::vector<Piece> Slice(const Collider& collider, std::span<const Plane> planes);
/// The same, but it returns the error.
[[nodiscard]] Result<std::vector<Piece>> TrySlice(const Collider& collider, std::span<const Plane> planes);

/// The pieces in their places, as one collider for RigidBody::Glue(). Throws std::invalid_argument if there are none.
[[nodiscard]] std::shared_ptr<CompoundCollider> Assemble(std::span<const Piece> pieces);

}  // namespace cairn
