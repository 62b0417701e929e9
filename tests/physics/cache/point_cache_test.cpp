#include "engine/process.h"
#include "support/near.h"
#include "support/scene.h"

#include <cairn/physics/point_cache.h>
#include <cairn/physics/snapshot_file.h>

#include <fstream>

namespace cairn::test {
namespace {

/// A tower that a script shoves in frame 30.
struct Tower : Scene {
    Tower() : Scene(Backend::CPU, {.threadCount = 1}) {
        AddGround();
        boxes = AddTower(3);
    }
    void Script(std::size_t frame) {
        if (frame == 30) boxes[2]->ApplyImpulse({3, 0, 1});
    }
    void StepTo(std::size_t frame) {
        while (physics.GetStats().steps < frame) {
            Script(physics.GetStats().steps + 1);
            Step();
        }
    }

    std::vector<Body> boxes;
};

void Write(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

TEST(PointCache, PlaysBackAFallWithoutSimulating) {
    Scene scene;
    const Body stone = scene.Add({.spin = kZ});
    PointCache cache(scene.physics);
    ASSERT_TRUE(cache.Bake(90));
    ASSERT_EQ(cache.GetFrameCount(), 91U);
    for (const double time : {1.25, 0.0, 0.51, 1.5, 64 / 60.0}) {
        const CachedPose pose = cache.Sample(time).at(0);
        EXPECT_EQ(pose.body, stone->GetId());
        EXPECT_NEAR(pose.position.y, -kGravity * time * time / 2, 1e-3);
        EXPECT_TRUE(Near(pose.rotation, glm::angleAxis(static_cast<float>(time), kZ), 1e-3));
    }
    EXPECT_EQ(cache.Sample(-1), cache.GetFrame(0));
    EXPECT_EQ(cache.Sample(1e30), cache.GetFrame(1000));
    EXPECT_EQ(scene.physics.GetStats().steps, 90U);
    EXPECT_FALSE(cache.Bake(Recording::kMaxFrames));
}

TEST(PointCache, BodiesComeAndGoWithoutShufflingTheOthers) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body first = scene.Add({.position = 2.0f * kX});
    const Body second = scene.Add({.position = 4.0f * kX});
    Body third;
    PointCache cache(scene.physics);
    cache.SetScript([&](std::size_t frame) {
        if (frame == 10) scene.physics.DestroyRigidBody(first);
        if (frame == 20) third = scene.Add({.position = 6.0f * kX});
    });
    ASSERT_TRUE(cache.Bake(70));
    const TemporaryFolder folder;
    cache.Save(folder.GetPath() / "a.cache");
    const PointCacheFile file(folder.GetPath() / "a.cache");
    ASSERT_EQ(file.GetFrameCount(), 71U);
    for (std::size_t frame = 71; frame-- > 0;) {
        EXPECT_EQ(cache.GetPose(frame, first->GetId()).has_value(), frame < 10);
        EXPECT_EQ(cache.GetPose(frame, second->GetId()), (CachedPose{second->GetId(), 4.0f * kX}));
        EXPECT_EQ(cache.GetPose(frame, third->GetId()).has_value(), frame >= 20);
        EXPECT_EQ(file.GetFrame(frame), cache.GetFrame(frame));
    }
}

TEST(PointCache, SeekingGivesTheBitsOfAnUninterruptedRun) {
    Tower tower;
    PointCache cache(tower.physics, 25);
    int scripted = 0;
    cache.SetScript([&](std::size_t frame) {
        tower.Script(frame);
        ++scripted;
    });
    ASSERT_TRUE(cache.Bake(100));
    for (const std::size_t frame : {40U, 0U, 99U, 29U, 110U}) {
        scripted = 0;
        ASSERT_TRUE(cache.Seek(frame));
        EXPECT_EQ(cache.GetCurrentFrame(), frame);
        EXPECT_LT(scripted, 25);
        Tower plain;
        plain.StepTo(frame);
        EXPECT_EQ(tower.physics.GetStateHash(), plain.physics.GetStateHash()) << frame;
        tower.Step();  // behind the cache's back
    }
}

TEST(PointCache, AnEditInvalidatesOnlyWhatFollowsAndIsKept) {
    Tower tower;
    PointCache cache(tower.physics, 25);
    cache.SetScript([&](std::size_t frame) { tower.Script(frame); });
    ASSERT_TRUE(cache.Bake(100));
    const std::vector<CachedPose> early = cache.GetFrame(39);
    const std::vector<CachedPose> late = cache.GetFrame(100);

    ASSERT_TRUE(cache.Edit(40, [&] { tower.boxes[2]->SetGravityEnabled(false); }));
    EXPECT_EQ(cache.GetFrameCount(), 41U);
    ASSERT_TRUE(cache.Seek(60));
    tower.boxes[1]->SetLinearVelocity(kZ);  // it notices this one by itself
    ASSERT_TRUE(cache.Seek(5));
    ASSERT_TRUE(cache.Bake(100));
    EXPECT_EQ(cache.GetFrame(39), early);
    EXPECT_NE(cache.GetFrame(100), late);

    Tower plain;
    plain.StepTo(40);
    plain.boxes[2]->SetGravityEnabled(false);
    plain.StepTo(60);
    plain.boxes[1]->SetLinearVelocity(kZ);
    plain.StepTo(100);
    EXPECT_EQ(tower.physics.GetStateHash(), plain.physics.GetStateHash());
}

TEST(PointCache, WithNoSnapshotsItCannotGoBack) {
    Tower tower;
    PointCache cache(tower.physics, 0);
    ASSERT_TRUE(cache.Bake(10));
    EXPECT_FALSE(cache.Edit(5, [] { FAIL(); }));
    EXPECT_EQ(cache.GetFrameCount(), 11U);
}

// The fixture was written from docs/formats.md, with zlib's checksum.
TEST(PointCacheFile, Version1StillLoads) {
    const PointCacheFile file(CAIRN_FIXTURE);
    EXPECT_EQ(file.GetFrameCount(), 3U);
    EXPECT_EQ(file.GetTimeStep(), 0.25f);
    const CachedPose floor{BodyId{0x100000000}, {0, -1, 0}};
    EXPECT_EQ(file.GetFrame(0), (std::vector{floor, {BodyId{0x100000001}, {1, 2, 3}, {0, 1, 0, 0}}}));
    EXPECT_EQ(file.GetFrame(1), (std::vector{floor, {BodyId{0x200000001}, {4, 5, 6}}}));
    EXPECT_EQ(file.GetFrame(2), std::vector{floor});
}

TEST(PointCacheFile, DamageIsNamedAndSpoilsOnlyTheFramesThatNeedIt) {
    const std::string good = ReadFile(CAIRN_FIXTURE);
    const TemporaryFolder folder;
    const std::filesystem::path path = folder.GetPath() / "a.cache";
    const auto errorOf = [&](const std::string& bytes) {
        Write(path, bytes);
        const Result<PointCacheFile> file = PointCacheFile::TryOpen(path);
        std::string error = file.error;
        for (std::size_t frame = 0; frame < 3 && error.empty(); ++frame) error = file.value->TryGetFrame(frame).error;
        return error;
    };
    ASSERT_EQ(errorOf(good), "");
    for (std::size_t at = 0; at < good.size(); ++at) {
        std::string flipped = good;
        flipped[at] ^= 0x10;
        EXPECT_TRUE(errorOf(flipped).starts_with(path.string() + ": ")) << at;
        EXPECT_NE(errorOf(good.substr(0, at)).find("truncated"), std::string::npos) << at;
    }
    EXPECT_NE(errorOf(good + '\0'), "");
    EXPECT_NE(errorOf(std::string(good).replace(4, 1, "\2")).find("version 2"), std::string::npos);
    EXPECT_NE(errorOf(std::string(good).replace(good.size() - 8, 1, "x")).find("frame 2, at byte"), std::string::npos);
    EXPECT_EQ(PointCacheFile(path).GetFrame(1).size(), 2U);
    EXPECT_FALSE(PointCacheFile::TryOpen(folder.GetPath()));
}

TEST(SnapshotFile, GoesOnInAnotherSystemAndIsNamedInEachError) {
    Tower played;
    played.StepTo(35);
    const TemporaryFolder folder;
    const std::filesystem::path path = folder.GetPath() / "game.save";
    ASSERT_TRUE(TrySaveSnapshotFile(played.physics.SaveSnapshot(), path));
    EXPECT_FALSE(TrySaveSnapshotFile({}, path));
    EXPECT_THROW(SaveSnapshotFile({}, path), std::runtime_error);
    const std::string good = ReadFile(path);

    Tower loaded;
    ASSERT_TRUE(loaded.physics.RestoreSnapshot(LoadSnapshotFile(loaded.physics, path)));
    played.StepTo(60);
    loaded.StepTo(60);
    for (const auto& [bytes, cause] : {std::pair{good.substr(0, 100), "truncated: 100 bytes"},
                                       {std::string(good).replace(4, 1, 1, char{99}), "version 99"},
                                       {std::string(good).replace(50, 4, "oops"), "corrupt"}}) {
        Write(path, bytes);
        const std::string error = TryLoadSnapshotFile(loaded.physics, path).error;
        EXPECT_TRUE(error.starts_with(path.string() + ": ") && error.find(cause) != std::string::npos) << error;
    }
    EXPECT_FALSE(TryLoadSnapshotFile(loaded.physics, folder.GetPath()));
    EXPECT_EQ(loaded.physics.GetStateHash(), played.physics.GetStateHash());
}

}  // namespace
}  // namespace cairn::test
