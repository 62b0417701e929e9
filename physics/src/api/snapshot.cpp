// Snapshot, and the calls of PhysicsSystem that save, restore and load one.
#include <cairn/physics/snapshot.h>

#include "core/attempt.h"
#include "state/image.h"

namespace cairn {

std::uint64_t Snapshot::GetStepCount() const { return IsValid() ? std::get<PhysicsStats>(m_Image->world).steps : 0; }

std::vector<std::byte> Snapshot::Save() const {
    return IsValid() ? detail::WriteImage(*m_Image) : std::vector<std::byte>();
}

Snapshot PhysicsSystem::SaveSnapshot() {
    Snapshot snapshot;
    SaveSnapshot(snapshot);
    return snapshot;
}

void PhysicsSystem::SaveSnapshot(Snapshot& snapshot) {
    if (!m_Simulation->MayEdit("PhysicsSystem::SaveSnapshot")) return;
    // It is empty meanwhile, so that running out of memory cannot leave half of one.
    std::shared_ptr<detail::Image> image = std::move(snapshot.m_Image);
    if (image.use_count() != 1) image = std::make_shared<detail::Image>();
    detail::SaveImage(*m_Simulation, *image);
    snapshot.m_Image = std::move(image);
}

bool PhysicsSystem::RestoreSnapshot(const Snapshot& snapshot) {
    constexpr std::string_view kCall = "PhysicsSystem::RestoreSnapshot";
    detail::Simulation& simulation = *m_Simulation;
    if (!simulation.MayEdit(kCall)) return false;
    if (simulation.IsStepping()) {
        simulation.log.Reject(kCall, {}, "it cannot be called from a step's callback");
    } else if (!snapshot.IsValid()) {
        simulation.log.Reject(kCall, {}, "the snapshot is empty");
    } else if (snapshot.m_Image->system != simulation.identity) {
        simulation.log.Reject(kCall, {}, "the snapshot is another system's; pass its bytes to LoadSnapshot()");
    } else {
        detail::RestoreImage(*snapshot.m_Image, simulation);
        return true;
    }
    return false;
}

Snapshot PhysicsSystem::LoadSnapshot(std::span<const std::byte> bytes, const SnapshotAssets& assets) const {
    Snapshot snapshot;
    snapshot.m_Image = std::make_shared<detail::Image>();
    detail::ReadImage(bytes, *m_Simulation, assets, *snapshot.m_Image);
    return snapshot;
}

Result<Snapshot> PhysicsSystem::TryLoadSnapshot(std::span<const std::byte> bytes, const SnapshotAssets& assets) const {
    return detail::AttemptValue([&] { return LoadSnapshot(bytes, assets); });
}

}  // namespace cairn
