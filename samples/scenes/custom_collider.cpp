#include <array>
#include <cmath>

#include "colliders/superellipsoid.h"
#include "colliders/voxel_terrain.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

using samples::Superellipsoid;
using samples::VoxelTerrain;

constexpr glm::ivec3 kVoxels{40, 12, 32};
constexpr float kVoxelSize = 0.5f;
constexpr glm::vec3 kCorner{-10, 0, -8};
constexpr int kFirstDigStep = 120;
constexpr int kStepsBetweenDigs = 10;
constexpr int kDigs = 9;

bool IsUnderground(const glm::vec3& p) {
    return p.y < 2.4f + 0.9f * std::sin(0.33f * p.x + 0.6f) * std::cos(0.3f * p.z) + 2.2f * std::exp(-0.3f * p.z);
}

class CustomCollider : public Scene {
public:
    explicit CustomCollider(Engine& engine) : Scene(engine) {
        AddBody(m_Terrain, {kCorner}, Color::FromHex(0x9C8468))->SetType(BodyType::Static);
        constexpr std::array kPowers{1.3f, 1.6f, 2.0f, 2.7f, 4.0f, 8.0f};
        for (std::size_t column = 0; column < kPowers.size(); ++column) {
            const float across = static_cast<float>(column) / (kPowers.size() - 1);
            const auto shape = std::make_shared<Superellipsoid>(glm::vec3(0.8f, 0.5f, 0.65f), kPowers[column]);
            for (const float z : {-5.0f, -2.5f, 0.0f, 2.5f, 5.0f}) {
                const Pose pose{{14 * across - 7 + Random(-0.5f, 0.5f), 6, z}, RandomRotation()};
                AddBody(shape, pose, Gradient(across < 0.5f ? 0.8f * across : 0.2f + 0.8f * across))
                    ->SetAngularDamping(1);
            }
        }
    }

    /// A trench eats its way in from the front.
    void BeforeStep(int step) override {
        const int dig = (step - kFirstDigStep) / kStepsBetweenDigs;
        if (step < kFirstDigStep || dig >= kDigs || step % kStepsBetweenDigs != 0) return;
        const auto along = static_cast<float>(dig);
        m_Terrain->Dig(glm::vec3(2 - 0.35f * along, 2.6f, 8 - along) - kCorner, 2.1f);
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) m_Terrain->Dig(hit->point - kCorner, 1.2f);
    }

private:
    std::shared_ptr<VoxelTerrain> m_Terrain = std::make_shared<VoxelTerrain>(kVoxels, kVoxelSize, IsUnderground);
};

}  // namespace

const SceneInfo kCustomCollider{.name = "custom-collider",
                                .summary = "One-function superellipsoids on voxels that are dug from under them",
                                .clickAction = "dig",
                                .view = {.target = {0.8f, 0.8f, 0}, .distance = 27, .yaw = 0.45f, .pitch = 0.5f},
                                .showcaseStep = 260,
                                .create = CreateScene<CustomCollider>};

}  // namespace cairn::sandbox
