#pragma once

#include <cairn/physics/log.h>

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace cairn::detail {

// "Call(1, nan, 3): why"
std::string DescribeBadCall(std::string_view call, std::initializer_list<float> values, std::string_view why);

// One system's log, and its count of rejected calls. Queries write to it from any thread.
class Log {
public:
    void SetCallback(LogCallback callback) { m_Callback = std::move(callback); }
    void Write(LogLevel level, std::string_view message) const;

    void Reject(std::string_view call, std::initializer_list<float> values, std::string_view why) const;
    [[nodiscard]] std::uint64_t RejectedCalls() const { return m_RejectedCalls; }

private:
    LogCallback m_Callback;
    mutable std::recursive_mutex m_CallbackMutex;  // recursive, because the callback may make a call that logs
    mutable std::atomic<std::uint64_t> m_RejectedCalls = 0;
};

}  // namespace cairn::detail
