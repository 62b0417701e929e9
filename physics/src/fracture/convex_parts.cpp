#include "fracture/convex_parts.h"

#include "colliders/collider_access.h"
#include "colliders/hull_access.h"
#include "geometry/compound_geometry.h"
#include "geometry/hull_builder.h"
#include "math/glm_boundary.h"

#include <cairn/physics/decomposition.h>

#include <algorithm>
#include <numbers>
#include <stdexcept>

namespace cairn::detail {
namespace {

constexpr double kNeckPerFace = 1.5;     // from which no one face speaks for an overlap
constexpr float kRoomPerLength = 0.01f;  // about a part, so that rounding cannot leave its bounds within it

// Newton's method, since std::cbrt() differs between libraries. The ratio is near 1.
float CubeRoot(float ratio) {
    float root = 1;
    for (int i = 0; i < 4; ++i) root = (2 * root + ratio / (root * root)) / 3;
    return root;
}

// A round shape's triangles lie within it, so they are blown up to its volume.
Polyhedron PolyhedronOf(const Collider& collider, const Geometry& geometry) {
    if (const ConvexHullCollider* hull = HullAccess::Cast(collider); hull != nullptr && collider.GetMargin() == 0)
        return HullAccess::HullOf(*hull).Shape();
    Polyhedron shape = BuildHull(geometry.Triangulate().vertices);
    if (!geometry.AsConvex()->Rolls()) return shape;
    const MassDistribution mass = MassOf(shape);
    const float scale = CubeRoot(geometry.Mass().volume / mass.volume);
    for (Vec3& vertex : shape.vertices) vertex = geometry.Mass().center + (vertex - mass.center) * scale;
    return shape;
}

class Gatherer {
public:
    explicit Gatherer(Meshes meshes) : m_Meshes(meshes) {}

    // `outer` is the place of the collider's body space. `child` is kNone for the outermost.
    void Add(const Collider& collider, const Affine& outer, std::optional<PhysicsMaterial> material, uint child) {
        const Affine place = Compose(outer, ColliderAccess::PlaceOf(collider));
        if (const std::optional<PhysicsMaterial> own = collider.GetMaterial()) {
            material = own;
            material->surfaceVelocity = ToGlm(TurnedAlong(place.linear, FromGlm(own->surfaceVelocity)));
        }
        if (ColliderAccess::FamilyOf(collider) == ColliderFamily::Compound) {
            uint index = 0;
            for (const CompoundChild& each : static_cast<const CompoundCollider&>(collider).GetChildren()) {
                const Affine pose = ToAffine({FromGlm(each.position), FromGlm(each.rotation)});
                Add(*each.collider, Compose(place, pose), material, child == kNone ? index++ : child);
            }
        } else if (const auto geometry = ColliderAccess::GeometryOf(collider); geometry->AsConvex() != nullptr) {
            AddPolyhedron(PolyhedronOf(collider, *geometry), place, material, child == kNone ? 0 : child);
        } else if (collider.GetType() == ColliderType::Plane || collider.GetType() == ColliderType::HeightField) {
            throw std::invalid_argument("a plane or a height field is not a solid that can be cut");
        } else if (m_Meshes == Meshes::Refused) {
            throw std::invalid_argument("each part must be convex; Decompose() makes such parts of a mesh");
        } else {
            Add(*Decompose(*collider.GetMesh()).collider, place, material, child == kNone ? 0 : child);
        }
    }

    std::vector<ConvexPart> Take() { return std::move(m_Parts); }

private:
    void AddPolyhedron(const Polyhedron& shape, const Affine& place, const std::optional<PhysicsMaterial>& material,
                       uint child) {
        ConvexPart part{{}, EmptyBox(), material, child};
        const auto corner = [&](uint vertex) { return Apply(place, Widened(shape.vertices[vertex])); };
        for (const Polyhedron::Loop& face : shape.faces) {
            Double3 span, sum;
            ForEachEdge(face, [&](uint from, uint to) {
                span += Cross(corner(from) - corner(face[0]), corner(to) - corner(face[0]));
                sum += corner(to);
                part.bounds = Union(part.bounds, {Narrowed(corner(to)), Narrowed(corner(to))});
            });
            part.planes.push_back(
                HalfSpace::Through(sum / static_cast<double>(face.size()), span * Sign(Determinant(place.linear))));
        }
        part.bounds = Grown(part.bounds, kRoomPerLength * Largest(SidesOf(part.bounds)));
        m_Parts.push_back(std::move(part));
    }

    Meshes m_Meshes;
    std::vector<ConvexPart> m_Parts;
};

}  // namespace

void ConvexPart::Trim(Polytope& shape, double growth, uint label) const {
    for (const HalfSpace& plane : planes) {
        if (shape.Clip(plane.Grown(growth), label) && shape.IsEmpty()) return;
    }
}

Polytope ConvexPart::Shape() const {
    Polytope shape(bounds);
    Trim(shape);
    return shape;
}

bool ConvexPart::Holds(const Double3& point) const {
    return Overlap(bounds, {Narrowed(point), Narrowed(point)}) &&
           std::ranges::all_of(planes, [&](const HalfSpace& plane) { return plane.Height(point) <= 0; });
}

std::vector<ConvexPart> ConvexPartsOf(const Collider& collider, Meshes meshes) {
    Gatherer gatherer(meshes);
    gatherer.Add(collider, IdentityMap(), std::nullopt, kNone);
    return gatherer.Take();
}

Aabb BoundsOf(std::span<const ConvexPart> parts) {
    Aabb bounds = EmptyBox();
    for (const ConvexPart& part : parts) bounds = Union(bounds, part.bounds);
    return bounds;
}

std::optional<Abutment> FindAbutment(const Polytope& common, double narrowest) {
    std::optional<Abutment> largest;
    Double3 neck;  // the span of the labelled faces, which is that of any section across their rim
    common.ForEachFace([&](const Polytope::Face& face) {
        if (face.label != kNone) neck += face.span;
        const double area = Length(face.span);
        if (area <= (largest ? largest->area : 0)) return;
        const auto corner = [&](std::size_t i) { return common.Points()[face.corners[i % face.corners.size()]]; };
        double perimeter = 0;
        for (std::size_t i = 0; i < face.corners.size(); ++i) perimeter += Length(corner(i + 1) - corner(i));
        if (2 * area <= narrowest * perimeter) return;
        Triangles fan;
        for (uint i = 0; i < face.corners.size(); ++i) {
            fan.vertices.push_back(Narrowed(corner(i) - corner(0)));
            if (i >= 2) fan.indices.insert(fan.indices.end(), {0, i - 1, i});
        }
        const MassDistribution sheet = ShellMass(fan.vertices, fan.indices, static_cast<float>(narrowest / 4));
        largest = {area, corner(0) + Widened(sheet.center), face.span / area, sheet.covariance};
    });
    const double area = Length(neck);
    if (area < kNeckPerFace * (largest ? largest->area : kFinite)) return largest;
    const Vec3 normal = Narrowed(neck / area);
    const auto spread = static_cast<float>(area / (4 * std::numbers::pi));  // as for a disc
    const Mat3 axes{Perpendicular(normal), Cross(normal, Perpendicular(normal)), normal};
    return Abutment{area, common.Measure().center, neck / area, RotateDiagonal(axes, {spread, spread, 0})};
}

}  // namespace cairn::detail
