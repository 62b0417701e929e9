#pragma once

#include "animation.h"
#include "surfaces.h"

#include <cairn/physics/collider.h>

namespace cairn::gltf {

// What becomes one RigidBody. A body has one filter and is a sensor or not, so a node's may need several.
struct Shell {
    NodeIndex node;
    std::shared_ptr<Collider> collider;  // it may be null
    PhysicsMaterial material;
    Filter filter;
    bool sensor;
};

// A node that moves or stands as one, with all that is fixed to it.
struct BodyPlan {
    enum class Kind : std::uint8_t { Static, Animated, Simulated };

    NodeIndex node;
    Kind kind;
    DoublePose pose;
    std::vector<Shell> shells{};  // at least one; the first is the body itself
};

struct ScenePlan {
    static constexpr std::size_t kNone = ~std::size_t{0};

    std::vector<BodyPlan> bodies;
    std::vector<std::size_t> bodyOf;  // for each node, the one that it is fixed to, or kNone
};

// With `plainMeshes`, a mesh that has no physics, and is on no body that has, collides as it is drawn.
ScenePlan PlanBodies(Document& document, const NodeTree& tree, const Animation& animation, const Surfaces& surfaces,
                     bool plainMeshes);

}  // namespace cairn::gltf
