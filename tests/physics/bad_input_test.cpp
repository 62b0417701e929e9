// A frame must never crash a game: bad input changes nothing, is logged once and is counted.
#include "support/scene.h"

#include <cmath>
#include <functional>
#include <stdexcept>

namespace cairn::test {
namespace {

/// A value to refuse, and how the log spells it.
struct BadValue {
    float value;
    const char* text;
};

constexpr BadValue kNaN{NAN, "nan"};
constexpr BadValue kInfinite{INFINITY, "inf"};
constexpr BadValue kNegative{-2.5f, "-2.5"};
constexpr BadValue kZeroValue{0, "0"};
constexpr BadValue kTiny{3e-30f, "3e-30"};
constexpr BadValue kHuge{3e30f, "3e+30"};

/// A scene that is given bad input, and a twin that is not. They must end with the same bits.
class BadInput : public testing::Test {
protected:
    BadInput() {
        Populate(control, Box(), Ball(), Capsule());
        body = Populate(scene, box, ball, capsule);
    }

    void TearDown() override {
        for (Scene* twin : {&scene, &control}) twin->physics.Update(7.5f * kStep);
        for (Scene* twin : {&scene, &control}) twin->Run(1);
        EXPECT_EQ(scene.physics.GetStateHash(), control.physics.GetStateHash());
    }

    /// Checks that the call is counted once, and logged in one line that has its name and the given text.
    void ExpectRejected(const std::string& name, const std::string& text, const std::function<void()>& call) {
        SCOPED_TRACE(name + " given " + text);
        const std::uint64_t hash = scene.physics.GetStateHash(), rejected = scene.physics.GetStats().rejectedCalls;
        call();
        EXPECT_EQ(scene.physics.GetStats().rejectedCalls, rejected + 1);
        EXPECT_EQ(scene.physics.GetStateHash(), hash);
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log[0].find(name), std::string::npos) << log[0];
        EXPECT_NE(log[0].find(text), std::string::npos) << log[0];
        EXPECT_EQ(log[0].find('\n'), std::string::npos) << log[0];
    }

    /// The same for each of some values, and for NaN and minus infinity, which nothing accepts.
    void ExpectRejects(const std::string& name, std::vector<BadValue> values, const std::function<void(float)>& call) {
        values.insert(values.end(), {kNaN, {-INFINITY, "-inf"}});
        for (const BadValue& bad : values) ExpectRejected(name, bad.text, [&] { call(bad.value); });
    }

