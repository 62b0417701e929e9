#pragma once

#include <cairn/physics/result.h>

#include <exception>
#include <type_traits>

namespace cairn::detail {

// Calls a function that returns a T, a std::shared_ptr to one or nothing, and turns what it throws into the error.
template <class T, class Make>
Result<T> Attempt(const Make& make) {
    Result<T> result;
    try {
        if constexpr (std::is_void_v<T>) {
            make();
        } else if constexpr (std::is_same_v<std::invoke_result_t<Make>, T>) {
            result.value = std::make_shared<T>(make());
        } else {
            result.value = make();
        }
    } catch (const std::exception& error) {
        result.error = error.what();
    }
    return result;
}

// The same, for a result of whatever type the function returns.
template <class Make>
auto AttemptValue(const Make& make) {
    return Attempt<std::invoke_result_t<Make>>(make);
}

}  // namespace cairn::detail
