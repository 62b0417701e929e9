#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace cairn {

/// A rejected call is a Warning, and a failure of the device an Error.
enum class LogLevel : std::uint8_t { Info, Warning, Error };

/// Receives one line of a system's log, with no line ending.
using LogCallback = std::function<void(LogLevel level, std::string_view message)>;

}  // namespace cairn
