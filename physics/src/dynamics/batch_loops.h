// The loops of a batch's passes. Each runs work(begin, end) over a range, on every thread unless `threads` is null, and
// returns whether any call returned true.
#pragma once

#include "core/thread_pool.h"
#include "dynamics/coloring.h"

#include <atomic>
#include <utility>

namespace cairn::detail {

template <class Work>
bool ForRange(ThreadPool* threads, uint begin, uint end, uint grain, const Work& work) {
    if (threads == nullptr) return work(begin, end);
    std::atomic<bool> any = false;
    threads->ForEachChunk(end - begin, grain, [&](const Chunk& chunk) {
        if (work(begin + chunk.begin, begin + chunk.end)) any.store(true, std::memory_order_relaxed);
    });
    return any;
}

// Over a colouring's groups, one colour after another.
template <class Work>
bool ForColors(ThreadPool* threads, const Coloring& coloring, uint grain, const Work& work) {
    bool any = false;
    uint begin = 0;
    if (threads != nullptr) {
        for (const uint end : coloring.ColorEnds())
            any |= ForRange(threads, std::exchange(begin, end), end, grain, work);
    }
    return work(begin, coloring.Groups().Size()) || any;
}

}  // namespace cairn::detail
