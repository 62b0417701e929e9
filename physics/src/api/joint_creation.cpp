// The public calls that make, find and destroy joints.
#include "api/joint_handles.h"
#include "api/ownership.h"
#include "api/simulation.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <optional>

namespace cairn::detail {
namespace {

#include "portable/joint_geometry.inl"

constexpr std::string_view kCreate = "PhysicsSystem::CreateJoint";
constexpr float kLeastCrossSine = 0.2588f;  // of 15 degrees

// Why the two cannot be joined, or nothing.
std::string FaultIn(const Simulation& simulation, const RigidBody* a, const RigidBody* b) {
    if (a == nullptr && b == nullptr) return "both bodies are null";
    for (const RigidBody* body : {a, b}) {
        if (body != nullptr && !simulation.Owns(*body)) return WhyNotOwned("a body", body);
    }
    return a == b ? "a body cannot be joined to itself" : "";
}

// A rotation whose X is this unit vector.
Quat Towards(const Vec3& x) {
    const Quat fromNearer = Normalize(Quat{Cross(Vec3(Sign(x.x), 0, 0), x), 1 + Abs(x.x)});
    return x.x < 0 ? Multiply(fromNearer, Quat{{0, 1, 0}, 0}) : fromNearer;
}

// About one unit axis, by the angle of this sine and cosine.
Quat About(const Vec3& axis, float sine, float cosine) {
    return Normalize(cosine > 0 ? Quat{axis * sine, 1 + cosine} : Quat{axis * (1 - cosine), sine});
}

// What CreateJoint() was given, as a frame for each body.
struct Placement {
    std::array<Pose, 2> frames{IdentityPose(), IdentityPose()};
    bool local = false;
    float tilt = 0;
};

bool ReadFrames(const Simulation& simulation, std::span<const JointFrame> frames, Placement& placement) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto& [position, given] = frames[i];
        if (!simulation.Check(kCreate, position, kPositionRange)) return false;
        const std::optional<Quat> rotation = simulation.CheckRotation(kCreate, given);
        if (!rotation) return false;
        std::fill(placement.frames.begin() + i, placement.frames.end(), Pose{FromGlm(position), *rotation});
    }
    placement.local = frames.size() == 2;
    return true;
}

bool ReadPoints(const Simulation& simulation, std::span<const glm::vec3> points, Placement& placement) {
    if (points.empty()) return true;
    placement.frames[0].position = FromGlm(points.front());
    placement.frames[1].position = FromGlm(points.back());
    return std::ranges::all_of(points,
                               [&](const glm::vec3& p) { return simulation.Check(kCreate, p, kPositionRange); });
}

bool ReadAxes(const Simulation& simulation, std::span<const glm::vec3> axes, Placement& placement) {
    std::array<Vec3, 2> units{};
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::optional<Vec3> unit = simulation.CheckDirection(kCreate, axes[i]);
        if (!unit) return false;
        units.at(i) = *unit;
    }
    if (axes.empty()) return true;
    Quat& a = placement.frames[0].rotation;
    Quat& b = placement.frames[1].rotation;
    a = b = Towards(units[0]);
    if (axes.size() == 1) return true;

    const Vec3 second = InverseRotate(a, units[1]);
    const float across = Sqrt(second.y * second.y + second.z * second.z);
    if (across < kLeastCrossSine) {
        simulation.log.Reject(kCreate, {axes[1].x, axes[1].y, axes[1].z},
                              "the second axis must be at least 15 degrees from the first");
        return false;
    }
    a = Multiply(a, About({1, 0, 0}, -second.y / across, second.z / across));
    b = Multiply(a, About({0, 1, 0}, second.x, across));
    placement.tilt = Angle(second.x, across);
    return true;
}

}  // namespace
}  // namespace cairn::detail

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

void PhysicsSystem::Attach(std::shared_ptr<Joint> joint, const RigidBody* a, const RigidBody* b,
                           const JointPlace& place) {
    Simulation& simulation = *m_Simulation;
    if (!simulation.MayEdit(kCreate)) return;
    if (const std::string fault = FaultIn(simulation, a, b); !fault.empty()) {
        simulation.log.Reject(kCreate, {}, fault);
        return;
    }
    Placement placement;
    if (!ReadFrames(simulation, place.frames, placement) || !ReadPoints(simulation, place.points, placement) ||
        !ReadAxes(simulation, place.axes, placement)) {
        return;
    }

    if (joint->GetType() == JointType::ConeTwist && place.axes.size() == 2) placement.frames[1] = placement.frames[0];

    World& world = simulation.world;
    const std::array bodies{a != nullptr ? SlotOf(a->GetId()) : kNone, b != nullptr ? SlotOf(b->GetId()) : kNone};
    for (uint side = 0; side < 2; ++side) {
        const uint body = bodies[side];
        if (body == kNone) continue;
        const Pose center =
            placement.local ? simulation.editor.Settings(body).localCenter : PoseOf(world.bodies.states[body]);
        placement.frames[side] = RelativePose(center, placement.frames[side]);
    }
    const uint slot = world.joints.Create(joint->GetType(), bodies, placement.frames);
    world.joints[slot].tilt = placement.tilt;
    if (joint->GetType() == JointType::Distance) {
        const float length = world.joints.MotionOf(slot, kDistance, world.bodies).position;
        world.joints.AxisOf(world.joints[slot], kDistance).limits = {length, length};
    }
    world.joints.Arrange(slot);
    simulation.joints.Add(slot, std::move(joint), simulation);
}

void PhysicsSystem::DestroyJoint(const std::shared_ptr<Joint>& joint) {
    constexpr std::string_view kCall = "PhysicsSystem::DestroyJoint";
    if (!m_Simulation->MayEdit(kCall)) return;
    if (joint && JointAccess::SimulationOf(*joint) == m_Simulation.get()) {
        m_Simulation->joints.Destroy(SlotOf(joint->GetId()));
        return;
    }
    m_Simulation->log.Reject(kCall, {}, WhyNotOwned("the joint", joint.get()));
}

std::shared_ptr<Joint> PhysicsSystem::GetJoint(JointId id) const {
    const std::vector<std::shared_ptr<Joint>>& all = m_Simulation->joints.All();
    const uint slot = SlotOf(id);
    return slot < all.size() && all[slot] && all[slot]->GetId() == id ? all[slot] : nullptr;
}

std::vector<std::shared_ptr<Joint>> PhysicsSystem::GetJoints() const {
    std::vector<std::shared_ptr<Joint>> joints = m_Simulation->joints.All();
    std::erase(joints, nullptr);
    return joints;
}

std::vector<std::shared_ptr<Joint>> RigidBody::GetJoints() const {
    std::vector<std::shared_ptr<Joint>> joints;
    if (!IsValid()) return joints;
    m_Simulation->world.joints.ForEachOf(
        SlotOf(m_Id), [&](uint slot, uint /*side*/) { joints.push_back(m_Simulation->joints.All()[slot]); });
    return joints;
}

std::span<const JointBreakEvent> PhysicsSystem::GetJointBreakEvents() const { return m_Simulation->joints.breakEvents; }

}  // namespace cairn
