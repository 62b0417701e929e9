// A joint's coordinates, and how fast each changes. Written over Real, so that the solver and the getters share it.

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

struct Measures {
    Measure of[kCoordinateCount];
};

struct TwistPair {
    Twist a, b;
};

CAIRN_HOT_FN TwistPair Added(CAIRN_IN(TwistPair) x, CAIRN_IN(TwistPair) y) {
    return TwistPair(Added(x.a, y.a), Added(x.b, y.b));
}
CAIRN_HOT_FN TwistPair Scaled(CAIRN_IN(TwistPair) x, Real scale) {
    return TwistPair(Scaled(x.a, scale), Scaled(x.b, scale));
}
CAIRN_HOT_FN TwistPair Less(CAIRN_IN(TwistPair) x, CAIRN_IN(TwistPair) y) {
    return TwistPair(Twist(x.a.linear - y.a.linear, x.a.angular - y.a.angular),
                     Twist(x.b.linear - y.b.linear, x.b.angular - y.b.angular));
}

CAIRN_HOT_FN Real Rate(CAIRN_IN(Gradient) gradient, CAIRN_IN(TwistPair) motion) {
    return Dot(gradient.linear, motion.b.linear - motion.a.linear) + Dot(gradient.angularB, motion.b.angular) -
           Dot(gradient.angularA, motion.a.angular);
}

// atan2, to the last digits of a float, by halving the angle and summing Gregory's series.
CAIRN_HOT_FN Real Angle(Real sine, Real cosine) {
    Real small = Min(Abs(sine), Abs(cosine));
    Real large = Max(Abs(sine), Abs(cosine));
    Real t = small / Max(large + Sqrt(small * small + large * large), kTiny);
    Real x = t * t;
    Real tail = 1.0f / 7.0f - x * (1.0f / 9.0f - x * (1.0f / 11.0f - x * (1.0f / 13.0f)));
    Real series = 1.0f - x * (1.0f / 3.0f - x * (1.0f / 5.0f - x * tail));
    Real angle = 2.0f * t * series;
    angle = Select(Abs(sine) > Abs(cosine), 0.5f * kPi - angle, angle);
    return Select(cosine < 0.0f, kPi - angle, angle) * Sign(sine);
}

// The same angle, with the count of whole turns that brings it nearest to an earlier one.
CAIRN_HOT_FN Real Unwrapped(Real angle, Real earlier) {
    return angle + 2.0f * kPi * Round((earlier - angle) * (0.5f / kPi));
}

CAIRN_HOT_FN Measure Slide(CAIRN_IN(JointPosture) posture, CAIRN_IN(Vec3) axis) {
    return Measure(Dot(posture.gap, axis), Gradient(axis, Cross(posture.armA, axis), Cross(posture.armB, axis)));
}

CAIRN_HOT_FN Measure Turn(Real angle, CAIRN_IN(Vec3) axis) { return Measure(angle, Gradient(Vec3(0.0f), axis, axis)); }

CAIRN_HOT_FN void MeasureSlides(CAIRN_IN(JointChart) chart, CAIRN_IN(JointPosture) posture, bool allPinned,
                                CAIRN_INOUT(Measures) measures) {
    Mat3 axes = Mat3(Vec3(1.0f, 0.0f, 0.0f), Vec3(0.0f, 1.0f, 0.0f), Vec3(0.0f, 0.0f, 1.0f));
    JointPosture at = posture;  // with A's arm reaching to frame B, if A's axes carry the slides
    if (!allPinned) {
        Mat3 own = ToMatrix(Quat(Select(chart.railed, posture.rotationB.v, posture.rotationA.v),
                                 Select(chart.railed, posture.rotationB.w, posture.rotationA.w)));
        axes = Mat3(Select(chart.pinned, axes.x, own.x), Select(chart.pinned, axes.y, own.y),
                    Select(chart.pinned, axes.z, own.z));
        at.armA = Select(chart.pinned || chart.railed, posture.armA, posture.armA + posture.gap);
    }
    measures.of[kSlideX] = Slide(at, axes.x);
    measures.of[kSlideY] = Slide(at, axes.y);
    measures.of[kSlideZ] = Slide(at, axes.z);
}

