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

// The same for a function that returns a value.
template <class Make>
auto AttemptValue(const Make& make) {
    return Attempt<decltype(make())>([&] { return std::make_shared<decltype(make())>(make()); });
}

}  // namespace cairn::detail
