#pragma once

#include "character/walker.h"

#include <cairn/physics/character.h>
#include <cairn/physics/contact_event.h>

#include <memory>
#include <span>

namespace cairn::detail {

// What a character adds to its body. It holds no position in world space from one step to the next.
struct CharacterRecord {
    BodyId body;
    Figure figure;
    Gait gait;
    float pushForce;
    float braking;

    // What the user has asked for.
    Vec3 nextUp;
    Vec3 walk{0};
    float jumpSpeed = 0;

    // What the last step found.
    BodyId groundBody = BodyId::None;
    Bump ground{};   // its point is relative to the feet
    Vec3 ride{0};    // the part of the body's velocity that static or kinematic ground gave it; the rest is a slide
    Vec3 walked{0};  // the velocity that walking added

    // From before the stepper until after it.
    Vec3 unhindered{0};  // where the body's own velocity would take the feet
    bool planted = false;
};

// The characters of a simulation.
//
// Each is a dynamic body that cannot turn, and the solver does all that happens to it: it falls, weighs, rides and is
// struck. What it does itself, walking, is done afterwards by moving that body. So its walk has no momentum, and it
// pushes with a force of its own choosing.
class Characters {
public:
    explicit Characters(Simulation& simulation) : m_Simulation(simulation) {}

    // These two reject bad input in the name of PhysicsSystem's calls.
    std::shared_ptr<Character> Create(const CharacterSettings& settings);
    void Destroy(const std::shared_ptr<Character>& character);
    [[nodiscard]] uint Count() const;
    // Null if the body is no character's.
    [[nodiscard]] std::shared_ptr<Character> MakeHandle(const std::shared_ptr<RigidBody>& body) const;

    // Whether a living body is a character's. A loaded snapshot may have given its id to a plain one.
    [[nodiscard]] bool Has(BodyId body) const { return Find(SlotOf(body)) != nullptr; }
    // The body must be a living character's.
    [[nodiscard]] CharacterRecord& Of(BodyId body) { return m_Records[m_IndexOfSlot[SlotOf(body)]]; }
    [[nodiscard]] bool IsOnGround(const CharacterRecord& record) const;
    [[nodiscard]] Vec3 GroundVelocity(const CharacterRecord& record) const;
    [[nodiscard]] bool HasHeadroom(const CharacterRecord& record, float growth);
    // The solver is not given the weight of one that stands on firm ground. This adds it to a body's contacts.
    void AddWeights(std::span<CollisionInfo> contacts) const;

    // Around the stepper's work. The first must come before forces are delivered.
    void BeforeStep();
    void AfterStep();

private:
    friend struct StateAccess;

    [[nodiscard]] bool Exists(BodyId body) const;
    [[nodiscard]] const CharacterRecord* Find(uint slot) const;
    [[nodiscard]] bool IsSimulated(const CharacterRecord& record) const;
    [[nodiscard]] Vec3 FeetOf(const CharacterRecord& record) const;
    [[nodiscard]] Feeler FeelerOf(const CharacterRecord& record);
    [[nodiscard]] bool IsLeavingGround(const CharacterRecord& record, const Vec3& relativeVelocity) const;

    void Turn(CharacterRecord& record);
    void Stand(CharacterRecord& record);
    void Push(const CharacterRecord& record);
    [[nodiscard]] bool Withstands(uint slot, float force) const;
    void Shove(const CharacterRecord& record, const Bump& wall, float force);
    void Walk(CharacterRecord& record);
    void SetGround(CharacterRecord& record, const Stance& stance) const;
    void MoveFeet(uint slot, const Vec3& feet);

    Simulation& m_Simulation;
    Array<CharacterRecord> m_Records;  // in order of making; one whose body is gone stays until the next step
    Tracked<uint> m_IndexOfSlot;
    Feeler::Scratch m_Scratch;
};

// Takes a body's Y axis to a unit vector.
Quat UprightRotation(const Vec3& up);

}  // namespace cairn::detail
