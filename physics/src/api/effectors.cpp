// The public effectors, and explosions.
#include <cairn/physics/physics_system.h>

#include "api/simulation.h"
#include "core/float_mode.h"
#include "destruction/breakables.h"
#include "effectors/effector_access.h"
#include "effectors/effectors.h"
#include "effectors/fields.h"
#include "queries/queries.h"

#include <cairn/physics/sphere_collider.h>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr Range kRegionShapeRange{0, static_cast<float>(EffectorRegion::Shape::Cylinder), "there is no such shape"};
constexpr Range kFalloffRange{0, 1, "the fall-off must be from 0 to 1"};
constexpr Range kFlowRange{-kSpeedRange.high, kSpeedRange.high, "each speed must be within 1e5 m/s"};
constexpr Range kFluidRange{0, kDensityRange.high, "the density must be from 0 to 1e9 kg/m^3"};
constexpr Range kRateRange{0, kDampingRange.high, "a rate must be from 0 to 1e6 a second"};
constexpr Range kDragCoefficientRange{0, 1e3f, "the drag coefficient must be from 0 to 1000"};
constexpr Range kRadiusRange{kLengthRange.low, kLengthRange.high, "the radius must be 0, or from 1e-5 to 1e6 m", true};

// One call's values, each of which it accepts or else rejects with a line in the log.
class Values {
public:
    Values(const Simulation& simulation, std::string_view call) : m_Simulation(simulation), m_Call(call) {}

    [[nodiscard]] bool Accept(const EffectorRegion& region) const {
        const glm::quat& q = region.rotation;
        if (!AsRotation(FromGlm(q))) {
            m_Simulation.log.Reject(m_Call, {q.w, q.x, q.y, q.z}, kRotationRule);
            return false;
        }
        return Accept(static_cast<float>(region.shape), kRegionShapeRange) && Accept(region.position, kPositionRange) &&
               Accept(region.halfExtents, kLengthRange) && Accept(region.falloff, kFalloffRange);
    }
    [[nodiscard]] bool Accept(const Wind& wind) const {
        return Accept(wind.velocity, kFlowRange) && Accept(wind.density, kFluidRange);
    }
    [[nodiscard]] bool Accept(const Turbulence& gusts) const {
        return Accept(Wind{gusts.velocity, gusts.density}) && Accept(gusts.gustSpeed, kSpeedRange) &&
               Accept(gusts.gustSize, kLengthRange) && Accept(gusts.frequency, kRateRange);
    }
    [[nodiscard]] bool Accept(const Vortex& vortex) const {
        return Accept(Wind{{vortex.speed, vortex.inflow, vortex.updraft}, vortex.density}) &&
               Accept(vortex.coreRadius, kLengthRange);
    }
    [[nodiscard]] bool Accept(const RadialForce& radial) const {
        return Accept(radial.acceleration, kGravityRange) && Accept(radial.force, kLoadRange) &&
               Accept(radial.radius, kRadiusRange);
    }
    [[nodiscard]] bool Accept(const Drag& drag) const {
        return Accept(drag.linear, kRateRange) && Accept(drag.angular, kRateRange) && Accept(drag.flow, kFlowRange);
    }
    [[nodiscard]] bool Accept(const Buoyancy& liquid) const {
        return Accept(Drag{liquid.linearDrag, liquid.angularDrag, liquid.flow}) &&
               Accept(liquid.density, kFluidRange) && Accept(liquid.dragCoefficient, kDragCoefficientRange);
    }

private:
    [[nodiscard]] bool Accept(float value, const Range& range) const {
        return m_Simulation.Check(m_Call, {value}, range);
    }
    [[nodiscard]] bool Accept(const glm::vec3& value, const Range& range) const {
        return m_Simulation.Check(m_Call, value, range);
    }

    const Simulation& m_Simulation;
    std::string_view m_Call;
};

