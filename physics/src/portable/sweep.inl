// Following two shapes through a step, to the moment at which they touch.

CAIRN_HOT_FN float PairSize(CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b) {
    if (!IsDynamic(a)) return b.shape.size;
    return IsDynamic(b) ? Min(a.shape.size, b.shape.size) : a.shape.size;
}

// Two bodies that each move steadily for a time. A "share" is a part of that time.
struct Encounter {
    Pose poseA, poseB;       // at its start
    Twist motionA, motionB;  // over the whole of it
    Vec3 travel;             // of B's centre, as A's sees it
    float swing;             // the farthest that turning can bring the surfaces together
    float stride;            // the same, with travel
    float bend;              // bounds the second derivative of a gap, which turning gives it
    float size;
    float margin;
    float berth;      // within which the pair keeps a patch; at least the margin
    float lookAhead;  // the share beyond its end at which the solver already acts on a gap
};

CAIRN_HOT_FN Encounter MakeEncounter(CAIRN_IN(Pose) poseA, CAIRN_IN(Twist) motionA, CAIRN_IN(BodySurface) a,
                                     CAIRN_IN(Pose) poseB, CAIRN_IN(Twist) motionB, CAIRN_IN(BodySurface) b,
                                     float fallDistance, float lookAhead) {
    Vec3 travel = motionB.linear - motionA.linear;
    float way = Length(travel);
    float turnA = Length(motionA.angular);
    float turnB = Length(motionB.angular);
    float swing = turnA * a.shape.reach + turnB * b.shape.reach;
    float bend = turnA * turnA * a.shape.reach + turnB * turnB * b.shape.reach +
                 2.0f * Min((a.shape.reach > b.shape.reach ? turnA : turnB) * way, swing);
    float size = PairSize(a, b);
    float margin = ContactMargin(size, fallDistance);
    return Encounter(poseA, poseB, motionA, motionB, travel, swing, way + swing, bend, size, margin, margin, lookAhead);
}

// The coming step, if both keep their velocities.
CAIRN_HOT_FN Encounter EncounterInStep(CAIRN_IN(BodyState) stateA, CAIRN_IN(BodySurface) a, CAIRN_IN(BodyState) stateB,
                                       CAIRN_IN(BodySurface) b, CAIRN_IN(StepParameters) params) {
    return MakeEncounter(PoseOf(stateA), Scaled(VelocityOf(stateA), params.timeStep), a, PoseOf(stateB),
                         Scaled(VelocityOf(stateB), params.timeStep), b, params.fallDistance,
                         1.0f / params.minSubSteps);
}

// The same, for a probe that looks for pieces of the ground.
CAIRN_HOT_FN Encounter ProbeEncounter(BodyState from, CAIRN_IN(BodySurface) probe, CAIRN_IN(BodyState) to,
                                      BodySurface ground, CAIRN_IN(StepParameters) params) {
    // A capsule that rolls about its own axis sweeps nothing.
    if (probe.shape.type == kShapeCapsule) {
        Vec3 axis = Rotate(from.rotation, Vec3(0.0f, 1.0f, 0.0f));
        from.angularVelocity -= axis * Dot(from.angularVelocity, axis);
    }
    // Only what is near the probe can swing into it, however vast the ground.
    if (!IsDynamic(ground) && IsAwake(ground)) {
        float way = Length(to.linearVelocity - from.linearVelocity) * params.timeStep;
        ground.shape.reach = Min(ground.shape.reach, Length(to.center - from.center) + way + OuterReach(probe.shape));
    }
    return EncounterInStep(from, probe, to, ground, params);
}

CAIRN_HOT_FN Encounter Reversed(CAIRN_IN(Encounter) pair) {
    return Encounter(pair.poseB, pair.poseA, pair.motionB, pair.motionA, -pair.travel, pair.swing, pair.stride,
                     pair.bend, pair.size, pair.margin, pair.berth, pair.lookAhead);
}

// Whether both are dynamic, and one is far the heavier.
CAIRN_HOT_FN bool IsUneven(CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b) {
    float lighter = Min(a.mass, b.mass);
    return Max(a.mass, b.mass) > kUnevenRatio * lighter && lighter > 0.0f;
}

