#include "state/handles.h"

#include "effectors/effector_access.h"

#include <stdexcept>
#include <string>

namespace cairn::detail {
namespace {

// Calls leave(handle) for each that may be gone after the restore, and then enter(handle, slot) for its successor.
template <class Handles, class Leave, class Enter>
void Exchange(const Changes& changes, const Handles& now, const Changes& savedChanges, const Handles& saved,
              const Leave& leave, const Enter& enter) {
    const auto count = static_cast<uint>(std::max(now.size(), saved.size()));
    changes.ForEachDifference(savedChanges, count, [&](uint begin, uint end) {
        for (uint slot = begin; slot < end; ++slot) {
            if (slot < now.size() && now[slot]) leave(*now[slot]);
            if (slot < saved.size() && saved[slot]) enter(*saved[slot], slot);
        }
    });
}

// The index of its kind of field, which is 0 for a user's.
std::size_t KindOf(const std::shared_ptr<Effector>& effector) { return EffectorAccess::Save(effector).field.index(); }

struct FieldMaker {
    std::shared_ptr<Effector> operator()(std::monostate /*users*/) const { return nullptr; }
    template <BuiltInField Field>
    std::shared_ptr<Effector> operator()(const Field& field) const {
        return std::make_shared<FieldEffector<Field>>(field);
    }
};

// The nth of each kind in the image is the system's nth of that kind.
void FindEffectors(const Simulation& simulation, const SnapshotAssets& assets, std::span<EffectorState> states) {
    std::vector<std::shared_ptr<Effector>> offered = simulation.effectors->All();
    if (!assets.effectors.empty()) std::erase_if(offered, [](const auto& effector) { return KindOf(effector) == 0; });
    for (const std::shared_ptr<Effector>& effector : assets.effectors) {
        if (effector && std::ranges::find(offered, effector) == offered.end()) offered.push_back(effector);
    }
    for (std::size_t i = 0; i < states.size(); ++i) {
        EffectorState& state = states[i];
        const auto found = std::ranges::find(offered, state.field.index(), KindOf);
        state.effector = found != offered.end() ? *found : std::visit(FieldMaker(), state.field);
        if (found != offered.end()) offered.erase(found);
        if (state.effector) continue;
        throw std::runtime_error("Cannot load the snapshot: effector " + std::to_string(i) +
                                 " is of your own class, and neither the system nor the assets have it");
    }
}

}  // namespace

void StateAccess::Handles::Save(const Simulation& simulation, Image& image) {
    image.particleHandles = simulation.particles.All();
    simulation.effectors->Save(image.effectors);
}

void StateAccess::Handles::Restore(Image& image, Simulation& simulation) {
    const auto& [bodyChanges, bodies, userData] = image.bodyHandles;
    Exchange(
        simulation.m_HandleChanges, simulation.m_Handles, bodyChanges, bodies,
        [](RigidBody& body) { body.m_Simulation = nullptr; },
        [&, &data = userData](RigidBody& body, uint slot) {
            body.m_Simulation = &simulation;
            body.m_UserData = data[slot];
        });

    const auto& [jointChanges, joints, generations] = image.jointHandles;
    Exchange(
        simulation.joints.m_Changes, simulation.joints.m_Handles, jointChanges, joints,
        [](Joint& joint) { JointAccess::SimulationOf(joint) = nullptr; },
        [&](Joint& joint, uint /*slot*/) { JointAccess::SimulationOf(joint) = &simulation; });

    auto& [owner, particles] = simulation.particles;
    Exchange(
        Changes(), particles, Changes(), image.particleHandles,
        [](ParticleSystem& system) { system.m_Simulation = nullptr; },
        [&](ParticleSystem& system, uint /*slot*/) { system.m_Simulation = &simulation; });
    particles = image.particleHandles;

    for (const EffectorState& state : image.effectors) {
        const Simulation* holder = EffectorAccess::SimulationOf(*state.effector);
        if (holder != nullptr && holder != &simulation) holder->effectors->Remove(*state.effector);
    }
    simulation.effectors->Restore(image.effectors, simulation);
}

void StateAccess::Handles::Find(const Occupancy& occupancy, Simulation& simulation, const SnapshotAssets& assets,
                                Image& image) {
    FindBodies(occupancy.bodies, simulation, image);
    FindJoints(occupancy.joints, simulation, image);
    image.particleHandles = simulation.particles.All();
    image.particleHandles.resize(occupancy.particleSets.size());
    for (uint slot = 0; slot < image.particleHandles.size(); ++slot) {
        std::shared_ptr<ParticleSystem>& handle = image.particleHandles[slot];
        if (!handle) handle = std::make_shared<ParticleSystem>(ParticleSystem::Key(), nullptr, slot);
        if (!occupancy.particleSets[slot]) handle = nullptr;
    }
    FindEffectors(simulation, assets, image.effectors);
}

void StateAccess::Handles::FindBodies(const std::vector<bool>& exists, Simulation& simulation, Image& image) {
    auto& [changes, handles, userData] = image.bodyHandles;
    handles = simulation.m_Handles;
    handles.resize(exists.size());
    for (uint slot = 0; slot < handles.size(); ++slot) {
        std::shared_ptr<RigidBody>& handle = handles[slot];
        if (!exists[slot]) {
            handle = nullptr;
        } else if (!handle || handle->GetId() != image.bodies.IdOf(slot)) {
            handle = std::make_shared<RigidBody>(RigidBody::Key(), simulation, image.bodies.IdOf(slot));
            handle->m_Simulation = nullptr;
        }
    }
}

void StateAccess::Handles::FindJoints(const std::vector<bool>& exists, const Simulation& simulation, Image& image) {
    auto& [changes, handles, generations] = image.jointHandles;
    handles = simulation.joints.All();
    handles.resize(exists.size());
    for (uint slot = 0; slot < handles.size(); ++slot) {
        std::shared_ptr<Joint>& handle = handles[slot];
        const JointId id = MakeJointId(slot, generations[slot]);
        if (!exists[slot]) {
            handle = nullptr;
        } else if (!handle || handle->GetId() != id || handle->GetType() != image.joints[slot].type) {
            handle = JointAccess::Make(image.joints[slot].type);
            JointAccess::SetId(*handle, id);
        }
    }
}

}  // namespace cairn::detail
