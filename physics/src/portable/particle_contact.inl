// A particle against a surface or another particle. Motion is the particle's less the other's, and each impulse that is
// returned is the particle's to take.
//
// A sub-step opens the contact, pushes twice, moves the particles and relaxes. Pushing keeps them from ending in
// overlap. Relaxing then sets the speed at which they part, so that correction adds no energy (Müller et al.,
// "Detailed Rigid Body Simulation with Extended Position Based Dynamics", 2020). Each pass may take back what those
// before it gave, and nothing is carried to the next sub-step but the place where friction took hold.

struct ParticleContact {
    Vec3 normal;
    Real normalMass, tangentMass;
    Real friction, restitution;
    Real pull;  // the acceleration that closes the gap, where it is known

    Real gap;  // as the sub-step began
    Real leastSpeed, partingSpeed;
    Vec3 grip;   // where friction holds the particle, as a move since the step began
    Vec3 slide;  // the velocity that friction aims for, which would bring it back there
    Real kept;   // the share of the way back to it that friction could bear
    Real push;   // the impulses so far: along the normal, and across it
    Vec3 drag;
};

CAIRN_HOT_FN ParticleContact NewParticleContact(CAIRN_IN(Vec3) normal, Real normalMass, Real tangentMass, Real friction,
                                                Real restitution, Real pull) {
    return ParticleContact(normal, normalMass, tangentMass, friction, restitution, pull, 0.0f, 0.0f, 0.0f, Vec3(0.0f),
                           Vec3(0.0f), 0.0f, 0.0f, Vec3(0.0f));
}

// From the particle to its grip, which it drags along as it slides (Cundall and Strack, 1979). Without that memory a
// heap would creep, since two passes cannot carry a load through it.
CAIRN_HOT_FN Vec3 StretchOf(CAIRN_IN(ParticleContact) c, CAIRN_IN(Vec3) moved) {
    Vec3 back = c.grip - moved;
    return (back - c.normal * Dot(back, c.normal)) * c.kept;
}

// `moved` is since the step began, and `velocity` is from before this sub-step's kick.
CAIRN_HOT_FN void Open(CAIRN_INOUT(ParticleContact) c, Real gap, CAIRN_IN(Vec3) moved, CAIRN_IN(Vec3) velocity,
                       CAIRN_IN(ParticleTolerances) tolerances) {
    c.gap = gap;
    Real speed = Dot(velocity, c.normal);
    // A particle that is pinched under a heavy body acts as a spring, which relaxing hardly damps. So its push fades
    // as the two part (Hunt and Crossley, 1975), and it cannot throw the body.
    Real firmness = Clamp(1.0f - speed / tolerances.bounceSpeed, 0.0f, 1.0f);
    c.leastSpeed = Min(-gap, Min(Abs(gap), tolerances.recovery) * firmness) * tolerances.inverseH;
    Real approach = Max(-speed, 0.0f);
    Real blow = Sqrt(Max(approach * approach + 2.0f * c.pull * Max(gap, 0.0f), 0.0f));
    c.partingSpeed = Select(approach > tolerances.bounceSpeed, c.restitution * blow, 0.0f);
    Vec3 stretch = StretchOf(c, moved);
    c.grip = moved + stretch;
    // Friction must not take away the travel that comes before the touch.
    Real flight = Min(Max(gap, 0.0f) * tolerances.inverseH / Max(approach, tolerances.bounceSpeed), 1.0f);
    c.slide = stretch * tolerances.inverseH + velocity * flight;
    c.push = 0.0f;
    c.drag = Vec3(0.0f);
}

// The same for two particles, of which the first is now at `offset` from the second.
CAIRN_HOT_FN void OpenPair(CAIRN_INOUT(ParticleContact) c, CAIRN_IN(Vec3) offset, float radius, CAIRN_IN(Vec3) moved,
                           CAIRN_IN(Vec3) velocity, CAIRN_IN(ParticleTolerances) tolerances) {
    Real apart = Length(offset);
    c.normal = Select(apart > kLeastSpan, offset / Max(apart, kLeastSpan), Vec3(0.0f, 1.0f, 0.0f));
    Open(c, apart - 2.0f * radius, moved, velocity, tolerances);
}

// Brings the velocity to what the stage aims for, without pulling and within Coulomb's limit.
CAIRN_HOT_FN Vec3 Respond(CAIRN_INOUT(ParticleContact) c, CAIRN_IN(Vec3) velocity, bool relaxing) {
    const float kAnySpeed = -1e10f;  // a contact that had no need to push is still open, and is left alone
    Real least = relaxing ? Select(c.push > 0.0f, c.partingSpeed, kAnySpeed) : c.leastSpeed;
    Real push = Max(c.push + c.normalMass * (least - Dot(velocity, c.normal)), 0.0f);
    Vec3 slip = relaxing ? velocity : velocity - c.slide;
    Vec3 wanted = c.drag - (slip - c.normal * Dot(slip, c.normal)) * c.tangentMass;
    Real needed = Max(Length(wanted), kTiny);
    Real borne = Min(c.friction * push, needed) / needed;
    Vec3 drag = wanted * borne;
    Vec3 impulse = c.normal * (push - c.push) + (drag - c.drag);
    if (!relaxing) c.kept = borne;
    c.push = push;
    c.drag = drag;
    return impulse;
}