CAIRN_FN Measure MeasureDistance(CAIRN_IN(JointPosture) posture) {
    Real length = Length(posture.gap);
    Vec3 axis = Select(length > 1e-15f, posture.gap / Max(length, 1e-15f), Vec3(0.0f, -1.0f, 0.0f));
    return Slide(posture, axis);
}

// B's X axis swings from A's by the shortest way, and B twists about it. Only a swing of half a turn is singular.
CAIRN_FN void MeasureTwistAndSwing(CAIRN_IN(JointChart) chart, CAIRN_IN(Mat3) a, CAIRN_IN(Mat3) b,
                                   CAIRN_INOUT(Measures) measures) {
    Vec3 lean = MultiplyTransposed(a, b.x);
    Real twist = Angle(Dot(a.z, b.y) - Dot(a.y, b.z), Dot(a.y, b.y) + Dot(a.z, b.z));
    measures.of[kTurnX] = Turn(twist, (a.x + b.x) / Max(1.0f + lean.x, kLeastDivisor));

    Real sine = Sqrt(lean.y * lean.y + lean.z * lean.z);
    Real swing = Angle(sine, lean.x);
    Mask leans = sine > 1e-12f;
    Real y = Select(leans, -lean.z / Max(sine, kTiny), 1.0f);  // the axis of the swing, in A
    Real z = Select(leans, lean.y / Max(sine, kTiny), 0.0f);
    Vec3 outward = a.y * y + a.z * z;
    Vec3 around = Cross(b.x, outward) * Select(leans, swing / Max(sine, swing * kLeastDivisor + kTiny), 1.0f);
    Vec3 aboutY = outward * y - around * z;
    Vec3 aboutZ = outward * z + around * y;
    measures.of[kTurnY] = Turn(swing * y, aboutY);
    measures.of[kTurnZ] = Turn(swing * z, aboutZ);

    Real squeezed = z * chart.oval;
    Real scale = Sqrt(y * y + squeezed * squeezed);
    measures.of[kCone] = Turn(swing * scale, (aboutY * y + aboutZ * (squeezed * chart.oval)) / scale);
}

CAIRN_HOT_FN void ReplaceTurn(CAIRN_INOUT(Measure) turn, Mask replaced, Real angle, CAIRN_IN(Vec3) axis) {
    turn = Turn(Select(replaced, angle, turn.value), Select(replaced, axis, turn.gradient.angularB));
}

// Cardan angles. The first and last can go round without end, and the middle one is always locked.
CAIRN_FN void MeasureCross(CAIRN_IN(JointChart) chart, CAIRN_IN(Mat3) a, CAIRN_IN(Mat3) b,
                           CAIRN_INOUT(Measures) measures) {
    Vec3 normal = Cross(b.z, a.x);
    Real sine = Dot(a.x, b.z);
    Real cosine = Length(normal);
    Real scale = 1.0f / Max(cosine * cosine, kLeastDivisor);
    ReplaceTurn(measures.of[kTurnX], chart.crossed, Angle(-Dot(a.y, b.z), Dot(a.z, b.z)), (a.x - b.z * sine) * scale);
    ReplaceTurn(measures.of[kTurnY], chart.crossed, Angle(sine, cosine) - chart.tilt,
                Select(cosine > 1e-4f, normal / Max(cosine, kTiny), a.y));
    ReplaceTurn(measures.of[kTurnZ], chart.crossed, Angle(-Dot(a.x, b.y), Dot(a.x, b.x)), (b.z - a.x * sine) * scale);
}

// Sets at least the coordinates that are wanted, which have a bit each. Angles are from -pi to pi.
CAIRN_HOT_FN void MeasureJoint(CAIRN_IN(JointChart) chart, CAIRN_IN(JointPosture) posture, uint wanted, bool allPinned,
                               CAIRN_INOUT(Measures) measures) {
    if ((wanted & kSlides) != 0u) MeasureSlides(chart, posture, allPinned, measures);
    if (Holds(wanted, kDistance)) measures.of[kDistance] = MeasureDistance(posture);
    if ((wanted & kAngles) == 0u) return;
    Mat3 a = ToMatrix(posture.rotationA);
    Mat3 b = ToMatrix(posture.rotationB);
    MeasureTwistAndSwing(chart, a, b, measures);
    if (Any(chart.crossed)) MeasureCross(chart, a, b, measures);
}