// For convex shapes. A body that a far heavier one drives before it may be stopped or squeezed aside at any moment of
// the step, so the pair needs its manifold before their velocities say so.
CAIRN_HOT_FN void WidenUnevenBerth(CAIRN_INOUT(Encounter) pair, CAIRN_IN(BodySurface) a, CAIRN_IN(BodySurface) b) {
    if (!IsUneven(a, b) || !IsAwake(a) || !IsAwake(b)) return;
    float drive =
        a.mass > b.mass ? SurfaceMotion(pair.motionA, a.shape.reach) : SurfaceMotion(pair.motionB, b.shape.reach);
    pair.berth += Min(2.0f * drive, kWidestBerthPerSize * pair.size);
}

CAIRN_HOT_FN Pose Advanced(CAIRN_IN(Pose) pose, CAIRN_IN(Twist) motion, float share) {
    return Pose(pose.position + motion.linear * share,
                Multiply(FromRotationVector(motion.angular * share), pose.rotation));
}

// From A's centre to B's.
CAIRN_HOT_FN Vec3 OffsetAt(CAIRN_IN(Encounter) pair, float share) {
    return pair.poseB.position - pair.poseA.position + pair.travel * share;
}

// How fast the gap closes at a point of a patch that was found at this share.
CAIRN_HOT_FN float Closing(CAIRN_IN(Encounter) pair, float share, CAIRN_IN(Vec3) point, CAIRN_IN(Vec3) normal) {
    return Dot(PointMotion(pair.motionA, point) - PointMotion(pair.motionB, point - OffsetAt(pair, share)), normal);
}

// Whether a gap along an axis, at the start, shows that the shapes never come within the berth.
CAIRN_HOT_FN bool StaysApart(CAIRN_IN(Encounter) pair, CAIRN_IN(Vec3) axis, float gap) {
    return gap + Min(Dot(pair.travel, axis), 0.0f) - pair.swing > pair.berth;
}

struct Sweep {
    float share;  // at which to find the next patch; at the end, that of the last one
    int iterations;
    bool goesOn;
    bool hits;  // at the end
};

CAIRN_HOT_FN Sweep BeginSweep() { return Sweep(0.0f, 0, true, false); }

// One step of Newton's method towards the moment at which the shapes overlap by `depth`.
//
// If they will not, the sweep ends with a patch whose plane they do not cross, so a near miss gets a contact that
// does nothing unless something else deflects the body. That patch is emptied if it stays outside the berth.
CAIRN_HOT_FN void AdvanceSweep(CAIRN_INOUT(Sweep) sweep, CAIRN_INOUT(Patch) found, CAIRN_IN(Encounter) pair,
                               float depth) {
    // Boxes that only graze have no points, and get them a little deeper.
    float room = found.separation + depth + (found.count == 0 ? 2.0f * kGrazePerSize * pair.size : 0.0f);
    sweep.hits = room <= 0.0f;
    sweep.goesOn = false;
    float straight = kStraightPerSize * pair.size;
    if (sweep.hits || (found.separation <= pair.margin && pair.stride < Min(room, straight))) return;

    float rest = 1.0f - sweep.share;
    float fastest = Max(-Dot(pair.travel, found.normal), 1e-9f);
    float advance = room / fastest;
    float lastGap = found.separation - fastest * rest;
    for (int i = 0; i < found.count; ++i) {
        float closing = Max(Closing(pair, sweep.share, found.points[i], found.normal), 1e-9f);
        advance = Min(advance, Max(found.gaps[i] + depth, 0.0f) / closing);
        lastGap = Min(lastGap, found.gaps[i] - closing * rest);
        fastest = Max(fastest, closing);
    }
    bool endsNear = lastGap < 0.5f * pair.margin;
    bool keeps = endsNear || found.separation <= pair.berth;
    if (keeps) rest += pair.lookAhead;
    sweep.hits = advance <= rest && found.count > 0 &&
                 (pair.stride < straight || advance * pair.stride < kGrazePerSize * pair.size);
    if (sweep.hits) return;

    float overshoot = kOvershootPerSize * pair.size;
    if (pair.bend > 2.0f * overshoot) {
        float limit = 2.0f * (room + overshoot);
        advance = Min(advance, limit / (fastest + Sqrt(fastest * fastest + pair.bend * limit)));
    }
    // Gravity may close what is left of a gap, so that patch must be the one at the end.
    if (endsNear && found.separation - lastGap > 0.5f * pair.margin && rest * pair.stride > straight) {
        advance = Min(advance, rest);
    }
    if (advance <= rest) {
        sweep.hits = ++sweep.iterations > kMaxSweepIterations;
        sweep.goesOn = !sweep.hits;
        if (sweep.goesOn) sweep.share += advance;
    } else if (!keeps) {
        found.count = 0;
    }
}
