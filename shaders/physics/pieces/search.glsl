// Finds the pairs of pieces that may meet in this step. It works in the frame of the ground's geometry.

// The includer's. `earlier` counts the pairs that have been found so far.
void FoundPieces(uint contact, uint earlier, Meeting meeting, uint probePiece, uint groundPiece);

// Where a box round a part of the probe goes in the step.
struct Path {
    vec3 center;
    mat3 halfAxes;
    vec3 slack;  // along each axis
    vec3 travel;
};

float ReachAlong(Path path, vec3 direction) {
    return dot(path.center, direction) + dot(abs(direction * path.halfAxes), vec3(1.0)) +
           length(direction * path.slack) + max(dot(path.travel, direction), 0.0);
}

bool Reaches(Path path, PieceNode node) {
    vec3 extents = abs(path.halfAxes[0]) + abs(path.halfAxes[1]) + abs(path.halfAxes[2]) + path.slack;
    if (!Overlap(Swept(Aabb(path.center - extents, path.center + extents), path.travel), node.box)) return false;
    if (node.piece == kNone || pieces.at[node.piece].solid != kNone) return true;
    Piece triangle = pieces.at[node.piece];
    vec3 front = Normalized(cross(triangle.linear.y - triangle.linear.x, triangle.linear.z - triangle.linear.x));
    float level = dot(triangle.linear.x, front);
    return -ReachAlong(path, -front) <= level && ReachAlong(path, front) >= level - triangle.backing;
}

// Returns how many there are, or kNone if the pair is too much for the device.
uint SearchPieces(uint contact, Meeting meeting) {
    Encounter pair = meeting.pair;
    Affine place = PlaceOf(meeting.ground, OffsetAt(pair, 0.0));
    mat3 toGround = inverse(place.linear);
    Affine probe = PlaceOf(meeting.probe, vec3(0.0));
    probe = Affine(toGround * probe.linear, toGround * (probe.origin - place.origin));

    Shape shape = surfaces.at[meeting.probe].shape;
    bool plain = shape.type != kShapeGeneral;
    float drift =
        length(pair.motionB.angular) * (length(OffsetAt(pair, 0.0)) + OuterReach(meeting.probe) + length(pair.travel));
    float slack = pair.berth + length(pair.motionA.angular) * shape.reach + drift +
                  (plain ? shape.radius : kSkinPerSize * pair.size);
    Path path = Path(vec3(0.0), mat3(0.0), slack / abs(FormOf(meeting.ground).scale), toGround * -pair.travel);

    // One loop walks both trees: the ground's for the whole probe, and at each leaf that it reaches, the probe's.
    uint found = 0u;
    uint visits = 0u;
    uint inGround = FirstNode(meeting.ground);
    uint inProbe = FirstNode(meeting.probe);
    for (; inGround < EndNode(meeting.ground) && visits < kMaxPieceVisits; ++visits) {
        PieceNode ground = NodeOf(meeting.ground, inGround);
        PieceNode part = NodeOf(meeting.probe, inProbe);
        vec3 extents = plain ? shape.halfExtents : 0.5 * (part.box.high - part.box.low);
        path.center = Apply(probe, 0.5 * (part.box.low + part.box.high));
        path.halfAxes = mat3(probe.linear[0] * extents.x, probe.linear[1] * extents.y, probe.linear[2] * extents.z);
        bool reaches = Reaches(path, ground);
        if (ground.after > inGround + 1u) {
            inGround = reaches ? inGround + 1u : ground.after;
        } else {
            if (reaches && part.after == inProbe + 1u) FoundPieces(contact, found++, meeting, part.piece, ground.piece);
            inProbe = reaches ? inProbe + 1u : part.after;
            if (inProbe == EndNode(meeting.probe)) {
                inProbe = FirstNode(meeting.probe);
                ++inGround;
            }
        }
    }
    return visits < kMaxPieceVisits && found <= kMaxPiecePairs ? found : kNone;
}