    Scene scene, control;
    std::shared_ptr<BoxCollider> box = Box();
    std::shared_ptr<SphereCollider> ball = Ball();
    std::shared_ptr<CapsuleCollider> capsule = Capsule();
    Body body;

private:
    /// Drops bodies that slide, spin and bounce, so that any property that changed would show. Two share the box.
    static Body Populate(Scene& twin, const std::shared_ptr<Collider>& box, const std::shared_ptr<Collider>& ball,
                         const std::shared_ptr<Collider>& capsule) {
        twin.AddGround(0.5f, 1);
        Body last;
        float x = 0;
        for (const auto& shape : {ball, capsule, box, box}) {
            x += 3;
            last = twin.Add(
                {.collider = shape, .position = {x, 1.2f, 0}, .velocity = kZ, .spin = kX, .restitution = 0.5f});
        }
        twin.Step();
        return last;
    }
};

TEST_F(BadInput, ToAPoseOrVelocityIsRejected) {
    ExpectRejects("SetPosition", {kInfinite, kHuge}, [&](float bad) { body->SetPosition({1, bad, 1}); });
    ExpectRejects("SetRotation", {kInfinite, kZeroValue}, [&](float bad) { body->SetRotation({0, 0, bad, 0}); });
    ExpectRejects("SetLinearVelocity", {kInfinite, kHuge}, [&](float bad) { body->SetLinearVelocity({bad, 1, 1}); });
    ExpectRejects("SetAngularVelocity", {kInfinite, {1234.5f, "1234.5"}},
                  [&](float bad) { body->SetAngularVelocity({1, 1, bad}); });
}

TEST_F(BadInput, ToAPropertyIsRejected) {
    ExpectRejects("SetMass", {kInfinite, kNegative, kTiny, kHuge}, [&](float bad) { body->SetMass(bad); });
    ExpectRejects("SetFriction", {kNegative, {1234.5f, "1234.5"}}, [&](float bad) { body->SetFriction(bad); });
    ExpectRejects("SetRestitution", {kNegative, {1.25f, "1.25"}}, [&](float bad) { body->SetRestitution(bad); });
    ExpectRejects("SetLinearDamping", {kNegative, kHuge}, [&](float bad) { body->SetLinearDamping(bad); });
    ExpectRejects("SetAngularDamping", {kNegative, kHuge}, [&](float bad) { body->SetAngularDamping(bad); });
    ExpectRejected("SetType", "77", [&] { body->SetType(BodyType{77}); });
}

TEST_F(BadInput, ToAForceOrImpulseIsRejected) {
    ExpectRejects("ApplyForce", {kInfinite}, [&](float bad) { body->ApplyForce({1, bad, 1}); });
    ExpectRejects("ApplyForce", {kInfinite}, [&](float bad) { body->ApplyForce({1, bad, 1}, kX); });
    ExpectRejects("ApplyForce", {kInfinite}, [&](float bad) { body->ApplyForce(kX, {1, bad, 1}); });
    ExpectRejects("ApplyTorque", {kInfinite}, [&](float bad) { body->ApplyTorque({1, bad, 1}); });
    ExpectRejects("ApplyImpulse", {kInfinite}, [&](float bad) { body->ApplyImpulse({1, bad, 1}); });
    ExpectRejects("ApplyImpulse", {kInfinite}, [&](float bad) { body->ApplyImpulse({1, bad, 1}, kX); });
    ExpectRejects("ApplyImpulse", {kInfinite}, [&](float bad) { body->ApplyImpulse(kX, {1, bad, 1}); });
    ExpectRejects("ApplyTorqueImpulse", {kInfinite}, [&](float bad) { body->ApplyTorqueImpulse({1, bad, 1}); });
}

TEST_F(BadInput, ToTheSystemIsRejected) {
    PhysicsSystem& physics = scene.physics;
    ExpectRejects("Update", {kInfinite, kNegative}, [&](float bad) { physics.Update(bad); });
    ExpectRejects("SetGravity", {kInfinite, kHuge}, [&](float bad) { physics.SetGravity({0, bad, 0}); });
    const std::string blast = "ApplyRadialImpulse";
    ExpectRejects(blast, {kInfinite}, [&](float bad) { physics.ApplyRadialImpulse({bad, 0, 0}, 50, 1); });
    ExpectRejects(blast, {kInfinite, kNegative}, [&](float bad) { physics.ApplyRadialImpulse(kZero, bad, 1); });
    ExpectRejects(blast, {kInfinite}, [&](float bad) { physics.ApplyRadialImpulse(kZero, 50, bad); });
}

TEST_F(BadInput, ToARayIsRejectedAndHitsNothing) {
    const auto cast = [&](const vec3& origin, const vec3& direction, float range) {
        RaycastHit hit;
        EXPECT_FALSE(scene.physics.Raycast(origin, direction, range, hit));
    };
    ExpectRejects("Raycast", {kInfinite}, [&](float bad) { cast({0, bad, 0}, -kY, 10); });
    ExpectRejects("Raycast", {kInfinite, kZeroValue}, [&](float bad) { cast(kY, {0, bad, 0}, 10); });
    ExpectRejects("Raycast", {kNegative}, [&](float bad) { cast(kY, -kY, bad); });
}

TEST_F(BadInput, ToAColliderIsRejectedOnceHoweverManyBodiesShareIt) {
    const std::vector<BadValue> lengths{kInfinite, kNegative, kZeroValue, kTiny, kHuge};
    ExpectRejects("SetHalfExtents", lengths, [&](float bad) { box->SetHalfExtents({1, bad, 1}); });
    ExpectRejects("SetRadius", lengths, [&](float bad) { ball->SetRadius(bad); });
    ExpectRejects("SetRadius", lengths, [&](float bad) { capsule->SetRadius(bad); });
    ExpectRejects("SetHalfHeight", {kNegative, kHuge}, [&](float bad) { capsule->SetHalfHeight(bad); });
    ExpectRejects("SetOffset", {kInfinite, kHuge}, [&](float bad) { box->SetOffset({1, bad, 1}); });
    EXPECT_TRUE(Near(box->GetHalfExtents(), vec3{0.5f}, 0));
    EXPECT_TRUE(Near(box->GetOffset(), kZero, 0));
    EXPECT_EQ(ball->GetRadius(), 0.5f);
    EXPECT_EQ(capsule->GetHalfHeight(), 0.5f);
}

TEST_F(BadInput, DestroyingANullDestroyedOrForeignBodyIsRejected) {
    Scene other;
    const Body foreign = other.Add({}), destroyed = scene.Add({});
    scene.physics.DestroyRigidBody(destroyed);
    control.physics.DestroyRigidBody(control.Add({}));
    for (const Body& bad : {Body{}, destroyed, foreign})
        ExpectRejected("DestroyRigidBody", "", [&] { scene.physics.DestroyRigidBody(bad); });
    EXPECT_TRUE(foreign->IsValid());
}

TEST_F(BadInput, SteppingFromACallbackIsRejected) {
    scene.physics.SetPostStepCallback([&](float /*timeStep*/) {
        ExpectRejected("Step", "", [&] { scene.physics.Step(); });
        ExpectRejected("Update", "", [&] { scene.physics.Update(1); });
    });
    for (Scene* twin : {&scene, &control}) twin->Step();
    scene.physics.SetPostStepCallback({});
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 2U);
}

