// The joints of one LinkGroup, from one sub-step to the next.
//
// A bundle holds every coordinate that any of its joints uses. In the lanes of the others such a coordinate is free and
// takes no impulse, so no joint's result depends on its neighbours.

struct JointEnd {
    BundleSide side;
    Pose frame;     // in the body, or in the world about the joint itself if the body does not move
    Real arm;       // its distance from the centre, or 0 if its pull cannot make the body flutter
    Real crowding;  // see CrowdingOf()
    Mobility mobility;
};

// Its coordinates, its matrix, its Jacobian and its drives follow it in memory.
struct JointBundle {
    CoordinateSet used, driven;
    bool allPinned, breakable;
    bool confines;                                     // `confined` is true in some lane
    std::array<std::uint8_t, kCoordinateCount> kinds;  // the coordinate at each index
    JointEnd a, b;
    Vec3 offset;  // from A's centre to B's, when the step began
    JointChart chart;
    Real length;
    Real sagTime;   // the sag, for each unit of speed that the load takes away in a sub-step
    Real haste;     // see AxisState
    Mask leaf;      // see JointLink
    Mask whole;     // not broken
    Mask confined;  // one of its bodies has axis locks
    // A body's reaction repeats the last sub-step's impulses along their old gradients. This turns them to the new.
    TwistPair correction;
    Twist total;  // the impulse on B and its moment about frame B, in this step so far
    Real maxImpulse, maxMoment;
};

// The whole Jacobian of a ball joint. Other joints have a Gradient for each coordinate.
struct BallArms {
    Vec3 a, b;
};

constexpr std::size_t BundleBytes(CoordinateSet used, CoordinateSet driven, bool balls) {
    const auto size = static_cast<std::size_t>(std::popcount(used));
    return sizeof(JointBundle) + size * sizeof(JointCoordinate) + size * size * sizeof(Real) +
           (balls ? sizeof(BallArms) : size * sizeof(Gradient)) +
           static_cast<std::size_t>(std::popcount(driven)) * sizeof(JointDrive);
}

// Ball joints are the commonest by far, so with `Balls` the same code is compiled for their three locks alone.
template <bool Balls>
class BundleView {
public:
    CAIRN_HOT_FN explicit BundleView(JointBundle& bundle)
        : joints(bundle), m_Size(static_cast<uint>(std::popcount(bundle.used))) {}

    JointBundle& joints;

    [[nodiscard]] CAIRN_HOT_FN uint Size() const { return Balls ? 3 : m_Size; }
    [[nodiscard]] CAIRN_HOT_FN uint Kind(uint index) const { return Balls ? index : joints.kinds[index]; }
    CAIRN_HOT_FN JointCoordinate& operator[](uint index) const {
        return reinterpret_cast<JointCoordinate*>(&joints + 1)[index];
    }
    // Null if no joint of the bundle drives that coordinate.
    [[nodiscard]] CAIRN_HOT_FN JointDrive* DriveOf(uint index) const {
        if (Balls || !Holds(joints.driven, Kind(index))) return nullptr;
        auto* drives = reinterpret_cast<JointDrive*>(Jacobian<Gradient>() + Size());
        return drives + std::popcount(joints.driven & (SetOf(Kind(index)) - 1U));
    }
    [[nodiscard]] CAIRN_HOT_FN Real ReachOf(uint index) const {
        if (Kind(index) == kDistance) return Max((*this)[index].value, joints.length);
        return Holds(kAngles, Kind(index)) ? Real(kTurnReach) : joints.length;
    }

    [[nodiscard]] CAIRN_HOT_FN TwistPair Read(Array<TwistRows>& twists) const {
        return {joints.a.side.Read(twists), joints.b.side.Read(twists)};
    }
    CAIRN_HOT_FN void Write(const TwistPair& pair, Array<TwistRows>& twists) const {
        joints.a.side.Write(pair.a, twists);
        joints.b.side.Write(pair.b, twists);
    }

    // What the last turn added to those velocities.
    [[nodiscard]] CAIRN_HOT_FN TwistPair Tumble(Array<JointedBody>& bodies) const {
        constexpr std::size_t kRow = offsetof(JointedBody, tumbled);
        return {{Vec3(0.0f), Gather(joints.a.side.Select(bodies), kRow).xyz},
                {Vec3(0.0f), Gather(joints.b.side.Select(bodies), kRow).xyz}};
    }

