// The calls of RigidBody and PhysicsSystem that are about breaking.
#include "api/simulation.h"
#include "core/float_mode.h"
#include "destruction/breakables.h"
#include "destruction/gluing.h"
#include "fracture/convex_parts.h"

#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

// Returns whether the body has the cluster that `make` gave.
template <class Make>
bool SetCluster(Simulation* simulation, BodyId id, std::string_view call, const Make& make) {
    if (simulation == nullptr || !simulation->MayEdit(call)) return false;
    const ScopedFloatMode mode;
    try {
        simulation->breakables->Set(SlotOf(id), make(simulation->world.bodies.forms[SlotOf(id)].collider));
        return true;
    } catch (const std::invalid_argument& error) {
        simulation->log.Reject(call, {}, error.what());
        return false;
    }
}

}  // namespace

void RigidBody::Glue(const GlueSettings& settings) {
    const auto make = [&](const Collider* collider) {
        Check(settings);
        auto cluster =
            std::make_shared<Cluster>(Glued(collider, settings, m_Simulation->breakables->ClusterOf(SlotOf(m_Id))));
        if (GetInverseMass() == 0 && !cluster->HasAnchor())
            throw std::invalid_argument("the body is not dynamic, and no face of a piece reaches an anchor");
        if (!Cohesion(*cluster, GetInverseMass() == 0).IsWhole())
            m_Simulation->log.Write(LogLevel::Warning,
                                    "RigidBody::Glue: some pieces are apart, and will fall off; see maxGap");
        return cluster;
    };
    if (SetCluster(m_Simulation, m_Id, "RigidBody::Glue", make) && GetLinearVelocity() == glm::vec3(0) &&
        GetAngularVelocity() == glm::vec3(0)) {
        PutToSleep();
    }
}

void RigidBody::MakeBrittle(const BrittleSettings& settings) {
    SetCluster(m_Simulation, m_Id, "RigidBody::MakeBrittle", [&](const Collider* collider) {
        Check(settings);
        if (collider != nullptr) ConvexPartsOf(*collider, Meshes::Refused);
        auto cluster = std::make_shared<Cluster>();
        cluster->shatter = settings;
        return cluster;
    });
}

void RigidBody::MakeUnbreakable() {
    if (IsValid() && m_Simulation->MayEdit("RigidBody::MakeUnbreakable"))
        m_Simulation->editor.Set(SlotOf(m_Id), &BodySettings::breakable, false, Edit::Data);
}

bool RigidBody::IsBreakable() const { return IsValid() && m_Simulation->editor.Settings(SlotOf(m_Id)).breakable; }

std::vector<std::uint32_t> RigidBody::GetPieceIndices() const {
    std::vector<std::uint32_t> numbers;
    if (const Cluster* cluster = IsValid() ? m_Simulation->breakables->ClusterOf(SlotOf(m_Id)) : nullptr) {
        for (const Member& member : cluster->members) numbers.push_back(member.number);
    }
    return numbers;
}

std::span<const BodyBreakEvent> PhysicsSystem::GetBodyBreakEvents() const { return m_Simulation->events.breaks; }

}  // namespace cairn
