// What a pair routine returns. Each routine works in the frame of its first shape.

struct Patch {
    Vec3 normal;                      // from the first shape to the second
    float separation;                 // along the normal, negative for overlap; never more than the true distance
    int count;                        // of the points within the margin asked for
    Vec3 points[kMaxManifoldPoints];  // on the first shape's surface
    float gaps[kMaxManifoldPoints];   // from each point to the second shape's, along the normal
};

CAIRN_HOT_FN void BeginPatch(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) normal, float separation) {
    result.normal = normal;
    result.separation = separation;
    result.count = 0;
}

CAIRN_HOT_FN void AddPoint(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) point, float gap, float margin) {
    if (gap > margin) return;
    result.points[result.count] = point;
    result.gaps[result.count] = gap;
    ++result.count;
}

// Swaps the roles of the shapes, and moves the patch from the frame of the old first shape to that of the new.
CAIRN_HOT_FN void FlipPatch(CAIRN_INOUT(Patch) result, CAIRN_IN(Mat3) oldAxes, CAIRN_IN(Vec3) oldCenter) {
    for (int i = 0; i < result.count; ++i) {
        result.points[i] = oldCenter + Multiply(oldAxes, result.points[i] + result.normal * result.gaps[i]);
    }
    result.normal = -Multiply(oldAxes, result.normal);
}

CAIRN_HOT_FN Vec3 UnitAxis(int axis) {
    return Vec3(axis == 0 ? 1.0f : 0.0f, axis == 1 ? 1.0f : 0.0f, axis == 2 ? 1.0f : 0.0f);
}

CAIRN_HOT_FN int LargestAxis(CAIRN_IN(Vec3) a) {
    if (a.y >= a.x && a.y >= a.z) return 1;
    return a.x >= a.z ? 0 : 2;
}

// Whether two unit vectors are within a milliradian, which no one would feel as a bump.
CAIRN_HOT_FN bool IsSameDirection(CAIRN_IN(Vec3) a, CAIRN_IN(Vec3) b) { return LengthSquared(a - b) < 1e-6f; }

// Points center + direction * t, for t within halfLength of 0.
struct Segment {
    Vec3 center;
    Vec3 direction;  // a unit vector
    float halfLength;
};

CAIRN_HOT_FN Vec3 PointAt(CAIRN_IN(Segment) segment, float t) { return segment.center + segment.direction * t; }

CAIRN_HOT_FN float ClosestParameter(CAIRN_IN(Segment) segment, CAIRN_IN(Vec3) point) {
    return Clamp(Dot(point - segment.center, segment.direction), -segment.halfLength, segment.halfLength);
}

// The parameter of the point on a that is closest to b.
CAIRN_HOT_FN float ClosestParameter(CAIRN_IN(Segment) a, CAIRN_IN(Segment) b) {
    Vec3 across = a.direction - b.direction * Dot(a.direction, b.direction);
    float onLine = Dot(b.center - a.center, across) / Max(LengthSquared(across), 1e-12f);
    Vec3 guess = PointAt(a, Clamp(onLine, -a.halfLength, a.halfLength));
    return ClosestParameter(a, PointAt(b, ClosestParameter(b, guess)));
}

CAIRN_HOT_FN Segment CoreSegment(CAIRN_IN(Shape) capsule, CAIRN_IN(Pose) pose) {
    return Segment(pose.position, Rotate(pose.rotation, Vec3(0.0f, 1.0f, 0.0f)), capsule.halfExtents.y);
}
