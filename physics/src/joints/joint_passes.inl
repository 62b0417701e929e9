// The solver's passes over joints, a bundle at a time.

// What each pass over a bundle needs.
struct JointPass {
    const BatchJob& job;
    JointPace pace;
    bool tumbling = false;  // some JointedBody::tumbled is not 0
};

// Lanes past the end of the group repeat its last joint, between bodies that do not move.
CAIRN_HOT_FN const JointLink& LinkAt(const BatchJob& job, const LinkGroup& group, uint lane) {
    return job.batch.joints[job.scratch.joints.coloring.Order()[group.first + std::min(lane, group.count - 1)]];
}

// Whether it lends inertia; see jointed_bodies.inl. In a contradiction, that would raise the force that asks for it.
CAIRN_HOT_FN bool Lends(const JointLink& link, const JointRecord& joint) {
    return link.flutters && (joint.hard || !link.torn);
}

// Records are scattered over more memory than the cache holds.
CAIRN_HOT_FN void PrefetchNext(const BatchJob& job, const LinkGroup& group) {
    const Array<uint>& order = job.scratch.joints.coloring.Order();
    const uint first = group.first + group.count;
    for (uint i = first; i < std::min(first + kLanes, order.Size()); ++i) {
        const float* record = Floats(job.world.joints[job.batch.joints[order[i]].joint]);
        const std::size_t bytes = group.simple ? offsetof(JointRecord, coordinates) + kCacheLine : sizeof(JointRecord);
        for (std::size_t byte = 0; byte < bytes; byte += kCacheLine) PrefetchLine(&record[byte / sizeof(float)]);
    }
}

// Reads the records, and adds the impulses that the last step ended with to each body's reaction.
struct PreparePass {
    // What is true of each lane, as 1 or 0.
    struct Flags {
        Real pinned, crossed, flutters, leaf, railed;
        std::array<Real, kCoordinateCount> locked, servo;  // by index
    };

    template <bool Balls>
    static void Run(const JointPass& pass, const LinkGroup& group, BundleView<Balls> view) {
        PrefetchNext(pass.job, group);
        JointBundle& joints = view.joints;
        for (uint kind = 0, index = 0; kind < kCoordinateCount; ++kind) {
            if (Holds(joints.used, kind)) joints.kinds[index++] = static_cast<std::uint8_t>(kind);
        }
        Flags flags;
        for (uint lane = 0; lane < kLanes; ++lane) {
            const JointLink& link = LinkAt(pass.job, group, lane);
            joints.a.side.places[lane] = lane < group.count ? link.places[0] : 0;
            joints.b.side.places[lane] = lane < group.count ? link.places[1] : 0;
            ReadJoint(pass, link, lane, joints, flags);
            for (uint i = 0; i < view.Size(); ++i) ReadCoordinate(pass, link, lane, view, i, flags);
        }
        joints.chart.pinned = flags.pinned > 0.0f;
        joints.chart.crossed = flags.crossed > 0.0f;
        joints.allPinned = !Any(flags.pinned == 0.0f);
        joints.breakable = Any(Min(joints.maxImpulse, joints.maxMoment) < kFinite);
        joints.leaf = flags.leaf > 0.0f;
        joints.chart.railed = flags.railed > 0.0f;
        joints.whole = joints.length > 0.0f;
        joints.correction = {ZeroTwist(), ZeroTwist()};
        joints.total = ZeroTwist();
        joints.a.arm = Length(joints.a.frame.position) * flags.flutters;
        joints.b.arm = Length(joints.b.frame.position) * flags.flutters;
        for (uint i = 0; i < view.Size(); ++i) {
            view[i].locked = flags.locked[i] > 0.0f;
            if (JointDrive* drive = view.DriveOf(i)) drive->servo = flags.servo[i] > 0.0f;
        }

        SolverScratch& scratch = pass.job.scratch;
        ReadMasses(scratch, joints);
        view.Follow(scratch);
        view.Write(Added(view.Read(scratch.reactions), view.EffectOf(view.Load())), scratch.reactions);
        view.AimPush(view.Read(scratch.velocities), pass.pace);
    }

    static CAIRN_HOT_FN void ReadMasses(SolverScratch& scratch, JointBundle& joints) {
        Real denied = 0.0f;
        for (JointEnd* end : {&joints.a, &joints.b}) {
            const Records bodies = end->side.Select(scratch.joints.bodies);
            end->mobility.inverseMass = Vec3(Gather(bodies, offsetof(JointedBody, diagonal)).w);
            if (scratch.freedoms.IsEmpty()) continue;
            const Twist freedom = end->side.Read(scratch.freedoms);
            end->mobility.inverseMass = end->mobility.inverseMass * freedom.linear;
            denied = denied + 3.0f - Dot(freedom.linear, freedom.angular);
        }
        joints.confined = denied > 0.0f;
        joints.confines = Any(joints.confined);
    }

