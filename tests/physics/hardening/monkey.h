// Calls the whole of cairn::physics in a random order, with hostile values among the sane ones.
#pragma once

#include "support/scene.h"

#include <cstdint>
#include <random>

namespace cairn::test {

// A few, unless CAIRN_MONKEY_SEEDS=first-last in the environment asks for others.
std::vector<unsigned> MonkeySeeds();
// Even seeds are ten times as hostile.
inline std::uint32_t RarityOf(unsigned seed) { return seed % 2 == 0 ? 15 : 150; }

class Monkey {
public:
    // About one number in `rarity` is hostile; with 0, none is. The system must outlive it, and is not to be stepped
    // afterwards. Given a back end, it turns that on and off.
    Monkey(PhysicsSystem& system, std::uint32_t seed, std::uint32_t rarity, std::shared_ptr<GPUBackend> backend = {});

    // Makes one call, or a few that belong together. It may end between BeginStep() and EndStep().
    void Act();

private:
    std::uint32_t Below(std::size_t count) { return static_cast<std::uint32_t>(m_Random() % count); }
    bool OneIn(std::size_t count) { return Below(count) == 0; }
    bool IsHostile() { return m_Rarity != 0 && OneIn(m_Rarity); }
    float Number(float low, float high);
    std::uint32_t Index(std::size_t count);
    vec3 Vector(float reach);
    vec3 Size() { return {Number(0.2f, 1), Number(0.2f, 1), Number(0.2f, 1)}; }
    vec3 Place();
    quat Rotation();
    PhysicsMaterial Material();
    template <class Enum>
    Enum Choice(std::uint32_t count) {
        return static_cast<Enum>(IsHostile() ? 200 : Below(count));
    }

    // Handles are kept after what they name has gone, and are picked like any other.
    template <class T>
    const T& Pick(const std::vector<T>& handles) {
        return handles[Below(handles.size())];
    }
    template <class T>
    void Keep(std::vector<T>& handles, T handle) {
        constexpr std::size_t kMostKept = 24;
        if (handles.size() < kMostKept) return handles.push_back(std::move(handle));
        handles[Below(handles.size())] = std::move(handle);
    }
    Body AnyBody();

    // In monkey_assets.cpp. The first three throw std::invalid_argument for bad data.
    std::shared_ptr<Collider> MakeCollider();
    std::shared_ptr<Collider> MakeSurface(const std::vector<vec3>& points);
    void UseMeshTools();
    void EditCollider();
    void ResizeCollider(Collider& collider);
    void PaintCollider(Collider& collider);
    void UseFiles();
    void Bake();

    // In monkey_readings.cpp. They read every number that a handle gives, whether it is alive or not.
    void ReadBody();
    void ReadOthers();
    void ReadWorld();

    // In monkey.cpp:
    void AddBody();
    void MoveBody(RigidBody& body);
    void WeighBody(RigidBody& body);
    void FlagBody(RigidBody& body);
    void AddJoint();
    void EditAxis(const JointAxis& axis);
    void EditJoint();

    // In monkey_world.cpp:
    void EditParticles();
    void EditCharacter();
    void EditEffectors();
    void Query();
    void EditWorld();
    void SwitchBackend();
    void SaveOrRestore();
    void Advance();

    PhysicsSystem& m_Physics;
    std::shared_ptr<GPUBackend> m_Backend;
    std::mt19937 m_Random;
    std::uint32_t m_Rarity;
    std::vector<std::shared_ptr<Collider>> m_Colliders;
    std::vector<Body> m_Bodies;
    std::vector<std::shared_ptr<Joint>> m_Joints;
    std::vector<std::shared_ptr<ParticleSystem>> m_Particles;
    std::vector<std::shared_ptr<Character>> m_Characters;
    std::vector<std::shared_ptr<Effector>> m_Effectors;
    std::vector<Snapshot> m_Snapshots{{}};
};

}  // namespace cairn::test
