// Quaternions, matrices and twists.

const float kTiny = 1e-30f;  // keeps a divisor off zero without changing any value that matters

struct Quat {
    Vec3 v;
    Real w;
};

// By columns, which for a rotation are the turned axes.
struct Mat3 {
    Vec3 x, y, z;
};

struct Symmetric3 {
    Real xx, yy, zz, xy, xz, yz;
};

struct Pose {
    Vec3 position;
    Quat rotation;
};

// A velocity, or a small displacement with its turn as a rotation vector.
struct Twist {
    Vec3 linear, angular;
};

CAIRN_HOT_FN Real Length(CAIRN_IN(Vec3) a) { return Sqrt(Dot(a, a)); }
CAIRN_HOT_FN Real LengthSquared(CAIRN_IN(Vec3) a) { return Dot(a, a); }
CAIRN_HOT_FN Real Sign(Real a) { return Select(a < 0.0f, -1.0f, 1.0f); }
CAIRN_HOT_FN Real InverseOrZero(Real a) { return Select(a > 0.0f, 1.0f / Max(a, kTiny), 0.0f); }

CAIRN_HOT_FN Vec3 Select(Mask mask, CAIRN_IN(Vec3) yes, CAIRN_IN(Vec3) no) {
    return Vec3(Select(mask, yes.x, no.x), Select(mask, yes.y, no.y), Select(mask, yes.z, no.z));
}

CAIRN_HOT_FN Vec3 LimitLength(CAIRN_IN(Vec3) a, Real limit) { return a * (limit / Max(Length(a), limit)); }

// A unit vector at right angles to a unit vector (Duff et al., "Building an Orthonormal Basis, Revisited").
CAIRN_HOT_FN Vec3 Perpendicular(CAIRN_IN(Vec3) n) {
    Real side = Sign(n.z);
    Real scale = n.x / (1.0f + Abs(n.z));
    return Vec3(1.0f - n.x * scale, -n.y * scale, -side * n.x);
}

CAIRN_HOT_FN Quat Conjugate(CAIRN_IN(Quat) q) { return Quat(-q.v, q.w); }

CAIRN_HOT_FN Quat Multiply(CAIRN_IN(Quat) a, CAIRN_IN(Quat) b) {
    return Quat(b.v * a.w + a.v * b.w + Cross(a.v, b.v), a.w * b.w - Dot(a.v, b.v));
}

CAIRN_HOT_FN Quat Normalize(CAIRN_IN(Quat) q) {
    Real scale = 1.0f / Sqrt(Dot(q.v, q.v) + q.w * q.w);
    return Quat(q.v * scale, q.w * scale);
}

CAIRN_HOT_FN Vec3 Rotate(CAIRN_IN(Quat) q, CAIRN_IN(Vec3) a) {
    Vec3 t = Cross(q.v, a) * 2.0f;
    return a + t * q.w + Cross(q.v, t);
}

CAIRN_HOT_FN Vec3 InverseRotate(CAIRN_IN(Quat) q, CAIRN_IN(Vec3) a) { return Rotate(Conjugate(q), a); }

// Goes through a series for the tangent of a quarter of the angle, so it needs no libm and is a unit quaternion for
// any input. The angle is right to 0.01% up to 2 radians, and levels off at a full turn.
CAIRN_HOT_FN Quat FromRotationVector(CAIRN_IN(Vec3) turn) {
    Vec3 quarter = turn * 0.25f;
    Real x = Min(Dot(quarter, quarter), 100.0f);
    Vec3 tangent = quarter * (1.0f + x * (1.0f / 3.0f + x * (2.0f / 15.0f + x * (17.0f / 315.0f))));
    Real squared = Dot(tangent, tangent);
    Real scale = 1.0f / (1.0f + squared);
    return Quat(tangent * (2.0f * scale), (1.0f - squared) * scale);
}

