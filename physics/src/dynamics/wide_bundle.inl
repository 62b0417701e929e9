// A bundle of contacts, and the work that only those with locks or tractions need. The passes ask once a bundle, and
// that work is kept out of line, so plain contacts do not pay for it. It leaves the plain lanes of its bundle as they
// would be without it.

// The contacts of one LinkGroup.
struct Bundle {
    BundleSide a, b;
    bool mayBounce, mayLand, hasLocks, hasTraction;  // in any lane
    int impactSweeps;                                // so far in this sub-step; counted only if it may land
    ContactConstraint constraint;
    Real lands;  // 1 or 0
    Landing landing;
    Vec3 surfaceVelocity;  // as in Traction, but only along the surface
    Rolling rolling;
};

// What each pass over a bundle needs.
struct ContactPass {
    const BatchJob& job;
    SolverScratch& scratch;
    float h, inverseH;
    uint strainedSweeps = 1;  // over each strained contact, for one over any other
};

// Lanes past the end of the group repeat its last contact, between bodies that do not move.
CAIRN_HOT_FN const BatchLink& LinkAt(const ContactPass& pass, const LinkGroup& group, uint lane) {
    return pass.job.batch.links[pass.scratch.coloring.Order()[group.first + std::min(lane, group.count - 1)]];
}

CAIRN_HOT_FN ContactFreedom FreedomOf(const ContactPass& pass, const Bundle& bundle) {
    return {bundle.a.Read(pass.scratch.freedoms), bundle.b.Read(pass.scratch.freedoms)};
}

HWY_NOINLINE void ObeyLocks(const ContactPass& pass, const Bundle& bundle, Array<TwistRows>& twists) {
    MaskTwists(bundle.a, pass.scratch.freedoms, twists);
    MaskTwists(bundle.b, pass.scratch.freedoms, twists);
}

// A manifold that bore nothing may be new, and then the torque under its index is another's.
void LoadTractions(const ContactPass& pass, const LinkGroup& group, Bundle& bundle, int points) {
    Vec3 velocity(0.0f);
    Vec3 torque(0.0f);
    Real arm = 0.0f;
    for (uint lane = 0; lane < group.count; ++lane) {
        const uint manifold = LinkAt(pass, group, lane).manifold;
        const Traction* traction = pass.job.world.tractions.Find(manifold);
        if (traction == nullptr) continue;
        bundle.hasTraction = true;
        SetLane(velocity, lane, traction->surfaceVelocity);
        Lane(arm, lane) = traction->rollingArm;
        if (pass.job.contacts.Manifolds()[manifold].impulse > 0) SetLane(torque, lane, traction->rollingTorque);
    }
    if (!bundle.hasTraction) return;
    const ContactConstraint& c = bundle.constraint;
    bundle.surfaceVelocity = AlongSurface(c, velocity);
    bundle.rolling = {arm, RollingMass(c), WithinRollingLimit(c, arm, torque * pass.h, points)};
}

// Follows PrepareContact(). A spring is stable at a stiffness in proportion to the sweeps that it gets.
template <int Points>
HWY_NOINLINE void Stiffen(ContactConstraint& c, const ContactGeometry& geometry, float factor) {
    c.leak = c.leak / (c.leak + (1.0f - c.leak) * factor);
    SetSprings(c, geometry, Points);
}

// Follows PrepareContact() and Stiffen().
template <int Points>
HWY_NOINLINE void PrepareRarities(const ContactPass& pass, const LinkGroup& group, Bundle& bundle,
                                  const ContactGeometry& geometry) {
    if (!pass.scratch.freedoms.IsEmpty()) {
        const ContactFreedom freedom = FreedomOf(pass, bundle);
        bundle.hasLocks = Any(IsLocked(freedom));
        if (bundle.hasLocks) LockContact(bundle.constraint, freedom, geometry, Points);
    }
    if (!pass.job.world.tractions.IsEmpty()) LoadTractions(pass, group, bundle, Points);
}

// Adds all that the bundle gives in a sub-step. The linear parts have yet to obey the locks.
template <int Points>
CAIRN_HOT_FN void WarmStart(const Bundle& bundle, Twist& a, Twist& b) {
    WarmStartContact(bundle.constraint, Points, a, b);
    if (bundle.hasTraction) ApplyCouple(bundle.constraint, bundle.rolling.impulse, a, b);
}

// After a change to its bodies' inertia.
template <int Points>
CAIRN_HOT_FN void ComputeMasses(const ContactPass& pass, Bundle& bundle, Real pointCount) {
    if (bundle.hasLocks) {
        ComputeLockedMasses(bundle.constraint, FreedomOf(pass, bundle), pointCount, Points);
    } else {
        ComputeMasses(bundle.constraint, Vec3(1.0f), Vec3(1.0f), pointCount, Points);
    }
    if (bundle.hasTraction) bundle.rolling.mass = RollingMass(bundle.constraint);
}

template <int Points>
HWY_NOINLINE void RelaxWithTraction(const ContactPass& pass, Bundle& bundle) {
    ContactConstraint& c = bundle.constraint;
    Twist a = bundle.a.Read(pass.scratch.velocities);
    Twist b = bundle.b.Read(pass.scratch.velocities);
    ResistRolling(c, bundle.rolling, Points, a, b);
    ContactVector speeds = RelativeMotion(c, a, b);
    speeds.slip -= Vec3(Dot(bundle.surfaceVelocity, c.tangentU), Dot(bundle.surfaceVelocity, c.tangentV), 0.0f);
    RelaxContact(c, speeds, pass.inverseH, Points, a, b);
    bundle.a.Write(a, pass.scratch.velocities);
    bundle.b.Write(b, pass.scratch.velocities);
}

// To a blow, a belt is a body A that moves along the surface. This takes that motion off again, and leaves no rounding
// in the lanes that were not struck.
CAIRN_HOT_FN Vec3 WithoutBelt(const Bundle& bundle, const Vec3& before, const Vec3& after) {
    const Vec3 given = before + bundle.surfaceVelocity;
    return Select(after.x == given.x && after.y == given.y && after.z == given.z, before,
                  after - bundle.surfaceVelocity);
}

HWY_NOINLINE void StoreTractions(const ContactPass& pass, const LinkGroup& group, const Bundle& bundle) {
    const Vec3& impulse = bundle.rolling.impulse;
    const Vec3 torque = Select(LengthSquared(impulse) < kFinite, impulse * pass.inverseH, Vec3(0.0f));
    for (uint lane = 0; lane < group.count; ++lane) {
        Traction* traction = pass.job.world.tractions.Find(LinkAt(pass, group, lane).manifold);
        if (traction != nullptr) traction->rollingTorque = GetLane(torque, lane);
    }
}
