// Reading and writing particles, and what joins them, a vector at a time.

// One record in each lane.
template <class Record>
struct Lanes {
    std::array<Record*, kLanes> records;

    template <class Number>
    [[nodiscard]] CAIRN_HOT_FN Real Read(Number Record::* field) const {
        return Each([&](const Record& record) { return static_cast<float>(record.*field); });
    }
    [[nodiscard]] CAIRN_HOT_FN Vec3 Read(detail::Vec3 Record::* field) const {
        const Lanes<detail::Vec3> vectors = Part(field);
        return {vectors.Read(&detail::Vec3::x), vectors.Read(&detail::Vec3::y), vectors.Read(&detail::Vec3::z)};
    }

    template <class Number>
    CAIRN_HOT_FN void Write(Number Record::* field, Real value) const {
        std::array<float, kLanes> values{};
        Store(value, values.data());
        for (uint lane = 0; lane < kLanes; ++lane) records[lane]->*field = static_cast<Number>(values[lane]);
    }
    CAIRN_HOT_FN void Write(detail::Vec3 Record::* field, const Vec3& value) const {
        const Lanes<detail::Vec3> vectors = Part(field);
        vectors.Write(&detail::Vec3::x, value.x);
        vectors.Write(&detail::Vec3::y, value.y);
        vectors.Write(&detail::Vec3::z, value.z);
    }

    template <class Field>
    [[nodiscard]] CAIRN_HOT_FN Lanes<Field> Part(Field Record::* field) const {
        Lanes<Field> parts{};
        for (uint lane = 0; lane < kLanes; ++lane) parts.records[lane] = &(records[lane]->*field);
        return parts;
    }

    // The records of another array, at the index that each of these gives.
    template <class Other, class Index>
    CAIRN_HOT_FN Lanes<Other> Follow(Array<Other>& others, const Index& indexOf) const {
        Lanes<Other> found{};
        for (uint lane = 0; lane < kLanes; ++lane) found.records[lane] = &others[indexOf(*records[lane])];
        return found;
    }

    template <class Function>
    [[nodiscard]] CAIRN_HOT_FN Real Each(const Function& function) const {
        std::array<float, kLanes> values{};
        for (uint lane = 0; lane < kLanes; ++lane) values[lane] = function(*records[lane]);
        return Load(values.data());
    }
};

// What each pass over a bundle needs.
struct ParticlePass {
    World& world;
    ParticleSet& set;
    ParticleMotion& motion;
    ParticleTolerances tolerances;
    float h, inverseH;
    float mostStiffness;  // for each kilogram
    float time;           // from the start of the step to that of this sub-step
};

// One particle of each item in a bundle. Lanes that repeat an item write the same values again, which does no harm.
struct End {
    std::array<uint, kLanes> indices;
    Real inverseMass;

    template <class Item>
    CAIRN_HOT_FN Lanes<Particle> Prepare(const ParticlePass& pass, const Lanes<Item>& items, std::size_t end) {
        for (uint lane = 0; lane < kLanes; ++lane) indices[lane] = items.records[lane]->particles[end];
        const Lanes<Particle> particles =
            items.Follow(pass.set.particles, [&](const Item& item) { return item.particles[end]; });
        inverseMass = particles.Read(&Particle::inverseMass);
        return particles;
    }

    CAIRN_HOT_FN Vec3 Read(Array<PaddedVec3>& values) const { return Gather(RecordsIn(values), 0).xyz; }
    CAIRN_HOT_FN void Write(const Vec3& value, Array<PaddedVec3>& values) const {
        Scatter({value, 0.0f}, RecordsIn(values), 0);
    }
    CAIRN_HOT_FN void Push(const ParticlePass& pass, const Vec3& impulse) const {
        Write(Read(pass.motion.velocities) + impulse * inverseMass, pass.motion.velocities);
    }

    CAIRN_HOT_FN Records RecordsIn(Array<PaddedVec3>& values) const {
        Records records{};
        for (uint lane = 0; lane < kLanes; ++lane) records[lane] = Floats(values[indices[lane]]);
        return records;
    }
};

// These rules treat all components alike, so they run over the particles as over one long array of floats.
struct FlatMotion {
    CAIRN_HOT_FN FlatMotion(ParticleMotion& motion, uint begin, uint end)
        : velocities(Floats(motion.velocities[begin])),
          startVelocities(Floats(motion.startVelocities[begin])),
          shifts(Floats(motion.shifts[begin])),
          kicks(Floats(motion.kicks[begin])),
          losses(Floats(motion.losses[begin])),
          count((end - begin) * sizeof(PaddedVec3) / sizeof(float)) {}

    void Kick() const {
        for (std::size_t i = 0; i < count; i += kLanes) {
            Store(Load(velocities + i), startVelocities + i);
            Store(Unconstrained(i), velocities + i);
        }
    }

    // For particles that springs hold to something.
    void MoveHeld(float h) const {
        for (std::size_t i = 0; i < count; i += kLanes) Store(Load(shifts + i) + Load(velocities + i) * h, shifts + i);
    }

    // For a set that nothing holds, whose centre of mass then follows the exact parabola.
    void MoveFalling(float h) const {
        for (std::size_t i = 0; i < count; i += kLanes) {
            Store(Load(shifts + i) + (Load(velocities + i) - 0.5f * FreeChange(i)) * h, shifts + i);
        }
    }

    // For particles with no springs, each of which may be either.
    void MoveLoose(float h) const {
        for (std::size_t i = 0; i < count; i += kLanes) {
            Store(Load(shifts + i) + Travel(Load(velocities + i), Unconstrained(i), FreeChange(i), h), shifts + i);
        }
    }

    // What forces and damping add to a velocity in this sub-step.
    [[nodiscard]] CAIRN_HOT_FN Real FreeChange(std::size_t i) const {
        return Load(kicks + i) - Load(startVelocities + i) * Load(losses + i);
    }
    [[nodiscard]] CAIRN_HOT_FN Real Unconstrained(std::size_t i) const {
        return Load(startVelocities + i) + FreeChange(i);
    }

    float *velocities, *startVelocities, *shifts, *kicks, *losses;
    std::size_t count;
};
