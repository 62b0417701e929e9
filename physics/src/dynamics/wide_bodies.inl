// The solver's work on bodies, a vector at a time. Ranges are of places in the batch.

CAIRN_HOT_FN Quat GatherRotation(const Records& states) {
    const Row row = Gather(states, offsetof(BodyState, rotation));
    return {row.xyz, row.w};
}

// The records of up to kLanes bodies. Lanes past the end repeat the last body.
class BodyLanes {
public:
    CAIRN_HOT_FN BodyLanes(const Batch& batch, uint first, uint end) {
        for (uint lane = 0; lane < kLanes; ++lane) {
            m_Places[lane] = std::min(first + lane, end - 1);
            m_Slots[lane] = batch.bodies[m_Places[lane] - 1];
        }
    }

    template <class Record>
    CAIRN_HOT_FN Records BySlot(Array<Record>& array) const {
        return Select(array, m_Slots);
    }
    CAIRN_HOT_FN Records ByPlace(Array<TwistRows>& array) const { return Select(array, m_Places); }
    [[nodiscard]] CAIRN_HOT_FN const std::array<uint, kLanes>& Slots() const { return m_Slots; }

private:
    template <class Record>
    static CAIRN_HOT_FN Records Select(Array<Record>& array, const std::array<uint, kLanes>& indices) {
        Records records{};
        for (uint lane = 0; lane < kLanes; ++lane) records[lane] = Floats(array[indices[lane]]);
        return records;
    }

    std::array<uint, kLanes> m_Places{}, m_Slots{};
};

// Reads the bodies into the scratch. Returns whether any is so fast that it could pass something in one sub-step.
bool LoadBodies(const BatchJob& job, float h, uint begin, uint end) {
    SolverScratch& scratch = job.scratch;
    const StepParameters& parameters = job.world.parameters;
    const Vec3 gravity(parameters.gravity.x, parameters.gravity.y, parameters.gravity.z);
    bool fast = false;
    for (uint first = begin; first < end; first += kLanes) {
        const BodyLanes lanes(job.batch, first, end);
        const Records states = lanes.BySlot(job.world.bodies.states);
        const Records dynamics = lanes.BySlot(job.world.bodies.dynamics);
        const auto [inverseInertia, inverseMass] = Gather(dynamics, offsetof(BodyDynamics, inverseInertia));
        const auto [force, linearDamping] = Gather(dynamics, offsetof(BodyDynamics, force));
        const auto [torque, angularDamping] = Gather(dynamics, offsetof(BodyDynamics, torque));
        const auto [gravityScale, size, extent] = Gather(dynamics, offsetof(BodyDynamics, gravityScale)).xyz;

        const Twist velocity = Damped({Gather(states, offsetof(BodyState, linearVelocity)).xyz,
                                       Gather(states, offsetof(BodyState, angularVelocity)).xyz},
                                      linearDamping, angularDamping, parameters.timeStep);
        const Twist kick = DampedKick(
            Kick(gravity * gravityScale, force, torque, inverseMass, inverseInertia, GatherRotation(states), h),
            linearDamping, angularDamping, parameters.timeStep);
        ScatterTwist(velocity, lanes.ByPlace(scratch.velocities));
        ScatterTwist(kick, lanes.ByPlace(scratch.kicks));

        fast = fast || Any(Length(velocity.linear) * h > kFastPerSize * size);
    }
    std::fill(&scratch.reactions[begin], &scratch.reactions[end], TwistRows{});
    std::fill(&scratch.displacements[begin], &scratch.displacements[end], TwistRows{});
    return fast;
}

bool RestoreHeldKicks(const BatchJob& job, uint begin, uint end) {
    const float timeStep = job.world.parameters.timeStep;
    for (uint first = begin; first < end; first += kLanes) {
        const BodyLanes lanes(job.batch, first, end);
        const Records dynamics = lanes.BySlot(job.world.bodies.dynamics);
        for (const auto& [rate, row] : {std::pair{Gather(dynamics, offsetof(BodyDynamics, force)).w, std::size_t{0}},
                                        {Gather(dynamics, offsetof(BodyDynamics, torque)).w, kAngularRow}}) {
            if (!Any(rate * timeStep > kFaintDamping)) continue;
            const Records kicks = lanes.ByPlace(job.scratch.kicks);
            const Vec3 reaction = Gather(lanes.ByPlace(job.scratch.reactions), row).xyz;
            Scatter({WithHeldPart(Gather(kicks, row).xyz, reaction, rate, timeStep), 0.0f}, kicks, row);
        }
    }
    return false;
}

