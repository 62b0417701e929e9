// The solver's work on bodies that have joints. Ranges are of JointScratch::places.

// Works out what each body needs for the pulls of the last steps.
void WeighPulls(const BatchJob& job, float h) {
    constexpr std::size_t kPrefetchDistance = 8;  // joints
    Array<JointScratch::Need>& needs = job.scratch.joints.needs;
    needs.Assign(static_cast<uint>(job.batch.bodies.size()) + 1, {});
    const std::span<const JointLink> links = job.batch.joints;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const JointRecord& coming =
            job.world.joints[links[std::min(index + kPrefetchDistance, links.size() - 1)].joint];
        PrefetchLine(&coming.frames[0]);
        PrefetchLine(&coming.frames[1]);
        PrefetchLine(&coming.lent);
        const JointLink& link = links[index];
        JointRecord& joint = job.world.joints[link.joint];
        const float lent = Lends(link, joint) ? LoanFor(joint.steadyForce, h) : 0;
        const float lastLent = std::exchange(joint.lent, lent);
        for (uint side = 0; side < 2; ++side) {
            if (!link.moves[side]) continue;
            const detail::Vec3& arm = joint.frames[side].position;
            const float most = kLentShare * link.linkedMass;
            const float least = LeastMassAtArm(job.world, link, side);
            JointScratch::Need& need = needs[link.places[side]];
            need.inertia += LentMoments(lent, arm, least, most);
            need.lastInertia += LentMoments(lastLent, arm, least, most);
            need.mostInertia += most * LengthSquared(arm);
            need.jointed = true;
        }
    }
}

// For the whole step, and in the body's own record, so that its contacts feel it too.
void LendInertia(const BatchJob& job, uint place) {
    const JointScratch::Need& need = job.scratch.joints.needs[place];
    const uint slot = job.batch.bodies[place - 1];
    detail::Vec3& inverse = job.world.bodies.dynamics[slot].inverseInertia;
    if (!(Largest(need.inertia * inverse) > 1)) return;
    job.scratch.joints.loans.Push({slot, inverse});
    const detail::Vec3 one(1);
    const detail::Vec3 times = Clamp(need.inertia * inverse, one, detail::Vec3(kMostLent));
    const detail::Vec3 kept = Clamp(need.lastInertia * inverse, one, times) / times;
    inverse = inverse / times;

    const detail::Quat& rotation = job.world.bodies.states[slot].rotation;
    TwistRows& velocity = job.scratch.velocities[place];
    const detail::Vec3 spin = Rotate(rotation, InverseRotate(rotation, velocity.Angular()) * kept);
    velocity.SetAngular(spin * FreedomOf(job.world.bodies, slot).angular);
}

void LoadJointedBodies(const BatchJob& job, float h) {
    JointScratch& scratch = job.scratch.joints;
    WeighPulls(job, h);
    scratch.places.Clear();
    scratch.loans.Clear();
    scratch.bodies.Resize(scratch.needs.Size());
    scratch.bodies[0] = {};
    scratch.bodies[0].rotation = Identity();
    for (uint place = 1; place < scratch.needs.Size(); ++place) {
        const JointScratch::Need& need = scratch.needs[place];
        if (!need.jointed) continue;
        scratch.places.Push(place);
        LendInertia(job, place);
        const uint slot = job.batch.bodies[place - 1];
        JointedBody& body = scratch.bodies[place] = {};
        body.rotation = job.world.bodies.states[slot].rotation;
        body.inverseMass = job.world.bodies.dynamics[slot].inverseMass;
        body.inverseInertia = body.stepInverseInertia = job.world.bodies.dynamics[slot].inverseInertia;
        body.shares = 1;

        body.mostInertia = need.mostInertia;
        body.across = need.inertia / detail::Max(Largest(need.inertia), kTiny);
    }
    for (const Hub& hub : job.scratch.hubs.List()) {
        if (!scratch.needs[hub.place].jointed) continue;
        JointedBody& body = scratch.bodies[hub.place];
        body.shares = static_cast<float>(hub.endCopy - hub.firstCopy + 1);
        body.inverseMass *= body.shares;
        body.across = detail::Vec3(0);
    }
    // Like the shares of a hub, particles count on the inertia that the step began with.
    for (const ParticleRun* run : job.batch.particles) {
        for (const uint place : run->places) scratch.bodies[place].across = detail::Vec3(0);
    }
}

