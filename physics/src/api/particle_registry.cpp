#include "api/particle_registry.h"

#include "api/ownership.h"
#include "api/particle_call.h"

#include <algorithm>

namespace cairn::detail {

ParticleRegistry::~ParticleRegistry() {
    for (const std::shared_ptr<ParticleSystem>& handle : m_Handles) {
        if (handle) handle->m_Simulation = nullptr;
    }
}

std::shared_ptr<ParticleSystem> ParticleRegistry::Create(const ParticleSettings& settings) {
    if (!ParticleCall::ToEdit(&m_Simulation, kNone, "PhysicsSystem::CreateParticleSystem").Accepts(settings)) {
        return std::make_shared<ParticleSystem>(ParticleSystem::Key(), nullptr, kNone);
    }
    const auto slot = static_cast<uint>(std::ranges::find(m_Handles, nullptr) - m_Handles.begin());
    std::vector<ParticleSet>& sets = m_Simulation.world.particleSets;
    const ScopedMemory memory(m_Simulation.world.memory);
    if (slot == m_Handles.size()) m_Handles.emplace_back();
    sets.resize(m_Handles.size());
    sets[slot] = ParticleSet();
    sets[slot].settings = settings;
    return m_Handles[slot] = std::make_shared<ParticleSystem>(ParticleSystem::Key(), &m_Simulation, slot);
}

void ParticleRegistry::Destroy(const std::shared_ptr<ParticleSystem>& system) {
    if (system && system->m_Simulation == &m_Simulation) {
        Destroy(system->m_Slot);
        return;
    }
    m_Simulation.log.Reject("PhysicsSystem::DestroyParticleSystem", {},
                            WhyNotOwned("the particle system", system.get()));
}

// Slots at the end are given up, so a world whose sets are all gone has none.
void ParticleRegistry::Destroy(uint slot) {
    std::vector<ParticleSet>& sets = m_Simulation.world.particleSets;
    for (const Neighbor& neighbor : sets[slot].neighbors) {
        if (IsDynamic(m_Simulation.world.bodies.surfaces[neighbor.body]))
            m_Simulation.editor.Note(neighbor.body, Edit::Motion);
    }
    sets[slot] = ParticleSet();
    std::exchange(m_Handles[slot], nullptr)->m_Simulation = nullptr;
    while (!m_Handles.empty() && !m_Handles.back()) {
        m_Handles.pop_back();
        sets.pop_back();
    }
}

void ParticleRegistry::DestroyAll() {
    while (!m_Handles.empty()) Destroy(static_cast<uint>(m_Handles.size()) - 1);
}

void ParticleRegistry::FollowEdits() {
    const Bodies& bodies = m_Simulation.world.bodies;
    if (bodies.edited.IsEmpty()) return;
    for (ParticleSet& set : m_Simulation.world.particleSets) {
        // From the last, since detaching moves the last into the gap.
        for (uint index = set.attachments.Size(); index-- > 0;) {
            Attachment& attachment = set.attachments[index];
            if (bodies.edits[attachment.body] < Edit::Contact) continue;
            set.Wake();
            if (!m_Simulation.HandleOf(attachment.body)) {
                set.Detach(attachment.particle);
                continue;
            }
            const BodyState& state = bodies.states[attachment.body];
            attachment.anchor = AnchorOf(m_Simulation, attachment);
            set.Place(attachment.particle, state.center + Rotate(state.rotation, attachment.anchor));
        }
    }
}

}  // namespace cairn::detail
