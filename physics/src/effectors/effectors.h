#pragma once

#include "effectors/effector_state.h"
#include "effectors/load.h"
#include "effectors/shapeless_bodies.h"
#include "world/force_queue.h"

#include <memory>
#include <vector>

namespace cairn::detail {

// A system's force fields. Before each step they become a force in each awake body's record, unless a device takes
// them.
//
// The force stays there while the body sleeps, so one that a touch wakes in the midst of a step has it at once.
class Effectors {
public:
    Effectors(World& world, BodyEditor& editor, const ForceQueue& forces, const Log& log)
        : m_World(world), m_Bodies(world.bodies), m_Editor(editor), m_Forces(forces), m_Log(log) {}
    ~Effectors();
    Effectors(const Effectors&) = delete;
    Effectors& operator=(const Effectors&) = delete;

    // Each of these wakes what it affects. Values have been checked by now.
    void Add(std::shared_ptr<Effector> effector);
    void Remove(const Effector& effector);
    void RemoveAll();
    // Follows a change to one.
    void Renew(const Effector& effector);

    [[nodiscard]] uint Count() const { return static_cast<uint>(m_Entries.size()); }

    void ShiftOrigin(const Vec3& newOrigin);

    // In the order of adding.
    [[nodiscard]] std::vector<std::shared_ptr<Effector>> All() const;
    void Save(std::vector<EffectorState>& states) const;
    // It wakes nothing. None of them may be in another system.
    void Restore(std::span<const EffectorState> states, Simulation& simulation);

    // After the user's forces are delivered, and while the world still lists the last step's moved bodies.
    void Apply();
    // In its place, if the result is not empty: takes their loads off the bodies, and lists them for a device to apply.
    [[nodiscard]] std::vector<loads::Field> HandToDevice();
    // For the bodies that the device then leaves to the CPU.
    void ApplyTo(std::span<const uint> slots);

private:
    friend struct StateAccess;

    struct Entry {
        std::shared_ptr<Effector> effector;
        Domain domain;  // it admits nothing while the effector is disabled
    };

    // What the last step that looked at a body did to it.
    struct Record {
        std::uint64_t step = 0;  // counting from 1
        float restTime = 0;      // seconds that it has hung in balance
        bool loaded = false;
    };

    struct Sum {
        Load load = loads::NoLoad();
        bool restless = false;  // a changing effector pushes it
    };

    std::vector<Entry>::iterator Find(const Effector& effector);
    void BeginStep();
    [[nodiscard]] double MiddleOfStep() const;
    void Wake(const Domain& domain);
    void WakePushed(const Entry& entry);
    std::span<const uint> FindBodies(const Domain& domain);

    [[nodiscard]] Subject SubjectOf(uint slot) const;
    [[nodiscard]] Subject SubjectOf(const ParticleSet& set, const Particle& particle) const;
    Load LoadOf(const Entry& entry, const Subject& subject);
    Sum SumFor(const Subject& subject);
    void ApplyTo(uint slot);
    void ApplyTo(ParticleSet& set);

    World& m_World;
    Bodies& m_Bodies;
    BodyEditor& m_Editor;
    const ForceQueue& m_Forces;
    const Log& m_Log;
    std::vector<Entry> m_Entries;  // in the order of adding
    Tracked<Record> m_Records;     // by slot; empty once no body has a load
    ShapelessBodies m_Shapeless;
    Displacers m_Displacers;
    Vec3 m_Up{0, 1, 0};  // in this step
    Array<uint> m_Found;
};

}  // namespace cairn::detail
