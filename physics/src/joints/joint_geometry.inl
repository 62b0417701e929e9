// A joint's coordinates, and how fast each changes. Written over Real, so that the solver and the getters share it.

const float kPi = 3.14159265f;
const float kLeastDivisor = 0.06f;  // keeps a gradient finite where a chart of rotations breaks down

// Which of several definitions a joint's coordinates take.
struct JointChart {
    Mask pinned;   // the slides are all locked, so they are along the world's axes, which do not spin with A
    Mask crossed;  // the turns are about A's X, then the common normal, then B's Z; otherwise they are twist and swing
    Mask railed;   // the slides are along B's axes, because it stands still and A's lever on a long rail would round
                   // badly
    Real tilt;     // of a crossed joint: the turn about the normal that counts as 0
    Real oval;     // the cone's angle about Y over its angle about Z
};

// The two frames, in the world.
struct JointPosture {
    Vec3 armA, armB;  // from the centres of mass
    Vec3 gap;         // from frame A to frame B
    Quat rotationA, rotationB;
};

// A row of the Jacobian. Transposed, it is the impulse on B and the moments of a unit push along the coordinate.
struct Gradient {
    Vec3 linear, angularA, angularB;
};

struct Measure {
    Real value;
    Gradient gradient;
};

using Measures = std::array<Measure, kCoordinateCount>;

struct TwistPair {
    Twist a, b;
};

CAIRN_HOT_FN Real Rate(const Gradient& gradient, const TwistPair& motion) {
    return Dot(gradient.linear, motion.b.linear - motion.a.linear) + Dot(gradient.angularB, motion.b.angular) -
           Dot(gradient.angularA, motion.a.angular);
}

// atan2, to the last digits of a float, by halving the angle and summing Gregory's series.
CAIRN_HOT_FN Real Angle(Real sine, Real cosine) {
    const Real small = Min(Abs(sine), Abs(cosine));
    const Real large = Max(Abs(sine), Abs(cosine));
    const Real t = small / Max(large + Sqrt(small * small + large * large), kTiny);
    Real series = 1.0f / 13;
    for (const float term : {1.0f / 11, 1.0f / 9, 1.0f / 7, 1.0f / 5, 1.0f / 3, 1.0f}) series = term - t * t * series;
    Real angle = 2.0f * t * series;
    angle = Select(Abs(sine) > Abs(cosine), 0.5f * kPi - angle, angle);
    return Select(cosine < 0.0f, kPi - angle, angle) * Sign(sine);
}

// The same angle, with the count of whole turns that brings it nearest to an earlier one.
CAIRN_HOT_FN Real Unwrapped(Real angle, Real earlier) {
    return angle + 2.0f * kPi * Round((earlier - angle) * (0.5f / kPi));
}

CAIRN_HOT_FN Measure Slide(const JointPosture& posture, const Vec3& axis) {
    return {Dot(posture.gap, axis), {axis, Cross(posture.armA, axis), Cross(posture.armB, axis)}};
}

CAIRN_HOT_FN Measure Turn(Real angle, const Vec3& axis) { return {angle, {Vec3(0.0f), axis, axis}}; }

