#include <imgui.h>

#include <cmath>
#include <vector>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr int kLayers = 10;
constexpr float kSpacing = 1.1f;  // In metres.
constexpr float kSlope = 0.6f;    // In radians, which is more than friction can hold.
constexpr int kFirstCount = 4'000;
constexpr int kMostCount = 1'000'000;

/// Its boxes are not entities, so the host never works out where to draw one that the GPU has stepped.
class Avalanche : public Scene {
public:
    explicit Avalanche(Engine& engine) : Scene(engine) { Build(); }
    ~Avalanche() override { Clear(); }
    Avalanche(const Avalanche&) = delete;
    Avalanche& operator=(const Avalanche&) = delete;

    void ShowControls() override {
        ImGui::SliderInt("Boxes", &m_Count, 100, kMostCount, "%d",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
        if (!ImGui::IsItemDeactivatedAfterEdit()) return;
        Clear();
        Build();
    }

    void Draw(DrawList& /*list*/) const override {
        for (const auto& [body, color] : m_Blocks) GetEngine().DrawBody(*body, color);
    }

private:
    struct Block {
        std::shared_ptr<RigidBody> body;
        Color color;
    };

    /// A square slab of boxes, on a hill whose foot is at the origin.
    void Build() {
        const int side = static_cast<int>(std::ceil(std::sqrt(static_cast<float>(m_Count) / kLayers)));
        const float width = static_cast<float>(side) * kSpacing;
        const Pose foot{glm::vec3(0), glm::angleAxis(kSlope, glm::vec3(1, 0, 0))};
        const glm::vec3 hill = width * glm::vec3(0.7f, 0.1f, 0.75f);
        m_Blocks.reserve(static_cast<std::size_t>(m_Count) + 1);
        m_Blocks.push_back({GetPhysics().CreateRigidBody({.collider = std::make_shared<BoxCollider>(hill),
                                                          .type = BodyType::Static,
                                                          .position = foot.Moved(hill * glm::vec3(0, -1, -1)).position,
                                                          .rotation = foot.rotation}),
                            kSand});

        const auto cube = std::make_shared<BoxCollider>(glm::vec3(0.5f));
        for (int i = 0; i < m_Count; ++i) {
            const int layer = i / (side * side);
            const glm::vec3 cell(i % side, layer, i / side % side);
            const glm::vec3 place = kSpacing * (cell + 0.5f) - width * glm::vec3(0.5f, 0, 1.45f);
            const glm::vec3 jitter(Random(-0.04f, 0.04f), 0, Random(-0.04f, 0.04f));
            m_Blocks.push_back({GetPhysics().CreateRigidBody({.collider = cube,
                                                              .position = foot.Moved(place + jitter).position,
                                                              .rotation = foot.rotation,
                                                              .material = {.restitution = 0}}),
                                Gradient(static_cast<float>(layer) / (kLayers - 1))});
        }
    }

    void Clear() {
        for (const Block& block : m_Blocks) {
            if (block.body->IsValid()) GetPhysics().DestroyRigidBody(block.body);
        }
        m_Blocks.clear();
    }

    int m_Count = kFirstCount;
    std::vector<Block> m_Blocks;
};

}  // namespace

const SceneInfo kAvalanche{.name = "avalanche",
                           .summary = "Up to a million boxes that tumble down a hill; try it with the GPU",
                           .clickAction = nullptr,
                           .view = {.target = {0, 8, -6}, .distance = 62, .yaw = 0.9f, .pitch = 0.3f},
                           .showcaseStep = 170,
                           .create = CreateScene<Avalanche>};

}  // namespace cairn::sandbox
