#pragma once

#include "geometry/hull_geometry.h"

#include <cairn/physics/convex_hull_collider.h>

#include <memory>

namespace cairn::detail {

// The library's side of a ConvexHullCollider.
struct HullAccess {
    // A shard is a hull that fracture made. No host has it as an asset, so a snapshot's bytes hold it in full.
    static std::shared_ptr<ConvexHullCollider> Make(std::shared_ptr<const HullGeometry> hull, bool isShard) {
        std::shared_ptr<ConvexHullCollider> collider(new ConvexHullCollider(std::move(hull)));
        collider->m_IsShard = isShard;
        return collider;
    }

    // Another shard of the same hull, without the collider's own settings.
    static std::shared_ptr<ConvexHullCollider> Twin(const ConvexHullCollider& collider) {
        return Make(collider.m_Hull, true);
    }

    // Null for another kind of collider.
    static const ConvexHullCollider* Cast(const Collider& collider);
    // Without the margin.
    static const HullGeometry& HullOf(const ConvexHullCollider& collider) { return *collider.m_Hull; }
    static bool IsShard(const ConvexHullCollider& collider) { return collider.m_IsShard; }
};

}  // namespace cairn::detail
