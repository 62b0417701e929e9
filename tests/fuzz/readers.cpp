#include "fuzz/readers.h"

#include "core/bytes.h"
#include "engine/process.h"
#include "support/soundness.h"

#include <cairn/gltf.h>

#include <algorithm>
#include <fstream>
#include <map>

namespace cairn::test {
namespace {

using Bytes = std::vector<std::byte>;

constexpr std::size_t kLengthAt = 8;
constexpr std::size_t kLeastEnvelope = 20;

// Returns the length of the first envelope, which is all the bytes unless it may have others after it.
std::size_t Seal(std::span<std::byte> bytes, bool alone) {
    if (bytes.size() < kLeastEnvelope) return bytes.size();
    std::uint64_t length = 0;
    std::memcpy(&length, &bytes[kLengthAt], sizeof length);
    if (alone || length < kLeastEnvelope || length > bytes.size()) length = bytes.size();
    std::memcpy(&bytes[kLengthAt], &length, sizeof length);
    const std::uint32_t crc = detail::Crc32(bytes.first(length - sizeof crc));
    std::memcpy(&bytes[length - sizeof crc], &crc, sizeof crc);
    return length;
}

std::filesystem::path AsFile(const Bytes& bytes) {
    static const TemporaryFolder kFolder;
    std::filesystem::path path = kFolder.GetPath() / "input";
    std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    return path;
}

struct QuietSystem : PhysicsSystem {
    QuietSystem() : PhysicsSystem({.threadCount = 1}) {
        SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    }

    Reading Play() {
        RaycastHit hit;
        for (int step = 0; step < 2; ++step) {
            Step();
            Raycast({0.1f, 10, 0.2f}, {0, -1, 0}, 20, hit);
        }
        return {true, FindUnsoundness(*this)};
    }
};

Reading Refusal(const std::string& error) {
    return {false, error.empty() || error.find('\n') != std::string::npos ? "the error is not one line: " + error : ""};
}

template <class Shape>
Reading ReadShape(Bytes bytes) {
    Seal(bytes, true);
    const Result<Shape> loaded = Shape::TryLoad(bytes);
    if (!loaded) return Refusal(loaded.error);
    if (!Shape::TryLoad(loaded.value->Save())) return {true, "it does not load once it has been saved again"};
    if (loaded.value->GetMesh()->indices.empty()) return {true, "it has nothing to draw"};
    QuietSystem physics;
    physics.CreateRigidBody({.collider = loaded.value});
    physics.CreateRigidBody({.collider = std::make_shared<BoxCollider>(glm::vec3(0.5f)), .position = {0, 0.9f, 0}});
    return physics.Play();
}

Reading ReadSnapshot(Bytes bytes) {
    Seal(bytes, true);
    QuietSystem physics;
    const Result<Snapshot> loaded = physics.TryLoadSnapshot(bytes);
    if (!loaded) return Refusal(loaded.error);
    if (!physics.RestoreSnapshot(*loaded.value)) return {true, "it cannot be restored"};
    physics.SetGravity({0, -9, 0});  // which wakes everything
    return physics.Play();
}

Reading ReadCache(Bytes bytes) {
    for (std::size_t at = 0; at < bytes.size();) at += Seal(std::span(bytes).subspan(at), false);
    const Result<PointCacheFile> file = PointCacheFile::TryOpen(AsFile(bytes));
    if (!file) return Refusal(file.error);
    for (std::size_t frame = 0; frame < file.value->GetFrameCount(); ++frame) {
        if (const auto poses = file.value->TryGetFrame(frame); !poses) return Refusal(poses.error);
    }
    const Result<std::vector<CachedPose>> poses = file.value->TrySample(0.5 * file.value->GetTimeStep());
    if (!poses) return {true, "its frames can be read but not blended: " + poses.error};
    return {true, std::ranges::all_of(*poses.value, IsFinite, &CachedPose::position) ? "" : "a pose is not finite"};
}

Reading ReadGltf(Bytes bytes) {  // NOLINT(performance-unnecessary-value-param)
    const std::filesystem::path path = AsFile(bytes);
    if (const auto collider = gltf::TryLoadCollider(path); !collider && collider.error.empty()) return Refusal("");
    QuietSystem physics;
    const Result<gltf::Scene> scene = gltf::TryLoad(physics, path, {.plainMeshesCollide = true});
    if (!scene) return physics.GetBodies().empty() ? Refusal(scene.error) : Reading{false, "it left bodies behind"};
    scene.value->Animate(0.5);
    static_cast<void>(scene.value->ReadVisuals());
    static_cast<void>(scene.value->GetNodePoses(0.25));
    return physics.Play();
}

}  // namespace

Reading Read(std::string_view format, std::span<const std::byte> bytes) {
    static const std::map<std::string_view, Reading (*)(Bytes)> kReaders{{"mesh", ReadShape<MeshCollider>},
                                                                         {"hull", ReadShape<ConvexHullCollider>},
                                                                         {"snapshot", ReadSnapshot},
                                                                         {"cache", ReadCache},
                                                                         {"gltf", ReadGltf}};
    return kReaders.at(format)({bytes.begin(), bytes.end()});
}

}  // namespace cairn::test