    // What an impulse and its moments do to the bodies' velocities.
    [[nodiscard]] CAIRN_HOT_FN TwistPair EffectOf(const Gradient& push) const {
        const Twist onA = Response(joints.a.mobility, {push.linear, push.angularA});
        return {{-onA.linear, -onA.angular}, Response(joints.b.mobility, {push.linear, push.angularB})};
    }

    [[nodiscard]] CAIRN_HOT_FN Gradient GradientOf(uint index) const {
        if constexpr (!Balls) return Jacobian<Gradient>()[index];
        const auto& [a, b] = *Jacobian<BallArms>();
        const Real none = 0.0f;
        if (index == 0) return {{1.0f, none, none}, {none, a.z, -a.y}, {none, b.z, -b.y}};
        if (index == 1) return {{none, 1.0f, none}, {-a.z, none, a.x}, {-b.z, none, b.x}};
        return {{none, none, 1.0f}, {a.y, -a.x, none}, {b.y, -b.x, none}};
    }

    // How fast the coordinates change, or at least the first so many.
    CAIRN_HOT_FN void FindRates(const TwistPair& motion, Values& rates, uint count = kCoordinateCount) const {
        if constexpr (Balls) {
            const Vec3 rate =
                PointMotion(motion.b, Jacobian<BallArms>()->b) - PointMotion(motion.a, Jacobian<BallArms>()->a);
            rates[0] = rate.x;
            rates[1] = rate.y;
            rates[2] = rate.z;
        } else {
            for (uint i = 0; i < std::min(count, Size()); ++i) rates[i] = Rate(Jacobian<Gradient>()[i], motion);
        }
    }

    // The sum of impulses along the coordinates.
    [[nodiscard]] CAIRN_HOT_FN Gradient PushOf(const Values& impulses) const {
        if constexpr (Balls) {
            const Vec3 impulse(impulses[0], impulses[1], impulses[2]);
            return {impulse, Cross(Jacobian<BallArms>()->a, impulse), Cross(Jacobian<BallArms>()->b, impulse)};
        }
        Gradient sum{Vec3(0.0f), Vec3(0.0f), Vec3(0.0f)};
        for (uint i = 0; i < Size(); ++i) {
            const auto& [linear, angularA, angularB] = Jacobian<Gradient>()[i];
            sum = {sum.linear + linear * impulses[i], sum.angularA + angularA * impulses[i],
                   sum.angularB + angularB * impulses[i]};
        }
        return sum;
    }

    // All that the joint gives in a sub-step.
    [[nodiscard]] CAIRN_HOT_FN Gradient Load() const {
        Values impulses;
        for (uint i = 0; i < Size(); ++i) impulses[i] = (*this)[i].impulse;
        return PushOf(impulses);
    }

    // Reads where the bodies are now, and works out how the coordinates answer to impulses there.
    CAIRN_HOT_FN void Follow(SolverScratch& scratch) const {
        const Pose a = FollowEnd(joints.a, scratch);
        const Pose b = FollowEnd(joints.b, scratch);
        const Vec3 moved =
            joints.b.side.Read(scratch.displacements).linear - joints.a.side.Read(scratch.displacements).linear;
        const Vec3 gap = joints.offset + b.position - a.position + moved;
        if constexpr (Balls) {
            *Jacobian<BallArms>() = {a.position, b.position};
            (*this)[0].value = gap.x;
            (*this)[1].value = gap.y;
            (*this)[2].value = gap.z;
        } else {
            Linearize({a.position, b.position, gap, a.rotation, b.rotation});
        }

        const CouplingMatrix matrix = Matrix();
        Values least;
        for (uint i = 0; i < Size(); ++i) {
            const TwistPair effect = EffectOf(GradientOf(i));
            Values rates;
            FindRates(effect, rates, i + 1);
            for (uint j = 0; j <= i; ++j) matrix(i, j) = matrix(j, i) = rates[j];
            least[i] = Max(matrix(i, i) * kLeastPivot, kTiny);
        }
        for (uint i = 0; i < Size(); ++i) {
            if (!Balls && !Any((*this)[i].locked)) continue;
            if (joints.confines) IdleIfHeld(i, (*this)[i].locked, least[i]);
            matrix.Exchange(i, least[i], (*this)[i].locked);
        }
        for (uint i = 0; i < Size(); ++i) {
            JointDrive* drive = DriveOf(i);
            if (drive == nullptr) continue;
            if (joints.confines) IdleIfHeld(i, !(*this)[i].locked, least[i]);
            drive->response = Max(matrix(i, i), least[i]);
        }
    }