// Sets one of an effector's values, if it differs and is accepted.
template <class Value>
void Set(Effector& effector, std::string_view call, Value& field, const Value& value) {
    Simulation* simulation = EffectorAccess::SimulationOf(effector);
    if (field == value || (simulation != nullptr && !simulation->MayEdit(call))) return;
    if constexpr (std::is_class_v<Value>) {
        if (simulation != nullptr && !Values(*simulation, call).Accept(value)) return;
    }
    field = value;
    if (simulation != nullptr) simulation->effectors->Renew(effector);
}

// The point that a blast is seen from. One that is set off where a shot hit lies a hair to either side of that surface,
// so it is lifted clear. A sheet has no outside to lift it to.
Vec3 EyeOf(const PhysicsSystem& physics, const glm::vec3& center, float radius, const QueryFilter& walls) {
    constexpr float kLiftPerRadius = 5e-3f;
    constexpr float kSolidPerLift = 0.05f;  // how far behind its surface a wall must be solid
    const float lift = Max(kLiftPerRadius * radius, kLengthRange.low);
    std::vector<QueryHit> near, holders;
    physics.OverlapShape(SphereCollider(lift), center, glm::identity<glm::quat>(), near, walls);
    Vec3 eye = FromGlm(center);
    for (const QueryHit& hit : near) {
        const Vec3 normal = FromGlm(hit.normal);
        const Vec3 surface = FromGlm(center) - normal * (hit.distance + lift);
        physics.OverlapPoint(ToGlm(surface - normal * (kSolidPerLift * lift)), holders, walls);
        if (hit.distance > -2 * lift && !holders.empty()) eye += normal * Max(lift - Dot(eye - surface, normal), 0.0f);
    }
    return eye;
}

// The ray starts a little way out, so that a blast on a sheet is not blocked by that sheet.
bool IsSheltered(const Scope& walls, const Vec3& eye, const Vec3& target) {
    constexpr float kClearShare = 1e-3f;
    const Vec3 way = target - eye;
    return way != Vec3(0) &&
           IsRayBlocked(walls, {eye + way * kClearShare, UnitOf(way)}, (1 - kClearShare) * Length(way));
}

}  // namespace

float EffectorTarget::GetAreaFacing(const glm::vec3& direction) const {
    return m_Shape != nullptr
               ? loads::AreaFacing(*m_Shape, InverseRotate(FromGlm(m_Rotation), UnitOf(FromGlm(direction))))
               : 0;
}

void Effector::SetRegion(const EffectorRegion& region) { Set(*this, "Effector::SetRegion", m_Region, region); }
void Effector::SetMask(std::uint32_t mask) { Set(*this, "Effector::SetMask", m_Mask, mask); }
void Effector::SetEnabled(bool enabled) { Set(*this, "Effector::SetEnabled", m_Enabled, enabled); }

void Effector::NotifyChanged() {
    if (IsValid() && m_Simulation->MayEdit("Effector::NotifyChanged")) m_Simulation->effectors->Renew(*this);
}

template <BuiltInField Field>
FieldEffector<Field>::FieldEffector(const Field& field)
    : Effector(std::same_as<Field, Turbulence> ? Timing::Changing : Timing::Steady), m_Field(field) {}

template <BuiltInField Field>
void FieldEffector<Field>::SetField(const Field& field) {
    Set(*this, "FieldEffector::SetField", m_Field, field);
}

template <BuiltInField Field>
EffectorLoad FieldEffector<Field>::Evaluate([[maybe_unused]] const EffectorTarget& target) const {
    if constexpr (std::same_as<Field, Buoyancy>) {
        return {};
    } else {
        return LoadOf(m_Field, GetRegion(), target);
    }
}

template <BuiltInField Field>
bool FieldEffector<Field>::Check(const Simulation& simulation, std::string_view call) const {
    return Values(simulation, call).Accept(m_Field);
}

template <BuiltInField Field>
const Buoyancy* FieldEffector<Field>::GetLiquid() const {
    if constexpr (std::same_as<Field, Buoyancy>) {
        return &m_Field;
    } else {
        return nullptr;
    }
}

template <BuiltInField Field>
void FieldEffector<Field>::SaveField(EffectorState& state) const {
    state.field = m_Field;
}

template <BuiltInField Field>
void FieldEffector<Field>::RestoreField(const EffectorState& state) {
    m_Field = std::get<Field>(state.field);
}

