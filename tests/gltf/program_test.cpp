#include "files.h"
#include "meshes/props.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cairn::test {
namespace {

const Description kFall{.nodes =
                            "{'translation':[1,0,0],'children':[1]},{'name':'a \\\"b\\\" \\\\ %s {} \\n é',"
                            "'translation':[0,10,0],@{'motion':{'angularVelocity':[0,0,1]}}}," +
                            kGround};

TEST(Program, SimulatePrintsTheWorldPoseOfEachMotionAsJson) {
    const Folder folder;
    Process run({CAIRN_PROGRAM, "simulate", folder.Write("fall.gltf", kFall.Text()), "--seconds", "1", "--json"});
    ASSERT_EQ(run.Wait(), 0) << run.GetErrors();
    EXPECT_EQ(run.GetErrors(), "");
    const nlohmann::json bodies = nlohmann::json::parse(run.GetOutput()).at("bodies");
    ASSERT_EQ(bodies.size(), 1U);
    EXPECT_EQ(bodies[0].at("node").get<int>(), 1);
    EXPECT_EQ(bodies[0].at("name").get<std::string>(), "a \"b\" \\ %s {} \n é");
    const auto p = bodies[0].at("position").get<std::array<float, 3>>();
    const auto q = bodies[0].at("rotation").get<std::array<float, 4>>();
    EXPECT_TRUE(Near(vec3(p[0], p[1], p[2]), {1, 10 - kGravity / 2, 0}, 1e-3));
    EXPECT_TRUE(Near(quat(q[3], q[0], q[1], q[2]), glm::angleAxis(1.0f, kZ), 1e-3));
}

TEST(Program, BakeReplacesItsOutputOnlyIfItSucceeds) {
    const Folder folder;
    const std::string input = folder.Write("fall.gltf", kFall.Text());
    const std::string output = folder.Write("out.glb", "old");
    const std::string bad = folder.Write("bad.gltf", "{");
    EXPECT_EQ(Process({CAIRN_PROGRAM, "bake", bad, "--seconds", "1", "-o", output}).Wait(), 1);
    // A limit on the size of files makes the writing fail part of the way through.
    Process full({"sh", "-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh", CAIRN_PROGRAM, "bake", input, "--seconds",
                  "5", "-o", output});
    EXPECT_EQ(full.Wait(), 1);
    EXPECT_TRUE(Has(full.GetErrors(), "out.glb: cannot write it"));
    EXPECT_EQ(ReadFile(output), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.GetPath()), {}), 4);

    ASSERT_EQ(Process({CAIRN_PROGRAM, "bake", input, "--seconds", "1", "-o", output}).Wait(), 0);
    PhysicsSystem physics;
    EXPECT_TRUE(Near(gltf::Load(physics, output)->GetNodePoses(0.5)[1].position, {1, 10 - kGravity / 8, 0}, 1e-3));
}

std::string WriteTorus(const Folder& folder) {
    const TriangleMesh torus = samples::Torus(1, 0.3f, 32, 8);
    PhysicsSystem physics;
    physics.CreateRigidBody(
        {.collider = std::make_shared<MeshCollider>(torus.vertices, torus.indices), .position = {0, 5, 0}});
    const std::filesystem::path path = folder.GetPath() / "torus.glb";
    gltf::Save(physics, path);
    return path.string();
}

TEST(Program, FractureWritesConvexPiecesThatFillTheMesh) {
    const Folder folder;
    std::ignore = folder.Write("data.bin", kData);
    const std::string input = folder.Write("cube.gltf", Description{.nodes = "{'mesh':0,'scale':[2,1,3]}"}.Text());
    const std::string output = (folder.GetPath() / "out.glb").string();
    Process run({CAIRN_PROGRAM, "fracture", input, "--pieces", "40", "-o", output});
    ASSERT_EQ(run.Wait(), 0) << run.GetErrors();
    EXPECT_EQ(run.GetErrors(), "");
    PhysicsSystem physics;
    EXPECT_NE(gltf::Load(physics, output)->FindBody("piece 39"), nullptr);
    ASSERT_EQ(physics.GetBodies().size(), 40U);
    float mass = 0;
    vec3 moment(0);
    for (const Body& piece : physics.GetBodies()) {
        EXPECT_EQ(piece->GetCollider()->GetType(), ColliderType::ConvexHull);
        mass += piece->GetMass();
        moment += piece->GetMass() * piece->GetPosition();
    }
    EXPECT_NEAR(mass, 6000, 1);
    EXPECT_TRUE(Near(moment / mass, {1, 0.5f, 1.5f}, 1e-3));
}

