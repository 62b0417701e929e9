// The sandbox's scenes and its grip, run with no window or device.
#include <algorithm>
#include <cmath>

#include "sandbox/body_grip.h"
#include "scenes/scenes.h"
#include "support/scene.h"

namespace cairn::test {
namespace {

using sandbox::BodyGrip;

/// One of the sandbox's scenes. No call that it makes may be rejected.
class Show {
public:
    explicit Show(const sandbox::SceneInfo& info) : scene(info.create(m_Engine)) {
        physics.SetPreStepCallback([this](float /*timeStep*/) { scene->BeforeStep(m_Steps++); });
    }
    ~Show() { EXPECT_EQ(physics.GetStats().rejectedCalls, 0U); }

    template <class Watch>
    void Run(float seconds, Watch watch) {
        for (long i = 0; i < std::lround(seconds / kStep); ++i) {
            physics.Step();
            watch();
        }
    }
    void Run(float seconds) {
        Run(seconds, [] {});
    }

    /// How far apart the two frames of the worst joint are, in metres.
    [[nodiscard]] float GetWidestGap() const {
        float gap = 0;
        for (const auto& joint : physics.GetJoints()) {
            gap = std::max(gap, glm::distance(joint->GetFrameA().position, joint->GetFrameB().position));
        }
        return gap;
    }

private:
    Engine m_Engine;
    int m_Steps = 0;

public:
    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    std::unique_ptr<sandbox::Scene> scene;
};

/// The car, moved to open ground.
class SandboxCar : public testing::Test, protected Show {
protected:
    using Show::Run;

    SandboxCar() : Show(sandbox::kCar) {
        constexpr vec3 kAway{200, 0, 200};
        chassis->SetPosition(chassis->GetPosition() + kAway);
        for (const auto& joint : physics.GetJoints()) {
            joint->GetBodyB()->SetPosition(joint->GetBodyB()->GetPosition() + kAway);
        }
    }

    void Press(float right, float forward) { scene->Steer({.keys = {right, forward}}); }
    [[nodiscard]] float GetSpeed() const {
        return -(glm::conjugate(chassis->GetRotation()) * chassis->GetLinearVelocity()).z;
    }

