// Bodies on concave shapes, and concave bodies.
#include "shapes.h"

#include <cmath>

namespace cairn::test {
namespace {

using ColliderPointer = std::shared_ptr<Collider>;

struct Named {
    const char* name;
    ColliderPointer (*make)();

    friend void PrintTo(const Named& named, std::ostream* out) { *out << named.name; }
};

std::shared_ptr<CompoundCollider> Compound(std::vector<CompoundChild> children) {
    return std::make_shared<CompoundCollider>(std::move(children));
}

ColliderPointer Shifted(ColliderPointer collider, const vec3& offset) {
    collider->SetOffset(offset);
    return collider;
}

ColliderPointer LevelField(std::vector<std::uint32_t> holes = {}) {
    HeightField field{.columns = 17, .heights = std::vector<float>(std::size_t{17} * 17), .holes = std::move(holes)};
    return Shifted(std::make_shared<HeightFieldCollider>(std::move(field)), {-8, 0, -8});
}

std::shared_ptr<Voxels> VoxelFloor() {
    auto floor = std::make_shared<Voxels>(glm::ivec3{32, 4, 32}, 0.5f, [](const glm::ivec3&) { return true; });
    floor->SetOffset({-8, -2, -8});
    return floor;
}

// Also stretches and turns it, and keeps it level.
ColliderPointer Mirrored(ColliderPointer collider) {
    auto mirrored = Compound({{std::move(collider), kZero, Turn(25, kY)}});
    mirrored->SetScale({-1.7f, 0.5f, 1.1f});
    return mirrored;
}

ColliderPointer Tiles(const ColliderPointer& tile) {
    std::vector<CompoundChild> tiles(256);
    for (int i = 0; i < 256; ++i) tiles[i] = {tile, vec3(i % 16, 0, i / 16) - vec3{7.5f, 0.5f, 7.5f}};
    return Compound(tiles);
}

// Each is level at y = 0, and 16 m wide.
constexpr Named kFloors[] = {
    {"Mesh", []() -> ColliderPointer { return Mesh(GridMesh(16, 1)); }},
    {"FineMesh", []() -> ColliderPointer { return Mesh(GridMesh(64, 0.25f)); }},
    {"UpsideDownMesh", []() -> ColliderPointer { return Mesh(InsideOut(GridMesh(16, 1))); }},
    {"UnweldedMesh", []() -> ColliderPointer { return Mesh(Unwelded(GridMesh(16, 1), 2e-5f)); }},
    {"TJunctions", []() -> ColliderPointer { return Mesh(TJunctionMesh()); }},
    {"ClosedMesh", []() -> ColliderPointer { return Mesh(CubeMesh(-kY, {8, 1, 8})); }},
    {"HeightField", [] { return LevelField(); }},
    {"MirroredHeightField", [] { return Mirrored(LevelField()); }},
    {"MirroredVoxels", [] { return Mirrored(VoxelFloor()); }},
    {"Plane", []() -> ColliderPointer { return std::make_shared<PlaneCollider>(); }},
    {"Boxes", [] { return Tiles(Box()); }},
    {"MeshTiles", [] { return Tiles(Mesh(CubeMesh())); }},
    {"Voxels", []() -> ColliderPointer { return VoxelFloor(); }},
};

class Floor : public BackendTestWith<Named> {
protected:
    // Sends a body that is 0.8 m high across the floor, and gives the most that its velocity strays.
    static float Kick(BodyDefinition body, const vec3& velocity) {
        Scene scene;
        scene.Add({.collider = GetCase().make(), .type = BodyType::Static, .friction = body.friction});
        body.position = 0.4f * kY - velocity;
        const Body mover = scene.Add(body);
        scene.Step(15);
        mover->SetLinearVelocity(velocity);
        if (body.friction > 0) mover->SetAngularVelocity(glm::cross(kY, velocity) / 0.4f);
        float kick = 0;
        for (int step = 0; step < 120; ++step) {
            scene.Step();
            kick = std::max(kick, glm::distance(mover->GetLinearVelocity(), velocity));
        }
        EXPECT_NEAR(mover->GetPosition().y, 0.4, 0.01);
        return kick;
    }

