#include "collision/link_materials.h"

#include "geometry/separation.h"
#include "world/materials.h"

namespace cairn::detail {
namespace {

// How far its centre is from the surface that it rolls on, or kFinite for a body that cannot roll.
float RollingRadius(const Bodies& bodies, uint slot, const Vec3& anchor, const Vec3& normal) {
    const Convex* whole = bodies.forms[slot].geometry->AsConvex();
    if (!IsDynamic(bodies.surfaces[slot]) || (whole != nullptr && !whole->Rolls())) return kFinite;
    return Abs(Dot(Rotate(bodies.states[slot].rotation, anchor), normal));
}

float RollingRadius(const Bodies& bodies, const Link& link, const Manifold& manifold) {
    const auto [a, b] = link.bodies;
    const Vec3 normal = Rotate(bodies.states[a].rotation, manifold.normal);
    return FiniteOrZero(Min(RollingRadius(bodies, a, manifold.points[0].anchorA, normal),
                            RollingRadius(bodies, b, manifold.points[0].anchorB, normal)));
}

// The nearest to the anchor, or null for a body that is all one piece.
const Convex* PieceAt(const Bodies& bodies, uint slot, const Vec3& anchor, Array<Convex>& scratch) {
    constexpr int kSearches = 6;  // each four times as wide; the anchor of a fast body is set back from its surface
    const Form& form = bodies.forms[slot];
    if (form.geometry == nullptr || form.geometry->AsConvex() != nullptr) return nullptr;
    float range = kMarginPerSize * bodies.surfaces[slot].shape.size;
    for (int search = 0; search < kSearches; ++search, range *= 4) {
        if (const Convex* nearest = NearestPart(form, anchor, range, scratch).part) return nearest;
    }
    return nullptr;
}

}  // namespace

NearPart NearestPart(const Form& form, const Vec3& point, float range, Array<Convex>& scratch) {
    const Affine place = form.PlaceAt({-point, Identity()});
    scratch.Clear();
    form.geometry->FindParts(Apply(Inverse(place), Aabb{Vec3(-range), Vec3(range)}), scratch);
    NearPart nearest{nullptr, kFinite};
    for (Convex& part : scratch) {
        part.Transform(place, StretchOf(form.scale));
        const float distance = FindSeparation(part, Convex::Point(Vec3(0))).distance;
        if (distance < nearest.distance) nearest = {&part, distance};
    }
    return nearest;
}

void ApplyMaterials(const Bodies& bodies, std::span<const Link> links, const StepParameters& parameters,
                    Contacts& contacts, Tractions& tractions) {
    if (bodies.CountWith(kBodyHasMaterial) == 0) return;
    for (const Link& link : links) {
        const auto [a, b] = link.bodies;
        if (((bodies.surfaces[a].flags | bodies.surfaces[b].flags) & kBodyHasMaterial) == 0) continue;
        Manifold& manifold = contacts.Manifolds()[link.manifold];
        const auto [partA, partB] = HasMaterialMarks(bodies, a, b) ? MaterialMarks(manifold) : std::array<uint, 2>{};
        const PairMaterial pair = Combine(MaterialOf(bodies, a, partA), MaterialOf(bodies, b, partB));
        manifold.friction = FrictionOf(pair, manifold, link.pointCount, bodies.states[a], bodies.states[b], parameters);
        manifold.restitution = pair.restitution;

        const float arm =
            pair.rollingResistance > 0 ? pair.rollingResistance * RollingRadius(bodies, link, manifold) : 0;
        if (arm == 0 && pair.surfaceVelocity == Vec3(0)) continue;
        Traction& traction = tractions.Of(link.manifold);
        traction.surfaceVelocity = pair.surfaceVelocity;
        traction.rollingArm = arm;
    }
}

PartId PartAt(const Bodies& bodies, uint slot, const Vec3& anchor, Array<Convex>& scratch) {
    const Convex* piece = PieceAt(bodies, slot, anchor, scratch);
    return piece != nullptr ? piece->id : PartId();
}

PhysicsMaterial MaterialAt(const Bodies& bodies, uint slot, const Vec3& anchor, Array<Convex>& scratch) {
    const Convex* piece =
        bodies.forms[slot].geometry->Materials().empty() ? nullptr : PieceAt(bodies, slot, anchor, scratch);
    return MaterialOf(bodies, slot, piece != nullptr ? piece->material : 0);
}

}  // namespace cairn::detail
