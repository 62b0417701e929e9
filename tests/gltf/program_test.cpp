#include "files.h"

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
        {{"bake", good, "--seconds", "1", "-o", "none/a.glb"}, "no such folder"},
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
