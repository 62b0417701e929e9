// A box against a sphere or a capsule.

CAIRN_HOT_FN void CollideBoxSphere(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) box, CAIRN_IN(Vec3) center, float radius,
                                   float margin) {
    Vec3 closest = Clamp(center, -box, box);
    float apart = Length(center - closest);
    if (apart > 1e-5f * radius) {
        BeginPatch(result, (center - closest) / apart, apart - radius);
        AddPoint(result, closest, result.separation, margin);
        return;
    }
    Vec3 heights = Abs(center) - box;
    int face = LargestAxis(heights);
    BeginPatch(result, UnitAxis(face) * Sign(center[face]), heights[face] - radius);
    AddPoint(result, center - result.normal * heights[face], result.separation, margin);
}

// Half the rate at which the squared distance to the box grows along the segment.
CAIRN_HOT_FN float DistanceSlope(CAIRN_IN(Vec3) box, CAIRN_IN(Segment) segment, float t) {
    Vec3 point = PointAt(segment, t);
    return Dot(point - Clamp(point, -box, box), segment.direction);
}

// The slope rises piecewise linearly, with a corner wherever the segment crosses the plane of a face. So its root is
// found exactly, by narrowing a bracket to one piece.
CAIRN_FN float ClosestToBox(CAIRN_IN(Vec3) box, CAIRN_IN(Segment) segment) {
    float low = -segment.halfLength;
    float high = segment.halfLength;
    float lowSlope = DistanceSlope(box, segment, low);
    float highSlope = DistanceSlope(box, segment, high);
    if (lowSlope >= 0.0f) return low;
    if (highSlope <= 0.0f) return high;
    for (int face = 0; face < 6; ++face) {
        int axis = face / 2;
        if (Abs(segment.direction[axis]) < 1e-9f) continue;
        float t = ((face % 2 == 0 ? box[axis] : -box[axis]) - segment.center[axis]) / segment.direction[axis];
        if (t <= low || t >= high) continue;
        float slope = DistanceSlope(box, segment, t);
        if (slope < 0.0f) {
            low = t;
            lowSlope = slope;
        } else {
            high = t;
            highSlope = slope;
        }
    }
    return low + (high - low) * lowSlope / (lowSlope - highSlope);
}

// For a core that enters the box: the axis of least overlap, among the faces and the edges crossed with the core.
CAIRN_FN void FindWayOut(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) box, CAIRN_IN(Segment) core, float radius) {
    result.separation = -1e30f;
    for (int i = 0; i < 6; ++i) {
        Vec3 axis = i < 3 ? UnitAxis(i) : Cross(UnitAxis(i - 3), core.direction);
        if (LengthSquared(axis) < 1e-6f) continue;
        axis = axis * (Sign(Dot(axis, core.center)) / Length(axis));
        float separation =
            Dot(axis, core.center) - Abs(Dot(axis, core.direction)) * core.halfLength - Dot(Abs(axis), box) - radius;
        if (separation > result.separation + kFaceBiasPerSize * radius) BeginPatch(result, axis, separation);
    }
}

CAIRN_FN void CollideBoxCapsule(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) box, CAIRN_IN(Shape) capsule,
                                CAIRN_IN(Pose) pose, float margin) {
    Segment core = CoreSegment(capsule, pose);
    float closest = ClosestToBox(box, core);
    Vec3 onCore = PointAt(core, closest);
    bool entered = Length(onCore - Clamp(onCore, -box, box)) < 1e-3f * capsule.radius;
    if (entered) {
        FindWayOut(result, box, core, capsule.radius);
    } else {
        CollideBoxSphere(result, box, onCore, capsule.radius, margin);
        if (result.count == 0) return;
    }

    // The stretch of the core that lies over the face or edge that it meets.
    float low = -core.halfLength;
    float high = core.halfLength;
    for (int axis = 0; axis < 3; ++axis) {
        if (Abs(result.normal[axis]) > 0.3f || Abs(core.direction[axis]) < 1e-6f) continue;
        float middle = -core.center[axis] / core.direction[axis];
        float halfWidth = box[axis] / Abs(core.direction[axis]);
        low = Max(low, middle - halfWidth);
        high = Min(high, middle + halfWidth);
    }

    float top = Dot(Abs(result.normal), box);
    for (int end = 0; end < 2 && low <= high; ++end) {
        float t = end == 0 ? low : high;
        if (!entered && Abs(t - closest) < kMarginPerSize * capsule.size) continue;
        Vec3 point = PointAt(core, t);
        Vec3 away = point - Clamp(point, -box, box);
        float height = entered ? Dot(point, result.normal) - top : Length(away);
        if (!entered && Dot(away, result.normal) < kParallelCosine * height) continue;  // it has another normal
        AddPoint(result, point - result.normal * height, height - capsule.radius, margin);
    }
    if (result.count == 0) AddPoint(result, onCore, result.separation, margin);
}