// Up to kLanes bodies. Lanes past the end repeat the last.
CAIRN_HOT_FN BundleSide JointedLanes(const JointScratch& scratch, uint first, uint end) {
    BundleSide side{};
    for (uint lane = 0; lane < kLanes; ++lane) side.places[lane] = scratch.places[std::min(first + lane, end - 1)];
    return side;
}

CAIRN_HOT_FN void StoreInertia(SolverScratch& scratch, const BundleSide& side, const Quat& rotation,
                               const Vec3& inverseInertia) {
    const Records bodies = side.Select(scratch.joints.bodies);
    Symmetric3 tensor = RotateDiagonal(ToMatrix(rotation), inverseInertia);
    if (!scratch.freedoms.IsEmpty()) tensor = LockedInertia(tensor, side.Read(scratch.freedoms).angular);
    const Real inverseMass = Gather(bodies, offsetof(JointedBody, diagonal)).w;
    Scatter({{tensor.xx, tensor.yy, tensor.zz}, inverseMass}, bodies, offsetof(JointedBody, diagonal));
    Scatter({{tensor.xy, tensor.xz, tensor.yz}, 0.0f}, bodies, offsetof(JointedBody, products));
}

bool OrientBodies(SolverScratch& scratch, uint begin, uint end) {
    for (uint first = begin; first < end; first += kLanes) {
        const BundleSide side = JointedLanes(scratch.joints, first, end);
        const Records bodies = side.Select(scratch.joints.bodies);
        const auto [v, w] = Gather(bodies, offsetof(JointedBody, rotation));
        const auto [inverseInertia, shares] = Gather(bodies, offsetof(JointedBody, inverseInertia));
        StoreInertia(scratch, side, {v, w}, inverseInertia * shares);
    }
    return false;
}

// Makes the turn again for the bodies whose rotation is locked, as they cannot tumble about every axis.
HWY_NOINLINE void TurnLockedBodies(const BatchJob& job, const BundleSide& side, Quat& rotation, Vec3& spin) {
    for (uint lane = 0; lane < kLanes; ++lane) {
        const uint place = side.places[lane];
        if (job.scratch.freedoms[place].Angular() == detail::Vec3(1)) continue;
        const JointedBody& body = job.scratch.joints.bodies[place];
        detail::Quat turned = body.rotation;
        detail::Vec3 kept = job.scratch.velocities[place].Angular();
        const detail::Vec3 turn = job.scratch.displacements[place].Angular() - body.turned;
        if (!(LengthSquared(kept) + LengthSquared(turn) < kFinite)) continue;
        FinishLockedTurn(job.world.bodies, job.batch.bodies[place - 1], turned, kept, turn);
        SetLane(rotation.v, lane, turned.v);
        Lane(rotation.w, lane) = turned.w;
        SetLane(spin, lane, kept);
    }
}

