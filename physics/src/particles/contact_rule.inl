// A particle against a surface or another particle, over whichever Real is in scope. Motion is the particle's less the
// other's, and each impulse that is returned is the particle's to take.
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

    Real gap = 0.0f;  // as the sub-step began
    Real leastSpeed = 0.0f, partingSpeed = 0.0f;
    Vec3 grip{0.0f};   // where friction holds the particle, as a move since the step began
    Vec3 slide{0.0f};  // the velocity that friction aims for, which would bring it back there
    Real kept = 0.0f;  // the share of the way back to it that friction could bear
    Real push = 0.0f;  // the impulses so far: along the normal, and across it
    Vec3 drag{0.0f};
};

// From the particle to its grip, which it drags along as it slides (Cundall and Strack, 1979). Without that memory a
// heap would creep, since two passes cannot carry a load through it.
CAIRN_HOT_FN Vec3 StretchOf(const ParticleContact& c, const Vec3& moved) {
    const Vec3 back = c.grip - moved;
    return (back - c.normal * Dot(back, c.normal)) * c.kept;
}

// `moved` is since the step began, and `velocity` is from before this sub-step's kick.
CAIRN_HOT_FN void Open(ParticleContact& c, Real gap, const Vec3& moved, const Vec3& velocity,
                       const ParticleTolerances& tolerances) {
    c.gap = gap;
    const Real speed = Dot(velocity, c.normal);
    // A particle that is pinched under a heavy body acts as a spring, which relaxing hardly damps. So its push fades
    // as the two part (Hunt and Crossley, 1975), and it cannot throw the body.
    const Real firmness = Clamp(1.0f - speed / tolerances.bounceSpeed, 0.0f, 1.0f);
    c.leastSpeed = Min(-gap, Min(Abs(gap), tolerances.recovery) * firmness) * tolerances.inverseH;
    const Real approach = Max(-speed, 0.0f);
    const Real blow = Sqrt(Max(approach * approach + 2.0f * c.pull * Max(gap, 0.0f), 0.0f));
    c.partingSpeed = Select(approach > tolerances.bounceSpeed, c.restitution * blow, 0.0f);
    const Vec3 stretch = StretchOf(c, moved);
    c.grip = moved + stretch;
    // Friction must not take away the travel that comes before the touch.
    const Real flight = Min(Max(gap, 0.0f) * tolerances.inverseH / Max(approach, tolerances.bounceSpeed), 1.0f);
    c.slide = stretch * tolerances.inverseH + velocity * flight;
    c.push = 0.0f;
    c.drag = Vec3(0.0f);
}

// Brings the velocity to what the stage aims for, without pulling and within Coulomb's limit.
template <ContactStage Stage>
CAIRN_HOT_FN Vec3 Respond(ParticleContact& c, const Vec3& velocity) {
    constexpr bool kRelaxing = Stage == ContactStage::Relax;
    constexpr float kAnySpeed = -1e10f;  // a contact that had no need to push is still open, and is left alone
    const Real least = kRelaxing ? Select(c.push > 0.0f, c.partingSpeed, kAnySpeed) : c.leastSpeed;
    const Real push = Max(c.push + c.normalMass * (least - Dot(velocity, c.normal)), 0.0f);
    const Vec3 slip = kRelaxing ? velocity : velocity - c.slide;
    const Vec3 wanted = c.drag - (slip - c.normal * Dot(slip, c.normal)) * c.tangentMass;
    const Real needed = Max(Length(wanted), kTiny);
    const Real borne = Min(c.friction * push, needed) / needed;
    const Vec3 drag = wanted * borne;
    const Vec3 impulse = c.normal * (push - c.push) + (drag - c.drag);
    if constexpr (!kRelaxing) c.kept = borne;
    c.push = push;
    c.drag = drag;
    return impulse;
}