template class FieldEffector<Wind>;
template class FieldEffector<Turbulence>;
template class FieldEffector<Vortex>;
template class FieldEffector<RadialForce>;
template class FieldEffector<Drag>;
template class FieldEffector<Buoyancy>;

void PhysicsSystem::AddEffector(const std::shared_ptr<Effector>& effector) {
    constexpr std::string_view kCall = "PhysicsSystem::AddEffector";
    Simulation& simulation = *m_Simulation;
    if (!effector || effector->IsValid())
        return simulation.log.Reject(kCall, {},
                                     effector ? "the effector is in a system already" : "the effector is null");
    if (!simulation.MayEdit(kCall) || !Values(simulation, kCall).Accept(effector->GetRegion()) ||
        !EffectorAccess::Check(*effector, simulation, kCall)) {
        return;
    }
    EffectorAccess::SimulationOf(*effector) = &simulation;
    simulation.effectors->Add(effector);
}

void PhysicsSystem::RemoveEffector(const std::shared_ptr<Effector>& effector) {
    constexpr std::string_view kCall = "PhysicsSystem::RemoveEffector";
    Simulation& simulation = *m_Simulation;
    if (!effector || EffectorAccess::SimulationOf(*effector) != &simulation)
        return simulation.log.Reject(kCall, {},
                                     effector ? "the effector is not in this system" : "the effector is null");
    if (simulation.MayEdit(kCall)) simulation.effectors->Remove(*effector);
}

std::vector<std::shared_ptr<Effector>> PhysicsSystem::GetEffectors() const { return m_Simulation->effectors->All(); }

void PhysicsSystem::ApplyRadialImpulse(const glm::vec3& center, float radius, float impulse,
                                       const ExplosionFilter& filter) {
    constexpr std::string_view kCall = "PhysicsSystem::ApplyRadialImpulse";
    Simulation& simulation = *m_Simulation;
    if (!simulation.Check(kCall, center, kPositionRange) || !simulation.Check(kCall, {radius}, kLengthRange) ||
        !simulation.Check(kCall, {impulse}, kLoadRange) || !simulation.MayEdit(kCall)) {
        return;
    }
    const ScopedFloatMode mode;
    const Bodies& bodies = simulation.world.bodies;
    uint pushed = kNone;  // a static body that can break does not shelter itself
    const auto shelters = [&](BodyId body) {
        return SlotOf(body) != pushed && !IsDynamic(bodies.surfaces[SlotOf(body)]);
    };
    const QueryFilter walls{.mask = filter.walls, .accept = shelters};
    if (filter.walls != 0) simulation.world.trees.Refresh(bodies);
    const Vec3 eye = filter.walls != 0 ? EyeOf(*this, center, radius, walls) : FromGlm(center);
    const auto push = [&](uint slot, const Vec3& point) {
        const Vec3 offset = point - FromGlm(center);
        const float distance = Length(offset);
        if (distance >= radius || (filter.walls != 0 && IsSheltered({simulation.world, walls}, eye, point))) return;
        const Vec3 share = (distance > 0 ? offset / distance : Vec3(0, 1, 0)) * (impulse * (1 - distance / radius));
        simulation.editor.ApplyImpulse(slot, {share, Cross(point - bodies.states[slot].center, share)});
        simulation.breakables->AddKnock(slot, point, share);
    };
    for (pushed = 0; pushed < bodies.SlotCount(); ++pushed) {
        const BodySurface& body = bodies.surfaces[pushed];
        if ((body.flags & (kBodyDynamic | kBodyBreakable)) == 0 ||
            (filter.mask != ~0U && (body.group & filter.mask) == 0))
            continue;
        const Vec3 middle = bodies.states[pushed].center;
        if (Length(middle - FromGlm(center)) >= radius + bodies.dynamics[pushed].extent) continue;
        const std::vector<Vec3> pieces = simulation.breakables->TargetsOf(pushed, FromGlm(center));
        for (const Vec3& point : pieces.empty() ? std::span(&middle, 1) : pieces) push(pushed, point);
    }
}

}  // namespace cairn
