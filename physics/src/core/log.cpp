#include "core/log.h"

#include <spdlog/fmt/fmt.h>
#include <spdlog/fmt/ranges.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <memory>

namespace cairn::detail {

std::string DescribeBadCall(std::string_view call, std::initializer_list<float> values, std::string_view why) {
    return fmt::format("{}({}): {}", call, fmt::join(values, ", "), why);
}

void Log::Write(LogLevel level, std::string_view message) const {
    if (m_Callback) {
        const std::scoped_lock lock(m_CallbackMutex);
        m_Callback(level, message);
        return;
    }
    constexpr std::array kLevels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    spdlog::logger logger("cairn", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    logger.log(kLevels.at(static_cast<std::size_t>(level)), "{}", message);
}

void Log::Reject(std::string_view call, std::initializer_list<float> values, std::string_view why) const {
    ++m_RejectedCalls;
    Write(LogLevel::Warning, "rejected " + DescribeBadCall(call, values, why));
}

}  // namespace cairn::detail
