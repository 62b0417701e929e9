// Springs and bends, a bundle at a time.
//
// Each is an XPBD constraint (Macklin, Müller and Chentanez, 2016) that is solved once in a sub-step, for the impulse
// h * (stiffness * extension at the start + damper * rate of extension). Two things are added to it.
//
// The impulse starts from the last sub-step's. One pass can only carry a load from a spring to the next, so without
// that a chain would stretch by load * h^2 / mass at each link, whatever its stiffness. That makes the force lag, so
// it is stable only up to kMostRigidity; effort.h sees to that.
//
// XPBD proper takes the extension at the end, which is a damper of stiffness * h, and soon stops any swing. Here only
// springs that need that to stay stable get it. The others are symplectic, and keep their energy.

// The coefficients of that rule.
struct Elasticity {
    Real stiffness;  // impulse for each metre of extension
    Real damper;     // impulse for each metre gained in the sub-step
    Real gain;       // the share of the missing impulse to add, given that adding it changes the extension
    Real lead;       // from 0 if it takes the extension at the start, to 1 at the end
};

// `crowding` is the inverse mass again, with each particle's counted once for each of its bonds.
CAIRN_HOT_FN Elasticity ElasticityOf(const ParticlePass& pass, Real stiffness, Real damping, Real inverseMass,
                                     Real crowding) {
    const Real spring = Min(stiffness, pass.mostStiffness / Max(inverseMass, kLeastInverseMass)) * pass.h;
    const Real lead = Clamp(spring * crowding * pass.h - kExplicitRigidity, 0.0f, 1.0f);
    const Real damper = damping + spring * lead;
    return {spring, damper, 1.0f / (1.0f + damper * inverseMass * pass.h), lead};
}

struct SpringBundle {
    End a, b;
    Vec3 span;  // from a to b, as the step began
    Real restLength;
    Elasticity law;
    Real breakImpulse;  // negative once it has torn
    Real impulse;       // drawing the ends together
    Vec3 offset;        // from a to b, as the sub-step began
    Real length;

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<Spring>& springs) {
        const Lanes<Particle> first = a.Prepare(pass, springs, 0);
        const Lanes<Particle> second = b.Prepare(pass, springs, 1);
        span = second.Read(&Particle::position) - first.Read(&Particle::position);
        restLength = springs.Read(&Spring::restLength);
        const Lanes<ParticleSpring> laws = springs.Part(&Spring::law);
        law =
            ElasticityOf(pass, laws.Read(&ParticleSpring::stiffness), laws.Read(&ParticleSpring::damping),
                         a.inverseMass + b.inverseMass,
                         a.inverseMass * first.Read(&Particle::bonds) + b.inverseMass * second.Read(&Particle::bonds));
        breakImpulse = Min(laws.Read(&ParticleSpring::breakForce), kFinite) * pass.h;
        impulse = springs.Read(&Spring::tension) * pass.h;
    }

    CAIRN_HOT_FN void WarmStart(const ParticlePass& pass) {
        offset = span + (b.Read(pass.motion.shifts) - a.Read(pass.motion.shifts));
        length = Length(offset);
        // A large load along a direction that is already out of date would set a chain zigzagging.
        const Real most = length * (kMostWarmTravel / pass.h) / Max(a.inverseMass + b.inverseMass, kLeastInverseMass);
        impulse = Clamp(impulse, -most, most);
        Exchange(pass, a.Read(pass.motion.velocities), b.Read(pass.motion.velocities),
                 offset * (impulse / Max(length, kLeastLength)));
    }

    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        const Vec3 velocityA = a.Read(pass.motion.velocities);
        const Vec3 velocityB = b.Read(pass.motion.velocities);
        const Vec3 travel = (velocityB - velocityA) * pass.h;
        const Vec3 ahead = offset + travel * law.lead;
        const Real lengthAhead = Max(Length(ahead), kLeastLength);
        const Real growth = Dot(offset + ahead, travel) / (length + lengthAhead);  // subtracting would lose it
        Real change = (law.stiffness * (length - restLength) + law.damper * growth - impulse) * law.gain;

        const Mask tears = impulse + change > breakImpulse;
        change = Select(tears, -impulse, change);
        if (Any(tears)) {
            law.stiffness = Select(tears, 0.0f, law.stiffness);
            law.damper = Select(tears, 0.0f, law.damper);
            breakImpulse = Select(tears, -1.0f, breakImpulse);
        }
        impulse = impulse + change;
        Exchange(pass, velocityA, velocityB, ahead * (change / lengthAhead));
    }

    CAIRN_HOT_FN void Finish(const ParticlePass& pass, const Lanes<Spring>& springs) const {
        springs.Write(&Spring::tension, FiniteOrZero(impulse * pass.inverseH) + 0.0f);
        springs.Write(&Spring::torn, Select(breakImpulse < 0.0f, 1.0f, 0.0f));
    }

    CAIRN_HOT_FN void Exchange(const ParticlePass& pass, const Vec3& velocityA, const Vec3& velocityB,
                               const Vec3& pull) const {
        a.Write(velocityA + pull * a.inverseMass, pass.motion.velocities);
        b.Write(velocityB - pull * b.inverseMass, pass.motion.velocities);
    }
};

