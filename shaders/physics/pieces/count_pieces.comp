#version 460
#extension GL_GOOGLE_include_directive : require
// Decides whether a pair with pieces keeps its manifolds, and if not counts the pairs of pieces that may meet.
#include "step.glsl"

#include "contacts/edited.glsl"
#include "pieces/search.glsl"

void FoundPieces(uint contact, uint earlier, Meeting meeting, uint probePiece, uint groundPiece) {}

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

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if (contact.flags != 0u || !HasPieces(contact)) return;
    Meeting meeting = Meet(contact);
    if (Keeps(contact, pairPlans.at[index].old, meeting)) {
        pairPlans.at[index].kept = 1u;
        return;
    }
    uint count = SearchPieces(index, meeting);
    if (count == kNone) {
        contacts.at[index].flags = kContactNeedsHost;
    } else {
        pieceOffsets.at[index] = count;
    }
}