    // Whether axis locks hold the coordinate, and leave the joint nothing to do there.
    [[nodiscard]] CAIRN_HOT_FN Mask IsIdle(uint index) const {
        const JointDrive* drive = DriveOf(index);
        const Mask locked = (*this)[index].locked;
        const Mask idleLock = locked && Matrix()(index, index) < 2 / kIdleResponse;
        return drive != nullptr ? idleLock || (!locked && drive->response == kIdleResponse) : idleLock;
    }

    // Sets the targets for the next push.
    CAIRN_HOT_FN void AimPush(const TwistPair& velocities, const JointPace& pace) const {
        for (uint i = 0; i < Size(); ++i) {
            JointCoordinate& coordinate = (*this)[i];
            const AxisState axis = StateOf(i, velocities);
            AimLock(coordinate, axis, pace);
            if (JointDrive* drive = DriveOf(i)) {
                AimSpring(*drive, axis, pace);
                AimMotor(*drive, axis, pace);
                AimLimit(*drive, axis, pace, true);
            }
        }
    }

    // Locks and limits take back the speed that the push left. Springs and motors keep their targets.
    CAIRN_HOT_FN void AimRelax(const TwistPair& velocities, const JointPace& pace) const {
        for (uint i = 0; i < Size(); ++i) {
            JointCoordinate& coordinate = (*this)[i];
            coordinate.target = 0.5f * coordinate.bend;
            if (JointDrive* drive = DriveOf(i)) AimLimit(*drive, StateOf(i, velocities), pace, false);
        }
    }

    // Returns the change of the velocities.
    [[nodiscard]] CAIRN_HOT_FN TwistPair Solve(const TwistPair& velocities) const {
        Values speeds;
        Values inputs;  // for a lock, the change of speed; for the others, the impulse
        FindRates(velocities, speeds);
        for (uint i = 0; i < Size(); ++i)
            inputs[i] = Select((*this)[i].locked && joints.whole, (*this)[i].target - speeds[i], 0.0f);
        const CouplingMatrix matrix = Matrix();
        for (uint i = 0; i < Size(); ++i) {
            JointDrive* drive = DriveOf(i);
            if (drive == nullptr) continue;
            const Mask active = joints.whole && !(*this)[i].locked;
            inputs[i] = inputs[i] + SolveDrive(*drive, speeds[i] + matrix.RowTimes(i, inputs), active);
        }

        Values changes;
        for (uint i = 0; i < Size(); ++i) {
            changes[i] = Select((*this)[i].locked, matrix.RowTimes(i, inputs), inputs[i]);
            (*this)[i].impulse = (*this)[i].impulse + changes[i];
        }
        return EffectOf(PushOf(changes));
    }

    // Adds this sub-step to the total, and returns the share of it that the joint could bear.
    [[nodiscard]] CAIRN_HOT_FN Real Tally(const Gradient& load) const {
        Twist given{load.linear, Vec3(0.0f)};
        for (uint i = 0; i < Size(); ++i) {
            if (Holds(kAngles, Kind(i))) given.angular += GradientOf(i).angularB * (*this)[i].impulse;
        }
        Real share = 1.0f;
        if (joints.breakable) {
            share = Min(BearableShare(joints.total.linear, given.linear, joints.maxImpulse),
                        BearableShare(joints.total.angular, given.angular, joints.maxMoment));
        }
        joints.total = Added(joints.total, Scaled(given, share));
        return share;
    }

    // Tells the bodies how hard they were pulled, if it is near to making them flutter; see TurnBodies().
    CAIRN_HOT_FN void NotePull(Real impulse, float h, Array<JointedBody>& bodies) const {
        for (const JointEnd* end : {&joints.a, &joints.b}) {
            const Real pull = impulse * end->arm;
            const Symmetric3& inverse = end->mobility.inverseInertia;
            const Mask hard = pull * (inverse.xx + inverse.yy + inverse.zz) * h > kFaintFlutter;
            if (!Any(hard)) continue;
            std::array<float, kLanes> pulls{};
            Store(Select(hard, pull, 0.0f), pulls.data());
            for (uint lane = 0; lane < kLanes; ++lane) {
                if (pulls[lane] > 0) bodies[end->side.places[lane]].pull += pulls[lane];
            }
        }
    }

