#include "marbles/marble_pour.h"

#include "support/live_bytes.h"
#include "support/scene.h"

#include <algorithm>
#include <cmath>

namespace cairn::test {
namespace {

using samples::MarblePour;

class Pouring : public testing::Test, protected Scene {
protected:
    using Scene::Run;

    Pouring() : Scene(Backend::CPU, {.threadCount = 1}) {
        physics.SetPreStepCallback([this](float timeStep) { pour.BeforeStep(timeStep); });
    }

    MarblePour pour{physics};
};

TEST_F(Pouring, MemoryIsFlatOverAHundredThousandSteps) {
    if (CountLiveBytes() == 0) GTEST_SKIP() << "This allocator does not count its bytes.";
    Step(10'000);
    const std::size_t settled = CountLiveBytes();
    std::size_t most = 0;
    for (int thousands = 10; thousands < 100; ++thousands) {
        Step(1000);
        most = std::max(most, CountLiveBytes());
    }
    RecordProperty("settledBytes", static_cast<int>(settled));
    RecordProperty("mostBytes", static_cast<int>(most));
    EXPECT_NEAR(static_cast<float>(pour.GetPouredCount()), 100'000 * kStep * MarblePour::kRate, 1);
    // An array may still meet a new high. A leak of one byte for each marble, or for each step, would be more.
    EXPECT_LT(most, settled + 30'000);
    EXPECT_EQ(physics.GetStats().bodies, pour.GetMarbles().size() + 2);
}

TEST_F(Pouring, MarblesKeepToThePlaneIn2DAndSpreadIn3D) {
    for (const bool flat : {true, false}) {
        pour.SetFlat(flat);
        Run(20);
        float widest = 0;
        for (const Body& marble : pour.GetMarbles()) {
            widest = std::max(widest, std::abs(marble->GetPosition().z));
            EXPECT_GT(marble->GetPosition().y, MarblePour::kLowest - 0.5f);
        }
        EXPECT_TRUE(flat ? widest == 0 : widest > MarblePour::kSphereRadius) << widest;
        EXPECT_LT(pour.GetMarbles().size(), 10 * MarblePour::kRate);
    }
}

}  // namespace
}  // namespace cairn::test
