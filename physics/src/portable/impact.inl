// Restitution, at the start of each sub-step.
//
// An impact is between two bodies alone and is over at once, so it travels along a row of balls one pair at a time,
// and never adds energy. Its impulse is the one that stops the approach, times 1 + restitution (Poisson's rule). The
// bodies take their new velocities now, and are set back by what those would carry them before the true moment of
// impact. So they end the sub-step where they should, and the next gap in the row closes on time.

// A cheap test that ResolveImpact() might do something.
CAIRN_HOT_FN Mask MayBounce(CAIRN_IN(ContactConstraint) c, int points, CAIRN_IN(Twist) a, CAIRN_IN(Twist) b) {
    Vec3 speeds = RelativeMotion(c, a, b).press;
    Mask striking = IsStriking(c.points[0], NormalMotion(c.points[0], speeds, points), c.bounceSpeed);
    for (int i = 1; i < points; ++i) {
        striking = striking || IsStriking(c.points[i], NormalMotion(c.points[i], speeds, points), c.bounceSpeed);
    }
    return striking;
}

struct ImpactBody {
    Twist velocity;  // before this sub-step's kick
    Twist displacement;
    Twist freeKick;  // see FreeKick()
};

CAIRN_HOT_FN void Rebound(CAIRN_INOUT(ImpactBody) body, CAIRN_IN(Twist) change, Real time) {
    body.velocity = Twist(body.velocity.linear + change.linear, body.velocity.angular + change.angular);
    body.displacement.linear -= change.linear * time;
    body.displacement.angular -= change.angular * time;
}

// The seconds from the start of the sub-step until a point strikes faster than `least`, or kFinite if none will in it.
CAIRN_HOT_FN Real ImpactTime(CAIRN_IN(ContactConstraint) c, Real least, Real h, int points, CAIRN_IN(ImpactBody) a,
                             CAIRN_IN(ImpactBody) b) {
    Vec3 speeds = RelativeMotion(c, a.velocity, b.velocity).press;
    Vec3 moved = RelativeMotion(c, a.displacement, b.displacement).press;
    Vec3 acceleration = RelativeMotion(c, a.freeKick, b.freeKick).press / h;
    Real time = kFinite;
    for (int i = 0; i < points; ++i) {
        Real gap = c.points[i].startGap + NormalMotion(c.points[i], moved, points);
        Real speed = NormalMotion(c.points[i], speeds, points);
        Real gain = NormalMotion(c.points[i], acceleration, points);
        Mask hits = IsStriking(c.points[i], speed, least) && gap + (speed + gain * h) * h < 0.0f;
        gap = Max(gap, 0.0f);
        Real meanApproach = 0.5f * (Sqrt(Max(speed * speed - 2.0f * gain * gap, 0.0f)) - speed);
        time = Select(hits, Min(time, gap / Max(meanApproach, 1e-9f)), time);
    }
    return time;
}

// Changes the impulses of a blow that falls `time` into the sub-step so that they stop the approach, and returns the
// change as a press. Points that are still apart at that moment may go on closing.
CAIRN_HOT_FN Vec3 Compress(CAIRN_IN(ContactConstraint) c, CAIRN_INOUT(PointRows) blows, Mask struck, Real time, Real h,
                           int points, CAIRN_IN(ImpactBody) a, CAIRN_IN(ImpactBody) b) {
    Vec3 speeds = RelativeMotion(c, a.velocity, b.velocity).press;
    Vec3 press = speeds + RelativeMotion(c, a.freeKick, b.freeKick).press / h * time;
    Vec3 moved = RelativeMotion(c, a.displacement, b.displacement).press + (press + speeds) * (0.5f * time);
    Real gaps[kMaxManifoldPoints];
    for (int i = 0; i < points; ++i)
        gaps[i] = Max(c.points[i].startGap + NormalMotion(c.points[i], moved, points), 0.0f);
    Vec3 applied = Vec3(0.0f);
    for (int iteration = 0; iteration < (points == 1 ? 1 : kImpactIterations); ++iteration) {
        Vec3 now = points == 1 ? press : press + Multiply(c.pressByPress, applied);
        for (int i = 0; i < points; ++i) {
            blows.excess[i] = Select(struck, NormalMotion(c.points[i], now, points) + gaps[i] / h, 0.0f);
        }
        applied += SolvePoints(c, blows, points);
    }
    return applied;
}

// The whole friction of `scale` times a blow, which was `friction` before the press that is about to be applied.
CAIRN_HOT_FN Vec3 FrictionOfBlow(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Vec3) friction, CAIRN_IN(Vec3) press,
                                 CAIRN_IN(PointRows) blows, Real scale, int points, CAIRN_IN(ImpactBody) a,
                                 CAIRN_IN(ImpactBody) b) {
    Real total = 0.0f;
    Real moment = 0.0f;
    for (int i = 0; i < points; ++i) {
        total = total + blows.impulses[i];
        moment = moment + blows.impulses[i] * c.points[i].arm;
    }
    Vec3 slip = RelativeMotion(c, a.velocity, b.velocity).slip;
    return FrictionImpulse(c, friction, slip, press, total * scale, moment * scale, points);
}

CAIRN_HOT_FN void Deliver(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(ContactVector) impulse, Real time, int points,
                          CAIRN_INOUT(ImpactBody) a, CAIRN_INOUT(ImpactBody) b) {
    c.totalImpulse = c.totalImpulse + impulse.press.x;
    Twist changeA = ZeroTwist();
    Twist changeB = ZeroTwist();
    ApplyImpulse(c, impulse, points, changeA, changeB);
    Rebound(a, changeA, time);
    Rebound(b, changeB, time);
}

// Returns whether the bodies bounced. They do not if it would be after `latest`, when one of them meets something else.
CAIRN_HOT_FN Mask ResolveImpact(CAIRN_INOUT(ContactConstraint) c, Real latest, Real h, int points,
                                CAIRN_INOUT(ImpactBody) a, CAIRN_INOUT(ImpactBody) b) {
    Real time = ImpactTime(c, c.bounceSpeed, h, points, a, b);
    Mask bounces = time < latest + kSameMoment * h;
    if (!Any(bounces)) return bounces;
    time = Select(bounces, time, 0.0f);

    PointRows blows;
    for (int i = 0; i < points; ++i) blows.impulses[i] = 0.0f;
    Real scale = 1.0f + c.restitution;
    Vec3 press = Compress(c, blows, bounces, time, h, points, a, b) * scale;
    Vec3 friction = FrictionOfBlow(c, Vec3(0.0f), press, blows, scale, points, a, b);
    Deliver(c, ContactVector(press, friction), time, points, a, b);
    return bounces;
}
