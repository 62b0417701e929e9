// A manifold in the form that the solver works on.
//
// Two bodies have six relative speeds at the centre of a manifold, in two groups. "Press" is the speed along the
// normal and the rates of tilt about the two tangents; the normal speed at any point is a sum of those. "Slip" is the
// speeds along the tangents and the rate of twist about the normal; friction acts on those, once for the manifold.
// A pass reads the six, solves every row among them, and touches the bodies once.
//
// `points` is 1 or kMaxManifoldPoints throughout. A single point has no tilt, and skips those terms.

struct ConstraintPoint {
    Real tiltU, tiltV;  // normal speed at this point for a unit rate of tilt about each tangent
    Real mass;          // 0 for an unused point
    Real give;          // the spring: speed at which it yields for each unit of impulse
    Real startGap;
    Real gap;      // after the latest sub-step
    Real slack;    // overlap that the spring overlooks in this step
    Real impulse;  // in one sub-step
    Real arm;      // from the centre, for twisting friction
};

struct ConstraintBody {
    Vec3 arm;  // from the centre of mass to the manifold's centre
    Real inverseMass;
    Symmetric3 inverseInertia;
};

struct ContactConstraint {
    Vec3 normal, tangentU, tangentV;
    ConstraintBody a, b;
    Real pushRate;  // the spring: speed for each metre of overlap
    Real leak;      // the spring: share of the impulse that a pass lets go
    Real friction;
    Real slipMassUU, slipMassUV, slipMassVV;
    Real twistByU, twistByV, twistMass;
    Vec3 frictionImpulse;  // in one sub-step: along the tangents, and twisting
    Real totalImpulse;     // along the normal, in this step so far
    Vec3 slipByNormal;     // change of slip for a unit impulse along the normal, at the centre
    Real restitution;
    Real bounceSpeed;
    ConstraintPoint points[kMaxManifoldPoints];
    Symmetric3 pressByPress;  // change of press for a unit impulse in press
    Vec3 slipByTiltU, slipByTiltV;
};

// Relative motion, or an impulse, in the two groups.
struct ContactVector {
    Vec3 press, slip;
};

CAIRN_HOT_FN ContactVector RelativeMotion(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Twist) a, CAIRN_IN(Twist) b) {
    Vec3 linear = PointMotion(b, c.b.arm) - PointMotion(a, c.a.arm);
    Vec3 angular = b.angular - a.angular;
    return ContactVector(Vec3(Dot(linear, c.normal), Dot(angular, c.tangentU), Dot(angular, c.tangentV)),
                         Vec3(Dot(linear, c.tangentU), Dot(linear, c.tangentV), Dot(angular, c.normal)));
}

CAIRN_HOT_FN Real NormalMotion(CAIRN_IN(ConstraintPoint) point, CAIRN_IN(Vec3) press, int points) {
    return points == 1 ? press.x : press.x + point.tiltU * press.y + point.tiltV * press.z;
}

// Adds a normal impulse at a point to the manifold's impulse at its centre.
CAIRN_HOT_FN void AddPress(CAIRN_INOUT(Vec3) press, CAIRN_IN(ConstraintPoint) point, Real impulse, int points) {
    press.x = press.x + impulse;
    if (points == 1) return;
    press.y = press.y + point.tiltU * impulse;
    press.z = press.z + point.tiltV * impulse;
}

// B gets the impulse, and A its opposite. Moments are about each centre of mass.
CAIRN_HOT_FN void Exchange(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Vec3) impulse, CAIRN_IN(Vec3) momentA,
                           CAIRN_IN(Vec3) momentB, CAIRN_INOUT(Twist) a, CAIRN_INOUT(Twist) b) {
    a.linear -= impulse * c.a.inverseMass;
    a.angular -= Multiply(c.a.inverseInertia, momentA);
    b.linear += impulse * c.b.inverseMass;
    b.angular += Multiply(c.b.inverseInertia, momentB);
}

