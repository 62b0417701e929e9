#include <cairn/gltf.h>

#include "core/attempt.h"
#include "joints.h"
#include "scene_data.h"

#include <cmath>

namespace cairn::gltf {
namespace {

// Makes the bodies and joints, and calls check(place) after each.
template <class Check>
void Populate(PhysicsSystem& physics, Scene::Data& scene, const LoadSettings& settings, const Check& check) {
    const NodeTree& tree = scene.tree;
    scene.assemblies.clear();
    scene.bodies.clear();
    scene.joints.clear();
    if (const Value gravity = scene.document.Root().Own()["gravity"]; gravity && settings.setGravity) {
        physics.SetGravity(gravity.Vector({}) * tree.meter);
        check(gravity);
    }
    for (const BodyPlan& plan : scene.plan.bodies) {
        const Assembly& made =
            scene.assemblies.emplace_back(CreateBodies(physics, scene.document, tree, plan, settings.density));
        check(tree.nodes[plan.node].source);
        for (std::size_t i = 0; i < made.size(); ++i) {
            const Node& node = tree.nodes[plan.shells[i].node];
            scene.bodies.push_back({plan.shells[i].node, node.source["name"].Text(""), made[i],
                                    i == 0 && node.Physics()["motion"], i > 0});
        }
    }
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        const Node& node = tree.nodes[index];
        if (!node.inScene || !node.Physics()["joint"]) continue;
        for (auto& joint : CreateJoints(physics, scene.document, tree, scene.plan, scene.assemblies, index))
            scene.joints.push_back({index, node.source["name"].Text(""), std::move(joint)});
        check(node.Physics()["joint"]);
    }
    for (std::size_t i = 0; i < scene.assemblies.size(); ++i) {  // last, because a new joint wakes its bodies
        if (!tree.nodes[scene.plan.bodies[i].node].source.Own()["asleep"].Flag(false)) continue;
        for (const auto& body : scene.assemblies[i]) body->PutToSleep();
    }
}

// Whatever a system would reject, a spare one does first, so the host's is changed only by a load that succeeds.
void Rehearse(Scene::Data& scene, const LoadSettings& settings) {
    std::string complaint;
    PhysicsSystem spare({.threadCount = 1, .unitsPerMeter = static_cast<float>(scene.tree.meter)});
    spare.SetLogCallback([&](LogLevel /*level*/, std::string_view message) {
        if (complaint.empty()) complaint = message;
    });
    Populate(spare, scene, settings, [&](const Value& place) { place.Require(complaint.empty(), complaint); });
}

}  // namespace

Scene::Data::Data(const std::filesystem::path& path, const LoadSettings& settings, double meter)
    : document(path),
      tree(document, settings.scene, meter),
      animation(document, tree, settings.animation),
      surfaces(document, settings.combineRule, meter) {
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index)
        tree.nodes[index].local = animation.LocalAt(tree, index, 0);
    tree.Place();
    plan = PlanBodies(document, tree, animation, surfaces, settings.plainMeshesCollide);
    if (plan.bodies.empty()) document.Warn({}, "the scene has no bodies or colliders of KHR_physics_rigid_bodies");

    m_Followed = WithAncestors(BodyPlan::Kind::Animated);
    if (!m_Followed.empty()) m_Worlds.resize(tree.nodes.size());
}

std::vector<NodeIndex> Scene::Data::WithAncestors(BodyPlan::Kind kind) const {
    std::vector<bool> marked(tree.nodes.size());
    for (const BodyPlan& body : plan.bodies) {
        if (body.kind != kind) continue;
        for (NodeIndex up = body.node; up != kNoNode && !marked[up]; up = tree.nodes[up].parent) marked[up] = true;
    }
    std::vector<NodeIndex> nodes;
    std::ranges::copy_if(tree.order, std::back_inserter(nodes), [&](NodeIndex index) { return marked[index]; });
    return nodes;
}

void Scene::Data::Animate(double time) {
    for (const NodeIndex index : m_Followed) {
        m_Worlds[index] = WorldOf(index, m_Worlds, time, [&](std::size_t body) {
            return ToPose(assemblies[body][0]->GetPosition(), assemblies[body][0]->GetRotation());
        });
        const std::size_t animated = BodyAt(index, BodyPlan::Kind::Animated);
        if (animated == ScenePlan::kNone) continue;
        const DoublePose pose = m_Worlds[index].Rigid();
        for (const auto& body : assemblies[animated]) {
            if (body->IsKinematic()) body->SetKinematicTarget(pose.position, glm::quat(pose.rotation));
        }
    }
}

Scene::Scene(std::unique_ptr<Scene::Data> data) : m_Data(std::move(data)) {}
Scene::~Scene() = default;

std::span<const NodeBody> Scene::GetBodies() const { return m_Data->bodies; }
std::span<const NodeJoint> Scene::GetJoints() const { return m_Data->joints; }
std::span<const std::string> Scene::GetWarnings() const { return m_Data->warnings; }

std::shared_ptr<RigidBody> Scene::FindBody(std::string_view name) const {
    const auto found = std::ranges::find(m_Data->bodies, name, &NodeBody::name);
    return found != m_Data->bodies.end() ? found->body : nullptr;
}

std::uint32_t Scene::GetCollisionGroup(std::string_view system) const {
    const auto found = m_Data->surfaces.Groups().find(std::string(system));
    return found != m_Data->surfaces.Groups().end() ? found->second : 0;
}

double Scene::GetAnimationDuration() const { return m_Data->animation.Duration(); }

void Scene::Animate(double time) {
    if (!std::isnan(time)) m_Data->Animate(time);
}

std::shared_ptr<Scene> Load(PhysicsSystem& physics, const std::filesystem::path& path, const LoadSettings& settings) {
    return InFile(path, [&] {
        if (!(settings.density > 0 && std::isfinite(settings.density)))
            throw std::invalid_argument("LoadSettings::density must be above 0");
        auto data = std::make_unique<Scene::Data>(path, settings, physics.GetSettings().unitsPerMeter);
        Rehearse(*data, settings);
        Populate(physics, *data, settings, [](const Value& /*place*/) {});
        data->warnings = data->document.WarningLines();
        return std::shared_ptr<Scene>(new Scene(std::move(data)));
    });
}

Result<Scene> TryLoad(PhysicsSystem& physics, const std::filesystem::path& path, const LoadSettings& settings) {
    return detail::Attempt<Scene>([&] { return Load(physics, path, settings); });
}

}  // namespace cairn::gltf
