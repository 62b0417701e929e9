#include "audit.h"
#include "ledger.h"
#include "meshes/props.h"

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(Brittle);

TEST_P(Brittle, ItShattersOnlyAboveItsSpeed) {
    for (const float speed : {4.8f, 5.2f}) {
        Scene scene;
        scene.AddGround();
        const Body crate = scene.Add({.position = {0, 0.52f, 0}, .velocity = -speed * kY, .mass = 30});
        crate->MakeBrittle({.speed = 5, .count = 12});
        EXPECT_EQ(RunForBreaks(scene, 60).size(), speed > 5 ? 11U : 0U);
        EXPECT_EQ(crate->IsBreakable(), speed < 5);
    }
}

TEST_P(Brittle, ItsPiecesHaveItsVolumeMassAndMomentum) {
    const std::shared_ptr<Collider> cup = Decompose(samples::Cup(0.5f, 1, 0.15f, 1, 12)).collider;
    cup->SetOffset(-0.5f * kY);
    for (const std::shared_ptr<Collider>& shape :
         std::array<std::shared_ptr<Collider>, 4>{Box(), Ball(), Capsule(), cup}) {
        for (std::uint32_t seed = 0; seed < 4; ++seed) {
            Scene scene;
            scene.physics.SetGravity(kZero);
            const auto turn = static_cast<float>(seed);
            const Body vase = scene.Add({.collider = shape,
                                         .rotation = Turn(25 * turn, {1, 2, 3}),
                                         .velocity = {1, turn, 2},
                                         .spin = {turn, 1, -2},
                                         .mass = 8});
            vase->MakeBrittle({.count = 30, .seed = seed});
            const Body stone =
                scene.Add({.collider = Ball(0.1f), .position = {-1.2f, 0.1f, 0.2f}, .velocity = {30, turn, 2}});
            const Ledger before(scene.physics);
            for (int step = 0; step < 5 && vase->IsBreakable(); ++step) scene.Step();
            EXPECT_EQ(scene.physics.GetBodyBreakEvents().size(), 29U);

            const Ledger after(scene.physics);
            double volume = 0;
            for (const Body& body : scene.physics.GetBodies())
                volume += body != stone ? body->GetCollider()->GetMassProperties().volume : 0;
            EXPECT_NEAR(volume / shape->GetMassProperties().volume, 1, 1e-3);
            EXPECT_NEAR(after.mass / before.mass, 1, 1e-3);
            EXPECT_TRUE(Near(after.momentum, before.momentum, 1e-3 * length(before.momentum)));
            EXPECT_LT(after.energy, before.energy);
        }
    }
}

TEST_P(Brittle, EachPieceGoesOnAsThatPartOfTheBodyDid) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body block = scene.Add({.collider = Box({1, 0.5f, 0.25f}), .spin = {1, 2, 3}});
    block->MakeBrittle({.speed = 1});
    block->ApplyImpulse(2.0f * kX, {-1, 0.1f, 0});
    const Ledger before(scene.physics);
    scene.physics.SetPairFilter([](BodyId, BodyId) { return false; });
    block->SetPairFilterEnabled(true);
    scene.Step();
    const Ledger after(scene.physics);
    EXPECT_EQ(scene.physics.GetBodies().size(), 20U);
    EXPECT_TRUE(Near(after.momentum, before.momentum, 1e-3 * length(before.momentum)));
    EXPECT_TRUE(Near(after.angularMomentum, before.angularMomentum, 1e-3 * length(before.angularMomentum)));
    EXPECT_NEAR(after.energy / before.energy, 1, 1e-3);
}

TEST_P(Brittle, AStoneGoesThroughAStaticPaneWhichFalls) {
    Scene scene;
    const Body pane = scene.Add({.collider = Box({1, 1, 0.005f}), .type = BodyType::Static});
    pane->SetDensity(2500);
    pane->MakeBrittle({.count = 60, .impactRadius = 0.2f});
    const Body stone =
        scene.Add({.collider = Ball(0.1f), .position = {0.3f, 0.2f, -1}, .velocity = 20.0f * kZ, .mass = 4});
    EXPECT_EQ(RunForBreaks(scene, 30).size(), 59U);
    EXPECT_GT(stone->GetPosition().z, 3);
    EXPECT_LT(stone->GetLinearVelocity().z, 20);
    EXPECT_EQ(pane->GetType(), BodyType::Dynamic);
    EXPECT_NEAR(Ledger(scene.physics).mass, 104, 0.1);
}

TEST_P(Brittle, AHeavyLoadCrushesIt) {
    for (const float load : {20.0f, 200.0f}) {
        Scene scene;
        scene.AddGround();
        scene.Add({.position = 0.5f * kY})->MakeBrittle();
        scene.Add({.position = 1.5f * kY, .mass = load});
        EXPECT_EQ(RunForBreaks(scene, 30).empty(), load < 49);
    }
}

TEST_P(Brittle, ABlastNearACornerBlowsOutAPane) {
    Scene scene;
    scene.Add({.collider = Box({3, 3, 0.01f}), .type = BodyType::Static, .mass = 100})->MakeBrittle();
    scene.physics.SetGravity(kZero);
    scene.physics.ApplyRadialImpulse({2.5f, 2.5f, -0.51f}, 1, 2000);
    EXPECT_EQ(RunForBreaks(scene, 1).size(), 19U);
    EXPECT_TRUE(Near(Ledger(scene.physics).momentum, 1000.0f * kZ, 2));
}

TEST_P(Brittle, EventsOfEveryStepOfAFrameAreKept) {
    Scene scene;
    scene.AddGround();
    for (const float height : {0.55f, 0.9f})
        scene.Add({.position = {10 * height, height, 0}, .velocity = -10.0f * kY})->MakeBrittle({.count = 5});
    scene.physics.Update(4.5f * kStep);
    EXPECT_EQ(scene.physics.GetBodyBreakEvents().size(), 8U);
    scene.Step();
    EXPECT_TRUE(scene.physics.GetBodyBreakEvents().empty());
}

TEST_P(Brittle, ABodyThatIsDestroyedLeavesNothingToItsSlot) {
    Scene scene;
    const Body doomed = scene.Add({});
    doomed->MakeBrittle();
    doomed->ApplyImpulse(100.0f * kX, kZero);
    scene.physics.DestroyRigidBody(doomed);
    scene.Step();
    const Body heir = scene.Add({});
    heir->ApplyImpulse(100.0f * kX, kZero);
    EXPECT_TRUE(RunForBreaks(scene, 2).empty());
    EXPECT_FALSE(heir->IsBreakable());
    doomed->MakeBrittle();
    EXPECT_FALSE(doomed->IsBreakable());
}

TEST_P(Brittle, BadInputIsRejectedByName) {
    Scene scene;
    const Body crate = scene.Add({});
    crate->MakeBrittle({.count = 0});
    EXPECT_PRED2(Says, scene.TakeLog().at(0), "count");
    crate->MakeBrittle({.speed = -1});
    EXPECT_PRED2(Says, scene.TakeLog().at(0), "speed");
    crate->SetCollider(std::make_shared<PlaneCollider>());
    crate->MakeBrittle();
    EXPECT_PRED2(Says, scene.TakeLog().at(0), "not a solid");
    EXPECT_FALSE(crate->IsBreakable());
}

}  // namespace
}  // namespace cairn::test
