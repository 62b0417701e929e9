// The forces between a set and the one body that this invocation has; see Coupling, in particles/coupling.h.
#include "portable/particle_touch.inl"

PartnerWork partner;

// The body and the particles that are attached to it, as one rigid whole.
struct Carrier {
    float inverseMass;  // 0 unless the body is dynamic
    vec3 center;        // of mass, from the body's own
    mat3 inverseInertia;
    vec3 freedom;  // to move along each axis
};

Twist Less(Twist a, Twist b) { return Twist(a.linear - b.linear, a.angular - b.angular); }
bool MovesPartner() { return partner.body != kNone && IsDynamic(partner.body); }

void ChangePartner(Twist change) {
    partner.velocity = Added(partner.velocity, change);
    partner.given = Added(partner.given, change);
}

void Borrow() {
    Motion motion = motions.at[partner.body];
    float share = 1.0 / float(terms.divisions);
    motion.velocity = Less(motion.velocity, partner.given);
    motions.at[partner.body].velocity = motion.velocity;
    partner.given = ZeroTwist();
    partner.velocity = Less(motion.unconstrained, motion.kick);
    partner.kick = Scaled(Less(motion.velocity, partner.velocity), share);
    partner.drift = Scaled(Less(motion.displacement, partner.displacement), share);
}

// The world goes on to move the body at its last velocity, so the displacement gets what that will leave out.
void Return() {
    if (partner.given == ZeroTwist()) return;
    Twist velocity = Added(motions.at[partner.body].velocity, partner.given);
    motions.at[partner.body].velocity = velocity;
    motions.at[partner.body].displacement = Less(partner.displacement, Scaled(velocity, SharedSubStepTime()));
}

mat3 InertiaOfPoint(vec3 arm, float mass) { return (mat3(dot(arm, arm)) - outerProduct(arm, arm)) * mass; }
float MassOfHold(uint hold) { return particles.at[ParticleAt(holds.at[hold].particle)].mass; }

// To turn about the point that the locks hold, the centre must move along each locked axis, which adds to the inertia.
mat3 InverseOfInertia(mat3 inertia, float mass, vec3 center, Twist freedom) {
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        vec3 lever = cross(center, UnitAxis(axis) * (1.0 - freedom.linear));
        inertia += outerProduct(lever, lever) * mass;
    }
    float scale = 1.0 / (inertia[0].x + inertia[1].y + inertia[2].z);
    mat3 free = inverse(inertia * scale + mat3(kThinnestCoupling)) * scale;
    Symmetric3 m =
        LockedInertia(Symmetric3(free[0].x, free[1].y, free[2].z, free[0].y, free[0].z, free[1].z), freedom.angular);
    return mat3(m.xx, m.xy, m.xz, m.xy, m.yy, m.yz, m.xz, m.yz, m.zz);
}

// Turns the arms with the body, and weighs the whole as it now stands.
Carrier Follow() {
    Quat turn = FromRotationVector(partner.displacement.angular);
    BodyDynamics response = dynamics.at[partner.body];
    float bodyMass = InverseOrZero(response.inverseMass);
    float mass = bodyMass;
    vec3 moment = vec3(0.0);
    for (uint hold = partner.holds.first; hold < partner.holds.end; ++hold) {
        vec3 arm = Rotate(turn, holdWork.at[hold].startArm);
        holdWork.at[hold].arm = arm;
        mass += MassOfHold(hold);
        moment += arm * MassOfHold(hold);
    }
    if (bodyMass == 0.0) return Carrier(0.0, vec3(0.0), mat3(0.0), vec3(0.0));

    vec3 center = moment / mass;
    vec3 own = response.inverseInertia;
    Symmetric3 m = RotateDiagonal(ToMatrix(states.at[partner.body].rotation),
                                  vec3(InverseOrZero(own.x), InverseOrZero(own.y), InverseOrZero(own.z)));
    mat3 inertia = mat3(m.xx, m.xy, m.xz, m.xy, m.yy, m.yz, m.xz, m.yz, m.zz) + InertiaOfPoint(center, bodyMass);
    for (uint hold = partner.holds.first; hold < partner.holds.end; ++hold)
        inertia += InertiaOfPoint(holdWork.at[hold].arm - center, MassOfHold(hold));
    Twist freedom = FreedomOf(HasFlag(partner.body, kBodyLocked) ? details.at[partner.body].locks : 0u);
    return Carrier(1.0 / mass, center, InverseOfInertia(inertia, mass, center, freedom), freedom.linear);
}

// Each particle takes the velocity that ends the sub-step on its anchor, and the whole takes the momentum that it had
// beyond that. `remaining` is the share of the step that will be left.
void SolveHolds(Carrier carrier, float inverseH, float remaining) {
    Twist momentum = ZeroTwist();
    for (uint index = partner.holds.first; index < partner.holds.end; ++index) {
        HoldWork hold = holdWork.at[index];
        uint number = holds.at[index].particle;
        precise vec3 astray = (hold.span - hold.arm) + (ShiftOf(number) - partner.displacement.linear);
        vec3 wanted = PointMotion(partner.velocity, hold.arm) + (hold.jump * remaining - astray) * inverseH;
        vec3 excess = (VelocityOf(number) - wanted) * MassOfHold(index);
        particleWork.at[ParticleAt(number)].velocity = wanted;
        momentum = Added(momentum, Twist(excess, cross(hold.arm - carrier.center, excess)));
    }
    if (carrier.inverseMass == 0.0) return;
    vec3 spin =
        carrier.inverseInertia * (momentum.angular + cross(carrier.center, momentum.linear * (1.0 - carrier.freedom)));
    Twist change = Twist((momentum.linear * carrier.inverseMass - cross(spin, carrier.center)) * carrier.freedom, spin);
    ChangePartner(change);
    for (uint index = partner.holds.first; index < partner.holds.end; ++index)
        particleWork.at[ParticleAt(holds.at[index].particle)].velocity += PointMotion(change, holdWork.at[index].arm);
}

void SolveTouch(uint index, uint stage, float time, ParticleTolerances tolerances) {
    SurfacePlane touch = planes.at[index];
    uint particle = index / kMaxPlanes;
    if (stage == kOpen) {
        vec3 moved = particleWork.at[particle].shift - PointMotion(partner.displacement, touch.arm) - touch.belt * time;
        Open(touch.contact, touch.startGap + dot(moved, touch.contact.normal), moved,
             particleWork.at[particle].startVelocity - PointMotion(partner.startVelocity, touch.arm) - touch.belt,
             tolerances);
    }
    vec3 velocity = particleWork.at[particle].velocity;
    vec3 impulse =
        Respond(touch.contact, velocity - PointMotion(partner.velocity, touch.arm) - touch.belt, stage == kRelax);
    planes.at[index].contact = touch.contact;
    particleWork.at[particle].velocity = velocity + impulse * particleWork.at[particle].inverseMass;
    ChangePartner(Recoil(partner.mobility, touch.arm, impulse));
}

// A particle that touches several bodies meets one in each round.
void SolveTouches(uint rounds, uint stage, float time, ParticleTolerances tolerances) {
    uint next = partner.firstTouch;
    for (uint round = 0u; round < rounds; ++round) {
        for (; next != kNone && planes.at[next].round == round; next = planes.at[next].next)
            SolveTouch(next, stage, time, tolerances);
        Synchronize();
    }
}
