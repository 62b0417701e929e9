// The benchmarks' accuracy cases, held to the same limits.
#include "cases/case.h"
#include "engines/cairn_world.h"
#include "support/backend.h"

namespace cairn::test {
namespace {

testing::AssertionResult Passes(std::string_view name) {
    const Backend backend = CurrentBackend();
    const auto makeWorld = [&](referee::Trial& trial) { return MakeCairnWorld(trial, SharedGPUBackend(backend)); };
    referee::Trial trial(makeWorld, {.gpu = backend != Backend::CPU});
    const referee::Result result = referee::FindCase(name).run(trial);
    if (!trial.GetUnmet().empty()) return testing::AssertionFailure() << "out of range: " << trial.GetUnmet();
    return testing::AssertionResult(result.error <= result.limit)
           << result.meaning << ": " << result.error << ", and the limit is " << result.limit;
}

CAIRN_BACKEND_SUITE(Accuracy);

TEST_P(Accuracy, ATowerOfThirtyCubesStands) { EXPECT_TRUE(Passes("tower")); }
TEST_P(Accuracy, TwoLightCubesCarryOneAThousandTimesHeavier) { EXPECT_TRUE(Passes("heavy_on_light")); }
TEST_P(Accuracy, AStackOfDiceStands) { EXPECT_TRUE(Passes("dice")); }
TEST_P(Accuracy, AChainCarriesAWreckingBallWithoutStretching) { EXPECT_TRUE(Passes("wrecking_ball")); }
TEST_P(Accuracy, TheLastBallOfACradleTakesAllTheSpeed) { EXPECT_TRUE(Passes("cradle")); }
TEST_P(Accuracy, SlidersCrossAFlatMeshUndisturbed) { EXPECT_TRUE(Passes("mesh_seams")); }
TEST_P(Accuracy, AnElasticBallKeepsItsHeight) { EXPECT_TRUE(Passes("bounce")); }
TEST_P(Accuracy, ASlabSlidesAsFarInEveryDirection) { EXPECT_TRUE(Passes("slide")); }
TEST_P(Accuracy, ASlidingBallRollsAtFiveSeventhsOfItsSpeed) { EXPECT_TRUE(Passes("roll")); }
TEST_P(Accuracy, ATumblingBoxKeepsItsAngularMomentum) { EXPECT_TRUE(Passes("tumble")); }
TEST_P(Accuracy, SlidersCrossFlushTilesUndisturbed) { EXPECT_TRUE(Passes("tile_seams")); }
TEST_P(Accuracy, NoShotPassesThroughAFreePlate) { EXPECT_TRUE(Passes("bullets")); }
TEST_P(Accuracy, TwoFastBallsThatMeetHeadOnStop) { EXPECT_TRUE(Passes("head_on")); }
TEST_P(Accuracy, ABallThatClearsALedgeIsNotKicked) { EXPECT_TRUE(Passes("near_miss")); }
TEST_P(Accuracy, ASleeperFallsWhenItsShelfIsDestroyed) { EXPECT_TRUE(Passes("lost_support")); }

TEST(Variety, ABrickWallStands) { EXPECT_TRUE(Passes("bricks")); }
TEST(Variety, ATowerOfPlanksStands) { EXPECT_TRUE(Passes("planks")); }
TEST(Variety, AnArchStandsByFriction) { EXPECT_TRUE(Passes("arch")); }
TEST(Variety, EachCubeCarriesOneEightTimesHeavier) { EXPECT_TRUE(Passes("mushroom")); }
TEST(Variety, AStackOfGiantsStands) { EXPECT_TRUE(Passes("giants")); }
TEST(Variety, APyramidStandsFarFromTheOrigin) { EXPECT_TRUE(Passes("far_away")); }
TEST(Variety, ASmallSlowBallBounces) { EXPECT_TRUE(Passes("small_bounce")); }
TEST(Variety, BodiesMadeOverlappingPartGently) { EXPECT_TRUE(Passes("overlapping")); }
TEST(Variety, ASlungBridgeCarriesHeavyCrates) { EXPECT_TRUE(Passes("bridge")); }
TEST(Variety, ChainsOfMixedMassStayJoinedInAHeap) { EXPECT_TRUE(Passes("jointed_heap")); }
TEST(Variety, BodiesComeAndGoInEveryStep) { EXPECT_TRUE(Passes("churn")); }
TEST(Variety, AHeavyCrateDoesNotSinkIntoMarbles) { EXPECT_TRUE(Passes("crate_in_marbles")); }

}  // namespace
}  // namespace cairn::test
