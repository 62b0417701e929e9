// The solver's work on contacts, a bundle at a time.

CAIRN_HOT_FN std::size_t PointOffset(int point) {
    return offsetof(Manifold, points) + static_cast<std::size_t>(point) * sizeof(ManifoldPoint);
}

template <int Points>
CAIRN_HOT_FN ContactGeometry GatherGeometry(const Records& manifolds, Real pointCount) {
    ContactGeometry geometry;  // unused points are never read
    const Row normal = Gather(manifolds, offsetof(Manifold, normal));
    const Row friction = Gather(manifolds, offsetof(Manifold, frictionForce));
    const Row material = Gather(manifolds, offsetof(Manifold, restitution));
    geometry.normal = normal.xyz;
    geometry.friction = normal.w;
    geometry.frictionForce = friction.xyz;
    geometry.twistTorque = friction.w;
    geometry.restitution = material.xyz.x;
    geometry.size = material.xyz.y;
    geometry.pointCount = pointCount;
    for (int i = 0; i < Points; ++i) {
        const Row onA = Gather(manifolds, PointOffset(i));
        geometry.anchorsA[i] = onA.xyz;
        geometry.forces[i] = onA.w;
        geometry.anchorsB[i] = Gather(manifolds, PointOffset(i) + offsetof(ManifoldPoint, anchorB)).xyz;
    }
    return geometry;
}

// Also raises `effort` to the bodies'.
CAIRN_HOT_FN ContactBody GatherBodies(const ContactPass& pass, const LinkGroup& group, uint side, BundleSide& result,
                                      Real& effort) {
    Records states{};
    Records dynamics{};
    std::array<float, kLanes> shares{};
    for (uint lane = 0; lane < kLanes; ++lane) {
        const BatchLink& link = LinkAt(pass, group, lane);
        result.places[lane] = lane < group.count ? link.places[side] : 0;
        shares[lane] = link.shares[side];
        states[lane] = Floats(pass.job.world.bodies.states[link.slots[side]]);
        dynamics[lane] = Floats(pass.job.world.bodies.dynamics[link.slots[side]]);
    }
    const Row center = Gather(states, offsetof(BodyState, center));
    const Row inertia = Gather(dynamics, offsetof(BodyDynamics, inverseInertia));
    effort = Max(effort, center.w);
    return {{center.xyz, GatherRotation(states)}, inertia.xyz * Load(shares.data()), inertia.w * Load(shares.data())};
}

// Each pass is a type, so that ForEachBundle() can run it for either number of points. It returns whether it found
// anything that calls for an impact sweep.

struct PreparePass {
    // Manifolds are scattered over more memory than the cache holds.
    template <int Points>
    static CAIRN_HOT_FN void PrefetchNext(const ContactPass& pass, const LinkGroup& group) {
        const Array<uint>& order = pass.scratch.coloring.Order();
        const uint first = group.first + group.count;
        for (uint i = first; i < std::min(first + kLanes, order.Size()); ++i) {
            const float* manifold = Floats(pass.job.contacts.Manifolds()[pass.job.batch.links[order[i]].manifold]);
            for (std::size_t byte = 0; byte < PointOffset(Points) + kCacheLine - sizeof(float); byte += kCacheLine) {
                PrefetchLine(&manifold[std::min(byte, PointOffset(Points) - sizeof(float)) / sizeof(float)]);
            }
        }
    }

    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& group, Bundle& bundle) {
        PrefetchNext<Points>(pass, group);
        Records manifolds{};
        std::array<float, kLanes> pointCounts{};
        for (uint lane = 0; lane < kLanes; ++lane) {
            const BatchLink& link = LinkAt(pass, group, lane);
            manifolds[lane] = Floats(pass.job.contacts.Manifolds()[link.manifold]);
            pointCounts[lane] = static_cast<float>(link.pointCount);
        }
        Real effort = 0.0f;
        const ContactBody a = GatherBodies(pass, group, 0, bundle.a, effort);
        const ContactBody b = GatherBodies(pass, group, 1, bundle.b, effort);
        ContactGeometry geometry = GatherGeometry<Points>(manifolds, Load(pointCounts.data()));
        geometry.meter = pass.job.world.parameters.meter;
        PrepareContact(bundle.constraint, geometry, a, b, effort, static_cast<float>(pass.job.batch.subSteps), pass.h,
                       Points);
        if (group.strained) Stiffen<Points>(bundle.constraint, geometry, static_cast<float>(pass.strainedSweeps));
        bundle.hasLocks = bundle.hasTraction = false;
        if (!pass.scratch.freedoms.IsEmpty() || !pass.job.world.tractions.IsEmpty())
            PrepareRarities<Points>(pass, group, bundle, geometry);
        const Real lands = Gather(manifolds, PointOffset(0) + offsetof(ManifoldPoint, anchorB)).w;
        bundle.mayBounce = Any(geometry.restitution > 0.0f);
        bundle.mayLand = Any(lands > 0.0f);
        bundle.impactSweeps = 0;
        if (bundle.mayLand) {
            bundle.lands = lands;
            AwaitLanding(bundle.constraint, lands > 0.0f, geometry.size, geometry.meter);
        }

        Twist reactionA = bundle.a.Read(pass.scratch.reactions);
        Twist reactionB = bundle.b.Read(pass.scratch.reactions);
        WarmStart<Points>(bundle, reactionA, reactionB);
        bundle.a.Write(reactionA, pass.scratch.reactions);
        bundle.b.Write(reactionB, pass.scratch.reactions);
        if (bundle.hasLocks) ObeyLocks(pass, bundle, pass.scratch.reactions);
        return bundle.mayLand || (bundle.mayBounce && MayBounceInStep<Points>(pass, bundle));
    }

    // Judges by the velocities now, and by those that forces alone would give by the end of the step.
    template <int Points>
    static bool MayBounceInStep(const ContactPass& pass, const Bundle& bundle) {
        const Twist a = bundle.a.Read(pass.scratch.velocities);
        const Twist b = bundle.b.Read(pass.scratch.velocities);
        const Real kicks = static_cast<float>(pass.job.batch.subSteps);
        return Any(MayBounce(bundle.constraint, Points, a, b) ||
                   MayBounce(bundle.constraint, Points, Added(a, Scaled(bundle.a.Read(pass.scratch.kicks), kicks)),
                             Added(b, Scaled(bundle.b.Read(pass.scratch.kicks), kicks))));
    }
};