CAIRN_HOT_FN void MeasureSlides(const JointChart& chart, const JointPosture& posture, bool allPinned,
                                Measures& measures) {
    Mat3 axes{{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};
    JointPosture at = posture;  // with A's arm reaching to frame B, if A's axes carry the slides
    if (!allPinned) {
        const Mat3 own = ToMatrix({Select(chart.railed, posture.rotationB.v, posture.rotationA.v),
                                   Select(chart.railed, posture.rotationB.w, posture.rotationA.w)});
        axes = {Select(chart.pinned, axes.x, own.x), Select(chart.pinned, axes.y, own.y),
                Select(chart.pinned, axes.z, own.z)};
        at.armA = Select(chart.pinned || chart.railed, posture.armA, posture.armA + posture.gap);
    }
    measures[kSlideX] = Slide(at, axes.x);
    measures[kSlideY] = Slide(at, axes.y);
    measures[kSlideZ] = Slide(at, axes.z);
}

inline Measure MeasureDistance(const JointPosture& posture) {
    const Real length = Length(posture.gap);
    const Vec3 axis = Select(length > 1e-15f, posture.gap / Max(length, 1e-15f), Vec3(0.0f, -1.0f, 0.0f));
    return Slide(posture, axis);
}

// B's X axis swings from A's by the shortest way, and B twists about it. Only a swing of half a turn is singular.
inline void MeasureTwistAndSwing(const JointChart& chart, const Mat3& a, const Mat3& b, Measures& measures) {
    const Vec3 lean = MultiplyTransposed(a, b.x);
    const Real twist = Angle(Dot(a.z, b.y) - Dot(a.y, b.z), Dot(a.y, b.y) + Dot(a.z, b.z));
    measures[kTurnX] = Turn(twist, (a.x + b.x) / Max(1.0f + lean.x, kLeastDivisor));

    const Real sine = Sqrt(lean.y * lean.y + lean.z * lean.z);
    const Real swing = Angle(sine, lean.x);
    const Mask leans = sine > 1e-12f;
    const Real y = Select(leans, -lean.z / Max(sine, kTiny), 1.0f);  // the axis of the swing, in A
    const Real z = Select(leans, lean.y / Max(sine, kTiny), 0.0f);
    const Vec3 outward = a.y * y + a.z * z;
    const Vec3 around = Cross(b.x, outward) * Select(leans, swing / Max(sine, swing * kLeastDivisor + kTiny), 1.0f);
    const Vec3 aboutY = outward * y - around * z;
    const Vec3 aboutZ = outward * z + around * y;
    measures[kTurnY] = Turn(swing * y, aboutY);
    measures[kTurnZ] = Turn(swing * z, aboutZ);

    const Real squeezed = z * chart.oval;
    const Real scale = Sqrt(y * y + squeezed * squeezed);
    measures[kCone] = Turn(swing * scale, (aboutY * y + aboutZ * (squeezed * chart.oval)) / scale);
}

// Cardan angles. The first and last can go round without end, and the middle one is always locked.
inline void MeasureCross(const JointChart& chart, const Mat3& a, const Mat3& b, Measures& measures) {
    const Vec3 normal = Cross(b.z, a.x);
    const Real sine = Dot(a.x, b.z);
    const Real cosine = Length(normal);
    const Real scale = 1.0f / Max(cosine * cosine, kLeastDivisor);
    const std::array<Measure, 3> turns{
        Turn(Angle(-Dot(a.y, b.z), Dot(a.z, b.z)), (a.x - b.z * sine) * scale),
        Turn(Angle(sine, cosine) - chart.tilt, Select(cosine > 1e-4f, normal / Max(cosine, kTiny), a.y)),
        Turn(Angle(-Dot(a.x, b.y), Dot(a.x, b.x)), (b.z - a.x * sine) * scale)};
    for (uint i = 0; i < 3; ++i) {
        Measure& measure = measures[kTurnX + i];
        measure = Turn(Select(chart.crossed, turns[i].value, measure.value),
                       Select(chart.crossed, turns[i].gradient.angularB, measure.gradient.angularB));
    }
}

// Sets at least the coordinates that are wanted. Angles are from -pi to pi.
CAIRN_HOT_FN void MeasureJoint(const JointChart& chart, const JointPosture& posture, CoordinateSet wanted,
                               bool allPinned, Measures& measures) {
    if ((wanted & kSlides) != 0) MeasureSlides(chart, posture, allPinned, measures);
    if (Holds(wanted, kDistance)) measures[kDistance] = MeasureDistance(posture);
    if ((wanted & kAngles) == 0) return;
    const Mat3 a = ToMatrix(posture.rotationA);
    const Mat3 b = ToMatrix(posture.rotationB);
    MeasureTwistAndSwing(chart, a, b, measures);
    if (Any(chart.crossed)) MeasureCross(chart, a, b, measures);
}