    static CAIRN_HOT_FN void ReadJoint(const JointPass& pass, const JointLink& link, uint lane, JointBundle& joints,
                                       Flags& flags) {
        const World& world = pass.job.world;
        const JointRecord& joint = world.joints[link.joint];
        std::array<detail::Vec3, 2> centers{};
        float effort = 0;
        for (uint side = 0; side < 2; ++side) {
            detail::Pose frame = joint.frames[side];
            if (link.moves[side]) {
                const BodyState& state = world.bodies.states[link.bodies[side]];
                centers[side] = state.center;
                effort = detail::Max(effort, state.effort);
            } else {
                if (link.bodies[side] != kNone) frame = Compose(PoseOf(world.bodies.states[link.bodies[side]]), frame);
                centers[side] = std::exchange(frame.position, detail::Vec3(0));
            }
            JointEnd& end = side == 0 ? joints.a : joints.b;
            Lane(end.crowding, lane) = CrowdingOf(static_cast<float>(world.joints.PartnerCountOf(link.bodies[side])),
                                                  static_cast<float>(pass.job.batch.subSteps));
            Pose& target = end.frame;
            SetLane(target.position, lane, frame.position);
            SetLane(target.rotation.v, lane, frame.rotation.v);
            Lane(target.rotation.w, lane) = frame.rotation.w;
        }
        SetLane(joints.offset, lane, centers[1] - centers[0]);
        Lane(joints.chart.tilt, lane) = joint.tilt;
        Lane(joints.chart.oval, lane) = world.joints.OvalOf(joint);
        Lane(flags.pinned, lane) = (joint.locked & kSlides) == kSlides ? 1 : 0;
        Lane(flags.crossed, lane) = joint.crossed ? 1 : 0;
        Lane(flags.flutters, lane) = Lends(link, joint) ? 1 : 0;
        Lane(flags.leaf, lane) = link.leaf ? 1 : 0;
        Lane(flags.railed, lane) = joint.railed && !link.moves[1] ? 1 : 0;
        Lane(joints.haste, lane) = link.leaf && (link.locked & kTurns) == kTurns ? 1 : 0;
        Lane(joints.length, lane) = link.length;

        const float share = detail::Min(effort / static_cast<float>(pass.job.batch.subSteps), 1);
        Lane(joints.sagTime, lane) =
            pass.pace.h / (kSpringRadiansPerSubStep * kSpringRadiansPerSubStep * share * share);
        const float timeStep = world.parameters.timeStep;
        Lane(joints.maxImpulse, lane) = detail::Min(joint.thresholds.force * timeStep, joint.thresholds.impulse);
        Lane(joints.maxMoment, lane) = joint.thresholds.torque * timeStep;
    }

    template <bool Balls>
    static CAIRN_HOT_FN void ReadCoordinate(const JointPass& pass, const JointLink& link, uint lane,
                                            BundleView<Balls> view, uint index, Flags& flags) {
        const Joints& records = pass.job.world.joints;
        const JointRecord& joint = records[link.joint];
        const uint kind = view.Kind(index);
        const float h = pass.pace.h;
        const bool locked = Holds(link.locked, kind);
        const bool driven = Holds(link.driven, kind);
        JointCoordinate& coordinate = view[index];
        Lane(flags.locked[index], lane) = locked ? 1 : 0;
        const CoordinateRecord last = locked || driven ? joint.coordinates[kind] : CoordinateRecord();
        Lane(coordinate.impulse, lane) = last.force * h;
        Lane(coordinate.load, lane) = last.load * h;
        Lane(coordinate.bend, lane) = last.bend * h;
        Lane(coordinate.value, lane) = 0;
        JointDrive* drive = view.DriveOf(index);
        if (drive == nullptr) return;

        const AxisRecord axis = driven ? records.AxisOf(joint, kind) : AxisRecord();
        Lane(coordinate.value, lane) = axis.position;
        const AxisTerms terms = TermsOf(axis, kind);
        Lane(drive->low, lane) = terms.low;
        Lane(drive->high, lane) = terms.high;
        Lane(drive->stiffness, lane) = terms.stiffness;
        Lane(drive->damping, lane) = terms.damping;
        Lane(drive->slackLow, lane) = terms.slackLow;
        Lane(drive->slackHigh, lane) = terms.slackHigh;
        Lane(drive->springCap, lane) = terms.maxSpringForce * h;
        Lane(drive->goal, lane) = terms.goal;
        Lane(drive->maxForce, lane) = terms.maxForce;
        Lane(drive->maxSpeed, lane) = terms.maxSpeed;
        Lane(flags.servo[index], lane) = static_cast<float>(terms.servo);
        Lane(drive->motor.low, lane) = -terms.maxForce * h;
        Lane(drive->motor.high, lane) = terms.maxForce * h;
        Lane(drive->motor.give, lane) = Lane(drive->limit.give, lane) = 0;
        Lane(drive->limit.impulse, lane) = driven ? last.force * h : 0;
        Lane(drive->spring.impulse, lane) = axis.springForce * h;
        Lane(drive->motor.impulse, lane) = axis.motorForce * h;
        Lane(coordinate.impulse, lane) += axis.springForce * h + axis.motorForce * h;
    }
};

