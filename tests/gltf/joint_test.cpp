#include "files.h"

#include <cmath>

namespace cairn::test {
namespace {

const std::string kPinned = "{'linearAxes':[0,1,2],'min':0,'max':0}";
const std::string kUnturned = "{'angularAxes':[0,1,2],'min':0,'max':0}";

/// A cube of 2 kg at the origin, joined there to a static cube that it overlaps.
Description Joined(const std::string& limits, const std::string& drives,
                   const std::string& motion = "'gravityFactor':0") {
    return {.nodes =
                "{'children':[1],@{'collider':{'geometry':{'shape':0}}}},{@{'joint':{'connectedNode':2,'joint':0}}},"
                "{'name':'b',@{'motion':{'mass':2," +
                motion + "},'collider':{'geometry':{'shape':0}}}}",
            .physics = "'physicsJoints':[{'limits':[" + limits + "],'drives':[" + drives + "]}]"};
}

TEST(GltfJoint, AHingeAboutAnyAxisStopsAtItsLimit) {
    for (const auto& [free, locked, axis] : {std::tuple{"0", "1,2", kX}, {"1", "2,0", kY}, {"2", "0,1", kZ}}) {
        Loaded scene(Joined(
            kPinned + ",{'angularAxes':[" + locked + "],'max':0},{'angularAxes':[" + free + "],'min':-1,'max':2}", "",
            "'angularVelocity':[3,3,3]"));
        scene.Play(2);
        EXPECT_TRUE(Near(scene["b"]->GetRotation(), glm::angleAxis(2.0f, axis), 0.02)) << free;
        EXPECT_TRUE(Near(scene["b"]->GetPosition(), kZero, 0.005));
    }
}

TEST(GltfJoint, LimitsOnSeveralAxesBoundADistance) {
    for (const auto& [axes, least, most] : {std::tuple{"1", 1.99, 2.01}, {"0,1,2", 1.99, 2.01}, {"0,1", 1.99, 2.17}}) {
        Loaded scene(Joined(std::string("{'min':-2,'max':2,'linearAxes':[") + axes + "]}", "", "'gravityFactor':1"));
        scene.Play(2);
        EXPECT_GT(-scene["b"]->GetPosition().y, least) << axes;
        EXPECT_LT(-scene["b"]->GetPosition().y, most) << axes;
    }
    Loaded rope(Joined("{'max':2,'linearAxes':[0,1,2]}", "", "'gravityFactor':0,'linearVelocity':[2,2,2]"));
    rope.Play(2);
    EXPECT_NEAR(glm::length(rope["b"]->GetPosition()), 2, 0.01);
}

TEST(GltfJoint, ALimitOnTwoTurnsIsAConeAboutTheThird) {
    Loaded scene(Joined(kPinned + ",{'angularAxes':[0,2],'max':0.5}", "", "'angularVelocity':[1,0,1]"));
    scene.Play(1);
    EXPECT_TRUE(Near(scene["b"]->GetRotation(), glm::angleAxis(0.5f, glm::normalize(kX + kZ)), 0.01));
}

TEST(GltfJoint, ASpringSagsByItsWeightOverItsStiffness) {
    const std::string rail = kUnturned + ",{'linearAxes':[0,2],'max':0}";
    const auto drive = [](std::string_view mode) {
        return Replaced("{'type':'linear','axis':1,'positionTarget':1,'stiffness':100,'damping':20,'mode':?}", "?",
                        mode);
    };
    const std::vector<std::tuple<std::string, std::string, float>> cases{
        {rail, drive("'force'"), 1 - 2 * kGravity / 100},
        {rail, drive("'acceleration'"), 1 - kGravity / 100},
        {rail + ",{'linearAxes':[1],'min':0,'max':0,'stiffness':100,'damping':20}", "", -2 * kGravity / 100},
        {rail + ",{'linearAxes':[1],'min':-1,'stiffness':100,'damping':20}", "", -1 - 2 * kGravity / 100},
        {kUnturned + ",{'linearAxes':[0,1,2],'max':1,'stiffness':100,'damping':20}", "", -1 - 2 * kGravity / 100},
        {rail, drive("'force','maxForce':30"), 1 - 2 * kGravity / 100}};
    for (const auto& [limits, drives, height] : cases) {
        Loaded scene(Joined(limits, drives, "'gravityFactor':1"));
        scene.Play(3);
        EXPECT_NEAR(scene["b"]->GetPosition().y, height, 0.005) << limits << drives;
        EXPECT_EQ(scene.Warnings(), "");
    }
}

TEST(GltfJoint, ASoftLimitBesideADriveIsMadeHardAndSaysSo) {
    Loaded scene(Joined(kUnturned + ",{'linearAxes':[1],'min':-1,'stiffness':100}",
                        "{'type':'linear','axis':1,'stiffness':1}", "'gravityFactor':1"));
    scene.Play(2);
    EXPECT_NEAR(scene["b"]->GetPosition().y, -1, 0.005);
    EXPECT_TRUE(Has(scene.Warnings(), "limits[1]: a soft limit"));
}

TEST(GltfJoint, ADriveNearsItsVelocityAtTheRateOfItsDampingOrOfItsCap) {
    const std::string hinge = kPinned + ",{'angularAxes':[0,2],'max':0}";
    const std::string drive = "{'type':'angular','axis':1,'velocityTarget':4,";
    Loaded damped(Joined(hinge, drive + "'mode':'acceleration','damping':1}"));
    damped.Play(1);
    EXPECT_NEAR(damped["b"]->GetAngularVelocity().y, 4 * (1 - std::exp(-1.0)), 0.02);
    Loaded capped(Joined(hinge, drive + "'mode':'force','damping':1000,'maxForce':0.5}"));
    capped.Play(1);
    EXPECT_NEAR(capped["b"]->GetAngularVelocity().y, 0.5 / (2.0 / 6), 0.02);
}

TEST(GltfJoint, JoinedBodiesCollideOnlyIfAsked) {
    Description above = Joined("", "", "'gravityFactor':1");
    above.nodes = Replaced(above.nodes, "'name':'b'", "'name':'b','translation':[0,1,0]");
    Loaded apart(above);
    apart.Play(1);
    EXPECT_NEAR(apart["b"]->GetPosition().y, 1 - kGravity / 2, 0.01);
    above.nodes = Replaced(above.nodes, "'joint':0", "'joint':0,'enableCollision':true");
    Loaded colliding(above);
    colliding.Play(1);
    EXPECT_NEAR(colliding["b"]->GetPosition().y, 1, 0.01);
}

}  // namespace
}  // namespace cairn::test
