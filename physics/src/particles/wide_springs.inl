// Springs and bends, a bundle at a time.

struct SpringBundle {
    End a, b;
    SpringRow row;

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<Spring>& springs) {
        const Lanes<Particle> first = a.Prepare(pass, springs, 0);
        const Lanes<Particle> second = b.Prepare(pass, springs, 1);
        row.span = second.Read(&Particle::position) - first.Read(&Particle::position);
        row.restLength = springs.Read(&Spring::restLength);
        const Lanes<ParticleSpring> laws = springs.Part(&Spring::law);
        row.law = ElasticityOf(
            laws.Read(&ParticleSpring::stiffness), laws.Read(&ParticleSpring::damping), a.inverseMass + b.inverseMass,
            a.inverseMass * first.Read(&Particle::bonds) + b.inverseMass * second.Read(&Particle::bonds),
            pass.mostStiffness, pass.h);
        row.breakImpulse = Min(laws.Read(&ParticleSpring::breakForce), kFinite) * pass.h;
        row.impulse = springs.Read(&Spring::tension) * pass.h;
    }

    CAIRN_HOT_FN void WarmStart(const ParticlePass& pass) {
        const Vec3 moved = b.Read(pass.motion.shifts) - a.Read(pass.motion.shifts);
        Exchange(pass, a.Read(pass.motion.velocities), b.Read(pass.motion.velocities),
                 WarmStartSpring(row, moved, a.inverseMass + b.inverseMass, pass.h));
    }

    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        const Vec3 velocityA = a.Read(pass.motion.velocities);
        const Vec3 velocityB = b.Read(pass.motion.velocities);
        Exchange(pass, velocityA, velocityB, SolveSpring(row, velocityB - velocityA, pass.h));
    }

    CAIRN_HOT_FN void Finish(const ParticlePass& pass, const Lanes<Spring>& springs) const {
        springs.Write(&Spring::tension, FiniteOrZero(row.impulse * pass.inverseH) + 0.0f);
        springs.Write(&Spring::torn, Select(row.breakImpulse < 0.0f, 1.0f, 0.0f));
    }

    CAIRN_HOT_FN void Exchange(const ParticlePass& pass, const Vec3& velocityA, const Vec3& velocityB,
                               const Vec3& pull) const {
        a.Write(velocityA + pull * a.inverseMass, pass.motion.velocities);
        b.Write(velocityB - pull * b.inverseMass, pass.motion.velocities);
    }
};

struct BendBundle {
    End a, middle, b;
    BendRow row;

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<Bend>& bends) {
        const Lanes<Particle> first = a.Prepare(pass, bends, 0);
        const Lanes<Particle> second = middle.Prepare(pass, bends, 1);
        const Lanes<Particle> third = b.Prepare(pass, bends, 2);
        WeighBend(row, bends.Read(&Bend::share), bends.Read(&Bend::stiffness),
                  {a.inverseMass, middle.inverseMass, b.inverseMass},
                  {first.Read(&Particle::bonds), second.Read(&Particle::bonds), third.Read(&Particle::bonds)},
                  pass.mostStiffness, pass.h);
        row.span = Bulge(row, first.Read(&Particle::position), second.Read(&Particle::position),
                         third.Read(&Particle::position));
        row.impulse = bends.Read(&Bend::force) * pass.h;
    }

    CAIRN_HOT_FN void WarmStart(const ParticlePass& pass) const { Exchange(pass, row.impulse); }

    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        Exchange(pass, SolveBend(row, BulgeOf(pass.motion.shifts), BulgeOf(pass.motion.velocities), pass.h));
    }

    CAIRN_HOT_FN void Finish(const ParticlePass& pass, const Lanes<Bend>& bends) const {
        const Vec3 force = row.impulse * pass.inverseH;
        bends.Write(&Bend::force, Select(LengthSquared(force) < kFinite, force + Vec3(0.0f), Vec3(0.0f)));
    }

    CAIRN_HOT_FN Vec3 BulgeOf(Array<PaddedVec3>& values) const {
        return Bulge(row, a.Read(values), middle.Read(values), b.Read(values));
    }

    CAIRN_HOT_FN void Exchange(const ParticlePass& pass, const Vec3& pull) const {
        a.Push(pass, pull * row.shares.x);
        middle.Push(pass, -pull);
        b.Push(pass, pull * row.shares.z);
    }
};
