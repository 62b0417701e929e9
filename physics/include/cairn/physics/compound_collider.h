#pragma once

#include <cairn/physics/collider.h>

#include <cstdint>
#include <span>
#include <vector>

namespace cairn {

/// A collider, placed in a compound. Its own scale, rotation and offset apply first.
struct CompoundChild {
    std::shared_ptr<Collider> collider;               ///< It must not be null.
    glm::vec3 position{0};                            ///< In metres.
    glm::quat rotation = glm::identity<glm::quat>();  ///< It is normalised, and must not be zero.
};

/// Any colliders as one shape, of one density. Children may be shared, and may be meshes or other compounds. A change
/// to a child reaches the compound. Where children overlap, both count toward the mass.
///
/// While a body uses the compound, each edit rebuilds its tree, so make many at once with SetChildren(). An edit is
/// rejected if it would leave no child, a null one, a pose that is out of range, or the compound inside itself.
class CompoundCollider final : public Collider {
public:
    /// Throws std::invalid_argument for a list that an edit would be rejected for.
    explicit CompoundCollider(std::vector<CompoundChild> children);
    ~CompoundCollider() override;

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Compound; }

    /// Hits report a child by its index here. The span is valid until the next edit.
    [[nodiscard]] std::span<const CompoundChild> GetChildren() const { return m_Children; }
    /// Replaces them all.
    void SetChildren(std::vector<CompoundChild> children);

    /// Appends it.
    void AddChild(CompoundChild child);
    /// The later children each move down by one index.
    void RemoveChild(std::uint32_t index);
    /// Gives a child a new position, in metres, and rotation.
    void MoveChild(std::uint32_t index, const glm::vec3& position, const glm::quat& rotation);

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.children = &m_Children}; }
    [[nodiscard]] detail::ColliderFamily GetFamily() const override { return detail::ColliderFamily::Compound; }

    void Replace(const char* call, std::size_t first, std::size_t count, std::vector<CompoundChild> others);

    std::vector<CompoundChild> m_Children;
};

}  // namespace cairn
