#version 460
#extension GL_GOOGLE_include_directive : require
// Makes inner edges and seams vanish, by the rule of PatchSet: an edge that does not rise above a plane which holds the
// probe cannot be struck, so its patch takes that plane's normal, or that of its own face if that slopes up from there.
// The planes are those of the pair's better patches, and the probe's footings.
//
// It runs twice. The first round only marks the patches that some plane hides, since their own planes may be seams.
#include "step.glsl"

#include "pieces/placement.glsl"

#include "contacts/footings.glsl"
#include "pieces/clipping.glsl"

const uint kFootingRank = 1u << 30;  // just behind the faces that hold the probe
const uint kDoubtful = 1u << 31;     // ranks a hidden plane behind all the others

bool IsMarking() { return subStep == 0u; }
bool IsHidden(uint index) { return !IsMarking() && piecePairs.at[index].hidden != 0u; }

// The plane of a footing, or one at no finite level. A floor ranks before a wall that is as near. Its gap is that of
// the piece which stands on it: another that lies deeper is over a ridge, and is held by a face of its own.
Plane ElectedPlane(Meeting meeting, uint direction, out uint rank, out bool hidden) {
    uint ballot = scratch.at[meeting.probe].footings[direction];
    Footing footing = FootingOf(ballot);
    vec3 normal = -UpOf(footing);
    float level = dot(states.at[footing.ground].center - meeting.pair.poseA.position, normal) - footing.level;
    rank = kFootingRank - 2u * (ballot >> kNearnessShift) - uint(dot(normal, Normalized(frame.params.gravity)) > 0.5);
    bool counts = ballot != 0u && !IsDynamic(meeting.ground);
    hidden = (ballot & kOfPieces) != 0u && IsHidden(ballot % kOfPieces) &&
             (scratch.at[meeting.probe].marks & kFootingSeen << direction) == 0u;
    float gap = -meeting.pair.margin;
    if ((ballot & kOfPieces) != 0u) gap = max(gap, piecePairs.at[ballot % kOfPieces].plane.gap);
    return Plane(normal, counts ? level : kFinite, gap);
}

// Whether a triangle beside the plane that holds the probe is so nearly level with it that only its face can be met.
// `axis` is that face's. The rule is that of collision/patch_set.cpp.
bool MeetsOnlyFace(Convex probe, Convex triangle, vec3 axis, Plane held, Encounter pair) {
    float tolerance = kSeamPerSize * pair.size;
    float least = min(held.gap, 0.0) - tolerance;
    vec3 slide = pair.travel - held.normal * dot(pair.travel, held.normal);
    bool staysAbove = GapAlong(probe, triangle, axis) + min(dot(slide, axis), 0.0) > least;
    vec3 heights = held.level - held.normal * triangle.place.linear;
    float rise = Rolls(probe) ? tolerance : kGentleRisePerSize * pair.size;
    bool gentle = Smallest(heights) < tolerance && Largest(heights) < rise &&
                  held.level - Extent(probe, held.normal) > least;
    return held.level < kFinite && dot(axis, held.normal) >= kFaceCosine && (staysAbove || gentle);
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
    Plane held = cover;  // the best that the probe already touches
    uint heldRank = kNone;
    uint best = kNone;
    uint seen = 0u;        // the footings that it lies in
    bool vouched = false;  // a plane that nothing hides has its normal
    for (uint i = 0u; i < siblings + kFootingsPerBody; ++i) {
        uint rank;
        bool hidden;
        Plane plane;
        if (i < siblings) {
            hidden = IsHidden(first + i);
            plane = piecePairs.at[first + i].plane;
            rank = piecePairs.at[first + i].rank;
            uint ownRank = piecePairs.at[index].rank;
            if (rank > ownRank || (rank == ownRank && first + i >= index)) rank = kNone;
            if (rank < heldRank && plane.level < kFinite && !hidden && plane.gap <= kTouchPerSize * pair.size) {
                heldRank = rank;
                held = plane;
            }
        } else {
            plane = ElectedPlane(meeting, i - siblings, rank, hidden);
            if (IsSameDirection(plane.normal, own) && abs(plane.level - piecePairs.at[index].plane.level) < tolerance)
                seen |= kFootingSeen << (i - siblings);
        }
        if (rank != kNone) rank = rank >> 1 | (hidden ? kDoubtful : 0u);
        bool differs = !IsSameDirection(plane.normal, own) && !(onTriangle && dot(plane.normal, own) > kFaceCosine);
        vouched = vouched || (plane.level < kFinite && !differs && !hidden);
        if (rank < best && plane.level < kFinite && differs) {
            vec3 touched = Support(ground, -(own + plane.normal * kLean));
            float gap = plane.level - Extent(probe, plane.normal);
            float leastGap = min(i < siblings ? plane.gap : max(gap, plane.gap), 0.0) - tolerance;
            if (dot(touched, plane.normal) - ground.radius >= plane.level - tolerance && gap >= leastGap) {
                best = rank;
                cover = Plane(plane.normal, plane.level, leastGap);
            }
        }
    }
    if (IsMarking()) piecePairs.at[index].hidden = uint(best != kNone);
    if (IsMarking() && best == kNone && seen != 0u) atomicOr(scratch.at[meeting.probe].marks, seen);
    if (IsMarking()) return;

    Face top;
    FindFace(ground, -cover.normal, top);
    bool rises = -Extent(ground, -cover.normal) < cover.level - tolerance;
    vec3 axis = rises ? -top.normal : cover.normal;
    vec3 face = ground.front * Sign(dot(ground.front, held.normal));
    bool beside = IsTriangle(ground) && !onTriangle && MeetsOnlyFace(probe, ground, face, held, pair);
    if (beside) axis = face;
    float gap = GapAlong(probe, ground, axis);
    bool covered = best < (vouched ? kDoubtful : kNone) && !(rises && gap < cover.gap);
    if (!(beside || covered) || top.count < 3) return;  // a round piece has no seams

    Patch found;
    BeginPatch(found, axis, gap);
    // It may not be over the slope yet.
    float overhang = rises && !beside && piecePairs.at[index].hits != 0u ? pair.stride : 0.0;
    OfferFacingPoints(probe, ground, axis, false, pair.margin + pair.stride, pair.size, overhang);
    if (offeredCount > 0u) ChoosePoints(found, 0u, pair.size, pair.stride);
    piecePairs.at[index].found = found;
    piecePairs.at[index].share = 0.0;
}
