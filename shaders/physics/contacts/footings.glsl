// A footing is a face of a body that is not dynamic, which holds a dynamic body or will in this step, and whose plane
// that body does not cross. A body elects the nearest in each of six directions, so a floor and a wall both have one.

// A ballot holds, from the top: how near the face is, and then either a 1 and a pair of pieces, or a 0, a face of a
// box and that box's slot. 0 is no ballot.
const uint kSlotBits = 23u;
const uint kFaceBits = 3u;
const uint kOfPieces = 1u << (kSlotBits + kFaceBits);
const uint kNearnessShift = kSlotBits + kFaceBits + 1u;
const uint kNearest = 31u;

// The plane is in the ground's frame.
struct Footing {
    uint ground;
    vec3 outward;
    float level;
};

// A manifold between a dynamic body and one that is not.
struct Foothold {
    uint body, ground;
    vec3 up;  // the normal, towards the body
};

// Only boxes lie flush with each other.
bool IsOnFixedBox(Contact contact) {
    uint ground = IsDynamic(contact.bodyA) ? contact.bodyB : contact.bodyA;
    return contact.cache.pointCount > 0u && !IsDynamic(ground) && surfaces.at[ground].shape.type == kShapeBox &&
           !HasPieces(contact);
}

Foothold FootholdOf(Contact contact, vec3 manifoldNormal) {
    vec3 normal = Rotate(states.at[contact.bodyA].rotation, manifoldNormal);
    return IsDynamic(contact.bodyA) ? Foothold(contact.bodyA, contact.bodyB, -normal)
                                    : Foothold(contact.bodyB, contact.bodyA, normal);
}

uint NearestFace(vec3 direction) {
    int axis = LargestAxis(abs(direction));
    return uint(2 * axis) + uint(direction[axis] < 0.0);
}

vec3 FaceNormal(uint face) { return UnitAxis(int(face / 2u)) * (face % 2u == 0u ? 1.0 : -1.0); }

Footing FootingOnBox(uint box, uint face) {
    return Footing(box, FaceNormal(face), surfaces.at[box].shape.halfExtents[face / 2u]);
}

Footing FootingOf(uint ballot) {
    if ((ballot & kOfPieces) == 0u) {
        return FootingOnBox(bitfieldExtract(ballot, 0, int(kSlotBits)),
                            bitfieldExtract(ballot, int(kSlotBits), int(kFaceBits)));
    }
    uint index = ballot % kOfPieces;
    uint ground = piecePairs.at[index].ground;
    Plane plane = piecePairs.at[index].plane;
    vec3 offset = states.at[ground].center - states.at[piecePairs.at[index].probe].center;
    return Footing(ground, InverseRotate(states.at[ground].rotation, -plane.normal),
                   dot(offset, plane.normal) - plane.level);
}

vec3 UpOf(Footing footing) { return Rotate(states.at[footing.ground].rotation, footing.outward); }

void Vote(uint body, vec3 up, float gap, float size, uint face) {
    uint nearness = kNearest - uint(findMSB(uint(clamp(gap / (kSeamPerSize * size), 1.0, 1e9))));
    atomicMax(scratch.at[body].footings[NearestFace(up)], nearness << kNearnessShift | face);
}

float ExtentOf(uint body, vec3 direction) {
    return ExtentAlong(surfaces.at[body].shape, states.at[body].rotation, direction);
}

// Enters the face that a manifold lies on, if it does, in its body's election.
void ProposeFooting(Contact contact, Manifold manifold) {
    Foothold hold = FootholdOf(contact, manifold.normal);
    uint face = NearestFace(InverseRotate(states.at[hold.ground].rotation, hold.up));
    vec3 up = UpOf(FootingOnBox(hold.ground, face));
    // Two boxes may take their normal from the face of either.
    bool isBox = surfaces.at[hold.body].shape.type == kShapeBox;
    bool onFace = isBox ? dot(up, hold.up) > kFaceCosine : IsSameDirection(up, hold.up);

    float tolerance = kSeamPerSize * manifold.size;
    float gap = dot(states.at[hold.body].center - states.at[hold.ground].center, up) - ExtentOf(hold.ground, up) -
                ExtentOf(hold.body, up);
    Touch touch = DescribeTouch(manifold, int(contact.cache.pointCount), PoseOf(states.at[contact.bodyA]),
                                PoseOf(states.at[contact.bodyB]));
    bool crosses = gap < -max(touch.depth, 0.0) - tolerance;
    if (onFace && !crosses && hold.ground >> kSlotBits == 0u)
        Vote(hold.body, up, gap, manifold.size, face << kSlotBits | hold.ground);
}
