// Particles against bodies that they cannot move, and against each other, a bundle at a time.

struct WallBundle {
    End particle;
    Real startGap;
    Vec3 surfaceVelocity;
    ParticleContact contact;

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<SurfaceContact>& contacts) {
        const auto bodyOf = [](const SurfaceContact& found) { return found.body; };
        const Lanes<BodyState> states = contacts.Follow(pass.world.bodies.states, bodyOf);
        const Real mass = particle.Prepare(pass, contacts, 0).Read(&Particle::mass);
        const Vec3 normal = contacts.Read(&SurfaceContact::normal);
        const detail::Vec3& gravity = pass.world.parameters.gravity;
        startGap = contacts.Read(&SurfaceContact::gap);
        surfaceVelocity =
            PointMotion({states.Read(&BodyState::linearVelocity), states.Read(&BodyState::angularVelocity)},
                        contacts.Read(&SurfaceContact::arm)) +
            contacts.Read(&SurfaceContact::belt);
        contact = NewParticleContact(normal, mass, mass, contacts.Read(&SurfaceContact::friction),
                                     contacts.Read(&SurfaceContact::restitution),
                                     -Dot(normal, Vec3(gravity.x, gravity.y, gravity.z)));
    }

    CAIRN_HOT_FN void Measure(const ParticlePass& pass) {
        const Vec3 moved = particle.Read(pass.motion.shifts) - surfaceVelocity * pass.time;
        Open(contact, startGap + Dot(moved, contact.normal), moved,
             particle.Read(pass.motion.startVelocities) - surfaceVelocity, pass.tolerances);
    }

    template <ContactStage Stage>
    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        const Vec3 velocity = particle.Read(pass.motion.velocities);
        const Vec3 impulse = Respond(contact, velocity - surfaceVelocity, Stage == ContactStage::Relax);
        particle.Write(velocity + impulse * particle.inverseMass, pass.motion.velocities);
    }
};

struct PairBundle {
    End a, b;
    Vec3 span;  // from b to a, as the step began
    ParticleContact contact;

    CAIRN_HOT_FN void Prepare(const ParticlePass& pass, const Lanes<ParticlePair>& pairs) {
        span =
            a.Prepare(pass, pairs, 0).Read(&Particle::position) - b.Prepare(pass, pairs, 1).Read(&Particle::position);
        const Real mass = 1.0f / (a.inverseMass + b.inverseMass);
        contact =
            NewParticleContact(Vec3(0.0f), mass, mass, pass.set.settings.friction, pass.set.settings.restitution, 0.0f);
        contact.grip = Moved(pass) + pairs.Read(&ParticlePair::stretch);
        contact.kept = 1.0f;
    }

    CAIRN_HOT_FN void Measure(const ParticlePass& pass) {
        const Vec3 moved = Moved(pass);
        OpenPair(contact, span + moved, pass.set.settings.radius, moved,
                 a.Read(pass.motion.startVelocities) - b.Read(pass.motion.startVelocities), pass.tolerances);
    }

    template <ContactStage Stage>
    CAIRN_HOT_FN void Solve(const ParticlePass& pass) {
        const Vec3 velocityA = a.Read(pass.motion.velocities);
        const Vec3 velocityB = b.Read(pass.motion.velocities);
        const Vec3 impulse = Respond(contact, velocityA - velocityB, Stage == ContactStage::Relax);
        a.Write(velocityA + impulse * a.inverseMass, pass.motion.velocities);
        b.Write(velocityB - impulse * b.inverseMass, pass.motion.velocities);
    }

    CAIRN_HOT_FN void Finish(const ParticlePass& pass, const Lanes<ParticlePair>& pairs) const {
        const Vec3 stretch = StretchOf(contact, Moved(pass));
        pairs.Write(&ParticlePair::gap, FiniteOrZero(contact.gap));
        pairs.Write(&ParticlePair::stretch, Select(LengthSquared(stretch) < kFinite, stretch, Vec3(0.0f)));
    }

    [[nodiscard]] CAIRN_HOT_FN Vec3 Moved(const ParticlePass& pass) const {
        return a.Read(pass.motion.shifts) - b.Read(pass.motion.shifts);
    }
};
