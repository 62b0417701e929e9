#pragma once

#include <atomic>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cairn {
class Collider;
}

namespace cairn::detail {

// To be called in a handler: "it threw" and, if the exception has one, its message.
std::string DescribeThrown();

// Calls a user's collider functions in the midst of a step or a query, which an exception must not cut short.
class UserCalls {
public:
    // Returns false if the call threw. The first time, each system that uses the collider logs and counts that.
    template <class Call>
    bool Try(const Collider& collider, std::string_view name, const Call& call) const {
        try {
            call();
            return true;
        } catch (...) {
            Report(collider, name);
            return false;
        }
    }

private:
    void Report(const Collider& collider, std::string_view name) const;

    mutable std::atomic<bool> m_Reported = false;
};

// For building a user's collider: whatever that throws becomes the std::invalid_argument that rejects it.
template <class Build>
auto BuildOrReject(std::string_view prefix, const Build& build) {
    try {
        return build();
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(std::string(prefix) + error.what());
    } catch (...) {
        throw std::invalid_argument(std::string(prefix) + DescribeThrown());
    }
}

}  // namespace cairn::detail
