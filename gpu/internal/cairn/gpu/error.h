#pragma once

#include <volk.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace cairn::gpu {

/// What everything in cairn::gpu throws. The message is one line that gives the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, VkResult result = VK_ERROR_INITIALIZATION_FAILED)
        : std::runtime_error(message), m_Result(result) {}

    /// Tells a lost device or exhausted memory from other failures.
    [[nodiscard]] VkResult GetResult() const { return m_Result; }

private:
    VkResult m_Result;
};

/// Throws "cannot <action>: <cause>" if the result is an error.
void Check(VkResult result, std::string_view action);

}  // namespace cairn::gpu
