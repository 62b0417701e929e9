// Snapshots as bytes.
#include "physics/snapshots/playground.h"

#include <cstring>
#include <fstream>
#include <iterator>

namespace cairn::test {
namespace {

using Bytes = std::vector<std::byte>;

// Makes the length and the checksum right again.
Bytes Sealed(Bytes bytes) {
    const std::uint64_t length = bytes.size();
    std::memcpy(&bytes[8], &length, sizeof length);
    std::uint32_t crc = ~0U;
    for (std::size_t i = 0; i + sizeof crc < bytes.size(); ++i) {
        crc ^= std::to_integer<std::uint32_t>(bytes[i]);
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
    }
    crc = ~crc;
    std::memcpy(&bytes[bytes.size() - sizeof crc], &crc, sizeof crc);
    return bytes;
}

Bytes ReadFixture() {
    std::ifstream file(CAIRN_FIXTURES "/version1.snapshot", std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

class Updraft final : public Effector {
public:
    [[nodiscard]] EffectorLoad Evaluate(const EffectorTarget& target) const override {
        return {.force = kY * (kGravity * target.mass)};
    }
};

using LateJoiner = testing::TestWithParam<std::uint32_t>;
INSTANTIATE_TEST_SUITE_P(, LateJoiner, testing::Range(1U, 4U));

// The joiner shares no object with the host. It has built the same level, and has since gone another way.
TEST_P(LateJoiner, GoesOnExactlyAsTheHostDoes) {
    Playground host;
    Playground joiner(2);
    std::uint32_t seed = GetParam() * 1000;
    for (int round = 0; round < 8; ++round) {
        for (int frame = 0; frame < 25; ++frame) host.Play(++seed);
        for (int frame = 0; frame < round; ++frame) joiner.Play(++seed);
        const Bytes bytes = host.Bytes();
        ASSERT_TRUE(joiner.physics.RestoreSnapshot(joiner.physics.LoadSnapshot(bytes)));
        ASSERT_TRUE(joiner.Bytes() == bytes) << round;
        for (int frame = 0; frame < 15; ++frame, ++seed) ASSERT_EQ(joiner.Play(seed), host.Play(seed)) << seed;
    }
}

TEST(SavedGame, LoadsIntoAnEmptySystemThatIsGivenTheAssets) {
    Playground game;
    for (std::uint32_t frame = 0; frame < 100; ++frame) game.Play(frame);
    game.physics.SetContactHook({});
    game.physics.SetPairFilter({});
    const Bytes bytes = game.Bytes();

    PhysicsSystem loaded;
    EXPECT_PRED2(Says, loaded.TryLoadSnapshot(bytes).error, "needs a convex hull that neither");
    loaded.RestoreSnapshot(loaded.LoadSnapshot(bytes, {.colliders = Playground().shapes}));
    for (int step = 0; step < 30; ++step) {
        game.physics.Step();
        loaded.Step();
    }
    EXPECT_EQ(loaded.GetStateHash(), game.physics.GetStateHash());
}

TEST(SavedGame, TheLevelsPointersGoOnWorking) {
    struct Level : Scene {
        std::shared_ptr<BoxCollider> box = Box();
        Body door = Add({.collider = box});
        std::shared_ptr<HingeJoint> hinge = physics.CreateJoint<HingeJoint>(door, nullptr, kX, kY);
        std::shared_ptr<FieldEffector<Drag>> drag = physics.AddEffector(Drag{});
    };
    Level played;
    played.box->SetHalfExtents({1, 2, 3});
    played.hinge->Angle().SetLimits({-1, 2});
    played.drag->SetField({.linear = 5});
    played.door->SetMass(4);

    Level level;
    const Snapshot snapshot = level.physics.LoadSnapshot(played.physics.SaveSnapshot().Save());
    EXPECT_EQ(level.box->GetHalfExtents(), vec3(0.5f)) << "loading alone changes nothing";
    level.physics.RestoreSnapshot(snapshot);
    EXPECT_EQ(level.door->GetCollider(), level.box);
    EXPECT_EQ(level.box->GetHalfExtents(), vec3(1, 2, 3));
    EXPECT_EQ(level.hinge->Angle().GetLimits().high, 2);
    EXPECT_EQ(level.drag->GetField().linear, 5);
    EXPECT_EQ(level.door->GetMass(), 4);
}

TEST(SavedGame, NeedsTheSameSettingsAssetsAndEffectors) {
    const auto rock = [](float top) {
        return std::make_shared<ConvexHullCollider>(std::vector<vec3>{kZero, kX, kZ, kY * top});
    };
    Scene scene;
    const BodyId id = scene.Add({.collider = rock(1)})->GetId();
    scene.physics.AddEffector(std::make_shared<Updraft>());
    const Bytes bytes = scene.physics.SaveSnapshot().Save();

    EXPECT_PRED2(Says, PhysicsSystem({.fixedTimeStep = 0.01f}).TryLoadSnapshot(bytes).error, "fixedTimeStep");
    PhysicsSystem physics;
    EXPECT_PRED2(Says, physics.TryLoadSnapshot(bytes, {.colliders = {rock(1.01f)}}).error, "a convex hull");
    EXPECT_PRED2(Says, physics.TryLoadSnapshot(bytes, {.colliders = {rock(1)}}).error, "effector 0");
    physics.RestoreSnapshot(physics.LoadSnapshot(bytes, {{rock(2), rock(1)}, {std::make_shared<Updraft>()}}));
    physics.Step();
    EXPECT_NEAR(physics.GetBody(id)->GetLinearVelocity().y, 0, 1e-5f);
}

TEST(SavedGame, ACharacterWhoseIdNowNamesAPlainBodyIsNotValid) {
    Scene saved;
    const BodyId crate = saved.Add({})->GetId();
    PhysicsSystem physics;
    physics.SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    const std::shared_ptr<Character> character = physics.CreateCharacter();
    ASSERT_EQ(character->GetBody()->GetId(), crate);

    physics.RestoreSnapshot(physics.LoadSnapshot(saved.physics.SaveSnapshot().Save()));
    EXPECT_FALSE(character->IsValid());
    character->SetWalkVelocity(kX);
    EXPECT_EQ(character->GetVelocity(), kZero);
    physics.DestroyCharacter(character);
    EXPECT_TRUE(physics.GetBody(crate));
}

TEST(SavedGame, TellsApartMeshesThatDifferOnlyInTheirMaterials) {
    const auto floor = [](const PhysicsMaterial& second, const std::array<std::uint8_t, 2>& indices) {
        auto mesh = std::make_shared<MeshCollider>(std::vector<vec3>{kZero, kZ, kX + kZ, kX},
                                                   std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3});
        mesh->SetTriangleMaterials(std::array{PhysicsMaterial{}, second}, indices);
        return mesh;
    };
    const PhysicsMaterial belt{.surfaceVelocity = kX};
    PhysicsMaterial sticky = belt;
    sticky.frictionCombine = CombineRule::Maximum;
    const auto right = floor(belt, {0, 1});
    Scene scene;
    const BodyId id = scene.Add({.collider = right, .type = BodyType::Static})->GetId();
    const Bytes bytes = scene.physics.SaveSnapshot().Save();

    for (const auto& wrong : {floor({.surfaceVelocity = -kX}, {0, 1}), floor(sticky, {0, 1}), floor(belt, {1, 0})}) {
        PhysicsSystem physics;
        EXPECT_PRED2(Says, physics.TryLoadSnapshot(bytes, {.colliders = {wrong}}).error, "a mesh");
        physics.RestoreSnapshot(physics.LoadSnapshot(bytes, {.colliders = {wrong, right}}));
        EXPECT_EQ(physics.GetBody(id)->GetCollider(), right);
    }
}

// The file holds a 2 kg cube asleep on the ground within a sensor, a pendulum, a rope, a character, a wind, two glued
// pieces and a brittle box.
TEST(SavedGame, AVersion1FileLoads) {
    Scene scene;
    PhysicsSystem& physics = scene.physics;
    physics.RestoreSnapshot(physics.LoadSnapshot(ReadFixture()));
    EXPECT_EQ(physics.GetStats().steps, 60);
    const std::vector<Body> bodies = physics.GetBodies();
    ASSERT_EQ(bodies.size(), 7);
    const Body& cube = bodies[1];
    EXPECT_EQ(cube->GetUserData(), 42);
    EXPECT_EQ(cube->GetMass(), 2);
    EXPECT_TRUE(cube->IsSleeping());
    EXPECT_EQ(physics.GetSensorVisitors(bodies[2]), std::vector{cube->GetId()});
    EXPECT_EQ(physics.GetParticleSystems().at(0)->GetParticleCount(), 4);
    EXPECT_EQ(physics.GetEffectors().size(), 1);

    EXPECT_EQ(bodies[5]->GetPieceIndices().size(), 2);
    EXPECT_TRUE(bodies[6]->IsBreakable());

    cube->WakeUp();
    scene.Step(20);
    EXPECT_NEAR(cube->GetPosition().y, 0.5f, 0.005f);
    EXPECT_NEAR(glm::distance(bodies[3]->GetPosition(), vec3(5, 3, 0)), 1, 0.005f);
    EXPECT_EQ(physics.GetJoints().at(0)->GetType(), JointType::Hinge);
    EXPECT_TRUE(physics.GetCharacter(bodies[4])->IsOnGround());
    EXPECT_EQ(physics.GetCharacter(cube), nullptr);
}

TEST(BadBytes, GetOneLineAndLeaveTheWorldAsItWas) {
    Playground game;
    const Bytes before = game.Bytes();
    const Bytes good = ReadFixture();
    const auto errorOf = [&](const Bytes& bytes) { return game.physics.TryLoadSnapshot(bytes).error; };
    const auto with = [&](std::size_t at, int value) {
        Bytes bytes = good;
        bytes[at] = static_cast<std::byte>(value);
        return bytes;
    };

    EXPECT_EQ(errorOf({}), "Cannot load the snapshot: the data is truncated");
    EXPECT_PRED2(Says, errorOf({good.begin(), good.end() - 100}), "truncated");
    EXPECT_PRED2(Says, errorOf(with(0, 'X')), "another kind");
    EXPECT_PRED2(Says, errorOf(with(4, 99)), "version 99");
    EXPECT_PRED2(Says, errorOf(with(16, 2)), "checksum");
    EXPECT_PRED2(Says, errorOf(Sealed(with(16, 2))), "corrupt: in the world, a flag");
    EXPECT_PRED2(Says, errorOf(Sealed({good.begin(), good.begin() + 300})), "in the bodies, a list runs past");
    EXPECT_THROW(std::ignore = game.physics.LoadSnapshot({}), std::runtime_error);
    EXPECT_EQ(errorOf(good), "");
    EXPECT_TRUE(game.Bytes() == before);
}

// Each byte that is 0 or 255 is changed in turn, which reaches every count and index.
TEST(BadBytes, WithARightChecksumAreRefusedOrElseSafeToStep) {
    const Bytes good = ReadFixture();
    PhysicsSystem physics({.threadCount = 1});
    physics.SetLogCallback([](LogLevel /*level*/, std::string_view /*message*/) {});
    int refused = 0;
    for (std::size_t at = 16; at < good.size() - 4; at += 3) {
        if (good[at] != std::byte{0} && good[at] != std::byte{255}) continue;
        Bytes bytes = good;
        bytes[at] ^= std::byte{1};
        const Result<Snapshot> loaded = physics.TryLoadSnapshot(Sealed(bytes));
        if (loaded) {
            ASSERT_TRUE(physics.RestoreSnapshot(*loaded.value));
            physics.SetGravity({0, -9, 0});
            physics.Step();
        } else {
            ASSERT_PRED2(Says, loaded.error, "Cannot load the snapshot: ") << at;
            ++refused;
        }
    }
    EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace cairn::test
