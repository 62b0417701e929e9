#pragma once

#include "core/thread_pool.h"
#include "portable/portable.h"

#include <span>
#include <vector>

namespace cairn::detail {

// What an island needs to know of some of its bodies, contacts or joints.
struct Tally {
    double linkedMass = 0;  // see JointLink; in double, so that other islands, which shift the chunks, barely affect it
    uint guests = 0;
    float neededSquared = 0;
    float minSubSteps = 0;  // that a joint asks for
    float effort = 0;       // the last step's
    bool rested = true;
    bool dormant = false;  // the user has just put a body to sleep

    void Add(const Tally& other) {
        linkedMass += other.linkedMass;
        guests += other.guests;
        neededSquared = Max(neededSquared, other.neededSquared);
        minSubSteps = Max(minSubSteps, other.minSubSteps);
        effort = Max(effort, other.effort);
        rested = rested && other.rested;
        dormant = dormant || other.dormant;
    }
};

// Neighbours in a list that are of one island.
struct Streak {
    uint root;  // the island's first body
    uint begin, end;
    uint next = 0, nextGuest = 0;  // where they go in the batches
    Tally tally{};

    [[nodiscard]] uint Size() const { return end - begin; }
};

// A list, cut into streaks. Threads share the work on its items, and leave to one only that on whole streaks.
class Streaks {
public:
    // Calls rootOf(index), and then count(index, streak), for each item.
    template <class RootOf, class Count>
    void Find(ThreadPool& threads, std::size_t items, const RootOf& rootOf, const Count& count) {
        m_ChunkCount = ChunkCount(static_cast<uint>(items), kItemsPerChunk);
        if (m_Chunks.size() < m_ChunkCount) m_Chunks.resize(m_ChunkCount);
        threads.ForEachChunk(static_cast<uint>(items), kItemsPerChunk, [&](const Chunk& chunk) {
            Array<Streak>& found = m_Chunks[chunk.index].streaks;
            found.Clear();
            Streak streak{rootOf(chunk.begin), chunk.begin, chunk.begin};
            for (uint index = chunk.begin; index < chunk.end; streak.end = ++index) {
                const uint root = rootOf(index);
                if (root != streak.root) found.Push(std::exchange(streak, {root, index, index}));
                count(index, streak);
            }
            found.Push(streak);
        });
    }

    // Both call visit(streak).
    template <class Visit>
    void InOrder(const Visit& visit) {
        for (ChunkResults& chunk : std::span(m_Chunks).first(m_ChunkCount)) {
            for (Streak& streak : chunk.streaks) visit(streak);
        }
    }
    template <class Visit>
    void InParallel(ThreadPool& threads, const Visit& visit) {
        threads.ForEachChunk(m_ChunkCount, 1, [&](const Chunk& chunk) {
            for (Streak& streak : m_Chunks[chunk.index].streaks) visit(streak);
        });
    }

    static constexpr uint kItemsPerChunk = 1024;

private:
    struct alignas(kCacheLine) ChunkResults {
        Array<Streak> streaks;
    };

    std::vector<ChunkResults> m_Chunks;
    uint m_ChunkCount = 0;
};

}  // namespace cairn::detail
