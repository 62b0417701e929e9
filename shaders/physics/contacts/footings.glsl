// A footing is a face of a box that is not dynamic, which holds a dynamic body or will in this step, and whose plane
// that body does not cross. A body elects the nearest in each of six directions, so a floor and a wall both have one.

// A ballot holds, from the top: how near the face is, which face it is, and the box's slot. 0 is no ballot.
const uint kSlotBits = 24u;
const uint kFaceBits = 3u;
const uint kNearest = 31u;

struct Footing {
    uint box;
    vec3 outward;  // in the box's frame
};

// A manifold between a dynamic body and one that is not.
struct Foothold {
    uint body, ground;
    vec3 up;  // the normal, towards the body
};

// Only boxes lie flush with each other.
bool IsOnFixedBox(Contact contact) {
    uint ground = IsDynamic(contact.bodyA) ? contact.bodyB : contact.bodyA;
    return contact.cache.pointCount > 0u && !IsDynamic(ground) && surfaces.at[ground].shape.type == kShapeBox;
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

Footing FootingOf(uint ballot) {
    return Footing(bitfieldExtract(ballot, 0, int(kSlotBits)),
                   FaceNormal(bitfieldExtract(ballot, int(kSlotBits), int(kFaceBits))));
}

vec3 UpOf(Footing footing) { return Rotate(states.at[footing.box].rotation, footing.outward); }

float ExtentOf(uint body, vec3 direction) {
    return ExtentAlong(surfaces.at[body].shape, states.at[body].rotation, direction);
}

// Enters the face that a manifold lies on, if it does, in its body's election.
void ProposeFooting(Contact contact, Manifold manifold) {
    Foothold hold = FootholdOf(contact, manifold.normal);
    uint face = NearestFace(InverseRotate(states.at[hold.ground].rotation, hold.up));
    vec3 up = UpOf(Footing(hold.ground, FaceNormal(face)));
    // Two boxes may take their normal from the face of either.
    bool isBox = surfaces.at[hold.body].shape.type == kShapeBox;
    bool onFace = isBox ? dot(up, hold.up) > kFaceCosine : IsSameDirection(up, hold.up);

    float tolerance = kSeamPerSize * manifold.size;
    float gap = dot(states.at[hold.body].center - states.at[hold.ground].center, up) - ExtentOf(hold.ground, up) -
                ExtentOf(hold.body, up);
    Touch touch = DescribeTouch(manifold, int(contact.cache.pointCount), PoseOf(states.at[contact.bodyA]),
                                PoseOf(states.at[contact.bodyB]));
    bool crosses = gap < -max(touch.depth, 0.0) - tolerance;
    if (!onFace || crosses || hold.ground >> kSlotBits != 0u) return;

    uint nearness = kNearest - uint(findMSB(uint(clamp(gap / tolerance, 1.0, 1e9))));
    atomicMax(scratch.at[hold.body].footings[NearestFace(up)],
              (nearness << kFaceBits | face) << kSlotBits | hold.ground);
}
