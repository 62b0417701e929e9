#pragma once

#include <cairn/physics/result.h>

#include <exception>

namespace cairn::detail {

// Calls a function that returns a std::shared_ptr<T>, and turns what it throws into the result's error.
template <class T, class Make>
Result<T> Attempt(const Make& make) {
    Result<T> result;
    try {
        result.value = make();
    } catch (const std::exception& error) {
        result.error = error.what();
    }
    return result;
}

}  // namespace cairn::detail