CAIRN_HOT_FN void ApplyPress(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Vec3) press, int points, CAIRN_INOUT(Twist) a,
                             CAIRN_INOUT(Twist) b) {
    Vec3 impulse = c.normal * press.x;
    Vec3 momentA = Cross(c.a.arm, impulse);
    Vec3 momentB = Cross(c.b.arm, impulse);
    if (points > 1) {
        Vec3 couple = c.tangentU * press.y + c.tangentV * press.z;
        momentA += couple;
        momentB += couple;
    }
    Exchange(c, impulse, momentA, momentB, a, b);
}

CAIRN_HOT_FN void ApplyImpulse(CAIRN_IN(ContactConstraint) c, CAIRN_IN(ContactVector) given, int points,
                               CAIRN_INOUT(Twist) a, CAIRN_INOUT(Twist) b) {
    Vec3 impulse = c.normal * given.press.x + c.tangentU * given.slip.x + c.tangentV * given.slip.y;
    Vec3 couple = c.normal * given.slip.z;
    if (points > 1) couple += c.tangentU * given.press.y + c.tangentV * given.press.z;
    Exchange(c, impulse, Cross(c.a.arm, impulse) + couple, Cross(c.b.arm, impulse) + couple, a, b);
}

// The relative motion that a unit impulse along a direction causes. `freeA` and `freeB` are 1 for each axis along which
// that body may move; see contact_locks.inl.
CAIRN_HOT_FN ContactVector ResponseToImpulse(CAIRN_IN(ContactConstraint) c, CAIRN_IN(Vec3) direction,
                                             CAIRN_IN(Vec3) freeA, CAIRN_IN(Vec3) freeB) {
    Twist a = Twist(direction * freeA * -c.a.inverseMass, Multiply(c.a.inverseInertia, Cross(direction, c.a.arm)));
    Twist b = Twist(direction * freeB * c.b.inverseMass, Multiply(c.b.inverseInertia, Cross(c.b.arm, direction)));
    return RelativeMotion(c, a, b);
}

// A body as a constraint is prepared from it.
struct ContactBody {
    Pose pose;
    Vec3 inverseInertia;
    Real inverseMass;
};

// A Manifold, less what the solver does not read. Unused points must be finite, and have no force.
struct ContactGeometry {
    Vec3 normal;
    Vec3 anchorsA[kMaxManifoldPoints];
    Vec3 anchorsB[kMaxManifoldPoints];
    Real forces[kMaxManifoldPoints];
    Real pointCount;
    Vec3 frictionForce;
    Real twistTorque;
    Real friction, restitution, size;
    Real meter;  // as in StepParameters
};

