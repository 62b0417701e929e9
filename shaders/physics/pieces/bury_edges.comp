#version 460
#extension GL_GOOGLE_include_directive : require
// Makes inner edges and seams vanish, by the rule of PatchSet: an edge that does not rise above a plane which holds the
// probe cannot be struck, so its patch takes that plane's normal, or that of its own face if that slopes up from there.
// The planes are those of the pair's better patches, and the probe's footings on other bodies.
#include "step.glsl"

#include "pieces/placement.glsl"

#include "contacts/footings.glsl"
#include "pieces/clipping.glsl"

const float kLean = 0.05;            // tips a normal just enough to pick the highest end of what it touches
const uint kFootingRank = 1u << 30;  // just behind the faces that hold the probe

// The plane of a footing on another body, or one at no finite level. A floor ranks before a wall that is as near.
Plane ElectedPlane(Meeting meeting, uint direction, out uint rank) {
    uint ballot = scratch.at[meeting.probe].footings[direction];
    Footing footing = FootingOf(ballot);
    vec3 normal = -UpOf(footing);
    float level = dot(states.at[footing.ground].center - meeting.pair.poseA.position, normal) - footing.level;
    rank = kFootingRank - 2u * (ballot >> kNearnessShift) - uint(dot(normal, Normalized(frame.params.gravity)) > 0.5);
    bool counts = ballot != 0u && footing.ground != meeting.ground && !IsDynamic(meeting.ground);
    return Plane(normal, counts ? level : kFinite, 0.0);
}

void main() {
    uint index;
    if (!TakeItem(index) || piecePairs.at[index].rank == kNone) return;
    uint contact = piecePairs.at[index].contact;
    uint first = pieceOffsets.at[contact];
    uint siblings = pieceOffsets.at[contact + 1u] - first;
    if (siblings == 1u && !IsGrounded(contacts.at[contact])) return;
    Meeting meeting = Meet(contacts.at[contact]);
    Encounter pair = meeting.pair;
    Convex probe, ground;
    PlacePieces(index, meeting, probe, ground);

    vec3 own = piecePairs.at[index].plane.normal;
    bool onTriangle = piecePairs.at[index].onFace != 0u && IsTriangle(ground);
    float tolerance = kSeamPerSize * pair.size;
    Plane cover = Plane(own, kFinite, 0.0);
    uint best = kNone;
    for (uint i = 0u; i < siblings + kFootingsPerBody; ++i) {
        uint rank;
        Plane plane;
        if (i < siblings) {
            plane = piecePairs.at[first + i].plane;
            rank = piecePairs.at[first + i].rank;
            uint ownRank = piecePairs.at[index].rank;
            if (rank > ownRank || (rank == ownRank && first + i >= index)) rank = kNone;
        } else {
            plane = ElectedPlane(meeting, i - siblings, rank);
        }
        bool differs = !IsSameDirection(plane.normal, own) && !(onTriangle && dot(plane.normal, own) > kFaceCosine);
        if (rank < best && plane.level < kFinite && differs) {
            vec3 touched = Support(ground, -(own + plane.normal * kLean));
            float gap = plane.level - Extent(probe, plane.normal);
            float leastGap = min(i < siblings ? plane.gap : max(gap, -pair.margin), 0.0) - tolerance;
            if (dot(touched, plane.normal) - ground.radius >= plane.level - tolerance && gap >= leastGap) {
                best = rank;
                cover = Plane(plane.normal, plane.level, leastGap);
            }
        }
    }
    if (best == kNone) return;

    Face top;
    FindFace(ground, -cover.normal, top);
    if (top.count < 3) return;  // a round piece has no seams
    bool rises = -Extent(ground, -cover.normal) < cover.level - tolerance;
    vec3 axis = rises ? -top.normal : cover.normal;
    float gap = GapAlong(probe, ground, axis);
    if (rises && gap < cover.gap) return;

    Patch found;
    BeginPatch(found, axis, gap);
    float overhang = rises && piecePairs.at[index].hits != 0u ? pair.stride : 0.0;  // it is not over the slope yet
    OfferFacingPoints(probe, ground, axis, false, pair.margin + pair.stride, pair.size, overhang);
    if (offeredCount > 0u) ChoosePoints(found, 0u, pair.size, pair.stride);
    piecePairs.at[index].found = found;
    piecePairs.at[index].share = 0.0;
}
