// The public effectors.
#include <cairn/physics/physics_system.h>

#include "api/simulation.h"
#include "effectors/effector_access.h"
#include "effectors/effectors.h"
#include "effectors/fields.h"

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
        if (!m_Simulation.CheckRotation(m_Call, region.rotation)) return false;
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

}  // namespace

float EffectorTarget::GetAreaFacing(const glm::vec3& direction) const {
    return m_Shape != nullptr
               ? loads::AreaFacing(*m_Shape, InverseRotate(FromGlm(m_Rotation), UnitOf(FromGlm(direction))))
               : 0;
}

void Effector::SetRegion(const EffectorRegion& region) { Set(*this, "Effector::SetRegion", m_Region, region); }
void Effector::SetCollisionMask(std::uint32_t mask) { Set(*this, "Effector::SetCollisionMask", m_Mask, mask); }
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

}  // namespace cairn
