// The narrow phase for one pair: keep its manifold, rule it out cheaply, or find its points again.

// Whether the bodies still lie against each other as they did when the points were found. The solver measures the
// gaps between anchors afresh, so only the choice of points and normal grows old.
CAIRN_HOT_FN bool StillFits(CAIRN_IN(Pose) builtAt, CAIRN_IN(Pose) now, CAIRN_IN(BodySurface) a,
                            CAIRN_IN(BodySurface) b) {
    float tolerance = kReusePerSize * PairSize(a, b);
    float extent = Min(OuterReach(a.shape), OuterReach(b.shape));
    Vec3 halfTurn = now.rotation.v - builtAt.rotation.v;
    float halfTurnW = now.rotation.w - builtAt.rotation.w;
    float turnSquared = 4.0f * (LengthSquared(halfTurn) + halfTurnW * halfTurnW);
    return LengthSquared(now.position - builtAt.position) + turnSquared * extent * extent < tolerance * tolerance;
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
CAIRN_HOT_FN void SetAnchors(CAIRN_INOUT(Manifold) manifold, CAIRN_IN(Patch) found, float share,
                             CAIRN_IN(Encounter) pair) {
    Mat3 axesA = ToMatrix(pair.poseA.rotation);
    Mat3 axesB = ToMatrix(pair.poseB.rotation);
    Vec3 offset = OffsetAt(pair, share);
    manifold.normal = MultiplyTransposed(axesA, found.normal);
    for (int i = 0; i < found.count; ++i) {
        float gap = found.gaps[i];
        if (share > 0.0f) {
            float closed = Closing(pair, share, found.points[i], found.normal) * share;
            gap = Max(gap + closed, 0.0f) + Dot(pair.travel, found.normal) * share;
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

// What a manifold is built at if it serves for one step only: no pose fits a zero quaternion.
CAIRN_HOT_FN Pose NoPose() { return Pose(Vec3(0.0f), Quat(Vec3(0.0f), 0.0f)); }

// Gives a manifold the points of a patch, and keeps what the solver had learned at the old ones. `edited` says that
// a shape, pose or material has changed since the last step, other than by simulation.
CAIRN_HOT_FN void RenewManifold(CAIRN_INOUT(Manifold) manifold, int oldCount, CAIRN_IN(Patch) found, float share,
                                CAIRN_IN(Encounter) pair, bool edited, CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b,
                                CAIRN_IN(StepParameters) params) {
    ManifoldPoint old[kMaxManifoldPoints];
    for (int i = 0; i < oldCount; ++i) old[i] = manifold.points[i];
    SetAnchors(manifold, found, share, pair);
    for (int i = 0; i < oldCount; ++i) InheritForce(manifold, found.count, old[i]);

    if (oldCount == 0) {
        manifold.frictionForce = Vec3(0.0f);
        manifold.twistTorque = 0.0f;
        manifold.impulse = 0.0f;
        manifold.load = 0.0f;
    } else if (edited && a.mass + b.mass < manifold.masses) {
        ScaleForces(manifold, found.count, (a.mass + b.mass) / manifold.masses);  // or the old ones would throw it
    }
    if (oldCount == 0 || edited) {
        manifold.friction = PairFriction(a, b);
        manifold.restitution = PairRestitution(a, b);
        manifold.size = pair.size;
        manifold.masses = a.mass + b.mass;
    }
    // Between bodies in brisk motion the forces come from blows, which more effort would not help to bear.
    bool brisk = pair.stride > BounceSpeed(pair.size, params.meter) * params.timeStep;
    manifold.load = Max(brisk ? 0.0f : manifold.load, ExpectedLoad(a, b, Dot(params.gravity, found.normal)));
}

// Brings the manifold of two boxes, capsules or spheres up to date for the coming step, and returns whether it has new
// points. It is neither read nor written for a pair that stays apart.
CAIRN_HOT_FN bool UpdateManifold(CAIRN_INOUT(PairCache) cache, CAIRN_INOUT(Manifold) manifold, bool edited,
                                 CAIRN_IN(BodyState) stateA, CAIRN_IN(BodySurface) a, CAIRN_IN(BodyState) stateB,
                                 CAIRN_IN(BodySurface) b, CAIRN_IN(StepParameters) params) {
    Pose poseA = PoseOf(stateA);
    Pose poseB = PoseOf(stateB);
    int oldCount = int(cache.pointCount);
    bool rolls = a.shape.radius + b.shape.radius > 0.0f;  // a kept anchor would trail a rolling shape, and drive it on
    if (oldCount > 0 && !edited && !rolls && StillFits(manifold.builtAt, RelativePose(poseA, poseB), a, b))
        return false;

    Encounter pair = EncounterInStep(stateA, a, stateB, b, params);
    WidenUnevenBerth(pair, a, b);
    if (oldCount == 0) {
        float gap = Dot(poseB.position - poseA.position, cache.axis) -
                    ExtentAlong(a.shape, poseA.rotation, cache.axis) - ExtentAlong(b.shape, poseB.rotation, cache.axis);
        if (StaysApart(pair, cache.axis, gap)) return false;
    }

    Patch found;
    Sweep sweep = BeginSweep();
    Pose nowA = poseA;
    Pose nowB = poseB;
    while (sweep.goesOn) {
        if (sweep.iterations > 0) {
            nowA = Advanced(poseA, pair.motionA, sweep.share);
            nowB = Advanced(poseB, pair.motionB, sweep.share);
        }
        Collide(found, a.shape, nowA, b.shape, nowB, pair.berth + pair.stride);
        if (sweep.iterations == 0) cache.axis = found.normal;
        AdvanceSweep(sweep, found, pair, 0.0f);
    }
    cache.pointCount = uint(found.count);
    if (found.count == 0) return false;

    RenewManifold(manifold, oldCount, found, sweep.share, pair, edited, a, b, params);
    manifold.builtAt = sweep.share > 0.0f || rolls ? NoPose() : RelativePose(poseA, poseB);
    return true;
}

// The blows that a manifold which bore nothing in the last step is about to take: 0, 1, or 2 if it is struck flat
// and off the moving body's centre of mass, because its points must then find their shares as two manifolds would.
CAIRN_HOT_FN uint BlowsDue(CAIRN_IN(Manifold) manifold, int count, CAIRN_IN(BodyState) a, CAIRN_IN(BodyState) b,
                           bool groundIsB, CAIRN_IN(StepParameters) params) {
    if (manifold.impulse > 0.0f) return 0u;
    Vec3 normal = Rotate(a.rotation, manifold.normal);
    float time = params.timeStep * (1.0f + 1.0f / params.minSubSteps);  // the solver looks one sub-step ahead
    int struck = 0;
    Vec3 arms = Vec3(0.0f);
    for (int i = 0; i < count; ++i) {
        Vec3 armA = Rotate(a.rotation, manifold.points[i].anchorA);
        Vec3 armB = Rotate(b.rotation, manifold.points[i].anchorB);
        float gap = Dot(b.center - a.center + armB - armA, normal);
        float speed = Dot(PointMotion(VelocityOf(b), armB) - PointMotion(VelocityOf(a), armA), normal);
        if (speed < -BounceSpeed(manifold.size, params.meter) && gap + speed * time < params.fallDistance) ++struck;
        arms = arms + (groundIsB ? armA : armB);
    }
    bool lopsided = Length(Cross(arms, normal)) > kCenteredPerSize * manifold.size * float(count);
    return uint(struck > 0) + uint(struck > 2 && lopsided);
}

// Whether a manifold with the ground may share in its body's landing; see landing.inl. The rebound would add energy if
// other bodies struck this one meanwhile, so a body that is not `alone` shares only blows that do not bounce.
CAIRN_HOT_FN bool MayShareLanding(float restitution, bool alone) { return alone || restitution == 0.0f; }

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
