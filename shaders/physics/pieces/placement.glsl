// Two pieces of a meeting, with the world's axes and about the probe's centre.
#include "pieces/meeting.glsl"

Convex PlacedPiece(uint body, uint index, vec3 center) {
    Shape shape = surfaces.at[body].shape;
    Affine map = PlaceOf(body, center);
    Convex placed = Convex(map, -shape.halfExtents, shape.halfExtents, center, vec3(0.0), vec3(0.0), OuterReach(body),
                           shape.radius, 0.0, 0.0, kPieceBox, 0u, kBehindAir, 0u, false);
    if (index == kNone) return placed;

    Piece piece = pieces.at[index];
    vec3 stretch = abs(details.at[body].form.scale);
    placed.material = piece.material;
    placed.place.linear = map.linear * ToMat3(piece.linear);
    if (piece.solid == kNone) {
        mat3 m = placed.place.linear + mat3(map.origin, map.origin, map.origin);
        if (determinant(map.linear) < 0.0) m = mat3(m[0], m[2], m[1]);
        placed.place = Affine(m, m[0]);
        placed.center = m * vec3(1.0 / 3.0);
        placed.front = Normalized(cross(m[1] - m[0], m[2] - m[0]));
        placed.column = piece.behind == kBehindGround ? Normalized(map.linear[1]) : placed.front;
        placed.reach =
            Largest(vec3(distance(m[0], placed.center), distance(m[1], placed.center), distance(m[2], placed.center)));
        placed.radius = 0.0;
        placed.backing = piece.backing * Smallest(stretch);
        placed.kind = kPieceTriangle;
        placed.behind = piece.behind;
        return placed;
    }
    Solid solid = solids.at[piece.solid];
    bool oval = solid.radius > 0.0 && Smallest(stretch) != Largest(stretch);
    placed.place.origin = Apply(map, solid.origin);
    placed.low = solid.low;
    placed.high = solid.high;
    placed.center = Apply(map, solid.center);
    placed.reach = solid.reach * Largest(stretch);
    placed.radius = oval ? 0.0 : solid.radius * stretch.x;
    placed.innerRadius = oval ? solid.radius / length(piece.linear.x) : solid.innerRadius;
    placed.kind = solid.kind;
    placed.hull = solid.hull;
    placed.curved = oval || solid.curved != 0u;
    return placed;
}

// Cuts a box down to what is within a range of the origin, so that a die on a field keeps its precision. The new faces
// are farther than the nearest old one, so none is the way out.
void Trim(inout Convex box, float range) {
    mat3 m = box.place.linear;
    vec3 lengths = vec3(length(m[0]), length(m[1]), length(m[2]));
    vec3 nearest = clamp(inverse(m) * -box.place.origin, box.low, box.high);
    float depth = Smallest(min(nearest - box.low, box.high - nearest) * lengths);
    vec3 room = 2.0 * (range + depth) / lengths;
    vec3 low = max(box.low, nearest - room);
    vec3 high = min(box.high, nearest + room);
    vec3 extents = 0.5 * (high - low);
    box.place.origin = box.center = Apply(box.place, 0.5 * (low + high));
    box.low = -extents;
    box.high = extents;
    box.reach = length(extents * lengths) + box.radius + box.innerRadius * Largest(lengths);
}

// Gives a triangle some body, so that it can rest on another: a low pyramid within its backing, or else a skin.
void Thicken(inout Convex triangle, float skin) {
    mat3 m = triangle.place.linear;
    vec3 sides = vec3(distance(m[2], m[1]), distance(m[0], m[2]), distance(m[1], m[0]));
    float perimeter = sides.x + sides.y + sides.z;
    float height = min(length(cross(m[1] - m[0], m[2] - m[0])) / perimeter, triangle.backing);
    triangle.radius = triangle.backing == 0.0 ? skin : 0.0;
    triangle.place.origin = m * (sides / perimeter) - triangle.front * height;
    triangle.center -= triangle.front * (0.25 * height);
    triangle.reach += height + triangle.radius;
}

// From the probe to the ground.
vec3 OldNormal(uint old, Meeting meeting) {
    vec3 normal = Rotate(states.at[oldContacts.at[old].bodyA].rotation, oldManifolds.at[old].normal);
    return meeting.flipped ? -normal : normal;
}

// A sheet that the probe has sunk into goes on pushing the same way, even if the probe's centre has passed through it.
void KeepSide(inout Convex sheet, uint firstOld, Meeting meeting) {
    Encounter pair = meeting.pair;
    for (uint old = firstOld; old != kNone; old = oldContacts.at[old].next) {
        ManifoldPoint deepest = oldManifolds.at[old].points[0];
        vec3 normal = OldNormal(old, meeting);
        vec3 onProbe = Rotate(pair.poseA.rotation, meeting.flipped ? deepest.anchorB : deepest.anchorA);
        vec3 onGround =
            OffsetAt(pair, 0.0) + Rotate(pair.poseB.rotation, meeting.flipped ? deepest.anchorA : deepest.anchorB);
        // The anchors of a body that has grown say nothing of how deep it now is.
        float depth =
            pair.size > oldManifolds.at[old].size ? dynamics.at[meeting.probe].extent : dot(onProbe - onGround, normal);
        bool inPlane = abs(dot(sheet.front, normal)) >= kFaceCosine &&
                       abs(dot(onGround - sheet.center, sheet.front)) <= pair.margin;
        if (depth > pair.margin && inPlane && sheet.behind == kBehindAir) {
            mat3 m = sheet.place.linear;
            if (dot(sheet.front, normal) > 0.0) sheet.place.linear = mat3(m[0], m[2], m[1]);
            sheet.front = sheet.column = sheet.front * -Sign(dot(sheet.front, normal));
            sheet.behind = kBehindSolid;
            sheet.backing = depth + pair.margin;
        }
    }
}

// The pair's first old contact if that had points, or else kNone.
uint OldWithPoints(uint contact) {
    uint old = pairPlans.at[contact].old;
    return old != kNone && oldContacts.at[old].cache.pointCount > 0u ? old : kNone;
}

void PlacePieces(uint index, Meeting meeting, out Convex probe, out Convex ground) {
    Encounter pair = meeting.pair;
    probe = PlacedPiece(meeting.probe, piecePairs.at[index].probePiece, vec3(0.0));
    ground = PlacedPiece(meeting.ground, piecePairs.at[index].groundPiece, OffsetAt(pair, 0.0));
    if (IsTriangle(probe)) Thicken(probe, IsTriangle(ground) ? kSkinPerSize * pair.size : 0.0);
    if (ground.kind == kPieceBox) Trim(ground, OuterReach(meeting.probe) + ground.radius + pair.berth + pair.stride);
    if (!IsTriangle(ground)) return;

    KeepSide(ground, OldWithPoints(piecePairs.at[index].contact), meeting);
    uint behind = pieces.at[piecePairs.at[index].groundPiece].behind;
    uint wayOut = pairPlans.at[piecePairs.at[index].contact].wayOut;
    if (behind == kBehindGround && wayOut > kByTop) ground.behind = kBehindAir;
    if (behind != kBehindSolid || (wayOut == kByFace && IsWithinSolid(ground, vec3(0.0)))) return;
    float depth = dot(ground.center, ground.front);  // of the probe's centre
    float limit = kInmatePerSize * surfaces.at[meeting.probe].shape.size;
    if (depth > limit || (IsConvex(meeting.probe) && depth > 0.0 && Extent(probe, ground.front) - depth < limit))
        ground.behind = kBehindAir;
}
