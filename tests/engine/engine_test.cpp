#include <cairn/engine.h>
#include <cairn/physics_vulkan.h>

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace cairn {
namespace {

EngineSettings Headless() { return {.size = {64, 48}, .headless = true}; }

/// Ends the run in its last frame, by calling Quit() or Shutdown().
class Countdown : public Component {
public:
    Countdown(int frames, void (Engine::*end)()) : m_Frames(frames), m_End(end) {}
    void Update(float /*deltaTime*/) override {
        if (--m_Frames == 0) (GetEntity().GetEngine().*m_End)();
    }

private:
    int m_Frames;
    void (Engine::*m_End)();
};

TEST(Engine, RunTakesOneStepForEachHeadlessFrame) {
    Engine engine(Headless());
    engine.CreateEntity()->AddComponent<Countdown>(100, &Engine::Quit);
    engine.Run();
    EXPECT_EQ(engine.GetPhysicsSystem().GetStats().steps, 100U);
    EXPECT_FALSE(engine.IsRunning());
}

TEST(Engine, AGamesOwnLoopIsAllThatSteps) {
    Engine engine(Headless());
    ASSERT_TRUE(engine.Initialize());
    for (int frame = 0; frame < 10; ++frame) {
        const float deltaTime = engine.BeginFrame();
        if (frame < 4) engine.GetPhysicsSystem().Update(deltaTime);
        engine.EndFrame();
    }
    EXPECT_EQ(engine.GetPhysicsSystem().GetStats().steps, 4U);
}

TEST(Engine, AComponentMayShutItDownAndItStartsAgain) {
    Engine engine(Headless());
    const auto body = engine.GetPhysicsSystem().CreateRigidBody();
    engine.CreateEntity()->AddComponent<Countdown>(3, &Engine::Shutdown);
    engine.Run();
    EXPECT_FALSE(body->IsValid());
    EXPECT_THROW((void)engine.Capture(), std::runtime_error);

    ASSERT_TRUE(engine.Initialize());
    engine.CreateEntity()->AddComponent<MeshComponent>(Mesh::Sphere(), Color::FromHex(0x00FF00), glm::vec3(4));
    engine.BeginFrame();
    engine.EndFrame();
    const Color middle = engine.Capture().At(32, 24);
    EXPECT_GT(middle.green, middle.red + 60);
}

TEST(Engine, DrawsFromTheDevicesPosesWhatItWouldFromTheHosts) {
    Engine engine(Headless());
    ASSERT_TRUE(engine.Initialize());
    PhysicsSystem& physics = engine.GetPhysicsSystem();
    const auto plank = physics.CreateRigidBody(
        {.collider = std::make_shared<BoxCollider>(glm::vec3(4, 0.5f, 1)), .position = {1, 3, 0}});
    plank->SetCenterOfMass({2, 0, 0});
    plank->SetAngularVelocity({2, 0, 8});
    const auto draw = [&] {
        engine.BeginFrame();
        engine.DrawBody(*plank, Color::FromHex(0x00FF00));
        engine.EndFrame();
        return engine.Capture();
    };
    physics.SetGPUAccelerationEnabled(true);
    const Picture start = draw();
    physics.Update(3.5f / 60);
    ASSERT_TRUE(FindVulkanPose(physics, *plank));
    const Picture fromDevice = draw();
    physics.SetGPUAccelerationEnabled(false);
    const Picture fromHost = draw();

    const auto differences = [&](const Picture& picture) {
        int count = 0;
        for (std::uint32_t i = 0; i < 64 * 48; ++i)
            count += std::abs(picture.At(i % 64, i / 64).red - fromHost.At(i % 64, i / 64).red) > 16 ? 1 : 0;
        return count;
    };
    EXPECT_LE(differences(fromDevice), 2);
    EXPECT_GT(differences(start), 30);
}

TEST(Engine, ThePhysicsRunsOnTheRenderersDeviceUntilShutdown) {
    Engine engine(Headless());
    ASSERT_TRUE(engine.Initialize());
    PhysicsSystem& physics = engine.GetPhysicsSystem();
    const auto ball = physics.CreateRigidBody();
    ball->SetCollider(std::make_shared<SphereCollider>(2.0f));
    ball->SetPosition({0, 3, 0});
    engine.CreateEntity()->AddComponent<BodyComponent>(ball, Color::FromHex(0x00FF00));
    engine.CreateEntity()->AddComponent<Countdown>(30, &Engine::Quit);
    physics.SetGPUAccelerationEnabled(true);
    engine.Run();
    EXPECT_EQ(physics.GetStats().gpuBodies, 1U);
    EXPECT_NEAR(ball->GetPosition().y, 3 - 9.81f * 0.5f * 0.5f / 2, 0.01f);
    const Color middle = engine.Capture().At(32, 20);
    EXPECT_GT(middle.green, middle.red + 60);

    engine.Shutdown();
    physics.SetGPUAccelerationEnabled(true);
    EXPECT_FALSE(physics.IsGPUAccelerationEnabled());
}

TEST(Engine, AccelerationThatIsTurnedOnBeforeInitializeStaysOn) {
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    Engine engine;
    engine.GetPhysicsSystem().SetGPUAccelerationEnabled(true);
    ASSERT_TRUE(engine.Initialize());
    EXPECT_TRUE(engine.GetPhysicsSystem().IsGPUAccelerationEnabled());
}

TEST(Engine, WithNoDisplayItIsHeadless) {
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "none", 1);
    Engine engine;
    ASSERT_TRUE(engine.Initialize());
    EXPECT_TRUE(engine.IsHeadless());
    EXPECT_TRUE(engine.IsRunning());
    EXPECT_FALSE(engine.GetDeviceName().empty());
}

TEST(Engine, WithNoDriverItSaysWhyAndThePhysicsStillWorks) {
    setenv("VK_DRIVER_FILES", "no_such_driver.json", 1);
    setenv("VK_ICD_FILENAMES", "no_such_driver.json", 1);
    std::vector<std::string> log;
    EngineSettings settings = Headless();
    settings.log = [&](LogLevel /*level*/, std::string_view message) { log.emplace_back(message); };
    Engine engine(settings);
    const bool initialized = engine.Initialize();
    unsetenv("VK_DRIVER_FILES");
    unsetenv("VK_ICD_FILENAMES");
    EXPECT_FALSE(initialized);
    ASSERT_EQ(log.size(), 1U);
    EXPECT_NE(log[0].find("no Vulkan 1.3 driver"), std::string::npos) << log[0];

    const auto body = engine.GetPhysicsSystem().CreateRigidBody();
    engine.GetPhysicsSystem().Step();
    EXPECT_LT(body->GetPosition().y, 0);
}

TEST(Engine, ASizeThatCannotBeDrawnIsRefused) {
    EXPECT_THROW(Engine({.size = {0, 100}}), std::invalid_argument);
    EXPECT_THROW(Engine({.size = {100, 100'000}}), std::invalid_argument);
}

}  // namespace
}  // namespace cairn
