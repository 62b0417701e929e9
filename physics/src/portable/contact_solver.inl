// The two passes over a contact in each sub-step: one before bodies move, with positional correction, and one
// after, without it, so that correction adds no energy (Catto, "Solver2D", 2024).

// Adds the impulses that the last step ended with to each body's reaction. Needed once a step.
CAIRN_HOT_FN void WarmStartContact(CAIRN_IN(ContactConstraint) c, int points, CAIRN_INOUT(Twist) reactionA,
                                   CAIRN_INOUT(Twist) reactionB) {
    Vec3 press = Vec3(0.0f);
    for (int i = 0; i < points; ++i) AddPress(press, c.points[i], c.points[i].impulse, points);
    ApplyImpulse(c, ContactVector(press, c.frictionImpulse), points, reactionA, reactionB);
}

// Moves a point's impulse to `wanted`, or to 0 if that would pull, and follows the change in speeds and impulse.
CAIRN_HOT_FN void SetPointImpulse(CAIRN_INOUT(ConstraintPoint) point, Real wanted, CAIRN_INOUT(Vec3) speeds,
                                  CAIRN_INOUT(Vec3) applied, int points) {
    Real impulse = Max(wanted, 0.0f);
    Real change = impulse - point.impulse;
    point.impulse = impulse;
    speeds += point.response * change;
    AddPress(applied, point, change, points);
}

// An open gap may close in this sub-step but no more; overlap is pushed out by the spring.
CAIRN_HOT_FN void PushContact(CAIRN_INOUT(ContactConstraint) c, Real inverseH, int points, CAIRN_INOUT(Twist) a,
                              CAIRN_INOUT(Twist) b) {
    Vec3 speeds = RelativeMotion(c, a, b).press;
    Vec3 applied = Vec3(0.0f);
    for (int i = 0; i < points; ++i) {
        Real gap = c.points[i].gap;
        Real mass = c.points[i].mass;
        Real stopping = c.points[i].impulse - mass * NormalMotion(c.points[i], speeds, points);
        Real spring = (stopping - mass * (gap + c.points[i].slack) * c.pushRate) * (1.0f - c.leak);
        SetPointImpulse(c.points[i], Select(gap > 0.0f, stopping - mass * gap * inverseH, spring), speeds, applied,
                        points);
    }
    ApplyWrench(c, c.normal * applied.x, c.tangentU * applied.y + c.tangentV * applied.z, points, a, b);
}

// The friction impulse that stops the slip, starting from `impulse`, within Coulomb's limits. `slip` is as it was
// before `press` was applied. The limit is a circle, so friction is the same in every direction.
CAIRN_HOT_FN Vec3 FrictionImpulse(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Vec3) impulse, CAIRN_IN(Vec3) slip,
                                  CAIRN_IN(Vec3) press, Real normalImpulse, Real normalMoment, int points) {
    Vec3 speeds = slip + c.slipByNormal * press.x;
    if (points > 1) speeds += c.slipByTiltU * press.y + c.slipByTiltV * press.z;

    Real u = impulse.x - (c.slipMassUU * speeds.x + c.slipMassUV * speeds.y);
    Real v = impulse.y - (c.slipMassUV * speeds.x + c.slipMassVV * speeds.y);
    Real limit = c.friction * normalImpulse;
    Mask sliding = u * u + v * v > limit * limit;

    // Sliding friction must oppose the slip itself, so there the step is scaled alike in both directions.
    Real evenMass = Min(c.slipMassUU, c.slipMassVV) - 0.5f * Abs(c.slipMassUV);
    u = Select(sliding, impulse.x - evenMass * speeds.x, u);
    v = Select(sliding, impulse.y - evenMass * speeds.y, v);
    Real scale = Min(limit / Max(Sqrt(u * u + v * v), 1e-18f), 1.0f);
    u = u * scale;
    v = v * scale;
    if (points == 1) return Vec3(u, v, 0.0f);

    Real twistRate = speeds.z + c.twistByU * (u - impulse.x) + c.twistByV * (v - impulse.y);
    Real twistLimit = c.friction * normalMoment;
    return Vec3(u, v, Clamp(impulse.z - c.twistMass * twistRate, -twistLimit, twistLimit));
}

// Measures the gaps from how far the bodies have moved in this step.
CAIRN_HOT_FN void UpdateGaps(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(Twist) displacementA,
                             CAIRN_IN(Twist) displacementB, int points) {
    Vec3 moved = RelativeMotion(c, displacementA, displacementB).press;
    for (int i = 0; i < points; ++i) c.points[i].gap = c.points[i].startGap + NormalMotion(c.points[i], moved, points);
}

// Whether a point approaches fast enough to bounce, and bears no load to speak of beside that blow.
CAIRN_HOT_FN Mask IsStriking(CAIRN_IN(ContactConstraint) c, CAIRN_IN(ConstraintPoint) point, Real speed) {
    return speed < -c.bounceSpeed && point.impulse < -kUnloadedShare * speed * point.mass;
}

// Takes back the speed that the push left, and applies friction. Call UpdateGaps() first.
CAIRN_HOT_FN void RelaxContact(CAIRN_INOUT(ContactConstraint) c, Real inverseH, int points, CAIRN_INOUT(Twist) a,
                               CAIRN_INOUT(Twist) b) {
    ContactVector speeds = RelativeMotion(c, a, b);
    Vec3 applied = Vec3(0.0f);
    Real total = 0.0f;
    Real moment = 0.0f;
    for (int i = points - 1; i >= 0; --i) {  // against the push's order, which cancels the rocking that either leaves
        Real speed = NormalMotion(c.points[i], speeds.press, points);
        Real excess = speed + Max(c.points[i].gap, 0.0f) * inverseH;
        excess = Select(IsStriking(c, c.points[i], speed), 0.0f, excess);  // left for ResolveImpact()
        SetPointImpulse(c.points[i], c.points[i].impulse - c.points[i].mass * excess, speeds.press, applied, points);
        total = total + c.points[i].impulse;
        if (points > 1) moment = moment + c.points[i].impulse * c.points[i].arm;
    }
    c.totalImpulse = c.totalImpulse + total;

    Vec3 friction = FrictionImpulse(c, c.frictionImpulse, speeds.slip, applied, total, moment, points);
    ApplyImpulse(c, ContactVector(applied, friction - c.frictionImpulse), points, a, b);
    c.frictionImpulse = friction;
}
