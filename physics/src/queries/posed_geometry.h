#pragma once

#include "geometry/aabb.h"
#include "geometry/geometry.h"

namespace cairn::detail {

// A body's geometry or a query's own, in the query's frame. "Local" is the geometry's frame, before the scale.
struct PosedGeometry {
    const Geometry* geometry;
    Pose pose;
    Vec3 scale;

    // Few shapes are scaled, and a ray would wait for the division.
    [[nodiscard]] Vec3 Unscaled(const Vec3& vector) const { return scale == Vec3(1) ? vector : vector / scale; }
    [[nodiscard]] Vec3 LocalVector(const Vec3& vector) const { return Unscaled(InverseRotate(pose.rotation, vector)); }
    [[nodiscard]] Vec3 LocalPoint(const Vec3& point) const { return LocalVector(point - pose.position); }
    [[nodiscard]] Vec3 PlacedNormal(const Vec3& local) const {
        return Normalized(Rotate(pose.rotation, Unscaled(local)));
    }

    [[nodiscard]] Aabb LocalBox(const Aabb& box) const {
        const Vec3 center = LocalPoint(CenterOf(box));
        const Mat3 axes = AbsMatrix(ToMatrix(pose.rotation));
        const Vec3 half = MultiplyTransposed(axes, SidesOf(box) * 0.5f) / Abs(scale);
        return {center - half, center + half};
    }

    [[nodiscard]] bool IsConvex() const { return geometry->AsConvex() != nullptr; }
    [[nodiscard]] Aabb Bounds() const { return Apply(ToAffine(pose, scale), geometry->Bounds()); }
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const { return geometry->Locate(LocalPoint(point)); }

    // A length over which a box gathers few pieces, yet which crosses the whole shape in few steps.
    [[nodiscard]] float Grain() const {
        constexpr float kGrainsAcross = 512;
        constexpr float kMostSizes = 16;  // for procedural ground, whose bounds say nothing of its detail
        return Min(Length(SidesOf(geometry->Bounds()) * scale) / kGrainsAcross,
                   kMostSizes * geometry->Size() * Largest(Abs(scale)));
    }

    // Replaces the parts with the pieces that reach into a local region, placed in the query's frame.
    void FindParts(const Aabb& localRegion, Array<Convex>& parts) const {
        parts.Clear();
        if (!Overlap(localRegion, geometry->Bounds())) return;
        geometry->FindParts(localRegion, parts);
        const Affine place = ToAffine(pose, scale);
        const Stretch stretch = StretchOf(scale);
        for (Convex& part : parts) part.Transform(place, stretch);
    }
};

}  // namespace cairn::detail