struct PushPass {
    template <bool Balls>
    static CAIRN_HOT_FN void Run(const JointPass& pass, const LinkGroup& /*group*/, BundleView<Balls> view) {
        const TwistPair velocities = Added(view.Read(pass.job.scratch.velocities), view.joints.correction);
        view.Write(Added(velocities, view.Solve(velocities)), pass.job.scratch.velocities);
    }
};

// Follows the bodies' move, takes back the speed that the push left, and readies the next push.
struct RelaxPass {
    template <bool Balls>
    static CAIRN_HOT_FN void Run(const JointPass& pass, const LinkGroup& /*group*/, BundleView<Balls> view) {
        SolverScratch& scratch = pass.job.scratch;
        const TwistPair before = view.Read(scratch.velocities);
        const TwistPair pushed = view.EffectOf(view.Load());
        Values old;
        Values rates;
        view.FindRates(pass.tumbling ? Less(before, view.Tumble(scratch.joints.bodies)) : before, old);
        view.Follow(scratch);
        view.FindRates(before, rates);
        for (uint i = 0; i < view.Size(); ++i) {
            const Real most = view.ReachOf(i) * (kLargestBend * pass.pace.inverseH);
            view[i].bend = Clamp(rates[i] - old[i], -most, most);
        }
        view.AimRelax(before, pass.pace);
        TwistPair change = view.Solve(before);

        const Gradient load = view.Load();
        TwistPair held = view.EffectOf(load);
        const Real borne = view.Tally(load);
        const Mask released = borne < 1.0f || view.IsThrashing(before, pass.pace);
        if (Any(released)) {
            view.joints.whole = view.joints.whole && borne == 1.0f;
            view.Unload(released);
            change = Added(change, Scaled(held, borne - 1.0f));
            held = Scaled(held, Select(released, 0.0f, 1.0f));
        }
        const TwistPair after = Added(before, change);
        view.Write(after, scratch.velocities);
        const TwistPair given = Added(pushed, change);
        view.joints.correction = Less(held, given);
        view.FindRates({{given.a.linear, given.a.angular * view.joints.a.crowding},
                        {given.b.linear, given.b.angular * view.joints.b.crowding}},
                       rates);
        for (uint i = 0; i < view.Size(); ++i) {
            view[i].load = Select(released, 0.0f, rates[i]);
            view[i].bend = Select(released, 0.0f, view[i].bend);
        }
        view.NotePull(Length(load.linear), pass.pace.h, scratch.joints.bodies);
        view.AimPush(after, pass.pace);
    }
};

// Leaves what the step found in the records, and turns the velocities from the last chord to the tangent.
struct FinishPass {
    static CAIRN_HOT_FN float Finite(float value) { return detail::FiniteOrZero(value) + 0.0f; }

