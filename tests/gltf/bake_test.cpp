#include "files.h"

namespace cairn::test {
namespace {

TEST(GltfBake, PlaysBackTheSimulationBelowAnyParent) {
    const std::string thrown = "@{'motion':{'linearVelocity':[1,3,0],'angularVelocity':[1,5,2]}}";
    // The parents: animated, simulated, stretched unevenly, and mirrored.
    Loaded scene({.nodes = "{'children':[1],'scale':[2,2,2]},{'children':[2],'translation':[1,0,0]," + thrown +
                           "},"
                           "{'matrix':[0,1,0,0,-1,0,0,0,0,0,3,0,0,1,0,1]," +
                           thrown +
                           "},"
                           "{'children':[4],'scale':[1,2,3]},{'translation':[1,1,1]," +
                           thrown +
                           "},"
                           "{'children':[6],'scale':[1,-1,1]},{'mesh':0,'rotation':[0.6,0,0,0.8]," +
                           thrown + "}",
                  .more = kLift + ",'scenes':[{'nodes':[0,3,5]}],'extensionsRequired':['RB'],"
                                  "'images':[{'uri':'skin.png'},{'uri':'gone.png'}]"});
    scene.folder.Write("skin.png", "\x89PNG and the pixels");
    PointCache cache(scene.physics, 0);
    ASSERT_TRUE(cache.Bake(90));

    for (const char* name : {"bake.gltf", "bake.glb"}) {
        const TemporaryFolder elsewhere;
        const std::filesystem::path path = elsewhere.GetPath() / name;
        const std::vector<std::string> warnings = scene.file->SaveBake(cache, path);
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_TRUE(Has(warnings[0], "images[1]: the image \"gone.png\""));
        EXPECT_FALSE(Has(ReadFile(path), "skin.png"));
        EXPECT_FALSE(Has(ReadFile(path), "extensionsRequired"));

        Scene player;
        const auto bake = gltf::Load(player.physics, path);
        EXPECT_EQ(bake->GetAnimationDuration(), 2);
        ASSERT_EQ(bake->GetBodies().size(), 4U);
        for (std::size_t frame = 1; frame <= 90; ++frame) {
            bake->Animate(static_cast<double>(frame) / 60);
            player.Step();
            for (std::size_t i = 0; i < 4; ++i) {
                const CachedPose expected =
                    cache.GetPose(frame, scene.file->GetBodies()[i].body->GetId()).value_or(CachedPose());
                ASSERT_TRUE(bake->GetBodies()[i].body->IsKinematic());
                ASSERT_TRUE(Near(bake->GetBodies()[i].body->GetPosition(), expected.position, 1e-4)) << i;
                ASSERT_TRUE(Near(bake->GetBodies()[i].body->GetRotation(), expected.rotation, 1e-3)) << i;
            }
        }
        EXPECT_TRUE(Near(gltf::LoadCollider(path)->GetMassProperties().center, {0.5f, 0.34f, 0.62f}, 1e-4));
    }
}

TEST(GltfBake, DoesNotReplaceAFileThatItsSceneNeeds) {
    Loaded scene(Description{.nodes = "{@{'motion':{}}}", .more = ",'images':[{'uri':'my%20skin.png'}]"});
    scene.folder.Write("my skin.png", "\x89PNG and the pixels");
    const PointCache cache(scene.physics, 0);
    for (const char* name : {"scene.gltf", "data.bin", "my skin.png"}) {
        const std::filesystem::path path = scene.folder.GetPath() / name;
        const std::string before = ReadFile(path);
        EXPECT_THROW(scene.file->SaveBake(cache, path), std::runtime_error) << name;
        EXPECT_TRUE(Has(scene.file->TrySaveBake(cache, path).error, "cannot write it")) << name;
        EXPECT_EQ(ReadFile(path), before);
    }
    EXPECT_TRUE(Has(gltf::TrySave(scene.physics, scene.folder.GetPath() / "nowhere/a.glb").error, "a.glb"));
}

TEST(GltfBake, HasOneChannelForEachTargetAndIsTextInAnyCase) {
    const std::string smile =
        "{'samplers':[{'input':2,'output':2}],'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}";
    Loaded scene(
        Description{.nodes = "{'mesh':0,@{'motion':{}}}", .more = ",'animations':[" + smile + ',' + smile + ']'});
    EXPECT_TRUE(Has(scene.Warnings(), "animations[1].channels[0]: an earlier animation"));
    const std::filesystem::path path = scene.folder.GetPath() / "bake.glTF";
    scene.file->SaveBake(PointCache(scene.physics, 0), path);
    const std::string text = ReadFile(path);
    EXPECT_TRUE(text.starts_with('{'));
    EXPECT_TRUE(Has(text, "weights"));
    EXPECT_EQ(text.find("weights"), text.rfind("weights"));
}

}  // namespace
}  // namespace cairn::test