    // As JointRecord::error.
    [[nodiscard]] CAIRN_HOT_FN Real WorstError() const {
        Real worst = 0.0f;
        for (uint i = 0; i < Size(); ++i) {
            const Real value = (*this)[i].value;
            const JointDrive* drive = DriveOf(i);
            const Real allowed =
                Select((*this)[i].locked, 0.0f, drive != nullptr ? Clamp(value, drive->low, drive->high) : value);
            worst = Max(worst, Abs(value - allowed) / ReachOf(i));
        }
        return worst;
    }

    // Whether it is torn, and its bodies spin faster than drawing it in would make them. Its warm start is then doing
    // harm.
    [[nodiscard]] CAIRN_HOT_FN Mask IsThrashing(const TwistPair& velocities, const JointPace& pace) const {
        const Real calm = 2 * kTurnReach * pace.pushRate;
        const Mask spinning =
            !joints.leaf && Max(LengthSquared(velocities.a.angular), LengthSquared(velocities.b.angular)) > calm * calm;
        return Any(spinning) ? spinning && WorstError() > kTornShare : spinning;
    }

    // Forgets its impulses.
    void Unload(Mask lanes) const {
        for (uint i = 0; i < Size(); ++i) Unload(i, lanes);
    }

private:
    void Unload(uint index, Mask lanes) const {
        (*this)[index].impulse = Select(lanes, 0.0f, (*this)[index].impulse);
        JointDrive* drive = DriveOf(index);
        if (drive == nullptr) return;
        for (AxisRow* row : {&drive->spring, &drive->motor, &drive->limit})
            row->impulse = Select(lanes, 0.0f, row->impulse);
    }

    // What rounding leaves of a coordinate that axis locks hold would, if it were solved, seize one that is free.
    HWY_NOINLINE void IdleIfHeld(uint index, Mask lanes, Real& least) const {
        const auto [linear, angularA, angularB] = GradientOf(index);
        const Real most =
            MostResponse(joints.a.mobility, {linear, angularA}) + MostResponse(joints.b.mobility, {linear, angularB});
        const Mask idle = lanes && joints.confined && Matrix()(index, index) < most * kLeastFreedom + kTiny;
        least = Select(idle, kIdleResponse, Select(lanes && joints.confined, most * kLeastLeverage, least));
        Unload(index, idle);
    }

    [[nodiscard]] CAIRN_HOT_FN CouplingMatrix Matrix() const {
        return {reinterpret_cast<Real*>(&(*this)[Size()]), Size()};
    }

    template <class Entry>
    [[nodiscard]] CAIRN_HOT_FN Entry* Jacobian() const {
        return reinterpret_cast<Entry*>(Matrix().entries + Size() * Size());
    }

    void Linearize(const JointPosture& posture) const {
        Measures measures;
        MeasureJoint(joints.chart, posture, joints.used, joints.allPinned, measures);
        for (uint i = 0; i < Size(); ++i) {
            JointCoordinate& coordinate = (*this)[i];
            Real value = measures.of[Kind(i)].value;
            if (Kind(i) == kTurnX || Kind(i) == kTurnZ) {
                const Real counted = Select(coordinate.locked, value, Unwrapped(value, coordinate.value));
                value = Kind(i) == kTurnX ? counted : Select(joints.chart.crossed, counted, value);
            }
            coordinate.value = value;
            Jacobian<Gradient>()[i] = measures.of[Kind(i)].gradient;
        }
    }

    [[nodiscard]] CAIRN_HOT_FN AxisState StateOf(uint index, const TwistPair& velocities) const {
        const JointCoordinate& coordinate = (*this)[index];
        return {coordinate.value, Rate(GradientOf(index), velocities), coordinate.bend,
                coordinate.load,  coordinate.load * joints.sagTime,    ReachOf(index),
                joints.haste};
    }

    // Returns the frame, about the body's centre.
    static CAIRN_HOT_FN Pose FollowEnd(JointEnd& end, SolverScratch& scratch) {
        const Records records = end.side.Select(scratch.joints.bodies);
        const auto [v, w] = Gather(records, offsetof(JointedBody, rotation));
        const Vec3 diagonal = Gather(records, offsetof(JointedBody, diagonal)).xyz;
        const Vec3 products = Gather(records, offsetof(JointedBody, products)).xyz;
        end.mobility.inverseInertia = {diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z};
        return {Rotate({v, w}, end.frame.position), Multiply(Quat{v, w}, end.frame.rotation)};
    }

    uint m_Size;
};