    // Along a row of edges, across the cells' diagonals, along those, and slowly.
    static constexpr std::array<vec3, 4> kVelocities{{{5, 0, 0}, {4, 0, 2.3f}, {3, 0, -3}, {-0.6f, 0, 0.2f}}};
};

TEST_P(Floor, NothingCatchesAsItSlides) {
    const auto hull =
        std::make_shared<ConvexHullCollider>(LatheMesh({{0.5f, -0.4f}, {0.6f, 0}, {0.3f, 0.4f}}, 7).vertices);
    const std::pair<const char*, BodyDefinition> bodies[] = {
        {"box", {.collider = Box(vec3(0.4f)), .friction = 0}},
        {"turned box", {.collider = Box({0.9f, 0.4f, 0.4f}), .rotation = Turn(30, kY), .friction = 0}},
        {"ball", {.collider = Ball(0.4f), .friction = 0}},
        {"capsule", {.collider = Capsule(0.4f, 0.5f), .rotation = Turn(90, kZ), .friction = 0}},
        {"hull", {.collider = hull, .friction = 0}},
        {"mesh", {.collider = Mesh(CubeMesh(kZero, vec3(0.4f))), .friction = 0}}};
    for (const auto& [name, body] : bodies) {
        for (const vec3& velocity : kVelocities) EXPECT_LT(Kick(body, velocity), 0.05f) << name << ", " << velocity.x;
    }
}

TEST_P(Floor, NothingCatchesAsItRolls) {
    for (const vec3& velocity : kVelocities) {
        EXPECT_LT(Kick({.collider = Ball(0.4f)}, velocity), 0.05f) << "ball, " << velocity.x;
        const BodyDefinition wheel{.collider = std::make_shared<CylinderCollider>(0.4f, 0.5f),
                                   .rotation = Turn(90, glm::normalize(velocity))};
        EXPECT_LT(Kick(wheel, velocity), 0.05f) << "cylinder, " << velocity.x;
    }
}

TEST_P(Floor, CarriesAMovingTorusAndACup) {
    Scene scene;
    scene.Add({.collider = GetCase().make(), .type = BodyType::Static});
    const Body torus = scene.Add({.collider = Mesh(TorusMesh(0.6f, 0.2f, 12)), .position = {-2, 0.5f, 0.3f}});
    const Body cup = scene.Add({.collider = Mesh(CupMesh()), .position = {2, 0.3f, 0}, .rotation = Turn(10, kX)});
    scene.RunUntilAsleep(torus);
    scene.RunUntilAsleep(cup);
    EXPECT_TRUE(Near(torus->GetPosition(), {-2, 0.2f, 0.3f}, 0.01));
    EXPECT_NEAR(cup->GetPosition().y, 0, 0.01);
    EXPECT_TRUE(Near(cup->GetRotation() * kY, kY, 0.01));
}

CAIRN_INSTANTIATE_FOR_CASES(Floor, testing::ValuesIn(kFloors));

CAIRN_BACKEND_SUITE(HeightFields);

TEST_P(HeightFields, ABodyFallsThroughAHoleAndRestsBesideIt) {
    Scene scene;
    scene.Add({.collider = LevelField({8 * 16 + 8}), .type = BodyType::Static});
    const Body through = scene.Add({.collider = Ball(0.4f), .position = {0.5f, 1, 0.5f}});
    const Body beside = scene.Add({.collider = Ball(0.4f), .position = {1.5f, 1, 0.5f}});
    scene.Run(1);
    EXPECT_TRUE(Near(through->GetPosition(), {0.5f, 1 - kGravity / 2, 0.5f}, 0.01));
    EXPECT_TRUE(Near(beside->GetPosition(), {1.5f, 0.4f, 0.5f}, 0.01));
}

TEST_P(HeightFields, ABuriedBodyComesUp) {
    Scene scene;
    scene.Add({.collider = LevelField(), .type = BodyType::Static});
    const Body ball = scene.Add({.collider = Ball(0.2f), .position = {0.3f, -0.6f, 0.1f}});
    const Body box = scene.Add({.collider = Box(vec3(0.2f)), .position = {3, -0.6f, 3}});
    scene.Run(4);
    EXPECT_TRUE(Near(ball->GetPosition(), {0.3f, 0.2f, 0.1f}, 0.02));
    EXPECT_TRUE(Near(box->GetPosition(), {3, 0.2f, 3}, 0.02));
}

CAIRN_BACKEND_SUITE(VoxelGround);

TEST_P(VoxelGround, ASleeperFallsIntoWhatIsDugFromUnderIt) {
    Scene scene;
    const auto floor = VoxelFloor();
    scene.Add({.collider = floor, .type = BodyType::Static});
    const Body above = scene.Add({.collider = Box(vec3(0.2f)), .position = {0.25f, 0.2f, 0.25f}});
    const Body afar = scene.Add({.collider = Box(vec3(0.2f)), .position = {5, 0.2f, 5}});
    scene.RunUntilAsleep(above);
    scene.RunUntilAsleep(afar);
    floor->Dig({16, 3, 16});
    scene.Step();
    EXPECT_TRUE(afar->IsSleeping());
    scene.Run(1);
    EXPECT_TRUE(Near(above->GetPosition(), {0.25f, -0.3f, 0.25f}, 0.01));
}

CAIRN_BACKEND_SUITE(MovingMesh);

TEST_P(MovingMesh, AMirroredCubeHasPositiveMassAndRests) {
    Scene scene;
    scene.AddGround();
    const auto mesh = Mesh(CubeMesh());
    mesh->SetScale({-1, 1, 1});
    EXPECT_TRUE(Near(mesh->GetMassProperties(), MassOfBox(vec3(1)), 1e-5f));
    const Body cube = scene.Add({.collider = mesh, .position = kY});
    const Body load = scene.Add({.collider = Box(vec3(0.25f)), .position = 2.0f * kY});
    scene.RunUntilAsleep(cube);
    EXPECT_TRUE(Near(cube->GetPosition(), 0.5f * kY, 0.01));
    EXPECT_TRUE(Near(load->GetPosition(), 1.25f * kY, 0.02));
}

TEST_P(MovingMesh, RingsStackOnOneAnother) {
    Scene scene;
    scene.AddGround();
    const auto ring = Mesh(TorusMesh(0.6f, 0.2f, 12));
    std::vector<Body> rings;
    for (const float y : {0.25f, 0.7f, 1.15f}) rings.push_back(scene.Add({.collider = ring, .position = y * kY}));
    scene.RunUntilAsleep(rings[2]);
    // Ridge on ridge, or slipped a little aside.
    EXPECT_NEAR(rings[1]->GetPosition().y, 0.6, 0.04);
    EXPECT_NEAR(rings[2]->GetPosition().y, 1.0, 0.08);
}

TEST_P(MovingMesh, ACupStandsOnAMovingMeshAndCarriesABall) {
    Scene scene;
    scene.AddGround();
    const Body tray = scene.Add({.collider = Mesh(CubeMesh(kZero, {1, 0.1f, 1})), .position = 0.1f * kY, .mass = 5});
    const Body cup = scene.Add({.collider = Mesh(CupMesh()), .position = 0.3f * kY});
    const Body ball = scene.Add({.collider = Ball(0.2f), .position = 1.2f * kY});
    scene.RunUntilAsleep(ball);
    EXPECT_TRUE(Near(cup->GetPosition(), 0.2f * kY, 0.01));
    EXPECT_TRUE(Near(ball->GetPosition(), 0.5f * kY, 0.02));

    tray->SetType(BodyType::Kinematic);
    tray->SetLinearVelocity(0.5f * kX);
    scene.Run(4);
    EXPECT_NEAR(cup->GetPosition().x, 2, 0.1);
    EXPECT_NEAR(ball->GetPosition().y, 0.5, 0.02);
    EXPECT_LT(glm::length((ball->GetPosition() - cup->GetPosition()) * vec3{1, 0, 1}), 0.21f);
}

TEST_P(MovingMesh, AnOpenBowlRestsOnAnOpenFloor) {
    Scene scene;
    scene.Add({.collider = Mesh(GridMesh(4, 1)), .type = BodyType::Static});
    const Body bowl =
        scene.Add({.collider = Mesh(LatheMesh({{0, 0}, {0.4f, 0}, {0.6f, 0.4f}}, 12)), .position = 0.3f * kY});
    const Body ball = scene.Add({.collider = Ball(0.2f), .position = kY});
    scene.Run(3);
    EXPECT_TRUE(Near(bowl->GetPosition(), kZero, 0.02));
    EXPECT_NEAR(ball->GetPosition().y, 0.2, 0.02);
}

// Rings, cups, dumbbells and blocks of voxels fall on one another in a valley.
std::uint64_t DropHeap(int threads) {
    const auto valley = [](float x, float z) { return 0.1f * (x * x + z * z); };
    Scene scene(Backend::CPU, {.threadCount = threads});
    scene.Add({.collider = Mesh(GridMesh(40, 0.5f, valley)), .type = BodyType::Static});
    const std::array<ColliderPointer, 4> shapes{
        Mesh(TorusMesh(0.35f, 0.15f, 8)), Mesh(CupMesh()),
        Compound({{Ball(0.2f), -0.3f * kY}, {Capsule(0.08f, 0.3f)}, {Ball(0.2f), 0.3f * kY}}),
        std::make_shared<Voxels>(glm::ivec3(2), 0.25f, [](const glm::ivec3& cell) { return cell.x + cell.y < 2; })};
    Dice dice;
    std::vector<Body> bodies;
    for (int i = 0; i < 27; ++i) {
        const vec3 position = 1.7f * vec3(i % 3 - 1, i / 9 + 1, i / 3 % 3 - 1);
        bodies.push_back(scene.Add({.collider = shapes[i % 4], .position = position, .rotation = dice.Rotation()}));
    }
    const auto energy = [&] {
        float sum = 0;
        for (const Body& body : bodies) {
            const vec3 velocity = body->GetLinearVelocity();
            sum += kGravity * body->GetPosition().y + glm::dot(velocity, velocity) / 2;
        }
        return sum;
    };
    const float start = energy();
    scene.Run(4);
    EXPECT_LT(energy(), start / 3);
    for (const Body& body : bodies) {
        const vec3 position = body->GetPosition();
        EXPECT_GT(position.y, valley(position.x, position.z) - 0.03f);
    }
    return scene.physics.GetStateHash();
}

TEST(CpuMovingMesh, AHeapSettlesTheSameOnAnyNumberOfThreads) { EXPECT_EQ(DropHeap(1), DropHeap(3)); }

CAIRN_BACKEND_SUITE(Compounds);

TEST_P(Compounds, FiveHundredChildrenRestAndSleep) {
    Scene scene;
    scene.AddGround();
    const auto brick = Box(vec3(0.1f));
    std::vector<CompoundChild> bricks(500);
    for (int i = 0; i < 500; ++i) bricks[i] = {brick, 0.2f * vec3(i % 10, i / 100, i / 10 % 10) + 0.1f};
    const auto block = Compound(bricks);
    EXPECT_TRUE(Near(block->GetMassProperties(), MassOfBox({2, 1, 2}, {1, 0.5f, 1}), 1e-4f));
    const Body body = scene.Add({.collider = block, .position = 0.2f * kY});
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(Near(body->GetPosition(), kZero, 0.005));
}

TEST_P(Compounds, AChangeToAChildReachesTheBody) {
    Scene scene;
    const auto ball = Ball();
    const auto compound = Compound({{Compound({{ball}})}});
    scene.Add({.collider = compound, .type = BodyType::Static});
    const auto top = [&] {
        RaycastHit hit;
        return scene.physics.Raycast(10.0f * kY, -kY, 20, hit) ? hit.point.y : -10;
    };
    ball->SetRadius(2);
    EXPECT_NEAR(top(), 2, 1e-4);
    ball->SetOffset(kY);
    EXPECT_NEAR(top(), 3, 1e-4);
    compound->AddChild({Box(), 5.0f * kY});
    EXPECT_NEAR(top(), 5.5, 1e-4);
    compound->MoveChild(1, 7.0f * kY, Turn(45, kZ));
    EXPECT_NEAR(top(), 7 + std::sqrt(0.5), 1e-3);
    compound->RemoveChild(0);
    ball->SetRadius(8);
    EXPECT_NEAR(top(), 7 + std::sqrt(0.5), 1e-3);
    compound->SetChildren({{ball}, {ball, -kY}});
    compound->RemoveChild(0);
    ball->SetRadius(1);
    EXPECT_NEAR(top(), 1, 1e-4);
}

TEST_P(Compounds, BadChildrenAreRefusedWithTheCause) {
    EXPECT_TRUE(Throws<std::invalid_argument>("must have a child", [] { Compound({}); }));
    EXPECT_TRUE(Throws<std::invalid_argument>("child 1: its collider is null", [] { Compound({{Box()}, {nullptr}}); }));
    EXPECT_TRUE(Throws<std::invalid_argument>("coordinate", [] { Compound({{Box(), vec3(NAN)}}); }));

    for (const float scale : {1e-4f, 1e4f}) {
        ColliderPointer nested = Box();
        for (int depth = 0; depth < 5; ++depth) {
            nested->SetScale(vec3(scale));
            nested = Compound({{nested}});
        }
        EXPECT_TRUE(Throws<std::invalid_argument>("CompoundCollider", [&] { (void)nested->GetBounds(); }));
    }

    Scene scene;
    const auto inner = Compound({{Box()}});
    const auto outer = Compound({{Compound({{inner}})}});
    scene.Add({.collider = outer});
    const auto refuses = [&](std::string_view words, const std::function<void()>& edit) {
        edit();
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_EQ(log.size(), 1U) << words;
        EXPECT_NE(log[0].find(words), std::string::npos) << log[0];
        EXPECT_EQ(inner->GetChildren().size(), 1U);
        EXPECT_TRUE(Near(outer->GetMassProperties(), MassOfBox(vec3(1)), 1e-5f));
    };
    refuses("cycle", [&] { inner->AddChild({inner}); });
    refuses("cycle", [&] { inner->SetChildren({{Box()}, {outer}}); });
    refuses("null", [&] { inner->AddChild({}); });
    refuses("must have a child", [&] { inner->SetChildren({}); });
    refuses("must have a child", [&] { inner->RemoveChild(0); });
    refuses("no child", [&] { inner->RemoveChild(1); });
    refuses("no child", [&] { inner->MoveChild(~0U, kZero, Turn(0, kY)); });
    refuses("child 0", [&] { inner->MoveChild(0, kZero, {0, 0, 0, 0}); });
    refuses("GetLocalBounds", [&] { inner->AddChild({std::make_shared<FixedParts>(Bounds{}, nullptr)}); });
}

}  // namespace
}  // namespace cairn::test
