#pragma once

#include "colliders/user_calls.h"
#include "world/form.h"

#include <cairn/physics/pair_routine.h>

#include <map>
#include <utility>

namespace cairn::detail {

struct Patch;

// The routines that the user has given for pairs of collider types. They come before the built-in ones.
class PairTable {
public:
    // An empty routine removes the entry.
    void Set(ColliderType first, ColliderType second, PairRoutine routine);

    [[nodiscard]] bool IsEmpty() const { return m_Entries.empty(); }
    [[nodiscard]] bool Serves(const Form& a, const Form& b) const { return !IsEmpty() && Find(a, b) != nullptr; }

    // Each pair that it serves has a body of which this is true.
    [[nodiscard]] bool MayServe(const Form& form) const;

    // For a pair that it serves, in either order. The patch is about A's centre.
    [[nodiscard]] Patch Collide(const Form& a, const Pose& poseA, const Form& b, const Pose& poseB, float range) const;

private:
    struct Entry {
        ColliderType first;  // the type that the routine takes first
        PairRoutine routine;
        UserCalls calls;
    };

    [[nodiscard]] const Entry* Find(const Form& a, const Form& b) const;

    std::map<std::pair<ColliderType, ColliderType>, Entry> m_Entries;  // by the lower type and the higher
};

}  // namespace cairn::detail