    Body chassis = physics.GetJoints().front()->GetBodyA();
};

TEST_F(SandboxCar, GoesStraightPast30MetresASecondOnSteadyWheelsAndBrakes) {
    const float lane = chassis->GetPosition().x;
    Press(0, 1);
    Run(2);
    float wobble = 0;
    float hop = 0;
    Run(6, [&] {
        for (const auto& joint : physics.GetJoints()) {
            const vec3 axle = glm::conjugate(chassis->GetRotation()) * joint->GetFrameB().rotation * kZ;
            wobble = std::max(wobble, std::hypot(axle.y, axle.z));
            hop = std::max(hop, std::abs(joint->GetBodyB()->GetPosition().y - 0.45f));
        }
    });
    EXPECT_GT(GetSpeed(), 30);
    EXPECT_LT(wobble, glm::radians(0.5f));
    EXPECT_LT(hop, 0.01f);
    EXPECT_NEAR(chassis->GetPosition().x, lane, 0.5f);

    // Brakes of 4,400 N m in all on wheels of 0.45 m, against 1,300 kg and the wheels' spin, which counts for 50 more.
    const float before = GetSpeed();
    Press(0, -1);
    Run(3);
    EXPECT_NEAR((before - GetSpeed()) / 3, 4400 / 0.45f / 1350, 0.5f);
}

TEST_F(SandboxCar, TurnsOnTheCircleThatItsSteeringLockGives) {
    for (const float side : {1.0f, -1.0f}) {
        Run(4, [&] { Press(side, std::clamp(2 - GetSpeed(), 0.0f, 1.0f)); });
        const float radius = 2.8f / std::tan(0.6f);  // The wheel base over the tangent of the lock.
        EXPECT_NEAR(-GetSpeed() / chassis->GetAngularVelocity().y, side * radius, 0.1f * radius);
    }
}

TEST(SandboxScenes, TheCarLapsItsCourseByItself) {
    Show show(sandbox::kCar);
    const RigidBody& car = *show.scene->GetSubject();
    // The middles of the far bend, the way back, the near bend and the way out. A lap of 300 m takes 23 s at best.
    std::vector<vec3> ahead{{-22, 0, -102}, {-44, 0, -40}, {-22, 0, 22}, {0, 0, -10}};
    show.Run(60, [&] {
        if (!ahead.empty() && Near(car.GetPosition(), ahead.front(), 3)) ahead.erase(ahead.begin());
    });
    EXPECT_TRUE(ahead.empty());
}

TEST(SandboxScenes, RagdollsComeToSleepWithTheirJointsClosed) {
    Show show(sandbox::kRagdolls);
    float gap = 0;
    show.Run(15, [&] { gap = std::max(gap, show.GetWidestGap()); });
    EXPECT_LT(gap, 0.02f);
    EXPECT_LT(show.GetWidestGap(), 0.002f);
    EXPECT_EQ(show.physics.GetStats().awakeBodies, 0U);
}

TEST(SandboxScenes, TheWreckingBallGoesThroughTheWallOnAChainThatHolds) {
    Show show(sandbox::kWreckingBall);
    const Body ball = show.physics.GetJoints().back()->GetBodyB();
    float gap = 0;
    show.Run(2.5f, [&] { gap = std::max(gap, show.GetWidestGap()); });
    EXPECT_LT(gap, 0.01f);
    EXPECT_LT(ball->GetPosition().x, -2);
}

TEST(SandboxScenes, TheGalleryHasEveryKindOfJointAndOneBreaks) {
    Show show(sandbox::kJoints);
    show.Run(5);
    const auto joints = show.physics.GetJoints();
    for (int type = 0; type <= static_cast<int>(JointType::SixDof); ++type) {
        EXPECT_GT(std::ranges::count(joints, static_cast<JointType>(type), &Joint::GetType), 0) << type;
    }
    EXPECT_EQ(std::ranges::count_if(joints, &Joint::IsBroken), 1);
}

/// Every dynamic body that has a shape.
std::vector<Body> FindLooseBodies(const PhysicsSystem& physics) {
    std::vector<QueryHit> hits;
    physics.OverlapShape(SphereCollider(1e4f), kZero, {1, 0, 0, 0}, hits);
    std::vector<Body> bodies;
    for (const QueryHit& hit : hits) {
        if (const Body body = physics.GetBody(hit.body); body->GetInverseMass() > 0) bodies.push_back(body);
    }
    return bodies;
}

TEST(SandboxScenes, PolygonsTumbleInTheirPlaneAndStayInTheirBox) {
    Show show(sandbox::kPolygons);
    show.Run(20);
    const RigidBody& box = *show.scene->GetSubject();
    const std::vector<Body> polygons = FindLooseBodies(show.physics);
    EXPECT_EQ(polygons.size(), 49U);
    for (const Body& polygon : polygons) {
        const vec3 place = glm::conjugate(box.GetRotation()) * (polygon->GetPosition() - box.GetPosition());
        EXPECT_LT(std::max(std::abs(place.x), std::abs(place.y)), 5);
        EXPECT_NEAR(place.z, 0, 1e-4f);
        EXPECT_TRUE(Near(polygon->GetRotation() * kZ, kZ, 1e-4));
    }
}

TEST(SandboxScenes, ForceFieldsKeepWhatTheyHoldOffTheGroundAndLeaveNothingBehind) {
    Show show(sandbox::kForceFields);
    show.Run(30);
    const std::vector<Body> bodies = FindLooseBodies(show.physics);
    const auto isAloft = [](const Body& body) { return body->GetPosition().y > 0.35f; };
    EXPECT_GT(std::ranges::count_if(bodies, isAloft), std::ssize(bodies) * 9 / 10);

    show.scene.reset();
    show.physics.SetPreStepCallback({});
    const Body probe = show.physics.CreateRigidBody();
    probe->SetPosition({13, 8, -7});
    probe->SetLinearDamping(0);
    show.physics.Step();
    EXPECT_TRUE(Near(probe->GetLinearVelocity(), -kGravity * kStep * kY, 1e-5));
}

TEST(SandboxScenes, TheCharacterWalksItsTourTwice) {
    Show show(sandbox::kCharacter);
    // The feet on the ferry, the hill, the belt and the seesaw, and under the low roof.
    const std::vector<vec3> lap{{0, 2, -3}, {11, 0.8f, 1.5f}, {6, 0.16f, 6}, {0.6f, 0, 6}, {-7.5f, 0.5f, 6}};
    std::size_t passed = 0;
    show.Run(60,
             [&] { passed += Near(show.scene->GetSubject()->GetPosition(), lap[passed % lap.size()], 0.5) ? 1 : 0; });
    EXPECT_GE(passed, 2 * lap.size());
}

void Drag(Scene& scene, BodyGrip& grip, const vec3& target, float seconds) {
    for (long i = 0; i < std::lround(seconds / kStep); ++i) {
        grip.Pull(target);
        scene.Step();
    }
}

CAIRN_BACKEND_SUITE(Dragging);

TEST_P(Dragging, LiftsABodyOfAnyMassAndSizeByItsCornerAndStaysOnItsBackEnd) {
    for (const auto& [mass, half] : {std::pair{0.01f, 0.03f}, {1.0f, 0.5f}, {5000.0f, 2.0f}}) {
        Scene scene(GetParam());
        const Body box = scene.Add({.collider = Box(vec3(half)), .mass = mass});
        const vec3 target{6, 8, -3};
        BodyGrip grip(scene.physics, box, vec3(half));
        Drag(scene, grip, target, 5);
        EXPECT_TRUE(Near(grip.GetPoint(), target, 0.01)) << mass;
        EXPECT_TRUE(Near(box->GetPosition(), target - std::sqrt(3.0f) * half * kY, 0.2f * half)) << mass;
        EXPECT_EQ(scene.physics.GetStats().cpuFallback, CPUFallback::None);
    }
}

TEST(Grip, LiftsAHeavyLoadByALightHandleAndLeavesNoTrace) {
    Scene scene;
    const Body handle = scene.Add({.collider = Ball(0.2f), .position = kY});
    const Body load = scene.Add({.mass = 100});
    scene.physics.CreateJoint<BallJoint>(handle, load, 0.8f * kY);
    {
        BodyGrip grip(scene.physics, handle, 1.2f * kY);
        Drag(scene, grip, {2, 5, 0}, 3);
        EXPECT_TRUE(Near(grip.GetPoint(), {2, 5, 0}, 0.01));
    }
    EXPECT_EQ(scene.physics.GetJoints().size(), 1U);
    EXPECT_EQ(handle->GetAngularDamping(), 0);
    const auto rise = [&] { return (handle->GetLinearVelocity().y + 100 * load->GetLinearVelocity().y) / 101; };
    const float before = rise();
    scene.Run(1);
    EXPECT_NEAR(rise() - before, -kGravity, 0.01f);
}

float TopOf(const PhysicsSystem& physics) {
    float top = 0;
    for (const Body& body : physics.GetBodies()) {
        const vec3 center = body->GetPosition() + body->GetRotation() * body->GetCenterOfMass();
        // A chip that a charge has thrown far off may still be cartwheeling.
        if (!body->GetPieceIndices().empty() && std::hypot(center.x, center.z) < 20) top = std::max(top, center.y);
    }
    return top;
}

TEST(SandboxDestruction, TheWallStandsWithTwoHolesInIt) {
    Show show(sandbox::kFracturedWall);
    const Body wall = show.physics.GetBodies().back();
    show.Run(4);
    EXPECT_EQ(wall->GetType(), BodyType::Static);
    EXPECT_NEAR(static_cast<double>(wall->GetPieceIndices().size()), 460, 30);
    for (const float x : {-1.8f, 1.7f}) EXPECT_FALSE(show.physics.RaycastAny({x, 2.05f, -0.5f}, kZ, 1));
}

TEST(SandboxDestruction, TheBuildingBearsItsWeightUntilTheChargesGoOff) {
    Show show(sandbox::kDemolition);
    show.physics.CreateRigidBody({.collider = Ball(), .position = {0, 15.6f, 0}});
    show.Run(0.9f);
    EXPECT_EQ(show.physics.GetBodies().size(), 3U);
    show.Run(6);
    EXPECT_LT(TopOf(show.physics), 5);
}

TEST(SandboxDestruction, TheRingsStayLinkedAndTheCupHoldsItsMarbles) {
    Show show(sandbox::kConcave);
    show.Run(4);
    const std::vector<Body> bodies = show.physics.GetBodies();
    for (std::size_t ring = 2; ring <= 6; ++ring)
        EXPECT_LT(glm::distance(bodies[ring]->GetPosition(), bodies[ring - 1]->GetPosition()), 0.62f);
    for (const Body& marble : std::span(bodies).subspan(8))
        EXPECT_LT(glm::distance(marble->GetPosition(), bodies[7]->GetPosition() + 0.7f * kY), 0.95f);
}

TEST(Grip, ThrowsWithTheCursorsVelocity) {
    Scene scene;
    const Body ball = scene.Add({.collider = Ball()});
    BodyGrip grip(scene.physics, ball, kZero);
    for (int step = 0; step < 60; ++step) Drag(scene, grip, 8 * kStep * static_cast<float>(step) * kX, kStep);
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), 8.0f * kX, 0.1));
}

TEST(Grip, CannotPullABodyThroughTheGroundAndOutlivesIt) {
    Scene scene;
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    BodyGrip grip(scene.physics, box, kY);
    Drag(scene, grip, -20.0f * kY, 2);
    EXPECT_NEAR(box->GetPosition().y, 0.5f, 0.02f);
    scene.physics.DestroyRigidBody(box);
    Drag(scene, grip, kZero, kStep);
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 0U);
}

}  // namespace
}  // namespace cairn::test