// Sets the frame, the gaps, and the centre: the mean of the points that touch or nearly do.
CAIRN_HOT_FN void PlaceConstraint(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(ContactGeometry) geometry,
                                  CAIRN_IN(ContactBody) a, CAIRN_IN(ContactBody) b, int points) {
    Mat3 axesA = ToMatrix(a.pose.rotation);
    Mat3 axesB = ToMatrix(b.pose.rotation);
    c.normal = Multiply(axesA, geometry.normal);
    c.tangentU = Perpendicular(c.normal);
    c.tangentV = Cross(c.normal, c.tangentU);

    Vec3 offset = b.pose.position - a.pose.position;
    Vec3 armsA[kMaxManifoldPoints];
    Vec3 armsB[kMaxManifoldPoints];
    Real least = 1e30f;
    for (int i = 0; i < points; ++i) {
        armsA[i] = Multiply(axesA, geometry.anchorsA[i]);
        armsB[i] = Multiply(axesB, geometry.anchorsB[i]);
        c.points[i].startGap =
            Select(geometry.pointCount > float(i), Dot(offset + armsB[i] - armsA[i], c.normal), 1e15f);
        c.points[i].gap = c.points[i].startGap;
        least = Min(least, c.points[i].gap);
    }

    Vec3 centerA = armsA[0];
    Vec3 centerB = armsB[0];
    c.points[0].arm = kPivotPerSize * geometry.size;
    if (points > 1) {
        Real falloff = 1.0f / (kMarginPerSize * geometry.size);
        Real total = 0.0f;
        centerA = Vec3(0.0f);
        centerB = Vec3(0.0f);
        for (int i = 0; i < points; ++i) {
            Real weight = Max(1.0f - (c.points[i].gap - least) * falloff, 0.0f);
            centerA += armsA[i] * weight;
            centerB += armsB[i] * weight;
            total = total + weight;
        }
        centerA = centerA * (1.0f / total);
        centerB = centerB * (1.0f / total);
        for (int i = 0; i < points; ++i) {
            c.points[i].tiltU = Dot(armsA[i] - centerA, c.tangentV);
            c.points[i].tiltV = Dot(centerA - armsA[i], c.tangentU);
            c.points[i].arm = Sqrt(c.points[i].tiltU * c.points[i].tiltU + c.points[i].tiltV * c.points[i].tiltV);
        }
    }
    c.a = ConstraintBody(centerA, a.inverseMass, RotateDiagonal(axesA, a.inverseInertia));
    c.b = ConstraintBody(centerB, b.inverseMass, RotateDiagonal(axesB, b.inverseInertia));
}

CAIRN_HOT_FN void ComputeMasses(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(Vec3) freeA, CAIRN_IN(Vec3) freeB,
                                Real pointCount, int points) {
    ContactVector byNormal = ResponseToImpulse(c, c.normal, freeA, freeB);
    ContactVector byU = ResponseToImpulse(c, c.tangentU, freeA, freeB);
    ContactVector byV = ResponseToImpulse(c, c.tangentV, freeA, freeB);
    Real coupling = byU.slip.y / Max(byV.slip.y, kTiny);
    c.slipMassUU = InverseOrZero(byU.slip.x - coupling * byU.slip.y);
    c.slipMassUV = -coupling * c.slipMassUU;
    c.slipMassVV = InverseOrZero(byV.slip.y) - coupling * c.slipMassUV;
    c.slipByNormal = byNormal.slip;

    Symmetric3 ia = c.a.inverseInertia;
    Symmetric3 ib = c.b.inverseInertia;
    Symmetric3 both =
        Symmetric3(ia.xx + ib.xx, ia.yy + ib.yy, ia.zz + ib.zz, ia.xy + ib.xy, ia.xz + ib.xz, ia.yz + ib.yz);
    c.twistByU = byU.slip.z;
    c.twistByV = byV.slip.z;
    c.twistMass = InverseOrZero(Dot(Multiply(both, c.normal), c.normal));
    if (points == 1) {
        c.points[0].mass = InverseOrZero(byNormal.press.x);
        return;
    }

    Vec3 spinByU = Multiply(both, c.tangentU);
    Vec3 spinByV = Multiply(both, c.tangentV);
    c.slipByTiltU = Vec3(byU.press.y, byV.press.y, Dot(spinByU, c.normal));
    c.slipByTiltV = Vec3(byU.press.z, byV.press.z, Dot(spinByV, c.normal));
    c.pressByPress = Symmetric3(byNormal.press.x, Dot(spinByU, c.tangentU), Dot(spinByV, c.tangentV), byNormal.press.y,
                                byNormal.press.z, Dot(spinByU, c.tangentV));
    for (int i = 0; i < points; ++i) {
        Vec3 lever = Vec3(1.0f, c.points[i].tiltU, c.points[i].tiltV);
        c.points[i].mass =
            Select(pointCount > float(i), InverseOrZero(Dot(lever, Multiply(c.pressByPress, lever))), 0.0f);
    }
}

