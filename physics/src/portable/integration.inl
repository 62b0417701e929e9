// Forces and motion.
//
// Within a step a body is four twists. Its `velocity`; the `kick` that forces add in each sub-step; the `reaction`,
// which is what all its constraints added in the last sub-step; and its `displacement` since the step began.
// Constraint directions are fixed for a step, so adding the reaction again warm-starts every one of them at once.
// The sub-step rules act on each of the six components alone.

// e^(-rate * time), by a fraction that stays positive.
CAIRN_HOT_FN Real DampingFactor(Real rate, Real time) {
    Real x = rate * time;
    return 1.0f / (1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6.0f))));
}

CAIRN_HOT_FN Twist Damped(CAIRN_IN(Twist) velocity, Real linearDamping, Real angularDamping, Real timeStep) {
    return Twist(velocity.linear * DampingFactor(linearDamping, timeStep),
                 velocity.angular * DampingFactor(angularDamping, timeStep));
}

// What gravity and the user's force and torque add to the velocity in a sub-step of length h.
CAIRN_HOT_FN Twist Kick(CAIRN_IN(Vec3) gravity, CAIRN_IN(Vec3) force, CAIRN_IN(Vec3) torque, Real inverseMass,
                        CAIRN_IN(Vec3) inverseInertia, CAIRN_IN(Quat) rotation, Real h) {
    Vec3 spinUp = Rotate(rotation, InverseRotate(rotation, torque) * inverseInertia);
    return Capped(Twist((gravity + force * inverseMass) * h, spinUp * h));
}

// What is left of a steady kick under damping, on average over a step. With it, terminal speed is acceleration / rate.
CAIRN_HOT_FN Real KeptShare(Real rate, Real time) {
    Real x = rate * time;
    return DampingFactor(rate, time) * (1.0f + x * (0.5f + x * (1.0f / 6.0f)));
}

CAIRN_HOT_FN Twist DampedKick(CAIRN_IN(Twist) kick, Real linearDamping, Real angularDamping, Real timeStep) {
    return Twist(kick.linear * KeptShare(linearDamping, timeStep), kick.angular * KeptShare(angularDamping, timeStep));
}

const float kFaintDamping = 1e-3f;  // rate times step, under which a weight is out by less than half that

// A kick is damped as if the body would speed up by all of it. This gives back the part that the warm start holds off,
// so that a body at rest has its whole weight.
CAIRN_HOT_FN Vec3 WithHeldPart(CAIRN_IN(Vec3) kick, CAIRN_IN(Vec3) reaction, Real rate, Real timeStep) {
    Real kept = KeptShare(rate, timeStep);
    Vec3 held = LimitLength(reaction, Length(kick) / kept + kTiny);
    return Select(rate * timeStep > kFaintDamping, kick - held * (1.0f - kept), kick);
}

// One component of a sub-step's travel. `unconstrained` is the velocity after the kick and before the reaction. If
// no constraint has changed it, the body follows the exact parabola, which is the same at any count of sub-steps.
CAIRN_HOT_FN Real Travel(Real velocity, Real unconstrained, Real kick, Real h) {
    return (velocity - Select(velocity == unconstrained, 0.5f * kick, 0.0f)) * h;
}

// One component of the kick that a body really follows: none if something holds it.
CAIRN_HOT_FN Real FreeKick(Real kick, Real reaction) { return Select(reaction == 0.0f, kick, 0.0f); }

// Turns about one body axis, the only one at which `weights` is not 0, by the momentum about it times the weight.
CAIRN_HOT_FN Quat SpinAboutAxis(CAIRN_IN(Quat) rotation, CAIRN_IN(Vec3) momentum, CAIRN_IN(Vec3) weights) {
    return Multiply(rotation, FromRotationVector(InverseRotate(rotation, momentum) * weights));
}

// Ends a step: moves the body by its displacement, and lets it tumble as a free body does.
//
// The energy of rotation splits into that of a ball with the middle moment of inertia, and a rest about each of the
// other two axes. Each part is an exact rotation that keeps angular momentum, and together they are symplectic, so
// energy does not drift (Dullweber, Leimkuhler and McLachlan, 1997).
CAIRN_HOT_FN void FinishMotion(CAIRN_INOUT(Pose) pose, CAIRN_INOUT(Twist) velocity, CAIRN_IN(Twist) displacement,
                               CAIRN_IN(Vec3) inverseInertia) {
    // If extreme sizes or masses have made the solver overflow, the body stays where it was.
    Mask finite = SurfaceMotion(velocity, 1.0f) + SurfaceMotion(displacement, 1.0f) < 1e12f;
    velocity = Twist(Select(finite, velocity.linear, Vec3(0.0f)), Select(finite, velocity.angular, Vec3(0.0f)));
    pose.position += Select(finite, displacement.linear, Vec3(0.0f));
    Quat rotation = pose.rotation;
    Vec3 inverse = Select(inverseInertia.x > 0.0f, inverseInertia, Vec3(1.0f));
    Real middle = Max(Min(inverse.x, inverse.y), Min(Max(inverse.x, inverse.y), inverse.z));
    Vec3 ratios = inverse / middle;
    Vec3 rest = ratios - Vec3(1.0f);
    Vec3 turn = Select(finite, displacement.angular, Vec3(0.0f));
    Mask uneven = LengthSquared(rest) > 0.0f;
    if (Any(uneven)) {
        // Momenta are scaled by `middle`, which gives them the units of a turn or a spin.
        turn -= Rotate(rotation, InverseRotate(rotation, turn) * rest / ratios);
        Vec3 spinBeyondBall = Rotate(rotation, InverseRotate(rotation, velocity.angular) * rest / ratios);
        Vec3 momentum = velocity.angular - spinBeyondBall;
        Vec3 halfSlow = Min(rest, Vec3(0.0f)) * 0.5f;
        rotation = SpinAboutAxis(rotation, turn, halfSlow);
        rotation = SpinAboutAxis(rotation, turn, Max(rest, Vec3(0.0f)));
        rotation = SpinAboutAxis(rotation, turn, halfSlow);
        rotation = Normalize(Multiply(FromRotationVector(turn), rotation));
        Vec3 spin = momentum + Rotate(rotation, InverseRotate(rotation, momentum) * rest);
        Real allowed = kMaxEnergyGain * Dot(momentum, velocity.angular);
        Mask gains = uneven && Dot(momentum, spin) > Max(allowed, kTiny);
        velocity.angular = spin * Select(gains, Sqrt(Max(allowed, 0.0f) / Max(Dot(momentum, spin), kTiny)), 1.0f);
    } else {
        rotation = Normalize(Multiply(FromRotationVector(turn), rotation));
    }
    pose.rotation = rotation;
    velocity = Capped(velocity);
}

// Whether forces move the body with nothing to hold it. However weak they are, it is not at rest.
CAIRN_HOT_FN Mask IsFalling(CAIRN_IN(Vec3) kick, CAIRN_IN(Vec3) reaction) {
    return LengthSquared(kick) > 0.0f && LengthSquared(reaction) == 0.0f;
}

// Displacement counts as well as velocity, so that a body does not fall asleep while it is being pushed out.
CAIRN_HOT_FN Real RestTimeAfter(Real restTime, CAIRN_IN(Twist) velocity, CAIRN_IN(Twist) displacement, Mask falling,
                                Real sleepSpeed, Real extent, Real timeStep) {
    Real speed = Max(SurfaceMotion(velocity, extent), SurfaceMotion(displacement, extent) / timeStep);
    return Select(speed < Select(falling, 0.0f, sleepSpeed), Min(restTime + timeStep, kTimeToSleep), 0.0f);
}