TEST(Program, CuttingARingLeavesItsHoleOpen) {
    const Folder folder;
    const std::string input = WriteTorus(folder);
    const std::string output = (folder.GetPath() / "out.glb").string();
    for (const std::size_t bodies : {1U, 12U}) {
        std::vector<std::string> words{CAIRN_PROGRAM, bodies == 1 ? "decompose" : "fracture", input, "-o", output};
        if (bodies > 1) words.insert(words.end(), {"--pieces", "12", "--seed", "3"});
        Process run(words);
        ASSERT_EQ(run.Wait(), 0) << run.GetErrors();
        PhysicsSystem physics;
        gltf::Load(physics, output);
        EXPECT_EQ(physics.GetBodies().size(), bodies);
        EXPECT_FALSE(physics.RaycastAny({0.6f, 0, 0}, kY, 10));
        EXPECT_TRUE(physics.RaycastAny({0.8f, 0, 0.1f}, kY, 10));
    }
    Process coarse({CAIRN_PROGRAM, "decompose", input, "--hulls", "2", "-o", output});
    EXPECT_EQ(coarse.Wait(), 0);
    EXPECT_TRUE(Has(coarse.GetErrors(), "--hulls allows more"));
}

TEST(Program, AMistakeGetsOneLineAndAFailingStatus) {
    const Folder folder;
    const std::string good = folder.Write("good.gltf", kFall.Text());
    const std::string bad = folder.Write("bad.gltf", "{");
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{}, "--help"},
        {{"juggle"}, "juggle"},
        {{"simulate", good}, "--seconds"},
        {{"simulate", good, "--seconds", "-1"}, "--seconds"},
        {{"simulate", good, "--seconds", "nan"}, "--seconds"},
        {{"simulate", good, "--seconds", ""}, "--seconds"},
        {{"bake", good, "--seconds", "1", "-o", good}, "being read"},
        {{"bake", good, "--seconds", "1", "-o", "two\nlines/a.glb"}, "no such folder"},
        {{"bake", good, "--seconds", "1", "-o", folder.Write("notes.txt", "mine")}, "not a .glb or .gltf file"},
        {{"bake", good, "--seconds", "1", "-o", "none/a.glb"}, "no such folder"},
        {{"fracture", good, "-o", "a.glb"}, "--pieces"},
        {{"fracture", good, "--pieces", "0", "-o", "a.glb"}, "--pieces"},
        {{"fracture", good, "--pieces", "5", "-o", "a.glb"}, "no triangles"},
        {{"decompose", good, "--hulls", "-1", "-o", "a.glb"}, "--hulls"},
        {{"decompose", good, "--name", "%s{}", "-o", "a.glb"}, "%s{}"},
        {{"decompose", good, "-o", good}, "being read"},
        {{"simulate", bad, "--seconds", "1"}, "bad.gltf: "}};
    for (auto [words, message] : mistakes) {
        words.insert(words.begin(), CAIRN_PROGRAM);
        Process run(words);
        EXPECT_EQ(run.Wait(), 1);
        EXPECT_EQ(run.GetOutput(), "");
        EXPECT_TRUE(Has(run.GetErrors(), message));
        EXPECT_EQ(std::ranges::count(run.GetErrors(), '\n'), 1);
    }
    Process version({CAIRN_PROGRAM, "--version"});
    EXPECT_EQ(version.Wait(), 0);
    EXPECT_EQ(version.GetOutput(), "cairn " CAIRN_VERSION "\n");
}

}  // namespace
}  // namespace cairn::test