CAIRN_HOT_FN void SetGives(CAIRN_INOUT(ContactConstraint) c, int points) {
    for (int i = 0; i < points; ++i) c.points[i].give = InverseOrZero(c.points[i].mass) * c.leak;
}

// Whether a jointed body's inverse inertia has changed so much that its contacts must be weighed again.
CAIRN_HOT_FN Mask IsStale(CAIRN_IN(Symmetric3) weighed, CAIRN_IN(Symmetric3) now) {
    Real least = Min(Min(now.xx, now.yy), now.zz) * kStaleShare;
    return SizeSquared(Difference(now, weighed)) > least * least;
}

// The spring feels the overlap that its force accounts for. Any more came from a blow, an edit or a softer spring, and
// is recovered gently: it would launch the bodies if a stiff spring felt all of it.
CAIRN_HOT_FN void SetSprings(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(ContactGeometry) geometry, int points) {
    Real pushTime = 1.0f / c.pushRate;
    Real sagTime = pushTime / (1.0f - c.leak);
    Real maxRecovery = PushSpeed(geometry.size, geometry.meter);
    SetGives(c, points);
    for (int i = 0; i < points; ++i) {
        Real sag = c.points[i].impulse * c.points[i].give * sagTime;
        Real excess = Max(-c.points[i].gap - kSagAllowance * sag, 0.0f);
        c.points[i].slack = Max(excess - Min(excess * kRecoveryRate, maxRecovery) * pushTime, 0.0f);
    }
}

// `effort` is the island's; it takes `subSteps` sub-steps of length h.
CAIRN_HOT_FN void PrepareContact(CAIRN_INOUT(ContactConstraint) c, CAIRN_IN(ContactGeometry) geometry,
                                 CAIRN_IN(ContactBody) a, CAIRN_IN(ContactBody) b, Real effort, Real subSteps, Real h,
                                 int points) {
    PlaceConstraint(c, geometry, a, b, points);
    ComputeMasses(c, Vec3(1.0f), Vec3(1.0f), geometry.pointCount, points);

    // An implicit spring and damper, as a soft constraint (Catto, "Soft Constraints", 2011).
    Real radians = kSpringRadiansPerSubStep * Min(effort / subSteps, 1.0f);
    Real push = kPushPerStep / subSteps;
    c.pushRate = push / h;
    c.leak = push / (push + radians * radians);
    for (int i = 0; i < points; ++i) c.points[i].impulse = FiniteOrZero(geometry.forces[i]) * h;
    SetSprings(c, geometry, points);

    c.friction = geometry.friction;
    c.restitution = geometry.restitution;
    c.bounceSpeed = Select(c.restitution > 0.0f, BounceSpeed(geometry.size, geometry.meter), 1e30f);
    c.totalImpulse = 0.0f;
    c.frictionImpulse =
        Vec3(Dot(geometry.frictionForce, c.tangentU), Dot(geometry.frictionForce, c.tangentV), geometry.twistTorque) *
        h;
}

// What goes back into the manifold. Each point's force is its impulse over h.
struct ContactOutcome {
    Vec3 frictionForce;
    Real twistTorque;
    Real impulse;
    Real load;
};

// `lastImpulse` is the manifold's, from the step before. Taking the smaller tells a weight from a blow.
CAIRN_HOT_FN ContactOutcome FinishContact(CAIRN_IN(ContactConstraint) c, Real lastImpulse, Real inverseH,
                                          Real timeStep) {
    Vec3 forces = Select(LengthSquared(c.frictionImpulse) < kFinite, c.frictionImpulse * inverseH, Vec3(0.0f));
    Real impulse = FiniteOrZero(c.totalImpulse);
    Real load = Min(impulse, lastImpulse) * (c.a.inverseMass + c.b.inverseMass) / timeStep;
    return ContactOutcome(c.tangentU * forces.x + c.tangentV * forces.y, forces.z, impulse, load);
}
