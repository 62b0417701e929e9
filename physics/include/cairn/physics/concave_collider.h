#pragma once

#include <cairn/physics/collider.h>
#include <cairn/physics/query.h>

#include <cstdint>
#include <optional>

namespace cairn {

namespace detail {
struct PartList;
}

/// Takes the parts of a ConcaveCollider, in that collider's own frame and in metres. A part is skipped if it is not
/// finite, has no extent, or lies outside the region that was asked for.
///
/// A hit reports a part's id: as its triangle for a triangle, and otherwise as its child.
class PartSink {
public:
    PartSink(const PartSink&) = delete;
    PartSink& operator=(const PartSink&) = delete;

    /// A sheet that collides on both sides. It is drawn from the side on which its corners go anticlockwise.
    void AddTriangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, std::uint32_t id = kNoPart);
    /// A solid box along the axes.
    void AddBox(const glm::vec3& center, const glm::vec3& halfExtents, std::uint32_t id = kNoPart);
    /// Any convex collider, with its own scale, rotation and offset. Keep it alive, and report a change to it as a
    /// change to the concave collider.
    void AddConvex(const Collider& convex, const glm::vec3& position,
                   const glm::quat& rotation = glm::identity<glm::quat>(), std::uint32_t id = kNoPart);

private:
    friend class ConcaveCollider;

    PartSink(const Collider& owner, detail::PartList& list) : m_Owner(owner), m_List(list) {}

    const Collider& m_Owner;
    detail::PartList& m_List;
};

/// The base for a shape of your own that is made of many parts, such as voxels or procedural terrain.
///
/// Override the two pure functions. Contacts, queries, mass and the mesh for drawing follow from them, and nothing
/// catches where parts meet. Call NotifyChanged() after each change, with its region if you know it.
class ConcaveCollider : public Collider {
public:
    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Concave; }

    /// A box that holds every part, before scale, rotation and offset. In metres.
    [[nodiscard]] virtual Bounds GetLocalBounds() const = 0;

    /// Gives the sink each part that reaches into the region, once; more do no harm. The region lies within the bounds.
    /// Many threads call it at once. It must give the same parts in the same order each time, and must not call the
    /// functions of Collider that measure the shape. What it throws is logged.
    virtual void FindParts(const Bounds& region, PartSink& parts) const = 0;

    /// The mass properties in the same frame, if you know them. With none, they are summed from the parts while the
    /// bounds have room for at most 32,768 typical ones, and are otherwise those of the bounds as a solid box.
    [[nodiscard]] virtual std::optional<MassProperties> ComputeMassProperties() const { return std::nullopt; }

protected:
    ConcaveCollider() = default;

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const final;
    [[nodiscard]] detail::ColliderFamily GetFamily() const final { return detail::ColliderFamily::Concave; }
};

}  // namespace cairn