    template <bool Balls>
    static void Run(const JointPass& pass, const LinkGroup& group, BundleView<Balls> view) {
        PrefetchNext(pass.job, group);
        const TwistPair velocities = view.Read(pass.job.scratch.velocities);
        Real strain = 0.0f;
        Real motoring = 0.0f;
        for (uint i = 0; i < view.Size(); ++i) {
            Mask rigid = view[i].locked;
            if (const JointDrive* drive = view.DriveOf(i)) {
                rigid = rigid || Abs(drive->limit.impulse) > 0.0f;
                const Real progress = Rate(view.GradientOf(i), velocities) * Sign(drive->motor.exact);
                const float unit = Holds(kAngles, view.Kind(i)) ? 1 : pass.job.world.parameters.meter;
                const Mask running = drive->maxForce > 0.0f &&
                                     Min(Abs(drive->motor.exact), Abs(drive->motor.target)) > kSlowestMotor * unit;
                motoring = Select(running && progress > kStalled * unit, 1.0f, motoring);
            }
            strain = Max(strain, Select(rigid, Abs(view[i].load) / view.ReachOf(i), 0.0f));
        }
        strain = FiniteOrZero(strain * pass.pace.inverseH);
        Real whole = Select(view.joints.whole, 1.0f, 0.0f);
        Real error = FiniteOrZero(view.WorstError());
        Twist mean = Scaled(view.joints.total, 1 / pass.job.world.parameters.timeStep);
        const Mask finite = SurfaceMotion(mean, 1.0f) < kFinite;
        mean = {Select(finite, mean.linear, Vec3(0.0f)), Select(finite, mean.angular, Vec3(0.0f))};

        for (uint lane = 0; lane < group.count; ++lane) {
            const JointLink& link = LinkAt(pass.job, group, lane);
            JointRecord& joint = pass.job.world.joints[link.joint];
            const float lastForce = LengthSquared(std::exchange(joint.force, GetLane(mean.linear, lane)));
            joint.torque = GetLane(mean.angular, lane);
            const float lastStrain = std::exchange(joint.strain, Lane(strain, lane));
            const float pull = detail::Sqrt(detail::Min(joint.hard ? kFinite : lastForce, LengthSquared(joint.force)));
            joint.steadyForce = Steadied(joint.steadyForce, pull);
            joint.steadyStrain = Steadied(joint.steadyStrain, detail::Min(lastStrain, joint.strain));
            joint.motoring = Lane(motoring, lane) > 0;
            joint.unsolved = false;
            joint.error = Lane(error, lane);
            joint.broken = Lane(whole, lane) == 0;
            for (uint i = 0; i < view.Size(); ++i) StoreCoordinate(pass, link, lane, view, i);
        }

        // This impulse is not recorded, or every step would start by repeating it.
        for (uint i = 0; i < view.Size(); ++i) {
            view[i].bend = 0.0f;
            JointDrive* drive = view.DriveOf(i);
            if (drive == nullptr) continue;
            for (AxisRow* spent : {&drive->spring, &drive->motor}) spent->low = spent->high = spent->impulse;
        }
        view.AimRelax(velocities, pass.pace);
        view.Write(Added(velocities, view.Solve(velocities)), pass.job.scratch.velocities);
    }

    template <bool Balls>
    static CAIRN_HOT_FN void StoreCoordinate(const JointPass& pass, const JointLink& link, uint lane,
                                             BundleView<Balls> view, uint index) {
        const uint kind = view.Kind(index);
        if (!Holds(link.locked | link.driven, kind)) return;
        Joints& records = pass.job.world.joints;
        JointRecord& joint = records[link.joint];
        const float inverseH = pass.pace.inverseH;
        JointDrive* drive = Holds(link.driven, kind) ? view.DriveOf(index) : nullptr;
        const auto rateOf = [&](Real& change) HWY_ATTR { return Finite(Lane(change, lane) * inverseH); };
        joint.coordinates[kind] = {rateOf(drive != nullptr ? drive->limit.impulse : view[index].impulse),
                                   rateOf(view[index].load), rateOf(view[index].bend)};
        if (drive == nullptr) return;
        AxisRecord& axis = records.AxisOf(joint, kind);
        axis.position = Finite(Lane(view[index].value, lane));
        axis.springForce = rateOf(drive->spring.impulse);
        axis.motorForce = rateOf(drive->motor.impulse);
    }
};

CAIRN_HOT_FN JointBundle& BundleAt(JointScratch& scratch, uint index) {
    return *reinterpret_cast<JointBundle*>(&scratch.bundles[scratch.bundleStarts[index]]);
}

template <class Pass>
HWY_NOINLINE bool ForEachBundle(const JointPass& pass, uint begin, uint end) {
    JointScratch& scratch = pass.job.scratch.joints;
    for (uint i = begin; i < end; ++i) {
        const LinkGroup& group = scratch.coloring.Groups()[i];
        if (group.simple) {
            Pass::Run(pass, group, BundleView<true>(BundleAt(scratch, i)));
        } else {
            Pass::Run(pass, group, BundleView<false>(BundleAt(scratch, i)));
        }
    }
    return false;
}
