// The shared solver's work on one constraint. Each call names its count of points outright, so that loops unroll.
//
// A coloured contact has its dynamic bodies to itself, and writes them. Left-over contacts all run at once, each on its
// own share of a body's mass (Tonge, Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body
// Simulation", 2012). They only add up what they would change, and merge_splits.comp gives the body the mean.
#include "solver/constraint.glsl"
#include "solver/fixed_point.glsl"

#define CAIRN_FOR_POINTS(c, work)              \
    if (c.pointCount == 1u) {                  \
        const int points = 1;                  \
        work;                                  \
    } else {                                   \
        const int points = kMaxManifoldPoints; \
        work;                                  \
    }

// Only a dynamic body may be written, because any other is shared within a colour.
bool Yields(ConstraintBody side) { return side.inverseMass > 0.0; }

bool IsSplit() {
#ifdef CAIRN_IN_GROUP
    return false;
#else
    return launch == kLeftOver;
#endif
}

bool HasTraction() { return kRich && Uses(kUsesMaterials); }

void Set(uint body, uint which, Twist before, Twist after) {
    if (IsSplit()) {
        Twist share = Scaled(Difference(after, before), 1.0 / float(scratch.at[body].splits));
        [[dont_unroll]] for (uint i = 0u; i < 6u; ++i)
            AddToSum(scratch.at[body].sum, which + i, i < 3u ? share.linear[i % 3u] : share.angular[i % 3u]);
    } else if (which == kVelocitySum) {
        motions.at[body].velocity = after;
    } else if (which == kDisplacementSum) {
        motions.at[body].displacement = after;
    } else {
        motions.at[body].reaction = after;
    }
}

// Hands one twist of each body back.
void Set(Constraint c, uint which, TwistPair before, TwistPair after) {
    if (HasLocks(c)) after = TwistPair(Masked(after.a, FreedomOf(c).a), Masked(after.b, FreedomOf(c).b));
    if (Yields(c.rows.a)) Set(c.bodyA, which, before.a, after.a);
    if (Yields(c.rows.b)) Set(c.bodyB, which, before.b, after.b);
}

TwistPair VelocitiesOf(Constraint c) { return TwistPair(motions.at[c.bodyA].velocity, motions.at[c.bodyB].velocity); }

TwistPair DisplacementsOf(Constraint c, Pace pace) {
    return TwistPair(DisplacementOf(c.bodyA, Yields(c.rows.a), pace), DisplacementOf(c.bodyB, Yields(c.rows.b), pace));
}

// A sweep stores only the fields that it changes: these, and what its own pass names.
void StoreNormalImpulses(uint index, Constraint c) {
    for (int i = 0; i < kMaxManifoldPoints; ++i) constraints.at[index].impulses[i] = c.rows.points[i].impulse;
}

// Adds all that the constraint gives in a sub-step.
void AddLoad(uint index, Constraint c, inout TwistPair twists) {
    CAIRN_FOR_POINTS(c, WarmStartContact(c.rows, points, twists.a, twists.b));
    if (HasTraction()) ApplyCouple(c.rows, tractions.at[index].rolling.impulse, twists.a, twists.b);
}

void WarmStartConstraint(uint index, Constraint c) {
    TwistPair before = TwistPair(motions.at[c.bodyA].reaction, motions.at[c.bodyB].reaction);
    TwistPair after = before;
    AddLoad(index, c, after);
    Set(c, kReactionSum, before, after);
}

// One pass of the impacts. Only a workgroup shares a landing, or takes impacts in order of time.
struct ImpactSweep {
    int number;      // within the sub-step
    uint stamp;      // counts them through the step, from 1; it is 0 unless they are in order of time
    bool schedules;  // it only finds each body's first impact
};

// A body's `firstImpact` is the greatest of these: a stamp, and below it the share of the sub-step that is then left.
const uint kMomentBits = 19u;
const float kMoments = float((1u << kMomentBits) - 1u);

void Schedule(uint body, uint stamp, float share) {
    if (IsDynamic(body) && share < 1.0)
        atomicMax(scratch.at[body].firstImpact, stamp << kMomentBits | uint((1.0 - share) * kMoments));
}

float FirstImpactOf(uint body, uint stamp, float h) {
    uint entry = stamp == 0u ? kNone : atomicMax(scratch.at[body].firstImpact, 0u);
    return entry >> kMomentBits == stamp ? h - h * float(entry % (1u << kMomentBits)) / kMoments : kFinite;
}

bool Strike(uint index, inout Constraint c, float h, ImpactSweep sweep, int points, inout ImpactBody a,
            inout ImpactBody b) {
    float latest = kFinite;
#ifdef CAIRN_IN_GROUP
    if (sweep.schedules) {
        float share = ImpactTime(c.rows, kBlockingSpeed * frame.params.meter, h, points, a, b) / h;
        Schedule(c.bodyA, sweep.stamp, share);
        Schedule(c.bodyB, sweep.stamp, share);
        return false;
    }
    latest = min(FirstImpactOf(c.bodyA, sweep.stamp, h), FirstImpactOf(c.bodyB, sweep.stamp, h));
    uint place = index - tally.launches[kSolvedInGroup].first;
    if (landings.at[place].lands != 0u && sweep.number < kLandingSweeps) {
        Landing landing = landings.at[place].landing;
        bool struck = ShareLanding(c.rows, landing, sweep.number, latest, h, points, a, b);
        landings.at[place].landing = landing;
        return struck;
    }
#endif
    return MayBounce(c.rows, points, a.velocity, b.velocity) && ResolveImpact(c.rows, latest, h, points, a, b);
}

