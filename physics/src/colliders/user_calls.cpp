#include "colliders/user_calls.h"

#include "colliders/collider_access.h"

namespace cairn::detail {

std::string DescribeThrown() {
    try {
        throw;
    } catch (const std::exception& error) {
        return std::string("it threw: ") + error.what();
    } catch (...) {
        return "it threw";
    }
}

void UserCalls::Report(const Collider& collider, std::string_view name) const {
    if (!m_Reported.exchange(true)) ColliderAccess::Reject(collider, name, {}, DescribeThrown());
}

}  // namespace cairn::detail
