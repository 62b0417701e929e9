// The constants of particles, and what a step does to one that nothing touches. Lengths are given in radii, so that
// sand and boulders both work with nothing set.

// Springs. "Rigidity" is stiffness * h^2 / mass, for sub-steps of length h: the square of the radians that a spring
// swings through in one.
const float kMostRigidity = 1.25f;     // from 2 on, slow waves would grow
const float kExplicitRigidity = 0.5f;  // of all a spring's neighbours together; it is unstable from 4 on
const float kMostWarmTravel = 0.5f;    // of a spring's length: the farthest that a warm start moves its ends

const float kLeastSpan = 1e-12f;         // m; keeps a divisor off zero, and the quotient finite
const float kLeastInverseMass = 1e-16f;  // 1/kg, likewise

// Collision.
const float kMarginPerRadius = 0.5f;      // surfaces this near a particle's path become contacts
const float kMostSwervePerRadius = 4.0f;  // the margin grows with speed, by up to this much
const float kSwervePerTravel = 0.5f;      // and at this rate
const float kLevelPerRadius = 0.01f;      // a gap this small is a touch, and a ledge this low is none
const float kRecoveryPerRadius = 0.1f;    // the most overlap that one sub-step removes
const float kSkinPerRadius = 1.0f;        // particles this far apart are listed as a pair

// What a step of one cell along Y and Z adds to a hash. Along X it adds 1, so a row of cells lies together.
const uint kCellStrideY = 0x9E3779B1u, kCellStrideZ = 0x85EBCA77u;
const float kMostCells = 1e9f;  // from the origin; particles beyond share the outermost

const float kThinnestCoupling = 1e-6f;  // of its inertia: a needle of a body and its particles is thickened to this

// The same for all of a set's contacts, in one step.
struct ParticleTolerances {
    float h, inverseH;  // of a sub-step
    float recovery;     // m: the most overlap that one removes
    float bounceSpeed;
};

CAIRN_FN ParticleTolerances TolerancesOf(float radius, float h, float meter) {
    return ParticleTolerances(h, 1.0f / h, kRecoveryPerRadius * radius, BounceSpeed(2.0f * radius, meter));
}

// Surfaces this near a path become contacts.
CAIRN_FN float MarginAlong(CAIRN_IN(Vec3) travel, float radius, float fallDistance) {
    return kMarginPerRadius * radius + fallDistance +
           Min(kSwervePerTravel * Length(travel), kMostSwervePerRadius * radius);
}

// What the effectors do to a particle in a step.
struct ParticleLoad {
    Vec3 acceleration;  // that it would have if it stood still
    float damping;      // 1/s
};

// What forces add to a velocity in a sub-step, and the share of it that damping takes.
struct ParticleDrive {
    Vec3 kick;
    float loss;
};

CAIRN_HOT_FN ParticleDrive FreeDrive(CAIRN_IN(Vec3) gravity, float damping, float h) {
    float decay = damping * h;
    return ParticleDrive(gravity * h, Min(decay / (1.0f + 0.5f * decay), 1.0f));
}

// The kick shrinks as the loss does, so that the terminal speed is exact however strong the drag.
CAIRN_HOT_FN ParticleDrive LoadedDrive(CAIRN_IN(Vec3) gravity, float damping, CAIRN_IN(ParticleLoad) load, float h) {
    float decay = damping * h + load.damping * h;
    float kept = Min(1.0f / (1.0f + 0.5f * decay), 1.0f / Max(decay, 1.0f));
    return ParticleDrive((gravity + load.acceleration) * (h * kept), decay * kept);
}

// Moves a particle by the shift of a whole step, which began as the remainder. Returns the square of its speed; as for
// a body, how far it has moved counts as well as its velocity.
CAIRN_HOT_FN float FinishParticle(CAIRN_INOUT(Vec3) position, CAIRN_INOUT(Vec3) remainder, CAIRN_INOUT(Vec3) velocity,
                                  Vec3 shift, float timeStep) {
    const float kOverflow = 1e24f;  // the square of a speed or a shift
    float squared = LengthSquared(velocity);
    // If extreme values have made the solver overflow, the particle stays where it was.
    if (!(squared + LengthSquared(shift) < kOverflow)) velocity = shift = Vec3(0.0f);
    if (squared > kMaxLinearSpeed * kMaxLinearSpeed) velocity = LimitLength(velocity, kMaxLinearSpeed);
    float fastest = Max(LengthSquared(velocity), LengthSquared((shift - remainder) / timeStep));

    CAIRN_PRECISE Vec3 moved = position + shift;
    CAIRN_PRECISE Vec3 lost = shift - (moved - position);
    position = moved;
    remainder = lost;
    velocity += Vec3(0.0f);  // makes zeros positive
    return fastest;
}