struct ImpactPass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& /*group*/, Bundle& bundle) {
        if (!bundle.mayBounce && !bundle.mayLand) return false;
        const int sweep = bundle.mayLand ? bundle.impactSweeps++ : kMaxImpactSweeps;
        const bool landing = sweep < kLandingSweeps;
        const Twist velocityA = bundle.a.Read(pass.scratch.velocities);
        const Twist velocityB = bundle.b.Read(pass.scratch.velocities);
        if (!landing && !Any(MayBounce(bundle.constraint, Points, velocityA, velocityB))) return false;

        ImpactBody a = Read(pass.scratch, bundle.a, velocityA);
        ImpactBody b = Read(pass.scratch, bundle.b, velocityB);
        if (bundle.hasTraction) a.velocity.linear += bundle.surfaceVelocity;
        const Array<float>& firstImpacts = pass.scratch.firstImpacts;
        Real latest = firstImpacts.IsEmpty() ? kFinite : Min(bundle.a.Read(firstImpacts), bundle.b.Read(firstImpacts));
        bool struck = false;
        if (landing) {
            // Each lane does one or the other, and for the other any moment is too late.
            const Mask lands = bundle.lands > 0.0f;
            struck = Any(ShareLanding(bundle.constraint, bundle.landing, sweep, Select(lands, latest, -kFinite), pass.h,
                                      Points, a, b));
            latest = Select(lands, -kFinite, latest);
        }
        if (!Any(ResolveImpact(bundle.constraint, latest, pass.h, Points, a, b)) && !struck) return false;
        if (bundle.hasTraction) a.velocity.linear = WithoutBelt(bundle, velocityA.linear, a.velocity.linear);
        Write(pass.scratch, bundle.a, a);
        Write(pass.scratch, bundle.b, b);
        if (bundle.hasLocks) {
            ObeyLocks(pass, bundle, pass.scratch.velocities);
            ObeyLocks(pass, bundle, pass.scratch.displacements);
        }
        return true;
    }

    static CAIRN_HOT_FN Vec3 FreeKicks(const Vec3& kick, const Vec3& reaction) {
        return {FreeKick(kick.x, reaction.x), FreeKick(kick.y, reaction.y), FreeKick(kick.z, reaction.z)};
    }

    static ImpactBody Read(SolverScratch& scratch, const BundleSide& side, const Twist& velocity) {
        const Twist kick = side.Read(scratch.kicks);
        const Twist reaction = side.Read(scratch.reactions);
        return {velocity,
                side.Read(scratch.displacements),
                {FreeKicks(kick.linear, reaction.linear), FreeKicks(kick.angular, reaction.angular)}};
    }

    static void Write(SolverScratch& scratch, const BundleSide& side, const ImpactBody& body) {
        side.Write(body.velocity, scratch.velocities);
        side.Write(body.displacement, scratch.displacements);
    }
};

