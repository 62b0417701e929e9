#version 460
#extension GL_GOOGLE_include_directive : require
// Decides whether a pair with pieces keeps its manifolds, and if not counts the pairs of pieces that may meet. A second
// round searches again, and writes them where the scan of those counts says. Two shaders might round differently, and
// so disagree on a count.
#include "step.glsl"

#include "contacts/edited.glsl"
#include "pieces/placement.glsl"
#include "pieces/search.glsl"

// A bit for each kind of backing that has been found. Then how deep the probe is in them: as x for the centres of its
// pieces, and as y for that of a closed mesh.
uint backings = 0u;
vec2 underTop = vec2(-1.0);
vec2 behindFace = vec2(kFinite);

bool IsCounting() { return subStep == 0u; }

void FoundPieces(uint contact, uint earlier, Meeting meeting, uint probePiece, uint groundPiece) {
    if (!IsCounting()) {
        uint index = pieceOffsets.at[contact] + earlier;
        piecePairs.at[index].contact = contact;
        piecePairs.at[index].probe = meeting.probe;
        piecePairs.at[index].ground = meeting.ground;
        piecePairs.at[index].probePiece = probePiece;
        piecePairs.at[index].groundPiece = groundPiece;
    }
    if (!IsCounting() || groundPiece == kNone || pieces.at[groundPiece].behind == kBehindAir) return;
    Convex ground = PlacedPiece(meeting.ground, groundPiece, OffsetAt(meeting.pair, 0.0));
    Convex probe = PlacedPiece(meeting.probe, probePiece, vec3(0.0));
    backings |= 1u << ground.behind;
    bvec2 within = bvec2(IsWithinSolid(ground, probe.center), probe.backing > 0.0 && IsWithinSolid(ground, vec3(0.0)));
    vec2 depths = dot(ground.center, ground.front) - vec2(dot(probe.center, ground.front), 0.0);
    if (ground.behind == kBehindGround) underTop = mix(underTop, max(underTop, depths), within);
    if (ground.behind == kBehindSolid) behindFace = mix(behindFace, min(behindFace, depths), within);
}

bool IsBuried(int which) { return underTop[which] >= 0.0 && underTop[which] / kTopBias < behindFace[which]; }

uint WayOut() {
    if (backings != (1u << kBehindGround | 1u << kBehindSolid)) return kAnyWay;
    if (IsBuried(0) || IsBuried(1)) return kByTop;
    return max(underTop.x, underTop.y) < 0.0 ? kFromBeside : kByFace;
}

// Manifolds with the ground are always found again, since they are what hides its seams.
bool Keeps(Contact contact, uint old, Meeting meeting) {
    if (IsEdited(contact)) return false;
    if (!EitherHas(contact, kBodyAwake)) return true;
    if (old == kNone || oldContacts.at[old].cache.pointCount == 0u || IsGrounded(contact)) return false;
    Encounter pair = meeting.pair;
    return (meeting.convex || pair.stride < 0.5 * pair.margin) &&
           StillFits(oldManifolds.at[old].builtAt, RelativePose(pair.poseB, pair.poseA), surfaces.at[meeting.probe],
                     surfaces.at[meeting.ground]);
}

// Returns whether there are any to write for this pair.
bool StartWriting(uint index) {
    uint total = pieceOffsets.at[frame.room.contacts];
    bool fits = total <= frame.room.piecePairs;
    if (index == 0u) {
        tally.wanted.piecePairs = total;
        tally.launches[kEachPiecePair] = LaunchOver(0u, fits ? total : 0u, kGroupSize);
    }
    return fits && pieceOffsets.at[index + 1u] > pieceOffsets.at[index];
}

void main() {
    uint index;
    if (!TakeItem(index) || !(IsCounting() || StartWriting(index))) return;
    Contact contact = contacts.at[index];
    if (contact.flags != 0u || !HasPieces(contact)) return;
    Meeting meeting = Meet(contact);
    if (IsCounting() && Keeps(contact, pairPlans.at[index].old, meeting)) {
        pairPlans.at[index].kept = 1u;
        return;
    }
    uint count = SearchPieces(index, meeting);
    if (!IsCounting()) return;
    if (count == kNone) {
        contacts.at[index].flags = kContactNeedsHost;
    } else {
        pieceOffsets.at[index] = count;
        pairPlans.at[index].wayOut = WayOut();
    }
}
