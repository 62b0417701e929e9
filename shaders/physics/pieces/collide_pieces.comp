#version 460
#extension GL_GOOGLE_include_directive : require
// Follows two pieces through the step until they touch, and finds their patch.
#include "step.glsl"

#include "contacts/edited.glsl"
#include "pieces/placement.glsl"

#include "contacts/footings.glsl"
#include "pieces/clipping.glsl"
#include "pieces/separation.glsl"

// Returns whether the normal is that of a face of `b`.
bool CollideConvex(inout Patch result, Convex a, Convex b, vec3 hint, float trusted, Encounter pair) {
    float range = pair.berth + pair.stride;
    Separation nearest = Separation(hint, -kFinite, vec3(0.0));
    bool onFace = false;
    bool covered = false;
    if (IsTriangle(b)) {
        bool inside = IsWithinSolid(b, a.center);
        vec3 axis = inside || dot(a.center - b.center, b.front) >= 0.0 ? -b.front : b.front;
        vec3 lowest = Support(a, axis);
        nearest = Separation(axis, dot(b.center - lowest, axis) - a.radius, lowest + axis * a.radius);
        covered = IsOver(b, lowest, b.front);
        onFace = nearest.gap > range || inside || (covered && nearest.gap > -trusted);
    }
    if (!onFace) {
        Separation found = FindSeparation(a, b, nearest.normal, range, trusted);
        // A piece that is driven well into a triangle leaves by the face, since the way round the edge is another's.
        onFace = covered && found.gap < -trusted;
        if (!onFace) nearest = found;
    }

    BeginPatch(result, nearest.normal, nearest.gap);
    if (!(nearest.gap <= range)) return onFace;
    onFace = OfferFacingPoints(a, b, result.normal, !onFace, range, pair.size, 0.0) || onFace;
    float least = kFinite;
    for (uint i = 0u; i < offeredCount; ++i) least = min(least, offered[i].w);
    if (offeredCount == 0u) {
        onFace = onFace && result.normal == nearest.normal;
        result.normal = nearest.normal;
    }
    // Against a face, what is deeper than the clipped points lies beyond its edge.
    bool clippedToTriangle = IsTriangle(b) && offeredCount > 0u && abs(dot(result.normal, b.front)) > kSnapCosine;
    if (least > nearest.gap + kLevelPerSize * pair.size && !(clippedToTriangle && !covered))
        Offer(nearest.point, nearest.gap, kFinite);
    ChoosePoints(result, 0u, pair.size, pair.stride);
    if (b.behind != kBehindAir && dot(result.normal, b.front) > kInwardCosine) result.count = 0;
    return onFace;
}

// The point that a round shape rests on is put where it will be half way through the step; see LeadRollingPoint().
void LeadRollingPoint(inout Patch found, Convex probe, Encounter pair) {
    vec3 lowest = Support(probe, found.normal);
    if (distance(lowest + found.normal * probe.radius, found.points[0]) > kMarginPerSize * pair.size) return;
    Quat turn = FromRotationVector(pair.motionA.angular * 0.5);
    vec3 shift = Rotate(turn, Support(probe, InverseRotate(turn, found.normal))) - lowest;
    if (length(shift) <= kFlattestPerReach * probe.reach * 0.5 * length(pair.motionA.angular))
        found.points[0] += shift - found.normal * dot(shift, found.normal);
}

// What holds the probe comes before what may; faces before edges and slivers; then the earliest and the deepest.
uint RankOf(Patch found, Sweep sweep, bool onFace, float size) {
    bool holds = sweep.hits || found.separation < kMarginPerSize * size;
    uint depth = uint(clamp(found.separation / size + 0.5, 0.0, 1.0) * 1e6);
    return uint(!holds) << 31 | uint(!onFace) << 30 | uint(min(sweep.share, 1.5) * 256.0) << 21 |
           uint(found.count < 3) << 20 | depth;
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    uint contactIndex = piecePairs.at[index].contact;
    Contact contact = contacts.at[contactIndex];
    Meeting meeting = Meet(contact);
    Encounter pair = meeting.pair;
    Convex probe, ground;
    PlacePieces(index, meeting, probe, ground);

    uint old = OldWithPoints(contactIndex);
    vec3 hint = meeting.flipped ? -contact.cache.axis : contact.cache.axis;
    if (old != kNone) hint = OldNormal(old, meeting);
    float trusted = (meeting.convex && !IsEdited(contact) ? kTrustedPerSize : kMarginPerSize) * pair.size;

    Patch found;
    BeginPatch(found, hint, 0.0);
    vec3 firstAxis = hint;
    bool onFace = false;
    Sweep sweep = BeginSweep();
    while (sweep.goesOn) {
        Convex a = probe;
        Convex b = ground;
        if (sweep.iterations > 0) {
            a = Moved(probe, vec3(0.0), pair.motionA.angular * sweep.share, vec3(0.0));
            b = Moved(ground, OffsetAt(pair, 0.0), pair.motionB.angular * sweep.share, pair.travel * sweep.share);
        }
        onFace = CollideConvex(found, a, b, found.normal, trusted, pair);
        if (sweep.iterations == 0) firstAxis = found.normal;
        AdvanceSweep(sweep, found, pair, 0.0);
    }
    if (sweep.share == 0.0 && found.count == 1 && Rolls(probe)) LeadRollingPoint(found, probe, pair);
    if (probe.backing > 0.0 && dot(found.normal, probe.front) < -kInwardCosine) found.count = 0;
    if (pairPlans.at[contactIndex].wayOut == kByTop && pieces.at[piecePairs.at[index].groundPiece].behind == kBehindSolid)
        found.count = 0;

    float level = -Extent(ground, -found.normal);
    Plane plane = Plane(found.normal, level, level - Extent(probe, found.normal));
    // A sweep can end on the far face of what it has passed through. A plane that the probe starts beyond holds
    // nothing.
    bool supports = found.count > 0 && !(sweep.share > 0.0 && plane.gap < -kTrustedPerSize * pair.size);
    if (!supports) plane.level = kFinite;
    if (meeting.convex && found.count == 0) plane.normal = firstAxis;
    piecePairs.at[index].plane = plane;
    piecePairs.at[index].rank = found.count > 0 ? RankOf(found, sweep, onFace, pair.size) : kNone;
    piecePairs.at[index].hidden = 0u;
    piecePairs.at[index].found = found;
    piecePairs.at[index].share = sweep.share;
    piecePairs.at[index].onFace = uint(onFace);
    piecePairs.at[index].hits = uint(sweep.hits);
    piecePairs.at[index].rolls = uint(Rolls(probe) || Rolls(ground));
    piecePairs.at[index].materials = uint[2](probe.material, ground.material);
    if (supports && onFace && !IsDynamic(meeting.ground) && index < kOfPieces)
        Vote(meeting.probe, -plane.normal, plane.gap, pair.size, kOfPieces | index);
}
