// The narrow phase for one pair: keep its manifold, rule it out cheaply, or find its points again.

CAIRN_HOT_FN float PairSize(CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b) {
    if (!IsDynamic(a)) return b.shape.size;
    return IsDynamic(b) ? Min(a.shape.size, b.shape.size) : a.shape.size;
}

// Whether the bodies still lie against each other as they did when the points were found. The solver measures the
// gaps between anchors afresh, so only the choice of points and normal grows old.
CAIRN_HOT_FN bool StillFits(CAIRN_IN(Pose) builtAt, CAIRN_IN(Pose) now, float size, float extent) {
    float tolerance = kReusePerSize * size;
    Vec3 halfTurn = now.rotation.v - builtAt.rotation.v;
    float halfTurnW = now.rotation.w - builtAt.rotation.w;
    float turnSquared = 4.0f * (LengthSquared(halfTurn) + halfTurnW * halfTurnW);
    return LengthSquared(now.position - builtAt.position) + turnSquared * extent * extent < tolerance * tolerance;
}

CAIRN_HOT_FN Pose Advanced(CAIRN_IN(Pose) pose, CAIRN_IN(Twist) motion, float share) {
    return Pose(pose.position + motion.linear * share,
                Multiply(FromRotationVector(motion.angular * share), pose.rotation));
}

// How much of a patch point's gap the motions close. `offset` goes from A's centre to B's.
CAIRN_HOT_FN float Closing(CAIRN_IN(Vec3) point, CAIRN_IN(Vec3) normal, CAIRN_IN(Vec3) offset, CAIRN_IN(Twist) motionA,
                           CAIRN_IN(Twist) motionB) {
    return Dot(PointMotion(motionA, point) - PointMotion(motionB, point - offset), normal);
}

// Follows two shapes through the step until they are within the margin, and leaves the patch of that moment, or an
// empty one. Returns the share of the step that has passed by then. `axis` is set to the normal at the start.
CAIRN_HOT_FN float Sweep(CAIRN_INOUT(Patch) found, CAIRN_INOUT(Vec3) axis, CAIRN_IN(Shape) a, CAIRN_IN(Pose) poseA,
                         CAIRN_IN(Twist) motionA, CAIRN_IN(Shape) b, CAIRN_IN(Pose) poseB, CAIRN_IN(Twist) motionB,
                         float margin, float range) {
    Vec3 travel = motionB.linear - motionA.linear;
    float share = 0.0f;
    Pose nowA = poseA;
    Pose nowB = poseB;
    bool closingIn = true;
    for (int iteration = 0; closingIn; ++iteration) {
        Collide(found, a, nowA, b, nowB, range);
        if (iteration == 0) axis = found.normal;
        closingIn = found.separation > margin && iteration < kMaxSweepIterations;
        if (!closingIn) continue;
        Vec3 offset = poseB.position - poseA.position + travel * share;
        float advance = (found.separation - 0.5f * margin) / Max(-Dot(travel, found.normal), 1e-9f);
        for (int i = 0; i < found.count; ++i) {
            float closing = Closing(found.points[i], found.normal, offset, motionA, motionB);
            advance = Min(advance, (found.gaps[i] - 0.5f * margin) / Max(closing, 1e-9f));
        }
        share += advance;
        closingIn = share <= 1.0f;
        nowA = Advanced(poseA, motionA, share);
        nowB = Advanced(poseB, motionB, share);
    }
    if (share <= 1.0f) return share;
    found.count = 0;
    return 0.0f;
}

// Gives each old point's force to the nearest new point. That keeps the total, and asks nothing of the shapes.
CAIRN_HOT_FN void InheritForce(CAIRN_INOUT(Manifold) manifold, int count, CAIRN_IN(ManifoldPoint) old) {
    int nearest = 0;
    float least = 1e30f;
    for (int i = 0; i < count; ++i) {
        float apart = Min(LengthSquared(manifold.points[i].anchorA - old.anchorA),
                          LengthSquared(manifold.points[i].anchorB - old.anchorB));
        nearest = apart < least ? i : nearest;
        least = Min(least, apart);
    }
    manifold.points[nearest].force += old.force;
}

