#include <cairn/physics/convex_hull_collider.h>

#include "colliders/built_in.h"
#include "colliders/collider_access.h"
#include "colliders/hull_access.h"
#include "core/attempt.h"
#include "core/bytes.h"
#include "geometry/hull_builder.h"
#include "geometry/hull_geometry.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace cairn {
namespace {

using detail::ColliderAccess;
using detail::HullGeometry;
using detail::Polyhedron;
using detail::uint;
using detail::Vec3;

constexpr detail::ByteFormat kFormat{"CHUL", 1, "convex hull"};
constexpr std::size_t kTetrahedron = 4;

bool InRange(const Vec3& point) { return detail::kOffsetRange.Holds({point.x, point.y, point.z}); }

std::shared_ptr<const HullGeometry> MakeHull(std::span<const glm::vec3> given, std::size_t maxVertices) {
    const std::string call = "ConvexHullCollider";
    if (given.size() < kTetrahedron) {
        throw std::invalid_argument(call + ": a hull needs at least 4 points, not " + std::to_string(given.size()));
    }
    if (maxVertices > 0 && maxVertices < kTetrahedron) {
        throw std::invalid_argument(call + ": the vertex budget must be 0 or at least 4, not " +
                                    std::to_string(maxVertices));
    }
    std::vector<Vec3> points(given.size());
    std::ranges::transform(given, points.begin(), [](const glm::vec3& point) { return detail::FromGlm(point); });
    if (const auto bad = std::ranges::find_if_not(points, InRange); bad != points.end()) {
        ColliderAccess::Require(call + ": point " + std::to_string(bad - points.begin()) + " ",
                                {bad->x, bad->y, bad->z}, detail::kOffsetRange);
    }
    try {
        return std::make_shared<HullGeometry>(
            detail::BuildHull(points, maxVertices > 0 ? maxVertices : detail::kNoVertexBudget));
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(call + ": " + error.what());
    }
}

std::vector<glm::vec3> Extrude(std::span<const glm::vec2> outline, float halfDepth) {
    ColliderAccess::Require("ConvexHullCollider", {halfDepth}, detail::kLengthRange);
    if (outline.size() < 3) {
        throw std::invalid_argument("ConvexHullCollider: an outline needs at least 3 points, not " +
                                    std::to_string(outline.size()));
    }
    std::vector<glm::vec3> points;
    for (const float z : {-halfDepth, halfDepth}) {
        for (const glm::vec2& point : outline) points.emplace_back(point.x, point.y, z);
    }
    return points;
}

}  // namespace

ConvexHullCollider::ConvexHullCollider(std::shared_ptr<const HullGeometry> hull) : m_Hull(std::move(hull)) {}

ConvexHullCollider::ConvexHullCollider(std::span<const glm::vec3> points, std::size_t maxVertices)
    : ConvexHullCollider(MakeHull(points, maxVertices)) {}

ConvexHullCollider::ConvexHullCollider(std::span<const glm::vec2> outline, float halfDepth)
    : ConvexHullCollider(Extrude(outline, halfDepth)) {}

Result<ConvexHullCollider> ConvexHullCollider::TryCreate(std::span<const glm::vec3> points, std::size_t maxVertices) {
    return detail::Attempt<ConvexHullCollider>(
        [&] { return std::make_shared<ConvexHullCollider>(points, maxVertices); });
}

Result<ConvexHullCollider> ConvexHullCollider::TryCreate(std::span<const glm::vec2> outline, float halfDepth) {
    return detail::Attempt<ConvexHullCollider>(
        [&] { return std::make_shared<ConvexHullCollider>(outline, halfDepth); });
}

std::vector<std::byte> ConvexHullCollider::Save() const {
    const Polyhedron shape = m_Hull->Shape();
    detail::ByteWriter writer(kFormat);
    writer.WriteArray(shape.vertices);
    writer.Write(static_cast<uint>(shape.faces.size()));
    for (const Polyhedron::Loop& face : shape.faces) writer.WriteArray(face);
    return writer.Finish();
}

std::shared_ptr<ConvexHullCollider> ConvexHullCollider::Load(std::span<const std::byte> bytes) {
    detail::ByteReader reader(kFormat, bytes);
    Polyhedron shape{reader.ReadArray<Vec3>(), {}};
    for (auto left = reader.Read<uint>(); left > 0; --left) shape.faces.push_back(reader.ReadArray<uint>());
    reader.Finish();
    reader.Require(std::ranges::all_of(shape.vertices, InRange), detail::kOffsetRange.rule);
    const std::string_view fault = detail::FindFault(shape);
    reader.Require(fault.empty(), fault);
    return std::shared_ptr<ConvexHullCollider>(new ConvexHullCollider(std::make_shared<const HullGeometry>(shape)));
}

Result<ConvexHullCollider> ConvexHullCollider::TryLoad(std::span<const std::byte> bytes) {
    return detail::Attempt<ConvexHullCollider>([&] { return Load(bytes); });
}

std::vector<glm::vec3> ConvexHullCollider::GetVertices() const {
    std::vector<glm::vec3> vertices;
    for (const Vec3& vertex : m_Hull->Vertices()) vertices.push_back(detail::ToGlm(vertex));
    return vertices;
}

std::size_t ConvexHullCollider::GetFaceCount() const { return m_Hull->FaceCount(); }

std::shared_ptr<const detail::Geometry> ConvexHullCollider::Build() const { return WithMargin(m_Hull, GetMargin()); }

const ConvexHullCollider* detail::HullAccess::Cast(const Collider& collider) {
    return As<ConvexHullCollider>(collider, ColliderType::ConvexHull);
}

}  // namespace cairn