TEST_F(BadInput, AskingForAGpuWithNoBackendSaysWhyAndStaysOnTheCpu) {
    scene.physics.SetGPUAccelerationEnabled(true);
    EXPECT_FALSE(scene.physics.IsGPUAccelerationEnabled());
    EXPECT_EQ(scene.TakeLog().size(), 1U);
}

TEST(BadConstruction, OfAColliderThrows) {
    for (const float bad : {NAN, INFINITY, -1.0f, 1e-6f, 2e6f}) {
        SCOPED_TRACE(bad);
        EXPECT_THROW(Box({1, 1, bad}), std::invalid_argument);
        EXPECT_THROW(Ball(bad), std::invalid_argument);
        EXPECT_THROW(Capsule(bad, 1), std::invalid_argument);
    }
    for (const float bad : {NAN, INFINITY, -1.0f, 2e6f}) EXPECT_THROW(Capsule(1, bad), std::invalid_argument) << bad;
}

TEST(BadConstruction, OfASystemThrowsAndNamesTheSetting) {
    const std::pair<const char*, PhysicsSettings> rows[] = {
        {"threadCount", {.threadCount = -1}},
        {"threadCount", {.threadCount = 257}},
        {"fixedTimeStep", {.fixedTimeStep = 0}},
        {"fixedTimeStep", {.fixedTimeStep = 2}},
        {"fixedTimeStep", {.fixedTimeStep = NAN}},
        {"minSubSteps", {.minSubSteps = 0}},
        {"SubSteps", {.minSubSteps = 8, .maxSubSteps = 4}},
        {"maxSubSteps", {.maxSubSteps = 1025}},
        {"maxStepsPerUpdate", {.maxStepsPerUpdate = 0}},
    };
    for (const auto& [name, settings] : rows) {
        try {
            const PhysicsSystem physics(settings);
            ADD_FAILURE() << "A bad " << name << " was accepted.";
        } catch (const std::invalid_argument& error) {
            EXPECT_NE(std::string(error.what()).find(name), std::string::npos) << error.what();
        }
    }
}

TEST(Log, GoesToStandardErrorOnceTheCallbackIsRemoved) {
    Scene scene;
    scene.physics.SetLogCallback({});
    testing::internal::CaptureStderr();
    scene.Add({})->SetMass(-1);
    EXPECT_NE(testing::internal::GetCapturedStderr().find("SetMass"), std::string::npos);
}

CAIRN_BACKEND_SUITE(Containment);

TEST_P(Containment, ANaNForceOnOneOfAHundredBodiesChangesNone) {
    const auto run = [](bool poisoned) {
        Scene scene(GetParam());
        scene.AddGround();
        Body last;
        for (int x = 0; x < 25; ++x) last = scene.AddTower(4, {x, 0, 0}).back();
        scene.Step(5);
        if (poisoned) last->ApplyForce({NAN, 0, 0});
        scene.Step(15);
        EXPECT_EQ(scene.TakeLog().size(), poisoned ? 1U : 0U);
        return scene.physics.GetStateHash();
    };
    EXPECT_EQ(run(true), run(false));
}

TEST_P(Containment, TheLargestFinitePushesLeaveEveryBodyFinite) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    Scene scene(GetParam());
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(4);
    tower[0]->SetMass(1e-9f);
    for (int step = 0; step < 10; ++step) {
        for (int twice = 0; twice < 2; ++twice) {
            tower[0]->ApplyImpulse(kLargest * kX, kZ);
            tower[1]->ApplyForce(-kLargest * kY, kX);
            tower[2]->ApplyTorqueImpulse(vec3{kLargest});
        }
        scene.physics.ApplyRadialImpulse(kZero, kLargest, kLargest);
        scene.Step();
    }
    scene.TakeLog();  // Refusing these is as good as surviving them.
    for (const Body& cube : tower) {
        EXPECT_TRUE(std::isfinite(glm::length(cube->GetPosition())));
        EXPECT_NEAR(glm::length(cube->GetRotation()), 1, 1e-4);
    }
}

}  // namespace
}  // namespace cairn::test
