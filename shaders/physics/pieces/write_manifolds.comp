#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each pair with pieces its manifolds: the old ones, or one for each group of patches, with the forces and the
// colour of the old one that faced the same way. Those after a pair's first follow all the pairs.
#include "step.glsl"

#include "contacts/edited.glsl"
#include "pieces/choose_points.glsl"
#include "pieces/placement.glsl"

const uint kPointsPerPatch = uint(kMaxManifoldPoints);

// Of the group whose points are on offer.
Encounter encounter;
float groupShare;

vec4 OfferedPoint(uint point) {
    uint index = point / kPointsPerPatch;
    vec3 position = piecePairs.at[index].found.points[point % kPointsPerPatch];
    float share = piecePairs.at[index].share;
    float closed = Closing(encounter, share, position, piecePairs.at[index].found.normal) * (share - groupShare);
    return vec4(position, piecePairs.at[index].found.gaps[point % kPointsPerPatch] + closed);
}

uint NextOfferedPoint(uint point) {
    uint index = point / kPointsPerPatch;
    if (point % kPointsPerPatch + 1u < uint(piecePairs.at[index].found.count)) return point + 1u;
    return piecePairs.at[index].nextPoints == kNone ? kNone : piecePairs.at[index].nextPoints * kPointsPerPatch;
}

// `taken` has a bit for each old manifold, in order, that has an heir.
uint FindDonor(uint firstOld, Meeting meeting, vec3 normal, vec2 marks, bool edited, inout uint taken) {
    uint donor = kNone;
    uint donorsBit = 0u;
    float nearest = kHeirCosine;
    uint bit = 1u;
    for (uint old = firstOld; old != kNone; old = oldContacts.at[old].next) {
        float cosine = dot(OldNormal(old, meeting), normal);
        bool alike = edited || marks == vec2(oldManifolds.at[old].points[kMarkOfA].lands,
                                             oldManifolds.at[old].points[kMarkOfB].lands);
        if ((taken & bit) == 0u && cosine > nearest && alike) {
            donor = old;
            donorsBit = bit;
            nearest = cosine;
        }
        bit <<= 1;
    }
    taken |= donorsBit;
    return donor;
}

// On a curved surface a kept anchor would trail the point of contact, unless the shape stands on a flat of its own.
bool IsReusable(uint head) {
    bool reusable = true;
    for (; head != kNone; head = piecePairs.at[head].nextManifold) {
        reusable = reusable && piecePairs.at[head].share == 0.0 &&
                   (piecePairs.at[head].rolls == 0u || piecePairs.at[head].found.count > 2);
    }
    return reusable;
}

// Stores one of a pair's contacts, and returns where the next one goes.
uint Store(uint index, Contact contact, Contact first, uint further, bool more, bool edited) {
    contact.touching = index < further ? first.touching : kApart;
    contact.flags = index < further ? 0u : kContactFurther;
    contact.next = more ? max(index + 1u, further) : kNone;
    FollowEdits(contact, edited);
    contacts.at[index] = contact;
    return contact.next;
}

void Keep(uint index, uint further) {
    Contact first = contacts.at[index];
    for (uint old = OldWithPoints(index); old != kNone; old = oldContacts.at[old].next) {
        manifolds.at[index] = oldManifolds.at[old];
        index = Store(index, oldContacts.at[old], first, further, oldContacts.at[old].next != kNone, false);
    }
}

void Rebuild(uint index, uint further) {
    Contact first = contacts.at[index];
    Meeting meeting = Meet(first);
    encounter = meeting.pair;
    bool edited = IsEdited(first);
    uint firstOld = OldWithPoints(index);
    uint head = pairPlans.at[index].first;
    Pose builtAt = IsReusable(head) ? RelativePose(encounter.poseB, encounter.poseA) : NoPose();
    if (meeting.convex && pieceOffsets.at[index + 1u] > pieceOffsets.at[index])
        first.cache.axis = piecePairs.at[pieceOffsets.at[index]].plane.normal * (meeting.flipped ? -1.0 : 1.0);
    if (head == kNone) Store(index, first, first, further, false, edited);

    uint taken = 0u;
    for (; head != kNone; head = piecePairs.at[head].nextManifold) {
        Patch found = piecePairs.at[head].found;
        groupShare = piecePairs.at[head].share;
        if (piecePairs.at[head].nextPoints != kNone)
            ChoosePoints(found, head * kPointsPerPatch, encounter.size, encounter.stride);
        vec2 marks = vec2(piecePairs.at[head].materials[0], piecePairs.at[head].materials[1]);
        if (meeting.flipped) marks = marks.yx;
        uint donor = FindDonor(firstOld, meeting, found.normal, marks, edited, taken);
        if (meeting.flipped) FlipPatch(found, ToMatrix(Quat(vec3(0.0), 1.0)), -OffsetAt(encounter, groupShare));

        Contact contact = NewContact(first.bodyA, first.bodyB, 0u);
        Manifold manifold;
        if (donor != kNone) {
            contact = oldContacts.at[donor];
            manifold = oldManifolds.at[donor];
        }
        RenewManifold(manifold, int(contact.cache.pointCount), found, groupShare,
                      meeting.flipped ? Reversed(encounter) : encounter, edited, surfaces.at[first.bodyA],
                      surfaces.at[first.bodyB], frame.params);
        manifold.points[kMarkOfA].lands = marks.x;
        manifold.points[kMarkOfB].lands = marks.y;
        manifold.builtAt = builtAt;
        manifolds.at[index] = manifold;
        contact.cache = PairCache(first.cache.axis, uint(found.count));
        index = Store(index, contact, first, further, piecePairs.at[head].nextManifold != kNone, edited);
    }
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    uint pairs = tally.launches[kEachPair].count;
    uint total = pairs + furtherOffsets.at[frame.room.contacts];
    bool fits = total <= frame.room.contacts && tally.wanted.piecePairs <= frame.room.piecePairs;
    if (index == 0u) {
        tally.wanted.contacts = total;
        if (fits) tally.launches[kEachContact] = LaunchOver(0u, total, kGroupSize);
    }
    Contact contact = contacts.at[index];
    if (!fits || contact.flags != 0u || !HasPieces(contact)) return;
    if (pairPlans.at[index].kept != 0u) {
        Keep(index, pairs + furtherOffsets.at[index]);
    } else {
        Rebuild(index, pairs + furtherOffsets.at[index]);
    }
}
