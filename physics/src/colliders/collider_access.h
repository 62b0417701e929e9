#pragma once

#include "api/limits.h"
#include "geometry/geometry.h"

#include <cairn/physics/collider.h>

#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace cairn::detail {

struct ColliderState;
struct ColliderValues;

// The library's side of a Collider: its geometry, its checked setters, and who must hear of a change.
struct ColliderAccess {
    // Builds it if need be, and throws as Build() does. Any thread may call it.
    static std::shared_ptr<const Geometry> GeometryOf(const Collider& collider);
    // From the geometry's frame to the body's.
    static Affine PlaceOf(const Collider& collider);
    // The same without the scale.
    static Pose PoseOf(const Collider& collider);
    static ColliderFamily FamilyOf(const Collider& collider) { return collider.GetFamily(); }

    // For constructors: throws std::invalid_argument unless the range holds every value.
    static void Require(std::string_view call, std::initializer_list<float> values, const Range& range);

    // A whole setter. `components` are the value's. The field keeps its old value if the range does not hold them, or
    // if a body uses the collider and Build() throws.
    template <class Value>
    static void Change(Collider& collider, std::string_view call, Value& field, std::type_identity_t<Value> value,
                       std::initializer_list<float> components, const Range& range) {
        if (!range.Holds(components)) {
            Reject(collider, call, components, range.rule);
        } else if (field != value) {
            std::swap(field, value);
            if (!Publish(collider, {call, components})) std::swap(field, value);
        }
    }

    // Tells every system that uses the collider. If none does, it goes to the default log.
    static void Reject(const Collider& collider, std::string_view call, std::initializer_list<float> values,
                       std::string_view why);

    // A change to the child is a change to the parent. Each AddParent() needs its RemoveParent() before the parent
    // dies.
    static void AddParent(Collider& child, Collider& parent);
    static void RemoveParent(Collider& child, Collider& parent);
    static std::vector<Collider*> AncestorsOf(const Collider& collider);
    static std::vector<Collider*> WithAncestors(Collider& collider);

    static void AddUser(Collider& collider, ColliderTable& user);
    static void RemoveUser(Collider& collider, ColliderTable& user);

    // What has been done to a collider.
    struct Revision {
        std::string_view call;
        std::initializer_list<float> values{};
        bool keepsGeometry = false;             // only its scale, rotation, offset or material differs
        std::optional<Aabb> region{};           // nothing differs outside it
        const ColliderTable* untold = nullptr;  // a user that needs no telling
    };

    // Brings it to every body concerned. If a geometry that one needs cannot be built, the call is rejected, all keep
    // what they had, and the result is false. Geometry that no body uses is not built until it is asked for.
    static bool Publish(Collider& collider, const Revision& revision);

    // These go on into a compound's children. Saving throws as GeometryOf() does. Restoring is a change to every user
    // but the one that asks.
    static void Save(const std::shared_ptr<Collider>& collider, ColliderState& state);
    static void Restore(const ColliderState& state, const ColliderTable& restorer);

private:
    static std::vector<ColliderTable*> UsersOf(const Collider& collider, const ColliderTable* leftOut = nullptr);
    static ColliderValues ValuesOf(Collider& collider);
};

}  // namespace cairn::detail
