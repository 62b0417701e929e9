#include "api/joint_handles.h"

#include "api/simulation.h"
#include "math/glm_boundary.h"

#include <algorithm>

namespace cairn::detail {

std::shared_ptr<Joint> JointAccess::Make(JointType type) {
    switch (type) {
        case JointType::Ball: return std::make_shared<BallJoint>(Joint::Key());
        case JointType::Hinge: return std::make_shared<HingeJoint>(Joint::Key());
        case JointType::Hinge2: return std::make_shared<Hinge2Joint>(Joint::Key());
        case JointType::Slider: return std::make_shared<SliderJoint>(Joint::Key());
        case JointType::ConeTwist: return std::make_shared<ConeTwistJoint>(Joint::Key());
        case JointType::Universal: return std::make_shared<UniversalJoint>(Joint::Key());
        case JointType::Fixed: return std::make_shared<FixedJoint>(Joint::Key());
        case JointType::Distance: return std::make_shared<DistanceJoint>(Joint::Key());
        case JointType::SixDof: break;
    }
    return std::make_shared<SixDofJoint>(Joint::Key());
}

JointHandles::~JointHandles() {
    for (const std::shared_ptr<Joint>& handle : m_Handles) {
        if (handle) JointAccess::SimulationOf(*handle) = nullptr;
    }
}

void JointHandles::Add(uint slot, std::shared_ptr<Joint> joint, Simulation& simulation) {
    m_Generations.Extend(slot + 1, 0);
    m_Handles.resize(m_Generations.Size());
    JointAccess::SimulationOf(*joint) = &simulation;
    JointAccess::SetId(*joint, MakeJointId(slot, ++m_Generations[slot]));
    m_Handles[slot] = std::move(joint);
    m_Changes.Note(slot);
    Note(slot, Edit::Filter);
}

void JointHandles::Destroy(uint slot) {
    JointAccess::SimulationOf(*std::exchange(m_Handles[slot], nullptr)) = nullptr;
    m_Changes.Note(slot);
    if (m_World.joints[slot].enabled) Note(slot, Edit::Filter);
    m_World.joints.Destroy(slot);
}

void JointHandles::DestroyAllOf(uint body) {
    m_World.joints.ForEachOf(body, [&](uint slot, uint /*side*/) { Destroy(slot); });
}

// A body that is not dynamic is left alone, or a joint to the ground would wake all that lies on it.
void JointHandles::Note(uint slot, Edit edit) {
    const std::array<uint, 2> bodies = m_World.joints[slot].bodies;
    const auto hasShape = [&](uint body) { return body != kNone && HasShape(m_World.bodies.surfaces[body]); };
    const bool pushes = edit == Edit::Motion;
    if (!std::ranges::all_of(bodies, hasShape)) edit = Edit::Motion;
    for (const uint body : bodies) {
        if (body == kNone || !IsDynamic(m_World.bodies.surfaces[body])) continue;
        const bool startsAsleep = !pushes && (m_World.bodies.surfaces[body].flags & kBodyDormant) != 0;
        const Edit own = std::exchange(edit, Edit::Motion);
        if (own != Edit::Motion || !startsAsleep) m_Editor.Note(body, own);
    }
}

void JointHandles::SetEnabled(uint slot, bool enabled) {
    JointRecord& joint = m_World.joints[slot];
    if (std::exchange(joint.enabled, enabled) == enabled) return;
    joint.broken = joint.broken && !enabled;
    m_World.joints.Unload(slot);
    Note(slot, Edit::Filter);
}

void JointHandles::ReportBreaks() {
    const auto idOf = [&](uint body) { return body != kNone ? m_World.bodies.IdOf(body) : BodyId::None; };
    for (const JointLink& link : m_World.jointLinks) {
        const JointRecord& joint = m_World.joints[link.joint];
        if (!link.breakable || !joint.broken) continue;
        breakEvents.push_back({m_Handles[link.joint]->GetId(), idOf(link.bodies[0]), idOf(link.bodies[1]),
                               ToGlm(joint.force), ToGlm(joint.torque)});
        SetEnabled(link.joint, false);
    }
}

}  // namespace cairn::detail