CAIRN_HOT_FN Mat3 ToMatrix(CAIRN_IN(Quat) q) {
    Vec3 twice = q.v + q.v;
    Vec3 squares = q.v * twice;
    Vec3 w = twice * q.w;
    Real xy = q.v.x * twice.y;
    Real xz = q.v.x * twice.z;
    Real yz = q.v.y * twice.z;
    return Mat3(Vec3(1.0f - squares.y - squares.z, xy + w.z, xz - w.y),
                Vec3(xy - w.z, 1.0f - squares.x - squares.z, yz + w.x),
                Vec3(xz + w.y, yz - w.x, 1.0f - squares.x - squares.y));
}

CAIRN_HOT_FN Vec3 Multiply(CAIRN_IN(Mat3) m, CAIRN_IN(Vec3) a) { return m.x * a.x + m.y * a.y + m.z * a.z; }

CAIRN_HOT_FN Vec3 MultiplyTransposed(CAIRN_IN(Mat3) m, CAIRN_IN(Vec3) a) {
    return Vec3(Dot(m.x, a), Dot(m.y, a), Dot(m.z, a));
}

CAIRN_HOT_FN Mat3 Transposed(CAIRN_IN(Mat3) m) {
    return Mat3(Vec3(m.x.x, m.y.x, m.z.x), Vec3(m.x.y, m.y.y, m.z.y), Vec3(m.x.z, m.y.z, m.z.z));
}

CAIRN_HOT_FN Mat3 AbsMatrix(CAIRN_IN(Mat3) m) { return Mat3(Abs(m.x), Abs(m.y), Abs(m.z)); }

CAIRN_HOT_FN Symmetric3 Difference(CAIRN_IN(Symmetric3) a, CAIRN_IN(Symmetric3) b) {
    return Symmetric3(a.xx - b.xx, a.yy - b.yy, a.zz - b.zz, a.xy - b.xy, a.xz - b.xz, a.yz - b.yz);
}

CAIRN_HOT_FN Real SizeSquared(CAIRN_IN(Symmetric3) m) {
    return LengthSquared(Vec3(m.xx, m.yy, m.zz)) + LengthSquared(Vec3(m.xy, m.xz, m.yz));
}

CAIRN_HOT_FN Vec3 Multiply(CAIRN_IN(Symmetric3) m, CAIRN_IN(Vec3) a) {
    return Vec3(m.xx * a.x + m.xy * a.y + m.xz * a.z, m.xy * a.x + m.yy * a.y + m.yz * a.z,
                m.xz * a.x + m.yz * a.y + m.zz * a.z);
}

// R diag(d) transpose(R): a principal tensor, seen from the world.
CAIRN_HOT_FN Symmetric3 RotateDiagonal(CAIRN_IN(Mat3) r, CAIRN_IN(Vec3) d) {
    Mat3 rows = Transposed(r);
    Vec3 x = rows.x * d;
    Vec3 y = rows.y * d;
    return Symmetric3(Dot(x, rows.x), Dot(y, rows.y), Dot(rows.z * d, rows.z), Dot(x, rows.y), Dot(x, rows.z),
                      Dot(y, rows.z));
}

// The pose of b as a sees it.
CAIRN_HOT_FN Pose RelativePose(CAIRN_IN(Pose) a, CAIRN_IN(Pose) b) {
    return Pose(InverseRotate(a.rotation, b.position - a.position), Multiply(Conjugate(a.rotation), b.rotation));
}

CAIRN_HOT_FN Symmetric3 ZeroTensor() { return Symmetric3(0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f); }
CAIRN_HOT_FN Twist ZeroTwist() { return Twist(Vec3(0.0f), Vec3(0.0f)); }
CAIRN_HOT_FN Twist Added(CAIRN_IN(Twist) a, CAIRN_IN(Twist) b) {
    return Twist(a.linear + b.linear, a.angular + b.angular);
}
CAIRN_HOT_FN Twist Scaled(CAIRN_IN(Twist) a, Real scale) { return Twist(a.linear * scale, a.angular * scale); }

// How the point at `arm` from the centre moves.
CAIRN_HOT_FN Vec3 PointMotion(CAIRN_IN(Twist) a, CAIRN_IN(Vec3) arm) { return a.linear + Cross(a.angular, arm); }
