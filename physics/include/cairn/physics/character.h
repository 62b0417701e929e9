#pragma once

#include <cairn/physics/body_id.h>

#include <cairn/math.h>

#include <memory>

namespace cairn {

class CapsuleCollider;
class RigidBody;

namespace detail {
class Characters;
class Simulation;
struct CharacterRecord;
}  // namespace detail

/// The build and the abilities of a character. The defaults are a person's.
struct CharacterSettings {
    float radius = 0.3f;      ///< Of the capsule, in metres, from 1e-5 to 1e6.
    float height = 1.8f;      ///< From the feet to the top of the head, in metres; at least twice the radius.
    float mass = 80;          ///< In kilograms, from 1e-9 to 1e15.
    float stepHeight = 0.3f;  ///< The highest step that it climbs, in metres, from 0 to the height.
    float maxSlope = 0.8f;    ///< The steepest ground that it stands on, in radians, from 0 to 1.5; about 46 degrees.
    float pushForce = 500;    ///< The most that it pushes bodies with by walking into them, in newtons, up to 1e15.
    float braking = 20;       ///< How fast its feet stop a slide after a blow, in m/s². A weaker wind cannot move it.
    glm::vec3 up{0, 1, 0};    ///< From the feet to the head, of any length but 0.
};

/// What a character stands on.
struct CharacterGround {
    BodyId body = BodyId::None;  ///< None in the air, and on a slope that is too steep.
    glm::vec3 point{0};          ///< Where they touch, in world space, in metres.
    glm::vec3 normal{0};         ///< Unit vector out of the ground.
    glm::vec3 velocity{0};       ///< Of the ground at that point, in m/s.
};

/// An upright capsule that walks. Tell it where to go, and each fixed step takes it there as far as the world allows.
///
/// Bad values are rejected as a RigidBody's are. Once it is destroyed, setters do nothing and getters give defaults.
class Character {
public:
    /// Only PhysicsSystem::CreateCharacter() can make one.
    class Key {
        friend class detail::Characters;
        Key() = default;
    };

    Character(Key /*key*/, detail::Simulation& simulation, std::shared_ptr<RigidBody> body,
              std::shared_ptr<CapsuleCollider> capsule);
    ~Character() = default;
    Character(const Character&) = delete;
    Character& operator=(const Character&) = delete;

    /// False once it, its body or its system has been destroyed.
    [[nodiscard]] bool IsValid() const;
    /// The dynamic body that the rest of the world sees, for filters, events, user data and blows. Its origin is at
    /// the feet. Leave its collider, rotation, inertia and friction to the character. It is never null.
    [[nodiscard]] const std::shared_ptr<RigidBody>& GetBody() const { return m_Body; }

    /// Teleports the feet, and ends any fall or slide. In metres.
    void SetPosition(const glm::vec3& position);
    [[nodiscard]] glm::vec3 GetPosition() const;
    /// Where to draw the feet: between the last two steps, by the time that Update() has left over.
    [[nodiscard]] glm::vec3 GetInterpolatedPosition() const;

    /// How to walk from now on, relative to the ground, in m/s. It steers in the air too. The part along up is ignored.
    void SetWalkVelocity(const glm::vec3& velocity);
    [[nodiscard]] glm::vec3 GetWalkVelocity() const;
    /// How it really moves through the world, in m/s: its walk as far as that was free, its ride and its fall.
    [[nodiscard]] glm::vec3 GetVelocity() const;

    /// Leaves the ground in the next step, at this speed upward, in m/s. Returns false if it is not on the ground.
    bool Jump(float speed);
    /// Whether the last step left it standing.
    [[nodiscard]] bool IsOnGround() const { return GetGround().body != BodyId::None; }
    /// What the last step left it standing on.
    [[nodiscard]] CharacterGround GetGround() const;

    /// Crouches or stands up, with the feet where they are. In metres. Returns false if there is no room for it.
    bool SetHeight(float height);
    [[nodiscard]] float GetHeight() const;

    /// Turns it about its middle in the next step. Gravity is not changed. The direction may have any length but 0.
    void SetUp(const glm::vec3& up);
    [[nodiscard]] glm::vec3 GetUp() const;

private:
    [[nodiscard]] bool MayEdit(const char* call) const;
    [[nodiscard]] detail::CharacterRecord& Record() const;

    detail::Simulation* m_Simulation;  // to be used only while the body is valid
    std::shared_ptr<RigidBody> m_Body;
    std::shared_ptr<CapsuleCollider> m_Capsule;
};

}  // namespace cairn
