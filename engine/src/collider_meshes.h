#pragma once

#include <cairn/physics/collider.h>
#include <cairn/renderer/draw_list.h>

#include <map>
#include <memory>

namespace cairn::detail {

/// Draws colliders. Each shape is made into a Mesh once, which all its bodies share until the shape changes.
class ColliderMeshes {
public:
    void Draw(DrawList& list, const Collider& collider, const Pose& bodyPose, Color color);
    /// Forgets the shapes that have changed or gone.
    void Sweep();

private:
    /// Each is made when it is first drawn.
    struct Variants {
        std::shared_ptr<const Mesh> plain;
        std::shared_ptr<const Mesh> mirrored;  ///< In X.
    };

    std::map<std::weak_ptr<const TriangleMesh>, Variants, std::owner_less<>> m_Meshes;
};

}  // namespace cairn::detail