CAIRN_HOT_FN void ScaleForces(CAIRN_INOUT(Manifold) manifold, int count, float scale) {
    for (int i = 0; i < count; ++i) manifold.points[i].force *= scale;
    manifold.frictionForce = manifold.frictionForce * scale;
    manifold.twistTorque *= scale;
    manifold.impulse *= scale;
}

// Turns a patch that was found `share` of the way through the step into anchors for its start. B's are set back
// along the normal, so that the solver's straight-line estimate closes each gap at the right time.
CAIRN_HOT_FN void SetAnchors(CAIRN_INOUT(Manifold) manifold, CAIRN_IN(Patch) found, float share, CAIRN_IN(Pose) poseA,
                             CAIRN_IN(Twist) motionA, CAIRN_IN(Pose) poseB, CAIRN_IN(Twist) motionB) {
    Mat3 axesA = ToMatrix(poseA.rotation);
    Mat3 axesB = ToMatrix(poseB.rotation);
    Vec3 travel = (motionB.linear - motionA.linear) * share;
    Vec3 offset = poseB.position - poseA.position + travel;
    manifold.normal = MultiplyTransposed(axesA, found.normal);
    for (int i = 0; i < found.count; ++i) {
        float gap = found.gaps[i];
        if (share > 0.0f) {
            float closed = Closing(found.points[i], found.normal, offset, motionA, motionB) * share;
            gap = Max(gap + closed, 0.0f) + Dot(travel, found.normal);
        }
        manifold.points[i] =
            ManifoldPoint(MultiplyTransposed(axesA, found.points[i]), 0.0f,
                          MultiplyTransposed(axesB, found.points[i] + found.normal * gap - offset), 0.0f);
    }
    // The solver reads one point or all of them.
    for (int i = found.count; i > 1 && i < kMaxManifoldPoints; ++i) {
        manifold.points[i] = ManifoldPoint(manifold.points[0].anchorA, 0.0f, manifold.points[0].anchorB, 0.0f);
    }
}

// The load that the upper body's weight alone will put on a manifold: twice that weight, when it comes on
// suddenly. Under a heavy body the force is slow to build up, so effort cannot wait for it. `gravity` is along the
// normal.
CAIRN_HOT_FN float ExpectedLoad(CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b, float gravity) {
    if (!IsDynamic(a) || !IsDynamic(b)) return 0.0f;
    return 2.0f * Abs(gravity) * (1.0f + (gravity > 0.0f ? a.mass / b.mass : b.mass / a.mass));
}

