#include "engine/process.h"
#include "physics/hardening/monkey.h"
#include "support/soundness.h"

#include <cairn/gltf.h>

namespace cairn::test {
namespace {

using RandomWorld = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(, RandomWorld, testing::ValuesIn(MonkeySeeds()), testing::PrintToStringParamName());

void ExpectToPlay(const std::filesystem::path& path, std::size_t leastBodies) {
    PhysicsSystem physics({.threadCount = 1});
    physics.SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    const Result<gltf::Scene> scene = gltf::TryLoad(physics, path);
    ASSERT_EQ(scene.error, "");
    EXPECT_GE(scene.value->GetBodies().size(), leastBodies);
    PointCache cache(physics, 0);
    ASSERT_TRUE(cache.Bake(2));
    EXPECT_EQ(FindUnsoundness(physics), "");
    for (const Pose& pose : scene.value->GetNodePoses(0.02)) EXPECT_TRUE(IsFinite(pose.position));
    EXPECT_EQ(scene.value->TrySaveBake(cache, path.parent_path() / "bake.glb").error, "");
}

TEST_P(RandomWorld, IsSavedAsAFileThatLoadsAndPlaysOrElseWithAWarning) {
    const TemporaryFolder folder;
    PhysicsSystem physics({.threadCount = 1});
    Monkey monkey(physics, GetParam(), RarityOf(GetParam()));
    int played = 0;
    for (int round = 0; round < 10 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        for (int call = 0; call < 100; ++call) monkey.Act();
        physics.EndStep();
        const std::filesystem::path path = folder.GetPath() / (round % 2 == 0 ? "world.glb" : "world.gltf");
        const Result<std::vector<std::string>> warnings = gltf::TrySave(physics, path);
        ASSERT_EQ(warnings.error, "");
        if (std::ranges::any_of(*warnings.value,
                                [](const std::string& line) { return line.find("may not load") != std::string::npos; }))
            continue;
        ++played;
        ExpectToPlay(path, std::ranges::count_if(physics.GetBodies(), [](const Body& body) {
                         return body->GetType() == BodyType::Dynamic;
                     }));
    }
    EXPECT_TRUE(played > 0 || GetParam() % 2 == 0) << "only a very hostile seed may start beyond the limits";
}

}  // namespace
}  // namespace cairn::test
