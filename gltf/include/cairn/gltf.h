// glTF 2.0 files, .gltf or .glb, with KHR_physics_rigid_bodies and KHR_implicit_shapes.
//
// An error is a std::runtime_error of one line, which names the file and the place in it. Each function that reads or
// writes a file also has a Try form, which returns that line instead.
#pragma once

#include <cairn/physics.h>

#include <cairn/math.h>
#include <cairn/pose.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cairn::gltf {

/// What Load() takes from a file, and what it assumes where the file is silent.
struct LoadSettings {
    /// The index of the scene to load. With none, it is the file's default.
    std::optional<std::size_t> scene{};
    /// The index of the one animation to play. With none, they all play at once.
    std::optional<std::size_t> animation{};
    /// Gives a mass to a motion that states none, in kg/m³.
    float density = 1000;
    /// For friction, and for restitution, if none of the file's materials names a rule for it.
    CombineRule combineRule = CombineRule::Average;
    /// Whether a mesh with no physics on it or above it collides as it is drawn, as in a level from any modeller.
    bool plainMeshesCollide = false;
    /// Whether a file that Save() wrote sets the system's gravity. No other file has any.
    bool setGravity = true;
};

/// A body that a node gave rise to.
struct NodeBody {
    std::size_t node = 0;             ///< Its index in the file.
    std::string name;                 ///< The node's; it may be empty.
    std::shared_ptr<RigidBody> body;  ///< In the system that was loaded into.
    /// The node has a `motion`, and this body's pose is the node's. Others are static, animated or carried.
    bool hasMotion = false;
    /// It is a trigger, or a part with a filter of its own, and has the pose of the last body before it that is not.
    bool carried = false;
};

/// A joint that a node gave rise to. Some give more than one.
struct NodeJoint {
    std::size_t node = 0;          ///< Its index in the file.
    std::string name;              ///< The node's; it may be empty.
    std::shared_ptr<Joint> joint;  ///< In the system that was loaded into.
};

/// One primitive of a node's mesh, to draw.
struct Visual {
    std::size_t node = 0;                      ///< Its index in the file.
    std::shared_ptr<RigidBody> body;           ///< The one that it is fixed to, or null.
    std::shared_ptr<const TriangleMesh> mesh;  ///< About the node's pose, with its scale applied.
    glm::vec4 color{1};                        ///< The material's base colour and opacity, in linear light.
};

/// What Load() made. The bodies and joints belong to their system, and stay in it when this is destroyed.
class Scene {
public:
    ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// In the order of their nodes, each followed by those that it carries.
    [[nodiscard]] std::span<const NodeBody> GetBodies() const;
    /// In the order of their nodes.
    [[nodiscard]] std::span<const NodeJoint> GetJoints() const;
    /// The first body whose node has this name, or null.
    [[nodiscard]] std::shared_ptr<RigidBody> FindBody(std::string_view name) const;
    /// The bit that one of the file's collision systems was given, or 0.
    [[nodiscard]] std::uint32_t GetCollisionGroup(std::string_view system) const;
    /// One line for each thing that was left out or approximated.
    [[nodiscard]] std::span<const std::string> GetWarnings() const;

    /// The time of the last key that moves a node, in seconds.
    [[nodiscard]] double GetAnimationDuration() const;
    /// Sends the animated bodies to where they are at this time, in seconds. Call it before each Step() or Update(),
    /// with the time that it will end at.
    void Animate(double time);

    /// The scene's meshes. `warnings`, unless it is null, receives a line for each that cannot be read.
    [[nodiscard]] std::vector<Visual> ReadVisuals(std::vector<std::string>* warnings = nullptr) const;
    /// Every node, by index, with the animations at this time, in seconds. A body stands as `recorded` says, which is
    /// in order of id, and otherwise at its interpolated pose.
    [[nodiscard]] std::vector<Pose> GetNodePoses(double time, std::span<const CachedPose> recorded = {}) const;

    /// Writes the file again, as Save() does, with a recording of its bodies as an animation. Frame 0 is time 0.
    /// It refuses to replace the scene's own file, or one that the scene reads.
    // NOLINTNEXTLINE(modernize-use-nodiscard): it returns only warnings
    std::vector<std::string> SaveBake(const Recording& recording, const std::filesystem::path& path) const;
    /// The same, but it returns the error.
    [[nodiscard]] Result<std::vector<std::string>> TrySaveBake(const Recording& recording,
                                                               const std::filesystem::path& path) const;

    /// Not part of the interface.
    struct Data;

private:
    friend std::shared_ptr<Scene> Load(PhysicsSystem& physics, const std::filesystem::path& path,
                                       const LoadSettings& settings);
    explicit Scene(std::unique_ptr<Data> data);

    std::unique_ptr<Data> m_Data;
};

/// Adds a file's bodies and joints to a system. If it throws, the system is as it was.
std::shared_ptr<Scene> Load(PhysicsSystem& physics, const std::filesystem::path& path,
                            const LoadSettings& settings = {});
/// The same, but it returns the error.
[[nodiscard]] Result<Scene> TryLoad(PhysicsSystem& physics, const std::filesystem::path& path,
                                    const LoadSettings& settings = {});

/// What LoadCollider() takes from a file.
struct ColliderSettings {
    /// A node, with its scale and all below it, or else a mesh. With none, it is every mesh of the scene, as placed.
    std::string name{};
    /// Whether to make a ConvexHullCollider, and not a MeshCollider.
    bool convexHull = false;
    /// Receives a line for each thing that was left out, unless it is null.
    std::vector<std::string>* warnings = nullptr;
};

/// The triangles of any glTF file as one collider, in metres.
[[nodiscard]] std::shared_ptr<Collider> LoadCollider(const std::filesystem::path& path,
                                                     const ColliderSettings& settings = {});
/// The same, but it returns the error.
[[nodiscard]] Result<Collider> TryLoadCollider(const std::filesystem::path& path,
                                               const ColliderSettings& settings = {});

/// What Save() adds to a file.
struct SaveSettings {
    /// Gives a body's node its name, unless it is empty.
    std::function<std::string(const RigidBody& body)> nameOf{};
};

/// Writes a system's bodies and joints as they are now, whole or not at all: as JSON if the name ends in .gltf, and
/// otherwise as a .glb. Node i is body i of GetBodies(). Returns a line for each thing that a file cannot hold.
std::vector<std::string> Save(const PhysicsSystem& physics, const std::filesystem::path& path,
                              const SaveSettings& settings = {});
/// The same, but it returns the error.
[[nodiscard]] Result<std::vector<std::string>> TrySave(const PhysicsSystem& physics, const std::filesystem::path& path,
                                                       const SaveSettings& settings = {});

}  // namespace cairn::gltf