// The sub-step rules treat all components alike, so they run over the twists as over one long array of floats.
struct FlatTwists {
    CAIRN_HOT_FN FlatTwists(SolverScratch& scratch, uint begin, uint end)
        : velocities(Floats(scratch.velocities[begin])),
          unconstrained(Floats(scratch.unconstrained[begin])),
          kicks(Floats(scratch.kicks[begin])),
          reactions(Floats(scratch.reactions[begin])),
          displacements(Floats(scratch.displacements[begin])),
          count((end - begin) * sizeof(TwistRows) / sizeof(float)) {}

    float *velocities, *unconstrained, *kicks, *reactions, *displacements;
    std::size_t count;
};

void ApplyKicksAndReactions(const FlatTwists flat) {
    for (std::size_t i = 0; i < flat.count; i += kLanes) {
        const Real unconstrained = Load(flat.velocities + i) + Load(flat.kicks + i);
        Store(unconstrained, flat.unconstrained + i);
        Store(unconstrained + Load(flat.reactions + i), flat.velocities + i);
    }
}

void Displace(const FlatTwists flat, float h) {
    for (std::size_t i = 0; i < flat.count; i += kLanes) {
        const Real travel = Travel(Load(flat.velocities + i), Load(flat.unconstrained + i), Load(flat.kicks + i), h);
        Store(Load(flat.displacements + i) + travel, flat.displacements + i);
    }
}

void RecordReactions(const FlatTwists flat) {
    for (std::size_t i = 0; i < flat.count; i += kLanes) {
        Store(Load(flat.velocities + i) - Load(flat.unconstrained + i), flat.reactions + i);
    }
}

// Gives every share of each hub the mean of their twists.
void JoinShares(std::span<const Hub> hubs, Array<TwistRows>& twists) {
    for (const Hub& hub : hubs) {
        for (std::size_t i = 0; i < sizeof(TwistRows) / sizeof(float); i += kLanes) {
            const Real first = Load(&twists[hub.place].values[i]);
            Real excess = 0.0f;
            for (uint copy = hub.firstCopy; copy < hub.endCopy; ++copy)
                excess = excess + (Load(&twists[copy].values[i]) - first);
            const Real mean = first + excess / static_cast<float>(hub.endCopy - hub.firstCopy + 1);
            Store(mean, &twists[hub.place].values[i]);
            for (uint copy = hub.firstCopy; copy < hub.endCopy; ++copy) Store(mean, &twists[copy].values[i]);
        }
    }
}

void StoreBodies(const BatchJob& job, uint begin, uint end) {
    Bodies& bodies = job.world.bodies;
    for (uint first = begin; first < end; first += kLanes) {
        const BodyLanes lanes(job.batch, first, end);
        for (const uint slot : lanes.Slots()) {
            bodies.previousPoses[slot] = PoseOf(bodies.states[slot]);
            bodies.previousVelocities[slot] = VelocityOf(bodies.states[slot]);
        }
        const Records states = lanes.BySlot(bodies.states);
        const Records dynamics = lanes.BySlot(bodies.dynamics);
        const auto [center, effort] = Gather(states, offsetof(BodyState, center));
        const Real subSteps = Gather(states, offsetof(BodyState, angularVelocity)).w;
        const Row limits = Gather(dynamics, offsetof(BodyDynamics, gravityScale));
        const Real extent = limits.xyz.z;
        const Real sleepSpeed = limits.w;

        Pose pose{center, GatherRotation(states)};
        Twist velocity = GatherTwist(lanes.ByPlace(job.scratch.velocities));
        const Twist displacement = GatherTwist(lanes.ByPlace(job.scratch.displacements));
        FinishMotion(pose, velocity, displacement, Gather(dynamics, offsetof(BodyDynamics, inverseInertia)).xyz);
        const Mask falling = IsFalling(Gather(lanes.ByPlace(job.scratch.kicks), 0).xyz,
                                       Gather(lanes.ByPlace(job.scratch.reactions), 0).xyz);
        const Real restTime = RestTimeAfter(Gather(states, offsetof(BodyState, linearVelocity)).w, velocity,
                                            displacement, falling, sleepSpeed, extent, job.world.parameters.timeStep);

        Scatter(WithoutNegativeZeros(pose.position, effort), states, offsetof(BodyState, center));
        Scatter(WithoutNegativeZeros(pose.rotation.v, pose.rotation.w), states, offsetof(BodyState, rotation));
        Scatter(WithoutNegativeZeros(velocity.linear, restTime), states, offsetof(BodyState, linearVelocity));
        Scatter(WithoutNegativeZeros(velocity.angular, subSteps), states, offsetof(BodyState, angularVelocity));
    }
}
