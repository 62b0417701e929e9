#pragma once

#include <memory>
#include <string>

namespace cairn {

/// An object, or why it could not be made. The functions that return one throw nothing, for hosts without exceptions.
template <class T>
struct Result {
    std::shared_ptr<T> value;  ///< Null on failure.
    std::string error;         ///< The cause; empty on success.

    /// Whether there is a value.
    explicit operator bool() const { return value != nullptr; }
};

/// Whether something was done, or why not.
template <>
struct Result<void> {
    std::string error;  ///< The cause; empty on success.

    /// Whether it was done.
    explicit operator bool() const { return error.empty(); }
};

}  // namespace cairn
