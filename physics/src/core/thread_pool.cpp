#include "core/thread_pool.h"

#include "core/float_mode.h"

#include <hwy/cache_control.h>

#include <optional>
#include <utility>

namespace cairn::detail {
namespace {

constexpr int kSpinsBeforeYield = 256;   // some microseconds: the gap between two colours of a solve
constexpr int kYieldsBeforeSleep = 512;  // some hundreds of them: the serial stretches of a step

enum class End : std::uint8_t { Front, Back };

std::optional<std::uint32_t> Claim(std::atomic<std::uint64_t>& range, End from) {
    std::uint64_t seen = range.load(std::memory_order_relaxed);
    for (;;) {
        const auto first = static_cast<std::uint32_t>(seen >> 32U);
        const auto end = static_cast<std::uint32_t>(seen);
        if (first >= end) return std::nullopt;
        const std::uint64_t rest = from == End::Front ? seen + (std::uint64_t{1} << 32U) : seen - 1;
        if (range.compare_exchange_weak(seen, rest, std::memory_order_acquire, std::memory_order_relaxed)) {
            return from == End::Front ? first : end - 1;
        }
    }
}

// Returns false if it gave up waiting.
template <class Condition>
bool SpinUntil(Condition holds) {
    for (int i = 0; i < kSpinsBeforeYield + kYieldsBeforeSleep; ++i) {
        if (holds()) return true;
        if (i < kSpinsBeforeYield) {
            hwy::Pause();
        } else {
            std::this_thread::yield();
        }
    }
    return false;
}

}  // namespace

ThreadPool::ThreadPool(std::uint32_t threadCount) : m_Runs(threadCount) {
    try {
        for (std::uint32_t worker = 1; worker < threadCount; ++worker) {
            m_Workers.emplace_back([this, worker] { Serve(worker); });
        }
    } catch (...) {
        Stop();
        throw;
    }
}

ThreadPool::~ThreadPool() { Stop(); }

void ThreadPool::Stop() {
    m_Stopping = true;
    ++m_Loop;
    m_Loop.notify_all();
    for (std::thread& worker : m_Workers) worker.join();
}

void ThreadPool::Run(std::uint32_t chunks, const void* context, ChunkFunction function) {
    m_Function = function;
    m_Context = context;
    m_Unfinished.store(chunks, std::memory_order_relaxed);
    const std::uint64_t threads = ThreadCount();
    for (std::uint64_t i = 0; i < threads; ++i) {
        m_Runs[i].range.store((chunks * i / threads) << 32U | chunks * (i + 1) / threads, std::memory_order_release);
    }
    ++m_Loop;
    m_Loop.notify_all();

    RunChunks(0);
    while (!SpinUntil([this] { return m_Unfinished.load(std::memory_order_acquire) == 0; })) {
    }
    if (m_Failed.load(std::memory_order_relaxed)) {
        m_Failed = false;
        std::rethrow_exception(std::exchange(m_Failure, nullptr));
    }
}

void ThreadPool::RunChunks(std::uint32_t worker) {
    std::uint32_t finished = 0;
    for (std::uint32_t i = 0; i < ThreadCount(); ++i) {
        std::atomic<std::uint64_t>& range = m_Runs[(worker + i) % ThreadCount()].range;
        while (const std::optional<std::uint32_t> chunk = Claim(range, i == 0 ? End::Front : End::Back)) {
            try {
                m_Function(m_Context, *chunk, worker);
            } catch (...) {
                if (!m_Failed.exchange(true)) m_Failure = std::current_exception();
            }
            ++finished;
        }
    }
    if (finished > 0) m_Unfinished.fetch_sub(finished, std::memory_order_release);
}

void ThreadPool::Serve(std::uint32_t worker) {
    const ScopedFloatMode mode;
    std::uint32_t served = 0;
    for (;;) {
        if (!SpinUntil([&] { return m_Loop.load(std::memory_order_relaxed) != served; })) m_Loop.wait(served);
        served = m_Loop.load();
        if (m_Stopping) return;
        RunChunks(worker);
    }
}

}  // namespace cairn::detail
