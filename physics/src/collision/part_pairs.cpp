#include "collision/part_pairs.h"

#include "geometry/aabb.h"

#include <algorithm>

namespace cairn::detail {
namespace {

Affine PlaceAbout(const Form& form, const Pose& body, const Vec3& origin) {
    return form.PlaceAt({body.position - origin, body.rotation});
}

Aabb BoundsOnceMapped(Convex piece, const Affine& map, const Stretch& stretch) {
    piece.Transform(map, stretch);
    return piece.Bounds();
}

// The bounds of the part of a box where Dot(point, normal) <= level.
Aabb Below(const Aabb& box, const Vec3& normal, float level) {
    const float room = level - Dot(Min(box.low * normal, box.high * normal), Vec3(1));
    if (room < 0) return EmptyBox();
    Aabb cut = box;
    for (int axis = 0; axis < 3; ++axis) {
        if (Abs(normal[axis]) * (box.high[axis] - box.low[axis]) <= room) continue;
        if (normal[axis] > 0) {
            cut.high[axis] = box.low[axis] + room / normal[axis];
        } else {
            cut.low[axis] = box.high[axis] + room / normal[axis];
        }
    }
    return cut;
}

// A direction out of a piece, towards the origin.
Vec3 TowardsOrigin(const Convex& piece) {
    if (piece.kind != Convex::Kind::Triangle) return FindSeparation(piece, Convex::Point(Vec3(0))).normal;
    const Vec3 normal = piece.front;
    return Dot(normal, piece.center) > 0 && piece.behind == Convex::Behind::Air ? -normal : normal;
}

bool IsInPlaneOf(const Convex& triangle, const Dent& dent, float margin) {
    return Abs(Dot(triangle.front, dent.normal)) >= kFaceCosine &&
           Abs(Dot(dent.point - triangle.center, triangle.front)) <= margin;
}

void KeepSide(Convex& part, const Dent& dent, float margin) {
    if (part.kind != Convex::Kind::Triangle || part.behind != Convex::Behind::Air || !IsInPlaneOf(part, dent, margin))
        return;
    if (Dot(part.front, dent.normal) > 0) {
        std::swap(part.place.linear.y, part.place.linear.z);
        part.front = -part.front;
    }
    part.behind = Convex::Behind::Ground;
    part.backing = dent.depth + margin;
}

// The point that a round shape rests on travels as it rocks. Held where it is at the start of the step, it would lag
// and feed the rocking, so it is put where it will be half way through.
void LeadRollingPoint(Patch& patch, const Convex& probe, const Encounter& pair) {
    const Vec3 lowest = probe.Support(patch.normal);
    const float near = kMarginPerSize * pair.size;
    if (LengthSquared(lowest + patch.normal * probe.radius - patch.points[0]) > near * near) return;  // on a flat side
    const Quat turn = FromRotationVector(pair.motionA.angular * 0.5f);
    const Vec3 shift = Rotate(turn, probe.Support(InverseRotate(turn, patch.normal))) - lowest;
    const float most = kFlattestPerReach * probe.reach * 0.5f * Length(pair.motionA.angular);
    if (Length(shift) <= most) patch.points[0] += shift - patch.normal * Dot(shift, patch.normal);
}

Convex Moved(Convex piece, const Vec3& pivot, const Vec3& turn, const Vec3& shift) {
    if (turn == Vec3(0)) {
        piece.Translate(shift);
    } else {
        const Mat3 axes = ToMatrix(FromRotationVector(turn));
        piece.Transform({axes, pivot - Multiply(axes, pivot) + shift}, kNoStretch);
    }
    return piece;
}

}  // namespace

bool IsProbe(const Bodies& bodies, uint slot, uint other) {
    const bool dynamic = IsDynamic(bodies.surfaces[slot]);
    if (dynamic != IsDynamic(bodies.surfaces[other]) && !AreConvex(bodies, slot, other)) return dynamic;
    const Shape& a = bodies.surfaces[slot].shape;
    const Shape& b = bodies.surfaces[other].shape;
    return OuterReach(a) <= OuterReach(b);
}

SweptPatch SweepPieces(const Convex& probe, const Convex& ground, const Encounter& pair, const SeparationSearch& search,
                       float sink) {
    PatchSearch next{search, pair.size, pair.stride};
    SweptPatch result;  // every member is set below
    result.onFace = CollideConvex(result.patch, probe, ground, next);
    result.firstAxis = result.patch.normal;
    float depth = 0;
    if (sink > 0) {
        // Once their centres have passed each other, thin pieces would seem to be parting.
        const float thickness = Dot(ground.center - probe.center, result.firstAxis) - result.patch.separation;
        depth = Min(sink, 0.5f * Max(thickness, sink * kMarginPerSize)) - Min(result.patch.separation, 0.0f);
        next.separation.trustedDepth += 2 * depth;
    }
    Sweep sweep = BeginSweep();
    for (AdvanceSweep(sweep, result.patch, pair, depth); sweep.goesOn; AdvanceSweep(sweep, result.patch, pair, depth)) {
        const float share = sweep.share;
        next.separation.hint = result.patch.normal;
        result.onFace =
            CollideConvex(result.patch, Moved(probe, Vec3(0), pair.motionA.angular * share, Vec3(0)),
                          Moved(ground, OffsetAt(pair, 0), pair.motionB.angular * share, pair.travel * share), next);
    }
    if (sweep.share == 0 && result.patch.count == 1 && probe.Rolls()) LeadRollingPoint(result.patch, probe, pair);
    result.share = sweep.share;
    result.hits = sweep.hits;
    if (probe.backing > 0 && Dot(result.patch.normal, probe.front) < -kInwardCosine) result.patch.count = 0;
    return result;
}

Vicinity FindVicinity(const Form& probe, const Convex* piece, const Shape& probeShape, const Form& ground,
                      const Encounter& pair) {
    const Vec3& origin = pair.poseA.position;
    const Affine place = PlaceAbout(ground, pair.poseB, origin);
    const Affine inverse = Inverse(place);
    const Vec3 perMetre = Vec3(1) / Abs(ground.scale);
    const float probeReach = OuterReach(probeShape);
    Aabb region{inverse.origin - perMetre * probeReach, inverse.origin + perMetre * probeReach};
    if (probeShape.type != kShapeSphere) {
        const Aabb now = piece != nullptr
                             ? BoundsOnceMapped(*piece, inverse, StretchOf(perMetre))
                             : Apply(Compose(inverse, PlaceAbout(probe, pair.poseA, origin)), probe.geometry->Bounds());
        const Vec3 swing = perMetre * (Length(pair.motionA.angular) * probeShape.reach);
        region = Intersection({now.low - swing, now.high + swing}, region);
    }
    const float drift = Length(pair.motionB.angular) * (Length(OffsetAt(pair, 0)) + probeReach + Length(pair.travel));
    const Vec3 slack = perMetre * (pair.margin + drift);
    region = Swept({region.low - slack, region.high + slack}, -Multiply(inverse.linear, pair.travel));
    if (!Overlap(region, ground.geometry->Bounds())) return {place, EmptyBox()};
    return {place, Intersection(region, Grown(ground.geometry->Bounds(), Largest(slack)))};
}

std::span<const PartPairs::Pair> PartPairs::Find(const Form& probe, const Shape& probeShape, const Form& ground,
                                                 const Encounter& pair, std::span<const Dent> dents) {
    m_ProbeParts.Clear();
    m_GroundParts.Clear();
    m_Pairs.Clear();
    const bool convex = probe.geometry->AsConvex() != nullptr;
    if (convex) m_ProbeParts.Push(probe.PieceAt({Vec3(0), pair.poseA.rotation}));
    const auto [place, region] = FindVicinity(probe, convex ? m_ProbeParts.Data() : nullptr, probeShape, ground, pair);
    if (IsEmpty(region)) return {};

    ground.geometry->FindParts(region, m_GroundParts);
    const auto hasBehind = [&](Convex::Behind behind) {
        return std::ranges::find(m_GroundParts, behind, &Convex::behind) != m_GroundParts.end();
    };
    const bool walled = hasBehind(Convex::Behind::Ground) && hasBehind(Convex::Behind::Solid);
    const bool inGround = walled && ground.geometry->Locate(Inverse(place).origin);
    bool cameByFace = false;  // it sank in through a wall or the underside, and is to go back that way
    const Stretch stretch = StretchOf(ground.scale);
    for (Convex& part : m_GroundParts) {
        part.Transform(place, stretch);
        for (const Dent& dent : dents) KeepSide(part, dent, pair.margin);
        if (part.behind != Convex::Behind::Solid) continue;
        for (const Dent& dent : dents) cameByFace = cameByFace || IsInPlaneOf(part, dent, pair.margin);
        if (inGround && IsWithinSolid(part, Vec3(0))) continue;  // a height field is no room
        const float depth = Dot(part.center, part.front);        // of the probe's centre
        const float limit = kInmatePerSize * probeShape.size;
        if (depth > limit || (convex && depth > 0 && m_ProbeParts[0].Extent(part.front) - depth < limit)) {
            part.behind = Convex::Behind::Air;
        }
    }
    if (convex) {
        for (uint part = 0; part < m_GroundParts.Size(); ++part) m_Pairs.Push({0, part});
    } else {
        FindProbeParts(probe, pair, OuterReach(probeShape));
    }
    if (walled) ChooseWayOut(!cameByFace && IsBuried(probe, *ground.geometry, Inverse(place)));
    return m_Pairs;
}

// Near a wall or the underside of a height field, a probe that is buried leaves by the top and meets nothing else. To
// any other the top is a mere sheet, which does not lift what is beside or below it.
void PartPairs::ChooseWayOut(bool buried) {
    const auto isOnOtherFace = [&](const Pair& pieces) {
        return Ground(pieces).backing > 0 && Ground(pieces).behind != Convex::Behind::Ground;
    };
    if (buried) return m_Pairs.RemoveIf(isOnOtherFace);
    for (Convex& part : m_GroundParts) {
        if (part.behind == Convex::Behind::Ground) part.behind = Convex::Behind::Air;
    }
}

// It is if any piece is. Its centre counts only if it is solid there, unlike that of a hook or a hoop.
bool PartPairs::IsBuried(const Form& probe, const Geometry& ground, const Affine& inverse) const {
    const auto isBuried = [&](const Convex& piece) { return IsBuried(piece.center, ground, inverse); };
    return std::ranges::any_of(m_ProbeParts, isBuried) ||
           (IsBuried(Vec3(0), ground, inverse) &&
            probe.geometry->Locate(Inverse(probe.PlaceAt(IdentityPose())).origin));
}

// Whether a point is in the ground, with no face that would push it out much nearer than the top.
bool PartPairs::IsBuried(const Vec3& point, const Geometry& ground, const Affine& inverse) const {
    if (!ground.Locate(Apply(inverse, point))) return false;
    float underTop = -kFinite;
    float behindFace = kFinite;
    for (const Convex& part : m_GroundParts) {
        const float depth = Dot(part.center - point, part.front);
        if (part.Expels(point)) underTop = Max(underTop, depth);
        if (depth > 0 && IsWithinSolid(part, point)) behindFace = Min(behindFace, depth);
    }
    return underTop >= 0 && underTop < kTopBias * behindFace;
}

// Each piece of the ground asks for those of the probe that are near it. A wide one lies behind a plane, which leaves
// only the few lowest of a large compound or mesh.
void PartPairs::FindProbeParts(const Form& probe, const Encounter& pair, float probeReach) {
    const Affine place = PlaceAbout(probe, pair.poseA, pair.poseA.position);
    const Affine inverse = Inverse(place);
    const Stretch stretch = StretchOf(probe.scale);
    const float slack = pair.margin + pair.swing + kSkinPerSize * pair.size;
    const Aabb whole = Grown(probe.geometry->Bounds(), pair.margin / stretch.least);
    const Aabb around{Vec3(-probeReach), Vec3(probeReach)};
    for (uint index = 0; index < m_GroundParts.Size(); ++index) {
        const Convex& part = m_GroundParts[index];
        const Vec3 under = part.behind == Convex::Behind::Air ? Vec3(0) : part.front * -part.backing;
        const Aabb near = Intersection(Swept(Swept(Grown(part.Bounds(), slack), under), pair.travel), around);
        if (IsEmpty(near)) continue;
        const Vec3 up = TowardsOrigin(part);
        const float level = part.Extent(up) + slack + Max(Dot(pair.travel, up), 0.0f) - Dot(place.origin, up);
        const Aabb region =
            Below(Intersection(Apply(inverse, near), whole), MultiplyTransposed(place.linear, up), level);
        if (IsEmpty(region)) continue;

        const uint first = m_ProbeParts.Size();
        probe.geometry->FindParts(region, m_ProbeParts);
        for (uint found = first; found < m_ProbeParts.Size(); ++found) {
            m_ProbeParts[found].Transform(place, stretch);
            m_ProbeParts[found].Thicken(part.kind == Convex::Kind::Triangle ? kSkinPerSize * pair.size : 0);
            m_Pairs.Push({found, index});
        }
    }
}

}  // namespace cairn::detail
