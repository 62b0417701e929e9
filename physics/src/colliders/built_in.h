#pragma once

#include <cairn/physics/collider.h>

namespace cairn::detail {

// Whether it is the library's own class of that type. A host's classes may have no RTTI, and may claim any type.
bool IsBuiltIn(const Collider& collider, ColliderType type);

// Null unless it is.
template <class BuiltIn>
const BuiltIn* As(const Collider& collider, ColliderType type) {
    return IsBuiltIn(collider, type) ? static_cast<const BuiltIn*>(&collider) : nullptr;
}

}  // namespace cairn::detail