// Turns the bodies by this sub-step's displacement, lets them tumble, and lends them inertia against a sudden pull.
// Returns whether any tumbled.
bool TurnBodies(const BatchJob& job, float h, uint begin, uint end) {
    SolverScratch& scratch = job.scratch;
    const bool anyLocked = !scratch.freedoms.IsEmpty();
    bool tumbles = false;
    for (uint first = begin; first < end; first += kLanes) {
        const BundleSide side = JointedLanes(scratch.joints, first, end);
        const Records bodies = side.Select(scratch.joints.bodies);
        const Records velocities = side.Select(scratch.velocities);
        const Records unconstrained = side.Select(scratch.unconstrained);
        const auto [v, w] = Gather(bodies, offsetof(JointedBody, rotation));
        auto [inverseInertia, shares] = Gather(bodies, offsetof(JointedBody, inverseInertia));
        const auto [turned, pull] = Gather(bodies, offsetof(JointedBody, turned));
        const Vec3 displacement = Gather(side.Select(scratch.displacements), kAngularRow).xyz;
        const Vec3 spin = Gather(velocities, kAngularRow).xyz;
        Pose pose{Vec3(0.0f), {v, w}};
        Twist velocity{Vec3(0.0f), spin};
        FinishMotion(pose, velocity, {Vec3(0.0f), displacement - turned}, inverseInertia);
        if (anyLocked) TurnLockedBodies(job, side, pose.rotation, velocity.angular);
        const Vec3 tumbled = velocity.angular - spin;
        Scatter({tumbled, 0.0f}, bodies, offsetof(JointedBody, tumbled));
        tumbles = tumbles || Any(LengthSquared(tumbled) > 0.0f);

        const Vec3 forStep = Gather(bodies, offsetof(JointedBody, stepInverseInertia)).xyz;
        if (Any(pull > 0.0f || LengthSquared(forStep - inverseInertia) > 0.0f)) {
            const auto [across, mostInertia] = Gather(bodies, offsetof(JointedBody, across));
            const Vec3 needed = across * Min(FiniteOrZero(pull) * (h / kAllowedFlutter), mostInertia);
            const Vec3 lent = forStep / Clamp(needed * forStep, Vec3(1.0f), Vec3(kMostLent));
            const Vec3 lost = Max(inverseInertia - lent, Vec3(0.0f)) / Max(inverseInertia, Vec3(kTiny));
            velocity.angular -= Rotate(pose.rotation, InverseRotate(pose.rotation, velocity.angular) * lost);
            if (anyLocked) velocity.angular = velocity.angular * side.Read(scratch.freedoms).angular;
            inverseInertia = lent;
            Scatter({inverseInertia, shares}, bodies, offsetof(JointedBody, inverseInertia));
        }

        // No constraint made this change, so it must stay out of the reaction.
        const Vec3 change = (velocity.angular - spin) * shares;
        Scatter({spin + change, 0.0f}, velocities, kAngularRow);
        Scatter({Gather(unconstrained, kAngularRow).xyz + change, 0.0f}, unconstrained, kAngularRow);
        Scatter({displacement, 0.0f}, bodies, offsetof(JointedBody, turned));
        Scatter(WithoutNegativeZeros(pose.rotation.v, pose.rotation.w), bodies, offsetof(JointedBody, rotation));
        StoreInertia(scratch, side, pose.rotation, inverseInertia * shares);
    }
    return tumbles;
}

// Replaces the turn that StoreBodies() made at once with the one that the joints have followed.
bool StoreJointedBodies(const BatchJob& job, uint begin, uint end) {
    Bodies& bodies = job.world.bodies;
    for (const uint place : job.scratch.joints.places.Slice(begin, end - begin)) {
        if (place > job.batch.ownedBodies) break;
        const uint slot = job.batch.bodies[place - 1];
        BodyState& state = bodies.states[slot];
        const detail::Vec3 spin = job.scratch.velocities[place].Angular() + detail::Vec3(0);
        state.rotation = job.scratch.joints.bodies[place].rotation;
        if (LengthSquared(spin) < kFinite) state.angularVelocity = LimitLength(spin, kMaxAngularSpeed);

        const BodyDynamics& dynamics = bodies.dynamics[slot];
        const float still = StillSpeed(dynamics, job.world.parameters.meter);
        if (state.restTime > 0 && SurfaceMotion(VelocityOf(state), dynamics.extent) > still) state.restTime = 0;
    }
    return false;
}
