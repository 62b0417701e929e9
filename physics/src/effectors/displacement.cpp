#include "effectors/displacement.h"

#include "colliders/collider_access.h"
#include "geometry/aabb.h"

#include <algorithm>

namespace cairn::detail {
namespace {

// Whether the triangles close round about this volume. Those of a curved shape lie a little inside it.
bool Encloses(const Triangles& surface, float heldVolume, float volume) {
    constexpr float kLeastShare = 0.5f;
    constexpr float kMostOpening = 1e-3f;  // of the area
    Vec3 opening(0);
    float area = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const Vec3& a = surface.vertices[surface.indices[i]];
        const Vec3 normal =
            Cross(surface.vertices[surface.indices[i + 1]] - a, surface.vertices[surface.indices[i + 2]] - a);
        opening += normal;
        area += Length(normal);
    }
    return Length(opening) <= kMostOpening * area && heldVolume > kLeastShare * volume &&
           volume > kLeastShare * heldVolume;
}

Triangles BoxSurface(const Vec3& halfExtents) {
    Triangles box{{}, {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (const float z : {-1.0f, 1.0f}) {
        for (const float y : {-1.0f, 1.0f}) {
            for (const float x : {-1.0f, 1.0f}) box.vertices.push_back(Vec3(x, y, z) * halfExtents);
        }
    }
    return box;
}

}  // namespace

Displacer::Displacer(const Geometry& geometry) : m_Mass(geometry.Mass()) {
    const Convex* whole = geometry.AsConvex();
    if (whole != nullptr && whole->IsBall()) {
        m_Radius = whole->radius;
        return;
    }
    m_Surface = geometry.Triangulate();
    const MassDistribution held = SolidMass(m_Surface.vertices, m_Surface.indices);
    if (Encloses(m_Surface, held.volume, m_Mass.volume)) {
        for (Vec3& vertex : m_Surface.vertices) vertex -= held.center;
        m_Share = m_Mass.volume / held.volume;
        return;
    }
    // An open surface holds nothing, and the volume of its shell is spread through its bounds.
    const Vec3 sides = Max(SidesOf(geometry.Bounds()), Vec3(kMarginPerSize * geometry.Size()));
    m_Surface = BoxSurface(sides * 0.5f);
    m_Share = m_Mass.volume / (sides.x * sides.y * sides.z);
}

Displacement Displacer::Find(const Form& form, const Vec3& up, float depth) const {
    const Affine place = form.PlaceAt(IdentityPose());
    const Vec3 center = Apply(place, m_Mass.center);
    const Vec3 slope = MultiplyTransposed(place.linear, up);  // metres of height for each unit of the geometry's frame
    const float steepness = Length(slope);
    const Displacement local = Clip(slope / steepness, (depth - Dot(center, up)) / steepness);
    const float scale = Abs(form.scale.x * form.scale.y * form.scale.z);
    return {local.volume * scale, center + Multiply(place.linear, local.center), local.area * scale / steepness};
}

Displacement Displacer::Clip(const Vec3& up, float depth) const {
    if (m_Radius > 0) return loads::BallDisplacement(m_Radius, up, depth);
    float lowest = kFinite;
    float highest = -kFinite;
    for (const Vec3& vertex : m_Surface.vertices) {
        lowest = Min(lowest, Dot(vertex, up));
        highest = Max(highest, Dot(vertex, up));
    }
    if (depth <= lowest) return {0, Vec3(0), 0};
    if (depth >= highest) return {m_Mass.volume, Vec3(0), 0};

    const Vec3 origin = up * depth;
    const auto corner = [&](std::size_t i) { return m_Surface.vertices[m_Surface.indices[i]] - origin; };
    loads::WetCone cone{0, Vec3(0), Vec3(0)};
    for (std::size_t i = 0; i < m_Surface.indices.size(); i += 3)
        AddWetPart(cone, {corner(i), corner(i + 1), corner(i + 2)}, up);
    return DisplacementOf(cone, up, depth, m_Share);
}

const Displacer& Displacers::Of(const Form& form) {
    if (m_Entries.size() >= m_PurgeAt) {
        constexpr std::size_t kLeastRoom = 16;
        std::erase_if(m_Entries, [](const auto& entry) { return entry.second.geometry.expired(); });
        m_PurgeAt = 2 * m_Entries.size() + kLeastRoom;
    }
    Entry& entry = m_Entries[form.geometry];
    if (entry.geometry.expired())
        entry = {ColliderAccess::GeometryOf(*form.collider), std::make_unique<Displacer>(*form.geometry)};
    return *entry.displacer;
}

}  // namespace cairn::detail
