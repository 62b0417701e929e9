#include "core/thread_pool.h"

#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

namespace cairn::detail {
namespace {

TEST(ThreadPool, RunsEachItemOfEachLoopOnce) {
    ThreadPool pool(5);
    std::vector<std::uint32_t> visits(200);
    for (std::uint32_t round = 0; round < 20; ++round) {
        for (std::uint32_t count = 0; count < visits.size(); ++count) {
            pool.ForEachChunk(count, 1 + round % 7, [&](const Chunk& chunk) {
                for (std::uint32_t i = chunk.begin; i < chunk.end; ++i) ++visits[i];
            });
        }
    }
    for (std::size_t i = 0; i < visits.size(); ++i) EXPECT_EQ(visits[i], 20 * (visits.size() - 1 - i));
}

TEST(ThreadPool, HandsAnExceptionToTheCallerAndStaysUsable) {
    ThreadPool pool(3);
    EXPECT_THROW(pool.ForEachChunk(50, 1, [](const Chunk&) { throw std::runtime_error("chunk"); }), std::runtime_error);
    std::vector<int> visits(50);
    pool.ForEachChunk(50, 1, [&](const Chunk& chunk) { ++visits[chunk.index]; });
    EXPECT_EQ(std::accumulate(visits.begin(), visits.end(), 0), 50);
}

}  // namespace
}  // namespace cairn::detail
