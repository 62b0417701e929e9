#include "geometry/compound_geometry.h"

#include "math/glm_boundary.h"

#include <algorithm>

namespace cairn::detail {
namespace {

std::vector<Geometry::Summary> SummariesOf(std::span<const PlacedGeometry> children) {
    std::vector<Geometry::Summary> summaries(children.size());
    std::ranges::transform(children, summaries.begin(), &PlacedGeometry::Summarize);
    return summaries;
}

// Returns its Convex::material. Pieces that are alike get the same, so that their contacts can share a manifold.
uint ListMaterial(std::vector<PhysicsMaterial>& list, PhysicsMaterial material, const Affine& place) {
    material.surfaceVelocity = ToGlm(TurnedAlong(place.linear, FromGlm(material.surfaceVelocity)));
    const auto index = static_cast<uint>(std::ranges::find(list, material) - list.begin());
    if (index == list.size()) list.push_back(material);
    return index + 1;
}

}  // namespace

Geometry::Summary PlacedGeometry::Summarize() const {
    const Stretch stretch = StretchOf(place.linear);
    Geometry::Summary summary{Apply(place, geometry->Bounds()), Transformed(geometry->Mass(), place),
                              geometry->Size() * stretch.least};
    if (const Convex* whole = geometry->AsConvex()) {
        Convex piece = *whole;
        piece.Transform(place, stretch);
        summary.bounds = piece.Bounds();
    }
    return summary;
}

void PlacedGeometry::AppendTriangles(Triangles& triangles) const {
    Triangles own = geometry->Triangulate();
    if (Determinant(place.linear) < 0) std::ranges::reverse(own.indices);
    const auto first = static_cast<uint>(triangles.vertices.size());
    for (const Vec3& vertex : own.vertices) triangles.vertices.push_back(Apply(place, vertex));
    for (const uint index : own.indices) triangles.indices.push_back(first + index);
}

Geometry::Summary Combined(std::span<const Geometry::Summary> parts) {
    Aabb bounds = EmptyBox();
    std::vector<MassDistribution> masses;
    masses.reserve(parts.size());
    double sizes = 0;
    for (const Geometry::Summary& part : parts) {
        bounds = Union(bounds, part.bounds);
        masses.push_back(part.mass);
        sizes += double{part.size} * part.mass.volume;
    }
    const MassDistribution mass = Combined(masses);
    return {bounds, mass, static_cast<float>(sizes / mass.volume)};
}

CompoundGeometry::CompoundGeometry(std::vector<PlacedGeometry> children)
    : CompoundGeometry(children, SummariesOf(children)) {}

CompoundGeometry::CompoundGeometry(std::vector<PlacedGeometry>& children, const std::vector<Summary>& summaries)
    : Geometry(Combined(summaries)) {
    std::vector<Bvh::Entry> entries;
    entries.reserve(children.size());
    m_Children.reserve(children.size());
    std::vector<PhysicsMaterial> materials;
    for (uint index = 0; index < children.size(); ++index) {
        const auto& [geometry, place, whole] = children[index];
        m_Children.push_back(
            {children[index], Inverse(place), StretchOf(place.linear), static_cast<uint>(m_ChildMaterials.size())});
        m_ChildMaterials.push_back(whole ? ListMaterial(materials, *whole, place) : 0);
        for (const PhysicsMaterial& own : geometry->Materials())
            m_ChildMaterials.push_back(ListMaterial(materials, own, place));
        entries.push_back({summaries[index].bounds, index});
    }
    m_Tree = Bvh(std::move(entries));
    SetMaterials(std::move(materials));
}

float CompoundGeometry::PieceCount() const {
    float count = 0;
    for (const Child& child : m_Children) count += child.geometry->PieceCount();
    return count;
}

void CompoundGeometry::FindParts(const Aabb& region, Array<Convex>& parts) const {
    m_Tree.ForEachOverlap(region, [&](uint index) {
        const Child& child = m_Children[index];
        const uint first = parts.Size();
        if (const Convex* whole = child.geometry->AsConvex()) {
            parts.Push(*whole);
        } else {
            // Trimming it first keeps a vast region finite, and a turned one small.
            const Aabb near = Intersection(region, Grown(m_Tree.BoxOf(index), child.geometry->Size()));
            child.geometry->FindParts(Apply(child.inverse, near), parts);
        }
        for (Convex& part : parts.Slice(first, parts.Size() - first)) {
            part.Transform(child.place, child.stretch);
            part.id.child = index;
            part.material = m_ChildMaterials[child.firstMaterial + part.material];
        }
    });
}

std::optional<SurfaceHit> CompoundGeometry::Raycast(const Ray& ray, float maxDistance) const {
    std::optional<SurfaceHit> nearest;
    float distance = maxDistance;
    m_Tree.Raycast(ray.origin, ray.direction, distance, [&](uint index) {
        const Child& child = m_Children[index];
        const Ray local{Apply(child.inverse, ray.origin), Multiply(child.inverse.linear, ray.direction)};
        // The whole distance, so that a child's answer cannot depend on which were asked before it.
        const std::optional<SurfaceHit> hit = child.geometry->Raycast(local, maxDistance);
        if (!hit || (nearest && std::pair(hit->distance, index) > std::pair(distance, nearest->id.child))) return;
        distance = hit->distance;
        nearest = {distance, MapNormal(child.place.linear, hit->normal), {index, hit->id.triangle}};
    });
    return nearest;
}

std::optional<PartId> CompoundGeometry::Locate(const Vec3& point) const {
    std::optional<PartId> holder;
    m_Tree.ForEachOverlap({point, point}, [&](uint index) {
        if (holder) return;
        holder = m_Children[index].geometry->Locate(Apply(m_Children[index].inverse, point));
        if (holder) holder->child = index;
    });
    return holder;
}

Triangles CompoundGeometry::Triangulate() const {
    Triangles triangles;
    for (const Child& child : m_Children) child.AppendTriangles(triangles);
    return triangles;
}

float CompoundGeometry::Reach(const Affine& map) const {
    float reach = 0;
    for (const Child& child : m_Children) reach = Max(reach, child.geometry->Reach(Compose(map, child.place)));
    return reach;
}

}  // namespace cairn::detail
