// Spheres and capsules against each other. A sphere is a capsule of no length.

// Two balls. `fallback` is the normal if their centres coincide.
CAIRN_HOT_FN void CollideBalls(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) centerA, float radiusA, CAIRN_IN(Vec3) centerB,
                               float radiusB, CAIRN_IN(Vec3) fallback, float margin) {
    float apart = Length(centerB - centerA);
    Vec3 normal = apart > 1e-5f * radiusA ? (centerB - centerA) * (1.0f / apart) : fallback;
    BeginPatch(result, normal, apart - radiusA - radiusB);
    AddPoint(result, centerA + normal * radiusA, result.separation, margin);
}

CAIRN_FN void CollideCapsules(CAIRN_INOUT(Patch) result, CAIRN_IN(Shape) a, CAIRN_IN(Shape) b, CAIRN_IN(Pose) poseB,
                              float margin) {
    Segment coreA = Segment(Vec3(0.0f), Vec3(0.0f, 1.0f, 0.0f), a.halfExtents.y);
    Segment coreB = CoreSegment(b, poseB);
    float closest = ClosestParameter(coreA, coreB);
    Vec3 onA = PointAt(coreA, closest);
    Vec3 across = Cross(coreA.direction, coreB.direction);
    Vec3 fallback = LengthSquared(across) > 1e-6f ? across / Length(across) : Vec3(1.0f, 0.0f, 0.0f);
    CollideBalls(result, onA, a.radius, PointAt(coreB, ClosestParameter(coreB, onA)), b.radius, fallback, margin);
    if (result.count == 0 || Abs(coreB.direction.y) < kParallelCosine) return;

    // Side by side, both ends of the shared length are held as well.
    for (int end = -1; end <= 1; end += 2) {
        float t = ClosestParameter(coreA, PointAt(coreB, float(end) * coreB.halfLength));
        if (Abs(t - closest) < kMarginPerSize * a.size) continue;
        Vec3 point = PointAt(coreA, t);
        float apart = Length(PointAt(coreB, ClosestParameter(coreB, point)) - point);
        AddPoint(result, point + result.normal * a.radius, apart - a.radius - b.radius, margin);
    }
}
