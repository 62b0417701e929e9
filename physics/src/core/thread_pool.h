#pragma once

#include "core/array.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace cairn::detail {

// Part of a loop. Where chunks begin and end never depends on the number of threads, so results that are gathered
// in chunk order are the same for any.
struct Chunk {
    std::uint32_t index;
    std::uint32_t begin, end;
    std::uint32_t worker;  // 0 is the caller; for scratch memory only
};

inline std::uint32_t ChunkCount(std::uint32_t items, std::uint32_t grain) { return (items + grain - 1) / grain; }

// Runs loops on the calling thread and its workers, cheaply enough for hundreds of loops a step.
//
// Each thread is dealt a run of chunks, so that it meets the same data in one loop after another, and steals from
// the far end of the others' runs. A loop waits for chunks and never for threads, so a worker that is not scheduled
// holds nothing up.
class ThreadPool {
public:
    // The caller counts as one thread.
    explicit ThreadPool(std::uint32_t threadCount);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] std::uint32_t ThreadCount() const { return static_cast<std::uint32_t>(m_Runs.size()); }

    // Calls body(Chunk) for each `grain` items, and returns when all are done. Loops do not nest.
    template <class Body>
    void ForEachChunk(std::uint32_t items, std::uint32_t grain, const Body& body) {
        const auto runChunk = [&](std::uint32_t index, std::uint32_t worker) {
            body(Chunk{index, index * grain, std::min(items, (index + 1) * grain), worker});
        };
        const std::uint32_t chunks = ChunkCount(items, grain);
        if (chunks <= 1 || m_Workers.empty()) {
            for (std::uint32_t index = 0; index < chunks; ++index) runChunk(index, 0);
            return;
        }
        Run(chunks, &runChunk, [](const void* context, std::uint32_t index, std::uint32_t worker) {
            (*static_cast<decltype(&runChunk)>(context))(index, worker);
        });
    }

private:
    using ChunkFunction = void (*)(const void* context, std::uint32_t index, std::uint32_t worker);

    // The first unclaimed chunk in the high half, and the end in the low. Claiming one proves that the loop is still
    // running, and so that m_Function and m_Context are its own.
    struct alignas(kCacheLine) ChunkRun {
        std::atomic<std::uint64_t> range = 0;
    };

    void Run(std::uint32_t chunks, const void* context, ChunkFunction function);
    void RunChunks(std::uint32_t worker);
    void Serve(std::uint32_t worker);
    void Stop();

    std::vector<ChunkRun> m_Runs;
    std::vector<std::thread> m_Workers;
    std::atomic<bool> m_Stopping = false;
    std::atomic<bool> m_Failed = false;
    std::exception_ptr m_Failure;
    alignas(kCacheLine) std::atomic<std::uint32_t> m_Loop = 0;  // counts loops; idle workers wait on it
    ChunkFunction m_Function = nullptr;
    const void* m_Context = nullptr;
    alignas(kCacheLine) std::atomic<std::uint32_t> m_Unfinished = 0;
};

}  // namespace cairn::detail