// Finds each body's first impact, so that a fast one does not bounce off what lies behind its target.
struct SchedulePass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& /*group*/, Bundle& bundle) {
        SolverScratch& scratch = pass.scratch;
        const ImpactBody a = ImpactPass::Read(scratch, bundle.a, bundle.a.Read(scratch.velocities));
        const ImpactBody b = ImpactPass::Read(scratch, bundle.b, bundle.b.Read(scratch.velocities));
        const float blocking = kBlockingSpeed * pass.job.world.parameters.meter;
        const Real time = ImpactTime(bundle.constraint, blocking, pass.h, Points, a, b);
        bundle.a.LowerTo(time, scratch.firstImpacts);
        bundle.b.LowerTo(time, scratch.firstImpacts);
        return false;
    }
};

// After a bounce has set bodies back.
struct MeasurePass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& /*group*/, Bundle& bundle) {
        UpdateGaps(bundle.constraint, bundle.a.Read(pass.scratch.displacements),
                   bundle.b.Read(pass.scratch.displacements), Points);
        return false;
    }
};

struct PushPass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& /*group*/, Bundle& bundle) {
        Twist a = bundle.a.Read(pass.scratch.velocities);
        Twist b = bundle.b.Read(pass.scratch.velocities);
        PushContact(bundle.constraint, pass.inverseH, Points, a, b);
        if (bundle.mayLand) bundle.impactSweeps = 0;
        bundle.a.Write(a, pass.scratch.velocities);
        bundle.b.Write(b, pass.scratch.velocities);
        if (bundle.hasLocks) ObeyLocks(pass, bundle, pass.scratch.velocities);
        return false;
    }
};

struct RelaxPass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& group, Bundle& bundle) {
        MeasurePass::Run<Points>(pass, group, bundle);
        if (bundle.hasTraction) {
            RelaxWithTraction<Points>(pass, bundle);
        } else {
            Twist a = bundle.a.Read(pass.scratch.velocities);
            Twist b = bundle.b.Read(pass.scratch.velocities);
            RelaxContact(bundle.constraint, RelativeMotion(bundle.constraint, a, b), pass.inverseH, Points, a, b);
            bundle.a.Write(a, pass.scratch.velocities);
            bundle.b.Write(b, pass.scratch.velocities);
        }
        if (bundle.hasLocks) ObeyLocks(pass, bundle, pass.scratch.velocities);
        return false;
    }
};

struct StorePass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& group, Bundle& bundle) {
        Manifold discarded;  // never read
        Records sources{};
        Records targets{};
        for (uint lane = 0; lane < kLanes; ++lane) {
            sources[lane] = Floats(pass.job.contacts.Manifolds()[LinkAt(pass, group, lane).manifold]);
            targets[lane] = lane < group.count ? sources[lane] : Floats(discarded);
        }
        const auto [restitution, size, lastImpulse] = Gather(sources, offsetof(Manifold, restitution)).xyz;
        const ContactOutcome outcome =
            FinishContact(bundle.constraint, lastImpulse, pass.inverseH, pass.job.world.parameters.timeStep);
        Scatter({outcome.frictionForce, outcome.twistTorque}, targets, offsetof(Manifold, frictionForce));
        Scatter({{restitution, size, outcome.impulse}, outcome.load}, targets, offsetof(Manifold, restitution));
        for (int i = 0; i < Points; ++i) {
            std::array<float, kLanes> forces{};
            Store(FiniteOrZero(bundle.constraint.points[i].impulse * pass.inverseH), forces.data());
            const std::size_t offset = (PointOffset(i) + offsetof(ManifoldPoint, force)) / sizeof(float);
            for (uint lane = 0; lane < kLanes; ++lane) targets[lane][offset] = forces[lane];
        }
        if (bundle.hasTraction) StoreTractions(pass, group, bundle);
        return false;
    }
};

template <class Pass>
HWY_NOINLINE bool ForEachBundle(const ContactPass& pass, uint begin, uint end) {
    auto* bundles = reinterpret_cast<Bundle*>(pass.scratch.constraints.Data());
    const LinkGroup* groups = pass.scratch.coloring.Groups().Data();
    bool found = false;
    for (uint i = begin; i < end; ++i) {
        if (groups[i].simple) {  // NOLINT(bugprone-branch-clone): the template arguments differ
            found |= Pass::template Run<1>(pass, groups[i], bundles[i]);
        } else {
            found |= Pass::template Run<kMaxManifoldPoints>(pass, groups[i], bundles[i]);
        }
    }
    return found;
}
