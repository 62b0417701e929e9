// Replays inputs/<format>/. Files named seed-* are sound, and start the fuzzers off; each other once showed a fault.
#include "engine/process.h"
#include "fuzz/readers.h"

#include <gtest/gtest.h>

namespace cairn::test {
namespace {

using FuzzInputs = testing::TestWithParam<const char*>;
INSTANTIATE_TEST_SUITE_P(, FuzzInputs, testing::Values("mesh", "hull", "snapshot", "cache", "gltf"),
                         [](const auto& format) { return format.param; });

TEST_P(FuzzInputs, AreRefusedInOneLineOrElseSafeToUse) {
    int accepted = 0;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(CAIRN_FINDINGS) / GetParam())) {
        const std::string bytes = ReadFile(entry.path());
        const Reading reading = Read(GetParam(), std::as_bytes(std::span(bytes)));
        EXPECT_EQ(reading.fault, "") << entry;
        EXPECT_TRUE(reading.accepted || !entry.path().filename().string().starts_with("seed-")) << entry;
        accepted += reading.accepted ? 1 : 0;
    }
    EXPECT_GT(accepted, 0);
}

}  // namespace
}  // namespace cairn::test
