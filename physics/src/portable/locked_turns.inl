// How a body with axis locks turns. `freedom` is 1 for each of the world's axes that it may turn about.

const int kMidpointIterations = 3;

// `locks` has the bits of AxisLocks. The result is 1 for each motion that is allowed, and 0 for each that is locked.
CAIRN_HOT_FN Twist FreedomOf(uint locks) {
    return Twist(Vec3(float(~locks & 1u), float(~locks >> 1u & 1u), float(~locks >> 2u & 1u)),
                 Vec3(float(~locks >> 3u & 1u), float(~locks >> 4u & 1u), float(~locks >> 5u & 1u)));
}

CAIRN_HOT_FN Symmetric3 LockedInertiaAt(CAIRN_IN(Quat) rotation, CAIRN_IN(Vec3) inverseMoments,
                                        CAIRN_IN(Vec3) freedom) {
    return LockedInertia(RotateDiagonal(ToMatrix(rotation), inverseMoments), freedom);
}

// What a dynamic body makes of a push that would change a free body's velocity by so much.
CAIRN_FN Twist LockedChange(CAIRN_IN(Twist) change, CAIRN_IN(Twist) freedom, CAIRN_IN(Quat) rotation,
                            CAIRN_IN(Vec3) inverseMoments) {
    if (change.angular == Vec3(0.0f)) return Masked(change, freedom);
    Vec3 moment = Rotate(rotation, InverseRotate(rotation, change.angular) / inverseMoments);
    return Twist(change.linear * freedom.linear,
                 Multiply(LockedInertiaAt(rotation, inverseMoments, freedom.angular), moment));
}

CAIRN_HOT_FN Quat Turned(CAIRN_IN(Quat) rotation, CAIRN_IN(Vec3) turn) {
    return Normalize(Multiply(FromRotationVector(turn), rotation));
}

// For a body that turns about one axis only, which in its own frame is `axle`: takes out the tilt that rounding left.
CAIRN_HOT_FN Quat OnAxle(CAIRN_IN(Quat) rotation, CAIRN_IN(Vec3) axle, CAIRN_IN(Vec3) freedom) {
    return Turned(rotation, Cross(Rotate(rotation, axle), freedom));
}

// With two axes free, the inertia about them changes as the body turns. The bearing's torque is about the third, so
// momentum about those two is kept, and so is energy.
CAIRN_FN void TumbleAboutTwoAxes(CAIRN_INOUT(Quat) rotation, CAIRN_INOUT(Vec3) spin, CAIRN_IN(Vec3) turn,
                                 CAIRN_IN(Vec3) freedom, CAIRN_IN(Vec3) inverseMoments) {
    // Moments are taken as shares of the least, which keeps their products finite.
    Vec3 shares = inverseMoments / Largest(inverseMoments);
    Symmetric3 inertia = RotateDiagonal(ToMatrix(rotation), Vec3(1.0f) / shares);

    Vec3 whole = turn;
    for (int i = 0; i < kMidpointIterations; ++i)
        whole = Multiply(LockedInertiaAt(Turned(rotation, whole * 0.5f), shares, freedom), Multiply(inertia, turn));
    rotation = Turned(rotation, whole);

    Vec3 momentum = Multiply(inertia, spin);
    Vec3 next = Multiply(LockedInertiaAt(rotation, shares, freedom), momentum);
    spin = next * Sqrt(Max(Dot(momentum, spin), 0.0f) / Max(Dot(momentum, next), kTiny));
}

// Ends a step's turning, in place of FinishMotion(). `turn` is the body's displacement.
CAIRN_FN void FinishLockedTurn(CAIRN_INOUT(Quat) rotation, CAIRN_INOUT(Vec3) spin, CAIRN_IN(Vec3) turn,
                               CAIRN_IN(Vec3) freedom, CAIRN_IN(Vec3) inverseMoments, CAIRN_IN(Vec3) axle) {
    if (turn == Vec3(0.0f)) return;
    if (LengthSquared(freedom) > 1.0f) {
        TumbleAboutTwoAxes(rotation, spin, turn, freedom, inverseMoments);
    } else {
        rotation = OnAxle(Turned(rotation, turn), axle, freedom);
    }
}
