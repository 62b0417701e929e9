#pragma once

#include <cairn/physics/collider.h>

#include <string>
#include <vector>

namespace cairn {

/// Something that is wrong with a collider.
struct ColliderProblem {
    /// The rules that a collider can break.
    enum class Kind {
        NotFinite,       ///< A support point or a part is not finite, or is out of range.
        NotConvex,       ///< Support() does not give the farthest point, or a part is not convex.
        Flat,            ///< The shape has no volume.
        NotRepeatable,   ///< One question got two answers, or the shape has changed with no NotifyChanged().
        WrongOverride,   ///< An optional function disagrees with Support().
        BoundsTooSmall,  ///< A part lies outside GetLocalBounds().
        MissedPart,      ///< FindParts() leaves out a part that reaches into the region.
        Unusable,        ///< A body would reject the collider, for another reason.
    };

    Kind kind;            ///< The one that it broke.
    std::string message;  ///< One line, with the direction or the region at fault.
};

/// Tries a ConvexCollider or a ConcaveCollider of your own, alone or in a compound, and reports the first case of each
/// problem. It is meant for tests: it asks thousands of questions, the same ones each time.
[[nodiscard]] std::vector<ColliderProblem> CheckCollider(const Collider& collider);

}  // namespace cairn
