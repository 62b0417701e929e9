#include <cairn/physics/snapshot_file.h>

#include "core/atomic_file.h"
#include "core/attempt.h"
#include "core/in_file.h"

#include <cairn/physics/physics_system.h>

#include <fstream>

namespace cairn {
namespace {

void RequireSize(std::uint64_t bytes) {
    constexpr std::uint64_t kMostBytes = std::uint64_t{4} << 30;
    if (bytes > kMostBytes) throw std::runtime_error("it is over the limit of 4 GiB");
}

std::vector<std::byte> ReadWhole(const std::filesystem::path& path) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);  // only a regular file has one
    if (error) throw std::runtime_error(error.message());
    RequireSize(size);
    std::vector<std::byte> bytes(size);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        throw std::runtime_error("it cannot be read");
    return bytes;
}

}  // namespace

void SaveSnapshotFile(const Snapshot& snapshot, const std::filesystem::path& path) {
    detail::InFile(path, "", [&] {
        if (!snapshot.IsValid()) throw std::runtime_error("cannot write it: the snapshot is empty");
        const std::vector<std::byte> bytes = snapshot.Save();
        RequireSize(bytes.size());
        detail::AtomicFile file(path);
        file.Write(bytes);
        file.Commit();
    });
}

Result<void> TrySaveSnapshotFile(const Snapshot& snapshot, const std::filesystem::path& path) {
    return detail::AttemptValue([&] { SaveSnapshotFile(snapshot, path); });
}

Snapshot LoadSnapshotFile(const PhysicsSystem& physics, const std::filesystem::path& path,
                          const SnapshotAssets& assets) {
    return detail::InFile(path, "", [&] { return physics.LoadSnapshot(ReadWhole(path), assets); });
}

Result<Snapshot> TryLoadSnapshotFile(const PhysicsSystem& physics, const std::filesystem::path& path,
                                     const SnapshotAssets& assets) {
    return detail::AttemptValue([&] { return LoadSnapshotFile(physics, path, assets); });
}

}  // namespace cairn
