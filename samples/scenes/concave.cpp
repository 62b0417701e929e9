#include <cmath>

#include "meshes/props.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

constexpr int kRings = 6;
constexpr float kRingRadius = 0.4f;  // In metres, to the middle of the tube.
constexpr float kTubeRadius = 0.1f;
constexpr int kMarbles = 150;

class Concave : public Scene {
public:
    explicit Concave(Engine& engine) : Scene(engine) {
        // The chain starts level, hanging from its first ring, and swings down.
        const std::shared_ptr<Collider> ring = Decompose(samples::Torus(kRingRadius, kTubeRadius)).collider;
        const glm::vec3 top{-1.6f, 3.7f, -0.6f};
        for (int i = 0; i < kRings; ++i) {
            const auto place = static_cast<float>(i);
            const Pose pose{top - glm::vec3(0.58f * place, 0, 0),
                            glm::angleAxis(glm::half_pi<float>() * (place + 1), glm::vec3(1, 0, 0))};
            const std::shared_ptr<RigidBody> body = AddBody(ring, pose, Gradient(place / (kRings - 1)));
            body->SetLinearDamping(0.3f);
            if (i == 0) body->SetType(BodyType::Static);
        }
        AddBody(Decompose(samples::Cup(1, 1.3f, 0.1f, 0.7f)).collider, {kCup}, kTeal)->SetMass(20);
    }

    void BeforeStep(int step) override {
        if (step >= kMarbles) return;
        const float turn = 2.4f * static_cast<float>(step);
        Drop(kCup + glm::vec3(0.5f * std::cos(turn), 2.4f, 0.5f * std::sin(turn)), {0, -3, 0});
    }

    void OnClick(const Ray& ray) override { Drop(ray.origin + ray.direction, 15.0f * ray.direction); }

private:
    static constexpr glm::vec3 kCup{1.4f, 0, 0.6f};

    void Drop(const glm::vec3& from, const glm::vec3& velocity) {
        const std::shared_ptr<RigidBody> marble = AddBody(m_Marble, {from}, Gradient(Random(0.5f, 1)));
        marble->SetMass(0.1f);
        marble->SetLinearVelocity(velocity);
    }

    std::shared_ptr<SphereCollider> m_Marble = std::make_shared<SphereCollider>(0.11f);
};

}  // namespace

const SceneInfo kConcave{.name = "concave",
                         .summary = "Interlocked rings and a cup of marbles, each mesh cut into convex hulls",
                         .clickAction = "throw a marble",
                         .view = {.target = {0, 2, 0}, .distance = 8.5f, .yaw = 0.25f, .pitch = 0.42f},
                         .showcaseStep = 240,
                         .create = CreateScene<Concave>};

}  // namespace cairn::sandbox
