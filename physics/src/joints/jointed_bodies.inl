// The solver's work on bodies that have joints. Ranges are of JointScratch::places.

const float kAllowedFlutter = 1;  // the square of the radians that a link may flutter through in a sub-step
const float kStillShare = 0.25f;  // of the speed for sleep, so that a pendulum does not stop at the top of a slow swing

// Lists the bodies that have joints, and raises the inertia of any that would flutter.
//
// A pull T on an arm r is a spring of stiffness T r against turning. On a light link that is faster than the sub-steps
// can follow, so for one step the link is given the inertia that they need. It is far below that of the load (after
// Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
void SteadyBodies(const BatchJob& job, float h) {
    JointScratch& scratch = job.scratch.joints;
    Bodies& bodies = job.world.bodies;
    scratch.leastInertias.Assign(static_cast<uint>(job.batch.bodies.size()) + 1, detail::Vec3(-1));
    for (const JointLink& link : job.batch.joints) {
        const JointRecord& joint = job.world.joints[link.joint];
        for (uint side = 0; side < 2; ++side) {
            if (!link.moves[side]) continue;
            const detail::Vec3 squares = joint.frames[side].position * joint.frames[side].position;
            const float armSquared = squares.x + squares.y + squares.z;
            const float mass = joint.steadyForce * h * h / (kAllowedFlutter * detail::Sqrt(armSquared + kTiny)) +
                               kLeastInertiaShare * bodies.surfaces[link.bodies[side]].mass;
            detail::Vec3& least = scratch.leastInertias[link.places[side]];
            least = Max(least, detail::Vec3(0)) + (detail::Vec3(armSquared) - squares) * mass;
        }
    }

    scratch.places.Clear();
    scratch.steadied.Clear();
    for (uint place = 1; place < scratch.leastInertias.Size(); ++place) {
        const detail::Vec3& least = scratch.leastInertias[place];
        if (least.x < 0) continue;
        scratch.places.Push(place);
        const uint slot = job.batch.bodies[place - 1];
        detail::Vec3& inverse = bodies.dynamics[slot].inverseInertia;
        if (!(Largest(least * inverse) > 1)) continue;
        scratch.steadied.Push({slot, inverse});
        inverse = inverse / Max(least * inverse, detail::Vec3(1));
    }
}

void LoadJointedBodies(const BatchJob& job) {
    JointScratch& scratch = job.scratch.joints;
    scratch.bodies.Resize(static_cast<uint>(job.batch.bodies.size()) + 1);
    scratch.bodies[0] = {};
    scratch.bodies[0].rotation = Identity();
    for (const uint place : scratch.places) {
        const uint slot = job.batch.bodies[place - 1];
        JointedBody& body = scratch.bodies[place] = {};
        body.rotation = job.world.bodies.states[slot].rotation;
        body.inverseMass = job.world.bodies.dynamics[slot].inverseMass;
        body.inverseInertia = job.world.bodies.dynamics[slot].inverseInertia;
        body.shares = 1;
    }
    for (const Hub& hub : job.scratch.hubs.List()) {
        JointedBody& body = scratch.bodies[hub.place];
        if (scratch.leastInertias[hub.place].x < 0) continue;
        body.shares = static_cast<float>(hub.endCopy - hub.firstCopy + 1);
        body.inverseMass *= body.shares;
    }
}

// Turns the bodies by what they have been displaced since the last call, and lets them tumble. With `moved` false it
// only works out their inertia.
bool TurnBodies(const BatchJob& job, uint begin, uint end, bool moved) {
    SolverScratch& scratch = job.scratch;
    for (uint first = begin; first < end; first += kLanes) {
        BundleSide side{};
        for (uint lane = 0; lane < kLanes; ++lane)
            side.places[lane] = scratch.joints.places[std::min(first + lane, end - 1)];
        const Records records = side.Select(scratch.joints.bodies);
        const auto [inverseInertia, shares] = Gather(records, offsetof(JointedBody, inverseInertia));
        const auto [v, w] = Gather(records, offsetof(JointedBody, rotation));
        Pose pose{Vec3(0.0f), {v, w}};
        if (moved) {
            const Records velocities = side.Select(scratch.velocities);
            const Records unconstrained = side.Select(scratch.unconstrained);
            const Vec3 displacement = Gather(side.Select(scratch.displacements), kAngularRow).xyz;
            const Vec3 turn = displacement - Gather(records, offsetof(JointedBody, turned)).xyz;
            const Vec3 spin = Gather(velocities, kAngularRow).xyz;
            Twist velocity{Vec3(0.0f), spin};
            FinishMotion(pose, velocity, {Vec3(0.0f), turn}, inverseInertia);

            // No constraint made this change, so it must stay out of the reaction.
            const Vec3 tumble = (velocity.angular - spin) * shares;
            Scatter({spin + tumble, 0.0f}, velocities, kAngularRow);
            Scatter({Gather(unconstrained, kAngularRow).xyz + tumble, 0.0f}, unconstrained, kAngularRow);
            Scatter({displacement, 0.0f}, records, offsetof(JointedBody, turned));
            Scatter(WithoutNegativeZeros(pose.rotation.v, pose.rotation.w), records, offsetof(JointedBody, rotation));
        }
        const Symmetric3 tensor = RotateDiagonal(ToMatrix(pose.rotation), inverseInertia * shares);
        const Real inverseMass = Gather(records, offsetof(JointedBody, diagonal)).w;
        Scatter({{tensor.xx, tensor.yy, tensor.zz}, inverseMass}, records, offsetof(JointedBody, diagonal));
        Scatter({{tensor.xy, tensor.xz, tensor.yz}, 0.0f}, records, offsetof(JointedBody, products));
    }
    return false;
}

// Replaces the turn that StoreBodies() made at once with the one that the joints have followed.
bool StoreJointedBodies(const BatchJob& job, uint begin, uint end) {
    Bodies& bodies = job.world.bodies;
    for (const uint place : job.scratch.joints.places.Slice(begin, end - begin)) {
        if (place > job.batch.ownedBodies) break;
        const uint slot = job.batch.bodies[place - 1];
        BodyState& state = bodies.states[slot];
        const std::array<float, 8>& twist = job.scratch.velocities[place].values;
        const detail::Vec3 spin = detail::Vec3(twist[4], twist[5], twist[6]) + detail::Vec3(0);
        state.rotation = job.scratch.joints.bodies[place].rotation;
        if (LengthSquared(spin) < kFinite) state.angularVelocity = LimitLength(spin, kMaxAngularSpeed);

        const BodyDynamics& dynamics = bodies.dynamics[slot];
        const float still = kStillShare * detail::SleepSpeed(detail::Max(dynamics.size, dynamics.extent));
        if (state.restTime > 0 && SurfaceMotion(VelocityOf(state), dynamics.extent) > still) state.restTime = 0;
    }
    return false;
}