// Brings a pair's manifold up to date for the coming step. `edited` says that a shape, pose or material has changed
// since the last, other than by simulation. The manifold is neither read nor written for a pair that stays apart.
CAIRN_HOT_FN void UpdateManifold(CAIRN_INOUT(PairCache) cache, CAIRN_INOUT(Manifold) manifold, bool edited,
                                 CAIRN_IN(BodyState) stateA, CAIRN_IN(BodySurface) a, CAIRN_IN(BodyState) stateB,
                                 CAIRN_IN(BodySurface) b, CAIRN_IN(StepParameters) params) {
    Pose poseA = PoseOf(stateA);
    Pose poseB = PoseOf(stateB);
    int oldCount = int(cache.pointCount);
    float size = PairSize(a, b);
    float extent = Min(a.shape.reach + a.shape.radius, b.shape.reach + b.shape.radius);
    bool rolls = a.shape.radius + b.shape.radius > 0.0f;  // a kept anchor would trail a rolling shape, and drive it on
    if (oldCount > 0 && !edited && !rolls && StillFits(manifold.builtAt, RelativePose(poseA, poseB), size, extent))
        return;

    Twist motionA = Scaled(VelocityOf(stateA), params.timeStep);
    Twist motionB = Scaled(VelocityOf(stateB), params.timeStep);
    Vec3 travel = motionB.linear - motionA.linear;
    float swing = Length(motionA.angular) * a.shape.reach + Length(motionB.angular) * b.shape.reach;
    float margin = ContactMargin(size, params.fallDistance);
    if (oldCount == 0) {
        float gap = Dot(poseB.position - poseA.position, cache.axis) -
                    ExtentAlong(a.shape, poseA.rotation, cache.axis) - ExtentAlong(b.shape, poseB.rotation, cache.axis);
        if (gap + Min(Dot(travel, cache.axis), 0.0f) - swing > margin) return;
    }

    Patch found;
    float range = margin + Length(travel) + swing;
    float share = Sweep(found, cache.axis, a.shape, poseA, motionA, b.shape, poseB, motionB, margin, range);
    cache.pointCount = uint(found.count);
    if (found.count == 0) return;

    ManifoldPoint old[kMaxManifoldPoints];
    for (int i = 0; i < oldCount; ++i) old[i] = manifold.points[i];
    SetAnchors(manifold, found, share, poseA, motionA, poseB, motionB);
    for (int i = 0; i < oldCount; ++i) InheritForce(manifold, found.count, old[i]);

    // Points from a sweep serve for one step only: no pose fits a zero quaternion.
    manifold.builtAt = share > 0.0f || rolls ? Pose(Vec3(0.0f), Quat(Vec3(0.0f), 0.0f)) : RelativePose(poseA, poseB);
    if (oldCount == 0) {
        manifold.frictionForce = Vec3(0.0f);
        manifold.twistTorque = 0.0f;
        manifold.impulse = 0.0f;
        manifold.load = 0.0f;
    } else if (edited && a.mass + b.mass < manifold.masses) {
        ScaleForces(manifold, found.count, (a.mass + b.mass) / manifold.masses);  // or the old ones would throw it
    }
    if (oldCount == 0 || edited) {
        manifold.friction = Sqrt(a.friction * b.friction);
        manifold.restitution = Min(a.restitution, b.restitution);
        manifold.size = size;
        manifold.masses = a.mass + b.mass;
    }
    // Between bodies in brisk motion the forces come from blows, which more effort would not help to bear.
    bool brisk = Length(travel) + swing > BounceSpeed(size) * params.timeStep;
    manifold.load = Max(brisk ? 0.0f : manifold.load, ExpectedLoad(a, b, Dot(params.gravity, found.normal)));
}

// The mean of the deepest points.
CAIRN_FN Touch DescribeTouch(CAIRN_IN(Manifold) manifold, int count, CAIRN_IN(Pose) poseA, CAIRN_IN(Pose) poseB) {
    Vec3 normal = Rotate(poseA.rotation, manifold.normal);
    Vec3 arms[kMaxManifoldPoints];
    float gaps[kMaxManifoldPoints];
    float least = 1e30f;
    for (int i = 0; i < count; ++i) {
        arms[i] = Rotate(poseA.rotation, manifold.points[i].anchorA);
        gaps[i] =
            Dot(poseB.position - poseA.position + Rotate(poseB.rotation, manifold.points[i].anchorB) - arms[i], normal);
        least = Min(least, gaps[i]);
    }
    Vec3 sum = Vec3(0.0f);
    float deepest = 0.0f;
    for (int i = 0; i < count; ++i) {
        if (gaps[i] > least + kTouchPerSize * manifold.size) continue;
        sum += arms[i];
        deepest += 1.0f;
    }
    return Touch(poseA.position + sum / deepest, -least, normal);
}

// Whether a pair counts as touching once the step is solved. `touch` describes it at the start of that step.
CAIRN_HOT_FN bool IsTouching(CAIRN_IN(Manifold) manifold, CAIRN_IN(Touch) touch, bool wasTouching) {
    return manifold.impulse > 0.0f || -touch.depth < kTouchPerSize * manifold.size * (wasTouching ? 2.0f : 1.0f);
}
