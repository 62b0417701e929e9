#include <cairn/gltf.h>

#include "meshes.h"
#include "scene_data.h"

namespace cairn::gltf {
namespace {

glm::vec4 BaseColorOf(const Value& root, const Value& primitive) {
    if (!primitive["material"]) return glm::vec4(1);
    const Value factor = primitive["material"].In(root["materials"])["pbrMetallicRoughness"]["baseColorFactor"];
    if (!factor) return glm::vec4(1);
    const std::vector<double> color = factor.Numbers(4);
    return glm::clamp(glm::dvec4(color[0], color[1], color[2], color[3]), 0.0, 1.0);
}

}  // namespace

std::vector<Visual> Scene::ReadVisuals(std::vector<std::string>* warnings) const {
    const Document& document = m_Data->document;
    const NodeTree& tree = m_Data->tree;
    document.Data().RenewBudget();
    std::vector<Visual> visuals;
    Warnings faults;
    std::map<std::vector<long long>, std::shared_ptr<const TriangleMesh>> shared;
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        const Node& node = tree.nodes[index];
        if (!node.inScene || !node.source["mesh"] || node.HasVanished()) continue;
        const Value mesh = node.source["mesh"].In(document.Root()["meshes"]);
        const Transform stretch = node.world.Within(node.world.Rigid());
        const std::size_t owner = m_Data->plan.bodyOf[index];

        constexpr double kGrain = 1e9;  // stretches that differ by only rounding are the same
        std::vector<long long> key{0, node.source["mesh"].Whole(),
                                   node.source["skin"] || node.source["weights"] ? index : kNoNode};
        for (int i = 0; i < 9; ++i) key.push_back(std::llround(stretch.linear[i / 3][i % 3] * kGrain));
        for (const Value& primitive : mesh["primitives"].Items()) {
            try {
                std::shared_ptr<const TriangleMesh>& triangles = shared[key];
                if (!triangles) {
                    TriangleMesh stretched;
                    Append(ReadPrimitive(document, tree, mesh, static_cast<std::size_t>(key[0]), index), stretch,
                           stretched);
                    triangles = std::make_shared<TriangleMesh>(std::move(stretched));
                }
                primitive.Require(!triangles->indices.empty(), "it has no triangles");
                visuals.push_back({index, owner != ScenePlan::kNone ? m_Data->assemblies[owner][0] : nullptr, triangles,
                                   BaseColorOf(document.Root(), primitive)});
            } catch (const std::runtime_error& error) {
                faults.Add("", error.what());
            }
            ++key[0];
        }
    }
    if (warnings != nullptr) *warnings = faults.Lines(document.Name());
    return visuals;
}

std::vector<Pose> Scene::GetNodePoses(double time, std::span<const CachedPose> recorded) const {
    const NodeTree& tree = m_Data->tree;
    std::vector<Transform> worlds(tree.nodes.size());
    std::vector<Pose> poses(tree.nodes.size());
    for (const NodeIndex index : tree.order) {
        worlds[index] = m_Data->WorldOf(index, worlds, time, [&](std::size_t made) {
            const RigidBody& body = *m_Data->assemblies[made][0];
            return FindPose(recorded, body.GetId())
                .value_or(ToPose(body.GetInterpolatedPosition(), body.GetInterpolatedRotation()));
        });
        const DoublePose pose = worlds[index].Rigid();
        poses[index] = {pose.position, glm::quat(pose.rotation)};
    }
    return poses;
}

}  // namespace cairn::gltf
