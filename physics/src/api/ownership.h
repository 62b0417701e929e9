#pragma once

#include <string>
#include <string_view>

namespace cairn::detail {

// Why a handle is not one of the system's that it was given to. The noun is such as "the body".
template <class Handle>
std::string WhyNotOwned(std::string_view noun, const Handle* handle) {
    if (handle == nullptr) return std::string(noun) + " is null";
    return std::string(noun) + (handle->IsValid() ? " belongs to another system" : " is already destroyed");
}

}  // namespace cairn::detail