// Returns whether it found a blow.
bool StrikeConstraint(uint index, Pace pace, ImpactSweep sweep) {
    if (constraints.at[index].bounceSpeed >= kFinite && !sweep.schedules) return false;
    Constraint c = LoadConstraint(index);
    Weigh(c);
    TwistPair velocities = VelocitiesOf(c);
    TwistPair moved = DisplacementsOf(c, pace);
    // To a blow, a belt is a body A that moves along the surface.
    Twist belt = Twist(HasTraction() ? tractions.at[index].surfaceVelocity : vec3(0.0), vec3(0.0));
    ImpactBody a = ImpactBody(Added(velocities.a, belt), moved.a, FreeKickOf(c.bodyA));
    ImpactBody b = ImpactBody(velocities.b, moved.b, FreeKickOf(c.bodyB));
    bool struck;
    CAIRN_FOR_POINTS(c, struck = Strike(index, c, pace.h, sweep, points, a, b));
    if (!struck) return false;

    constraints.at[index].totalImpulse = c.rows.totalImpulse;
    Set(c, kVelocitySum, velocities, TwistPair(Difference(a.velocity, belt), b.velocity));
    Set(c, kDisplacementSum, moved, TwistPair(a.displacement, b.displacement));
    return true;
}

// Gaps are measured afresh, not kept from the last sweep, since an impact may have set either body back.
void Push(inout ContactConstraint rows, float h, int points, TwistPair moved, inout TwistPair velocities) {
    UpdateGaps(rows, moved.a, moved.b, points);
    PushContact(rows, 1.0 / h, points, velocities.a, velocities.b);
}

void PushConstraint(uint index, Pace pace) {
    Constraint c = LoadConstraint(index);
    Weigh(c);
    TwistPair before = VelocitiesOf(c);
    TwistPair moved = DisplacementsOf(c, pace);
    TwistPair after = before;
    CAIRN_FOR_POINTS(c, Push(c.rows, pace.h, points, moved, after));
    StoreNormalImpulses(index, c);
    Set(c, kVelocitySum, before, after);
}

Symmetric3 ShedBy(uint body, bool split) {
    Symmetric3 shed = ZeroTensor();
    if (FollowsTurns(body, split)) shed = jointedBodies.at[body].shed;
    return shed;
}

// The inertia of a jointed body changes within the step; see ReweighPass. The next reaction is measured from the
// unconstrained velocity, and must be what the impulses now give.
void Reweigh(uint index, Constraint c) {
    Constraint change = c;
    change.rows.a.inverseInertia = ShedBy(c.bodyA, c.split);
    change.rows.b.inverseInertia = ShedBy(c.bodyB, c.split);
    if (SizeSquared(change.rows.a.inverseInertia) + SizeSquared(change.rows.b.inverseInertia) == 0.0) return;
    if (HasTraction()) tractions.at[index].rolling.mass = RollingMass(c.rows);

    TwistPair lost = TwistPair(ZeroTwist(), ZeroTwist());
    AddLoad(index, change, lost);
    if (Yields(c.rows.a)) motions.at[c.bodyA].unconstrained.angular += lost.a.angular;
    if (Yields(c.rows.b)) motions.at[c.bodyB].unconstrained.angular += lost.b.angular;
}

void Relax(uint index, inout ContactConstraint rows, float h, int points, TwistPair moved, inout TwistPair velocities) {
    UpdateGaps(rows, moved.a, moved.b, points);
    vec3 belt = vec3(0.0);
    if (HasTraction()) {
        Traction traction = tractions.at[index];
        ResistRolling(rows, traction.rolling, points, velocities.a, velocities.b);
        tractions.at[index].rolling.impulse = traction.rolling.impulse;
        belt = vec3(dot(traction.surfaceVelocity, rows.tangentU), dot(traction.surfaceVelocity, rows.tangentV), 0.0);
    }
    ContactVector speeds = RelativeMotion(rows, velocities.a, velocities.b);
    RelaxContact(rows, ContactVector(speeds.press, speeds.slip - belt), 1.0 / h, points, velocities.a, velocities.b);
}

void RelaxConstraint(uint index, Pace pace) {
    Constraint c = LoadConstraint(index);
    Weigh(c);
    if (kJointed) Reweigh(index, c);
    TwistPair before = VelocitiesOf(c);
    TwistPair moved = DisplacementsOf(c, pace);
    TwistPair after = before;
    CAIRN_FOR_POINTS(c, Relax(index, c.rows, pace.h, points, moved, after));
    StoreNormalImpulses(index, c);
    constraints.at[index].frictionImpulse = c.rows.frictionImpulse;
    constraints.at[index].totalImpulse = c.rows.totalImpulse;
    Set(c, kVelocitySum, before, after);
}
