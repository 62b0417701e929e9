// A snapshot's bytes as a file, for saved games. An error is a std::runtime_error of one line, which names the file.
#pragma once

#include <cairn/physics/result.h>
#include <cairn/physics/snapshot.h>

#include <filesystem>

namespace cairn {

class PhysicsSystem;

/// Writes it whole or not at all, so a failure leaves an old file as it was. Any thread may call it.
void SaveSnapshotFile(const Snapshot& snapshot, const std::filesystem::path& path);
/// The same, but it returns the error.
[[nodiscard]] Result<void> TrySaveSnapshotFile(const Snapshot& snapshot, const std::filesystem::path& path);

/// As PhysicsSystem::LoadSnapshot(): the result is for that system to restore, and nothing changes until it does.
[[nodiscard]] Snapshot LoadSnapshotFile(const PhysicsSystem& physics, const std::filesystem::path& path,
                                        const SnapshotAssets& assets = {});
/// The same, but it returns the error.
[[nodiscard]] Result<Snapshot> TryLoadSnapshotFile(const PhysicsSystem& physics, const std::filesystem::path& path,
                                                   const SnapshotAssets& assets = {});

}  // namespace cairn
