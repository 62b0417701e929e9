#pragma once

#include <cairn/physics/bounds.h>
#include <cairn/physics/collider_type.h>
#include <cairn/physics/mass_properties.h>
#include <cairn/physics/physics_material.h>
#include <cairn/physics/triangle_mesh.h>

#include <cairn/math.h>

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace cairn {

struct CompoundChild;

namespace detail {
class ColliderTable;
class Geometry;
struct ColliderAccess;

enum class ColliderFamily { Other, Compound, Convex, Concave };

// Where a built-in collider keeps what its own setters change, for snapshots. Any may be null.
struct ColliderFields {
    std::array<float*, 3> lengths{};  // in the order that its constructor takes them
    std::shared_ptr<const Geometry>* painted = nullptr;
    std::vector<CompoundChild>* children = nullptr;
};
}  // namespace detail

/// The shape of a body. Any number of bodies, in any number of systems, may share one; a change reaches them all.
///
/// The shape is described in a frame of its own, and is then scaled, rotated and offset into the body's.
///
/// Lengths lie between 0.00001 and 1,000,000 metres. A constructor throws std::invalid_argument for any other. A
/// setter changes nothing, and is logged and counted by each system that uses the collider.
class Collider {
public:
    virtual ~Collider() = default;
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;

    /// Which class it is, for std::static_pointer_cast and for pair routines.
    [[nodiscard]] virtual ColliderType GetType() const = 0;

    /// Moves the shape, and with it the centre of mass, away from the body's origin. In body space, in metres.
    void SetOffset(const glm::vec3& offset);
    [[nodiscard]] glm::vec3 GetOffset() const { return m_Offset; }

    /// Turns the shape about its own origin. The quaternion is normalised, and must not be zero.
    void SetRotation(const glm::quat& rotation);
    [[nodiscard]] glm::quat GetRotation() const { return m_Rotation; }

    /// Stretches the shape along its own axes, each by 0.0001 to 10,000. A negative factor mirrors it.
    void SetScale(const glm::vec3& scale);
    [[nodiscard]] glm::vec3 GetScale() const { return m_Scale; }

    /// Rounds a convex shape's edges from within, with this radius or the most that fits. In metres; 0 by default.
    void SetMargin(float margin);
    [[nodiscard]] float GetMargin() const { return m_Margin; }

    /// Overrides the material of its body, or of its compound. It has none by default.
    void SetMaterial(const std::optional<PhysicsMaterial>& material);
    [[nodiscard]] std::optional<PhysicsMaterial> GetMaterial() const { return m_Material; }

    /// A box that holds the shape, in body space.
    [[nodiscard]] Bounds GetBounds() const;
    /// In body space. An open surface counts as a thin shell.
    [[nodiscard]] MassProperties GetMassProperties() const;
    /// The surface, before scale, rotation and offset. The pointer stays the same until the shape changes.
    [[nodiscard]] std::shared_ptr<const TriangleMesh> GetMesh() const;

protected:
    Collider();

    /// To be called, between steps, whenever the shape has changed.
    void NotifyChanged();
    /// The same for a change within a region of the collider's own frame. Bodies that lie elsewhere on it stay asleep.
    void NotifyChanged(const Bounds& region);

private:
    friend struct detail::ColliderAccess;

    /// Makes the immutable form that the simulation works with. Throws std::invalid_argument if there can be none.
    [[nodiscard]] virtual std::shared_ptr<const detail::Geometry> Build() const = 0;
    /// Which class it derives from, whatever GetType() says, and with no need for RTTI.
    [[nodiscard]] virtual detail::ColliderFamily GetFamily() const { return detail::ColliderFamily::Other; }
    [[nodiscard]] virtual detail::ColliderFields GetFields() { return {}; }

    glm::vec3 m_Offset{0};
    glm::quat m_Rotation;
    glm::vec3 m_Scale{1};
    float m_Margin = 0;
    std::optional<PhysicsMaterial> m_Material;

    mutable std::mutex m_CacheMutex;
    mutable std::shared_ptr<const detail::Geometry> m_Geometry;
    mutable std::shared_ptr<const TriangleMesh> m_Mesh;

    mutable std::mutex m_UsersMutex;
    std::vector<detail::ColliderTable*> m_Users;
    std::vector<Collider*> m_Parents;
};

}  // namespace cairn
