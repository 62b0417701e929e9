#pragma once

#include "bodies.h"

#include <cairn/gltf.h>

#include <algorithm>

namespace cairn::gltf {

inline DoublePose ToPose(const glm::vec3& position, const glm::quat& rotation) {
    return {position, glm::normalize(glm::dquat(rotation))};
}

// The poses must be in order of id.
inline std::optional<DoublePose> FindPose(std::span<const CachedPose> poses, BodyId body) {
    const auto found = std::ranges::lower_bound(poses, body, {}, &CachedPose::body);
    if (found == poses.end() || found->body != body) return std::nullopt;
    return ToPose(found->position, found->rotation);
}

// All that lies behind a Scene.
struct Scene::Data {
    Data(const std::filesystem::path& path, const LoadSettings& settings, double meter);

    // Sends the animated bodies to where they are at this time.
    void Animate(double time);

    // The nodes of the bodies of this kind, and their ancestors, parents first.
    [[nodiscard]] std::vector<NodeIndex> WithAncestors(BodyPlan::Kind kind) const;

    // A node's transform, given its parent's in `worlds`. poseOf(index of a simulated body) says where that is.
    template <class PoseOf>
    [[nodiscard]] Transform WorldOf(NodeIndex index, const std::vector<Transform>& worlds, double time,
                                    const PoseOf& poseOf) const {
        const Node& node = tree.nodes[index];
        if (const std::size_t body = BodyAt(index, BodyPlan::Kind::Simulated); body != ScenePlan::kNone)
            return Transform::Of(poseOf(body)) * node.world.Within(plan.bodies[body].pose);
        return (node.parent == kNoNode ? tree.base : worlds[node.parent]) * animation.LocalAt(tree, index, time);
    }

    // The index of the node's own body if it has one of this kind, or else ScenePlan::kNone.
    [[nodiscard]] std::size_t BodyAt(NodeIndex index, BodyPlan::Kind kind) const {
        const std::size_t body = plan.bodyOf[index];
        const bool own = body != ScenePlan::kNone && plan.bodies[body].node == index && plan.bodies[body].kind == kind;
        return own ? body : ScenePlan::kNone;
    }

    Document document;
    NodeTree tree;
    Animation animation;
    Surfaces surfaces;
    ScenePlan plan;
    std::vector<Assembly> assemblies;  // as the plan's bodies
    std::vector<NodeBody> bodies;
    std::vector<NodeJoint> joints;
    std::vector<std::string> warnings;

private:
    std::vector<NodeIndex> m_Followed;  // the animated bodies' nodes and their ancestors, parents first
    std::vector<Transform> m_Worlds;    // by node
};

}  // namespace cairn::gltf
