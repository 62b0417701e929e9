// The solver's work on the contacts of bodies that have joints.

// The inertia of a jointed body changes within the step, as it turns or is lent more. A contact that went on with the
// old would give it a spin that the joints take for far more energy.
struct ReweighPass {
    template <int Points>
    static CAIRN_HOT_FN bool Run(const ContactPass& pass, const LinkGroup& group, Bundle& bundle) {
        ContactConstraint& c = bundle.constraint;
        Symmetric3 newA = c.a.inverseInertia;
        Symmetric3 newB = c.b.inverseInertia;
        const bool stale = Renew(pass.scratch.joints, bundle.a, newA);
        if (!Renew(pass.scratch.joints, bundle.b, newB) && !stale) return false;

        Twist oldA = ZeroTwist();
        Twist oldB = ZeroTwist();
        WarmStart<Points>(bundle, oldA, oldB);
        c.a.inverseInertia = newA;
        c.b.inverseInertia = newB;
        Real pointCount;
        for (uint lane = 0; lane < kLanes; ++lane) Lane(pointCount, lane) = LinkAt(pass, group, lane).pointCount;
        ComputeMasses<Points>(pass, bundle, pointCount);
        SetGives(c, Points);

        // The next reaction is measured from the unconstrained velocity, and must be what the impulses now give.
        Twist nowA = ZeroTwist();
        Twist nowB = ZeroTwist();
        WarmStart<Points>(bundle, nowA, nowB);
        Array<TwistRows>& unconstrained = pass.scratch.unconstrained;
        bundle.a.Write(Added(bundle.a.Read(unconstrained), {Vec3(0.0f), oldA.angular - nowA.angular}), unconstrained);
        bundle.b.Write(Added(bundle.b.Read(unconstrained), {Vec3(0.0f), oldB.angular - nowB.angular}), unconstrained);
        return false;
    }

    // Replaces the tensor in the lanes where it has gone stale, and returns whether there are any.
    static CAIRN_HOT_FN bool Renew(JointScratch& joints, BundleSide side, Symmetric3& tensor) {
        for (uint& place : side.places) place = joints.needs[place].jointed ? place : 0;
        const Records bodies = side.Select(joints.bodies);
        const auto [diagonal, inverseMass] = Gather(bodies, offsetof(JointedBody, diagonal));
        const Vec3 products = Gather(bodies, offsetof(JointedBody, products)).xyz;
        const Vec3 oldDiagonal(tensor.xx, tensor.yy, tensor.zz);
        const Vec3 oldProducts(tensor.xy, tensor.xz, tensor.yz);
        const Mask stale = inverseMass > 0.0f &&
                           IsStale(tensor, {diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z});
        const Vec3 d = Select(stale, diagonal, oldDiagonal);
        const Vec3 p = Select(stale, products, oldProducts);
        tensor = {d.x, d.y, d.z, p.x, p.y, p.z};
        return Any(stale);
    }
};

// Hands ExactSolver the points of a contact on which one of its bodies stands.
void ListFootings(const BatchLink& link, ContactConstraint& c, uint lane, ExactSolver& exact) {
    const detail::Vec3 normal = GetLane(c.normal, lane);
    for (uint index = 0; index < link.pointCount; ++index) {
        ConstraintPoint& point = c.points[index];
        detail::Vec3 couple(0);
        if (link.pointCount > 1) {
            couple = GetLane(c.tangentU, lane) * Lane(point.tiltU, lane) +
                     GetLane(c.tangentV, lane) * Lane(point.tiltV, lane);
        }
        exact.AddFooting({.places = link.places,
                          .push = ExactSolver::PushOf(normal, Cross(GetLane(c.a.arm, lane), normal) + couple,
                                                      Cross(GetLane(c.b.arm, lane), normal) + couple),
                          .mass = Lane(point.mass, lane),
                          .slack = Lane(point.slack, lane),
                          .gap = &Lane(point.gap, lane),
                          .impulse = &Lane(point.impulse, lane)});
    }
}

// The contacts must have been prepared.
void ListFootings(const ContactPass& pass) {
    ExactSolver& exact = pass.scratch.joints.exact;
    if (pass.job.batch.joints.empty() || exact.Count() == 0) return;
    auto* bundles = reinterpret_cast<Bundle*>(pass.scratch.constraints.Data());
    const Array<LinkGroup>& groups = pass.scratch.coloring.Groups();
    for (uint index = 0; index < groups.Size(); ++index) {
        for (uint lane = 0; lane < groups[index].count; ++lane) {
            const BatchLink& link = LinkAt(pass, groups[index], lane);
            if (exact.StandsOn(link)) ListFootings(link, bundles[index].constraint, lane, exact);
        }
    }
    exact.SortFootings();
}
