#include <cairn/gltf.h>

#include "api/limits.h"
#include "core/attempt.h"
#include "document.h"
#include "file_limits.h"
#include "world_writer.h"

namespace cairn::gltf {
namespace {

// Mass properties that follow from the collider are left to follow from it.
void WriteMassProperties(const WorldWriter& writer, const RigidBody& body, bool followsShape, Json& motion) {
    constexpr double kRounding = 1e-5;
    const std::shared_ptr<Collider> collider = body.GetCollider();
    followsShape = followsShape && collider;
    const MassProperties shape = followsShape ? collider->GetMassProperties() : MassProperties();
    const glm::dmat3 tensor(body.GetInertiaTensor());
    const auto size = [](const glm::dmat3& m) { return glm::length(m[0]) + glm::length(m[1]) + glm::length(m[2]); };

    const glm::dvec3 center = body.GetCenterOfMass();
    if (!followsShape ||
        glm::distance(center, glm::dvec3(shape.center)) > kRounding * std::sqrt(size(shape.unitInertia)))
        motion["centerOfMass"] = ToJson(center / writer.meter);
    if (body.GetType() != BodyType::Dynamic || body.GetInverseMass() == 0) return;
    if (followsShape &&
        size(tensor - glm::dmat3(shape.unitInertia) * double{body.GetMass()}) <= kRounding * size(tensor))
        return;
    const Factors principal = Factor(tensor);
    motion["inertiaDiagonal"] = ToJson(principal.stretch / (writer.meter * writer.meter));
    motion["inertiaOrientation"] = ToJson(glm::quat_cast(principal.outer));
}

Json DescribeMotion(const WorldWriter& writer, const RigidBody& body, bool followsShape) {
    const bool immovable = body.GetType() == BodyType::Dynamic && body.GetInverseMass() == 0;
    Json motion{{"mass", immovable ? 0 : body.GetMass()}};
    if (body.IsKinematic()) motion["isKinematic"] = true;
    WriteMassProperties(writer, body, followsShape, motion);
    if ((body.GetAxisLocks() & AxisLocks::Rotation) == AxisLocks::Rotation) motion["inertiaDiagonal"] = {0, 0, 0};
    if (immovable) return motion;

    const glm::dquat back = glm::conjugate(PoseOf(body).rotation);
    if (const glm::dvec3 velocity = body.GetLinearVelocity(); velocity != glm::dvec3(0))
        motion["linearVelocity"] = ToJson(back * velocity / writer.meter);
    if (const glm::dvec3 spin = body.GetAngularVelocity(); spin != glm::dvec3(0))
        motion["angularVelocity"] = ToJson(back * spin);
    if (const float gravity = body.IsGravityEnabled() ? body.GetGravityScale() : 0; gravity != 1)
        motion["gravityFactor"] = gravity;
    return motion;
}

Json DescribeOwnSettings(const RigidBody& body, double meter) {
    Json own{{"linearDamping", body.GetLinearDamping()}, {"angularDamping", body.GetAngularDamping()}};
    if (body.GetAxisLocks() != AxisLocks::None) own["axisLocks"] = static_cast<unsigned>(body.GetAxisLocks());
    if (body.IsBullet()) own["bullet"] = true;
    if (body.AreContactEventsEnabled()) own["contactEvents"] = true;
    if (!body.IsSleepingAllowed()) own["sleepingAllowed"] = false;
    if (body.GetSleepThreshold() > 0) own["sleepThreshold"] = body.GetSleepThreshold() / meter;
    if (body.IsSleeping()) own["asleep"] = true;
    if (!body.IsEnabled()) own["enabled"] = false;
    return own;
}

void WriteBody(WorldWriter& writer, const RigidBody& body) {
    const std::size_t node = writer.nodeOf.at(body.GetId());
    const bool followsShape = WriteCollider(writer, body);
    if (body.GetType() != BodyType::Static)
        PhysicsOf(writer.Node(node))["motion"] = DescribeMotion(writer, body, followsShape);
    OwnOf(writer.Node(node)) = DescribeOwnSettings(body, writer.meter);
    if (body.IsBreakable()) writer.Warn(node, "a glued or brittle body is saved as a plain one");
    if (body.IsContactHookEnabled() || body.IsPairFilterEnabled())
        writer.Warn(node, "the contact hook and the pair filter are not saved");
}

void WriteWorld(WorldWriter& writer, const PhysicsSystem& physics, const SaveSettings& settings) {
    Json& root = writer.output.root;
    root["scene"] = 0;
    root["scenes"][0] = Json::object();
    root["extensionsUsed"] = {kImplicitShapes, kRigidBodies};
    OwnOf(root) = {{"version", kOwnVersion}, {"gravity", ToJson(glm::dvec3(physics.GetGravity()) / writer.meter)}};

    const std::vector<std::shared_ptr<RigidBody>> bodies = physics.GetBodies();
    for (const auto& body : bodies) {
        const std::size_t node = writer.nodeOf[body->GetId()] = writer.AddNode(std::nullopt, PoseOf(*body));
        if (const std::string name = settings.nameOf ? settings.nameOf(*body) : ""; !name.empty())
            writer.Node(node)["name"] = name;
    }
    for (const auto& body : bodies) WriteBody(writer, *body);
    for (const auto& joint : physics.GetJoints()) WriteJoint(writer, *joint);
    for (const auto& [a, b] : physics.GetIgnoredPairs()) WriteIgnoredPair(writer, a, b);

    const PhysicsStats stats = physics.GetStats();
    if (stats.characters > 0) writer.warnings.Add("", "a character is saved as a plain body");
    if (stats.effectors > 0) writer.warnings.Add("", "effectors are not saved");
    if (stats.particleSystems > 0) writer.warnings.Add("", "particles are not saved");
}

}  // namespace

std::size_t WorldWriter::AddNode(std::optional<std::size_t> parent, const DoublePose& pose) {
    Json node = Json::object();
    if (pose.position != glm::dvec3(0)) node["translation"] = ToJson(pose.position / meter);
    if (pose.rotation != glm::identity<glm::dquat>()) node["rotation"] = ToJson(pose.rotation);
    const std::size_t index = Push(output.root["nodes"], std::move(node));
    if (index >= kMostNodes) throw std::runtime_error("it would have more than the limit of 1,000,000 nodes");
    // A body may fly past the limits of what can be set. Half of each leaves room for the offsets above and below it.
    if (glm::length(pose.position) > (parent ? detail::kOffsetRange : detail::kPositionRange).high / 2)
        Warn(index, "it is too far from the origin or from its body, and the file may not load");
    (parent ? Node(*parent)["children"] : output.root["scenes"][0]["nodes"]).push_back(index);
    return index;
}

std::vector<std::string> Save(const PhysicsSystem& physics, const std::filesystem::path& path,
                              const SaveSettings& settings) {
    return InFile(path, [&] {
        WorldWriter writer(physics.GetSettings().unitsPerMeter);
        WriteWorld(writer, physics, settings);
        writer.output.Write(path);
        return writer.warnings.Lines(NameOf(path));
    });
}

Result<std::vector<std::string>> TrySave(const PhysicsSystem& physics, const std::filesystem::path& path,
                                         const SaveSettings& settings) {
    return detail::AttemptValue([&] { return Save(physics, path, settings); });
}

}  // namespace cairn::gltf