struct BendBundle {
    End a, middle, b;
    Real shareA, shareB;
    Vec3 span;  // from the line to the middle particle, as the step began
    Elasticity law;
    Vec3 impulse;  // on the line

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<Bend>& bends) {
        const Lanes<Particle> first = a.Prepare(pass, bends, 0);
        const Lanes<Particle> second = middle.Prepare(pass, bends, 1);
        const Lanes<Particle> third = b.Prepare(pass, bends, 2);
        shareA = bends.Read(&Bend::share);
        shareB = 1.0f - shareA;
        span =
            Bulge(first.Read(&Particle::position), second.Read(&Particle::position), third.Read(&Particle::position));
        const Real byA = a.inverseMass * shareA;
        const Real byB = b.inverseMass * shareB;
        law = ElasticityOf(pass, bends.Read(&Bend::stiffness), 0.0f, middle.inverseMass + byA * shareA + byB * shareB,
                           middle.inverseMass * second.Read(&Particle::bonds) + byA * first.Read(&Particle::bonds) +
                               byB * third.Read(&Particle::bonds));
        impulse = bends.Read(&Bend::force) * pass.h;
    }

    CAIRN_HOT_FN void WarmStart(const ParticlePass& pass) const { Exchange(pass, impulse); }

    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        const Vec3 growth = Bulge(pass.motion.velocities) * pass.h;
        const Vec3 change =
            ((span + Bulge(pass.motion.shifts)) * law.stiffness + growth * law.damper - impulse) * law.gain;
        impulse += change;
        Exchange(pass, change);
    }

    CAIRN_HOT_FN void Finish(const ParticlePass& pass, const Lanes<Bend>& bends) const {
        const Vec3 force = impulse * pass.inverseH;
        bends.Write(&Bend::force, Select(LengthSquared(force) < kFinite, force + Vec3(0.0f), Vec3(0.0f)));
    }

    [[nodiscard]] CAIRN_HOT_FN Vec3 Bulge(const Vec3& atA, const Vec3& atMiddle, const Vec3& atB) const {
        return (atMiddle - atA) * shareA + (atMiddle - atB) * shareB;
    }
    CAIRN_HOT_FN Vec3 Bulge(Array<PaddedVec3>& values) const {
        return Bulge(a.Read(values), middle.Read(values), b.Read(values));
    }

    CAIRN_HOT_FN void Exchange(const ParticlePass& pass, const Vec3& pull) const {
        a.Push(pass, pull * shareA);
        middle.Push(pass, -pull);
        b.Push(pass, pull * shareB);
    }
};
