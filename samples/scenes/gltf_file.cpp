#include <cairn/gltf.h>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <iostream>
#include <limits>
#include <map>
#include <set>

#include "sandbox/timeline.h"
#include "scenes/scenes.h"
#include "shading.h"

namespace cairn::sandbox {
namespace {

constexpr float kPokeSpeed = 4;  // in m/s
constexpr detail::Shading kShading{.creaseCosine = 0.85f, .finish = Finish::Matte};
/// The view is fitted to what is smaller than this, in metres, and so not to an endless plane.
constexpr float kLargestSubject = 5000;

Color ToColor(const glm::vec3& linear) {
    constexpr float kWhitest = 0.8f;  // so that a white surface still shows its shape in the sun
    const glm::vec3 levels = glm::round(255.0f * glm::convertLinearToSRGB(linear * kWhitest));
    return {static_cast<std::uint8_t>(levels.r), static_cast<std::uint8_t>(levels.g),
            static_cast<std::uint8_t>(levels.b)};
}

std::shared_ptr<const Mesh> MeshOf(const Collider& collider) {
    TriangleMesh triangles = *collider.GetMesh();
    const glm::vec3 scale = collider.GetScale();
    for (glm::vec3& vertex : triangles.vertices)
        vertex = collider.GetOffset() + collider.GetRotation() * (scale * vertex);
    if (scale.x * scale.y * scale.z < 0) std::ranges::reverse(triangles.indices);
    return detail::Shade(triangles, kShading);
}

void Warn(std::span<const std::string> lines) {
    for (const std::string& line : lines) std::cerr << "cairn-sandbox: " << line << '\n';
}

class GltfFile : public Scene {
public:
    GltfFile(Engine& engine, const std::filesystem::path& path)
        : Scene(engine, Ground::None),
          m_Gravity(GetPhysics().GetGravity()),
          m_File(gltf::Load(GetPhysics(), path)),
          m_Timeline(GetPhysics(), [this](double time) { m_File->Animate(time); }) {
        Warn(m_File->GetWarnings());
        for (const gltf::NodeBody& made : m_File->GetBodies()) Adopt(made.body, std::nullopt);
        AddPieces();
    }
    ~GltfFile() override { GetPhysics().SetGravity(m_Gravity); }

    void Step() override { m_Timeline.Step(); }
    void Update(float deltaTime) override { m_Timeline.Play(deltaTime); }
    void ShowControls() override { m_Timeline.Show(); }

    /// A hand's pull could not be simulated again when the timeline goes back.
    [[nodiscard]] std::unique_ptr<Grip> Grab(const Ray& /*ray*/) override { return nullptr; }

    void OnClick(const Ray& ray) override {
        const std::optional<RaycastHit> hit = Pick(ray);
        if (!hit || hit->body->GetInverseMass() == 0) return;
        m_Timeline.Edit(
            [&] { hit->body->ApplyImpulse(kPokeSpeed * hit->body->GetMass() * ray.direction, hit->point); });
    }

    void Draw(DrawList& list) const override {
        const std::vector<Pose> poses = m_File->GetNodePoses(m_Timeline.GetTime(), m_Timeline.GetPoses());
        for (const auto& [node, mesh, color] : m_Pieces) list.AddMesh(mesh, poses[node], glm::vec3(1), color);
    }

    void FitView(OrbitCamera& view) const override {
        const std::vector<Pose> poses = m_File->GetNodePoses(0);
        glm::vec3 low(std::numeric_limits<float>::max());
        glm::vec3 high = -low;
        for (const auto& [node, mesh, color] : m_Pieces) {
            for (const Vertex& vertex : mesh->GetVertices()) {
                if (glm::length(vertex.position) > kLargestSubject) continue;
                const glm::vec3 point = poses[node].Moved(vertex.position).position;
                low = glm::min(low, point);
                high = glm::max(high, point);
            }
        }
        if (low.x > high.x) return;
        view.target = (low + high) / 2.0f;
        view.distance = std::max(1.3f * glm::distance(low, high), 1.0f);
    }

private:
    struct Piece {
        std::size_t node;
        std::shared_ptr<const Mesh> mesh;
        Color color;
    };

    /// The file's own meshes, and the colliders of the bodies that have none.
    void AddPieces() {
        std::vector<std::string> warnings;
        std::map<const void*, std::shared_ptr<const Mesh>> meshes;  // by their triangles or their collider
        std::set<const RigidBody*> drawn;
        const std::vector<gltf::Visual> visuals = m_File->ReadVisuals(&warnings);
        Warn(warnings);
        for (const auto& [node, body, triangles, color] : visuals) {
            std::shared_ptr<const Mesh>& mesh = meshes[triangles.get()];
            if (!mesh) mesh = detail::Shade(*triangles, kShading);
            if (mesh) m_Pieces.push_back({node, mesh, ToColor(color)});
            drawn.insert(body.get());
        }
        const gltf::NodeBody* owner = nullptr;
        for (const gltf::NodeBody& made : m_File->GetBodies()) {
            if (!made.carried) owner = &made;
            const std::shared_ptr<Collider> collider = made.body->GetCollider();
            if (owner == nullptr || !collider || made.body->IsSensor() || drawn.contains(owner->body.get())) continue;
            std::shared_ptr<const Mesh>& mesh = meshes[collider.get()];
            if (!mesh) mesh = MeshOf(*collider);
            if (mesh) m_Pieces.push_back({owner->node, mesh, owner->hasMotion ? kClay : kSand});
        }
    }

    glm::vec3 m_Gravity;  // as it was before the file set its own
    std::shared_ptr<gltf::Scene> m_File;
    Timeline m_Timeline;
    std::vector<Piece> m_Pieces;
};

}  // namespace

const SceneInfo kGltfFile{.name = "file",
                          .summary = "A glTF file",
                          .clickAction = "poke a body",
                          .view = {.distance = 10, .yaw = 0.3f, .pitch = 0.4f},
                          .picksUp = false,
                          .showcaseStep = 60,
                          .create = nullptr};

std::unique_ptr<Scene> CreateFileScene(Engine& engine, const std::filesystem::path& path) {
    return std::make_unique<GltfFile>(engine, path);
}

}  // namespace cairn::sandbox
