#include "scenes/ruin.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr glm::ivec3 kBays{3, 5, 2};
constexpr glm::vec3 kBay{3.5f, 3, 3.5f};  // In metres, as are the next two.
constexpr float kHalfColumn = 0.22f;
constexpr float kSlab = 0.28f;
constexpr int kFuseSteps = 60;
constexpr int kStepsBetweenRows = 12;

class Demolition : public Scene {
public:
    explicit Demolition(Engine& engine) : Scene(engine), m_Building(GetPhysics()) {
        const glm::vec3 margin(kHalfColumn, 0, kHalfColumn);
        for (int storey = 0; storey < kBays.y; ++storey) {
            for (int i = 0; i < (kBays.x + 1) * (kBays.z + 1); ++i) {
                const glm::vec3 foot = FootOf({i % (kBays.x + 1), storey, i / (kBays.x + 1)});
                m_Building.AddBlock(foot - margin, foot + margin + glm::vec3(0, kBay.y - kSlab, 0), 5, kSand, kClay);
            }
            m_Building.AddBlock(FootOf({0, storey + 1, 0}) - margin - glm::vec3(0, kSlab, 0),
                                FootOf({kBays.x, storey + 1, kBays.z}) + margin, 90,
                                Gradient(0.25f * static_cast<float>(storey) / kBays.y), kOchre);
        }
        m_Building.Raise({.strength = 2.5e6f, .toughness = 1000});  // Plain concrete.
    }

    // The ground floor goes row by row, so the building leans as it falls. The last row is left as a hinge.
    void BeforeStep(int step) override {
        const int row = (step - kFuseSteps) / kStepsBetweenRows;
        if (step < kFuseSteps || (step - kFuseSteps) % kStepsBetweenRows != 0 || row >= kBays.x) return;
        for (int z = 0; z <= kBays.z; ++z) Blast(FootOf({kBays.x - row, 0, z}) + glm::vec3(-0.5f, 1.3f, 0.2f));
    }

    void OnClick(const Ray& ray) override {
        if (const std::optional<RaycastHit> hit = Pick(ray)) Blast(hit->point + 0.3f * hit->normal);
    }
    void Draw(DrawList& list) const override { m_Building.Draw(list); }

private:
    static glm::vec3 FootOf(const glm::ivec3& place) {
        return kBay * (glm::vec3(place) - glm::vec3(kBays.x, 0, kBays.z) / 2.0f);
    }

    void Blast(const glm::vec3& center) { GetPhysics().ApplyRadialImpulse(center, 2.2f, 9000); }

    Ruin m_Building;
};

}  // namespace

const SceneInfo kDemolition{.name = "demolition",
                            .summary = "A building of 750 glued pieces, brought down by charges",
                            .clickAction = "set off a charge",
                            .view = {.target = {2, 5.5f, 0}, .distance = 32, .yaw = 0.35f, .pitch = 0.2f},
                            .showcaseStep = kFuseSteps + 100,
                            .create = CreateScene<Demolition>};

}  // namespace cairn::sandbox
