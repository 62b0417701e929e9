#include "colliders/built_in.h"

#include "colliders/collider_access.h"

namespace cairn::detail {

bool IsBuiltIn(const Collider& collider, ColliderType type) {
    const ColliderFamily family = ColliderAccess::FamilyOf(collider);
    return family != ColliderFamily::Convex && family != ColliderFamily::Concave && collider.GetType() == type;
}

}  // namespace cairn::detail
