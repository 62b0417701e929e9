#include <cairn/engine.h>

#include "physics/hardening/monkey.h"
#include "support/soundness.h"

#include <random>

namespace cairn::test {
namespace {

class RandomFrames : public testing::TestWithParam<unsigned> {
public:
    void EditEntities() {
        const std::vector<Body> bodies = engine.GetPhysicsSystem().GetBodies();
        Entity& entity = *entities[random() % entities.size()];
        switch (random() % 8) {
            case 0: return entity.Destroy();
            case 1: return entity.SetActive(random() % 2 == 0);
            case 2:
                return void(entity.AddComponent<MeshComponent>(random() % 2 == 0 ? Mesh::Tube() : nullptr, Color{}));
            case 3: return entity.SetPose({vec3(random() % 2 == 0 ? NAN : 1e30f)});
            default:
                entities.push_back(engine.CreateEntity());
                entities.back()->AddComponent<BodyComponent>(
                    bodies.empty() ? nullptr : bodies[random() % bodies.size()], Color{});
        }
    }

    Engine engine{{.size = {32, 24}, .headless = true, .quality = RenderQuality::Draft, .physics = {.threadCount = 1}}};
    std::vector<std::shared_ptr<Entity>> entities{engine.CreateEntity()};
    std::mt19937 random{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, RandomFrames, testing::ValuesIn(MonkeySeeds()), testing::PrintToStringParamName());

TEST_P(RandomFrames, AreDrawnWhateverIsDoneToTheWorldAndItsEntities) {
    ASSERT_TRUE(engine.Initialize());
    Monkey monkey(engine.GetPhysicsSystem(), GetParam(), RarityOf(GetParam()));
    for (int frame = 1; frame <= 200 && !HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        engine.BeginFrame();
        for (int call = 0; call < 5; ++call) monkey.Act();
        EditEntities();
        engine.EndFrame();
        EXPECT_EQ(FindUnsoundness(engine.GetPhysicsSystem()), "");
        if (frame % 20 == 0) {
            EXPECT_EQ(engine.Capture().pixels.size(), 32U * 24U);
        }
    }
}

}  // namespace
}  // namespace cairn::test
