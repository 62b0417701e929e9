#include <cairn/physics/collider.h>

#include "colliders/collider_access.h"
#include "colliders/collider_table.h"
#include "colliders/shape.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

// A setter that leaves the geometry as it is, once its value has been checked.
template <class Value>
void Move(Collider& collider, std::string_view call, Value& field, Value value, std::initializer_list<float> given) {
    if (field == value) return;
    std::swap(field, value);
    if (!ColliderAccess::Publish(collider, {.call = call, .values = given, .keepsGeometry = true})) field = value;
}

template <class T>
void AddOnce(std::vector<T*>& list, const std::vector<T*>& more) {
    for (T* item : more) {
        if (std::ranges::find(list, item) == list.end()) list.push_back(item);
    }
}

}  // namespace

Collider::Collider() : m_Rotation(ToGlm(Identity())) {}

void Collider::SetOffset(const glm::vec3& offset) {
    constexpr std::string_view kCall = "Collider::SetOffset";
    const std::initializer_list<float> given{offset.x, offset.y, offset.z};
    if (kOffsetRange.Holds(given)) {
        Move(*this, kCall, m_Offset, offset, given);
    } else {
        ColliderAccess::Reject(*this, kCall, given, kOffsetRange.rule);
    }
}

void Collider::SetRotation(const glm::quat& rotation) {
    constexpr std::string_view kCall = "Collider::SetRotation";
    const std::initializer_list<float> given{rotation.w, rotation.x, rotation.y, rotation.z};
    if (const std::optional<Quat> unit = AsRotation(FromGlm(rotation))) {
        Move(*this, kCall, m_Rotation, ToGlm(*unit), given);
    } else {
        ColliderAccess::Reject(*this, kCall, given, kRotationRule);
    }
}

void Collider::SetScale(const glm::vec3& scale) {
    constexpr std::string_view kCall = "Collider::SetScale";
    const std::initializer_list<float> given{scale.x, scale.y, scale.z};
    if (kScaleRange.Holds({Abs(scale.x), Abs(scale.y), Abs(scale.z)})) {
        Move(*this, kCall, m_Scale, scale, given);
    } else {
        ColliderAccess::Reject(*this, kCall, given, kScaleRange.rule);
    }
}

void Collider::SetMargin(float margin) {
    ColliderAccess::Change(*this, "Collider::SetMargin", m_Margin, margin, {margin}, kMarginRange);
}

void Collider::SetMaterial(const std::optional<PhysicsMaterial>& material) {
    constexpr std::string_view kCall = "Collider::SetMaterial";
    if (const std::optional<Fault> fault = material ? FindFault(*material) : std::nullopt) {
        ColliderAccess::Reject(*this, kCall, {fault->value}, fault->rule);
    } else {
        Move(*this, kCall, m_Material, material, {});
    }
}

Bounds Collider::GetBounds() const {
    const Aabb box = MappedBounds(*ColliderAccess::GeometryOf(*this), ColliderAccess::PoseOf(*this), FromGlm(m_Scale));
    return {ToGlm(box.low), ToGlm(box.high)};
}

MassProperties Collider::GetMassProperties() const {
    const MassDistribution mass =
        Transformed(ColliderAccess::GeometryOf(*this)->Mass(), ColliderAccess::PlaceOf(*this));
    return {mass.volume, ToGlm(mass.center), ToGlm(InertiaOf(mass.covariance))};
}

std::shared_ptr<const TriangleMesh> Collider::GetMesh() const {
    const std::shared_ptr<const Geometry> geometry = ColliderAccess::GeometryOf(*this);
    const std::scoped_lock lock(m_CacheMutex);
    if (!m_Mesh) {
        Triangles triangles = geometry->Triangulate();
        TriangleMesh mesh{.vertices = {}, .indices = std::move(triangles.indices)};
        mesh.vertices.reserve(triangles.vertices.size());
        for (const Vec3& vertex : triangles.vertices) mesh.vertices.push_back(ToGlm(vertex));
        m_Mesh = std::make_shared<const TriangleMesh>(std::move(mesh));
    }
    return m_Mesh;
}

void Collider::NotifyChanged() { ColliderAccess::Publish(*this, {.call = "Collider::NotifyChanged"}); }

void Collider::NotifyChanged(const Bounds& region) {
    constexpr std::string_view kCall = "Collider::NotifyChanged";
    const auto& [low, high] = region;
    const std::initializer_list<float> given{low.x, low.y, low.z, high.x, high.y, high.z};
    if (kPositionRange.Holds(given) && Smallest(FromGlm(high) - FromGlm(low)) >= 0) {
        ColliderAccess::Publish(*this, {.call = kCall, .values = given, .region = Aabb{FromGlm(low), FromGlm(high)}});
    } else {
        // The shape has changed whatever the region says, so this cannot be ignored as a bad setter is.
        ColliderAccess::Reject(*this, kCall, given, "the region must be a finite box; the whole shape is renewed");
        NotifyChanged();
    }
}

namespace detail {

std::shared_ptr<const Geometry> ColliderAccess::GeometryOf(const Collider& collider) {
    const std::scoped_lock lock(collider.m_CacheMutex);
    if (!collider.m_Geometry) collider.m_Geometry = collider.Build();
    return collider.m_Geometry;
}

Pose ColliderAccess::PoseOf(const Collider& collider) {
    return {FromGlm(collider.m_Offset), FromGlm(collider.m_Rotation)};
}

Affine ColliderAccess::PlaceOf(const Collider& collider) {
    return ToAffine(PoseOf(collider), FromGlm(collider.m_Scale));
}

void ColliderAccess::Require(std::string_view call, std::initializer_list<float> values, const Range& range) {
    if (!range.Holds(values)) throw std::invalid_argument(DescribeBadCall(call, values, range.rule));
}

void ColliderAccess::Reject(const Collider& collider, std::string_view call, std::initializer_list<float> values,
                            std::string_view why) {
    std::vector<ColliderTable*> users = UsersOf(collider);
    for (const Collider* affected : AncestorsOf(collider)) AddOnce(users, UsersOf(*affected));
    if (users.empty()) Log().Reject(call, values, why);
    for (const ColliderTable* user : users) user->GetLog().Reject(call, values, why);
}

bool ColliderAccess::Publish(Collider& collider, const Revision& revision) {
    struct Cache {
        Collider* owner;
        std::shared_ptr<const Geometry> geometry;
        std::shared_ptr<const TriangleMesh> mesh;

        void Swap() {
            const std::scoped_lock lock(owner->m_CacheMutex);
            geometry.swap(owner->m_Geometry);
            mesh.swap(owner->m_Mesh);
        }
    };

    const std::vector<Collider*> affected = WithAncestors(collider);
    std::vector<Cache> outdated;
    for (Collider* each : affected) {
        if (each != &collider || !revision.keepsGeometry) outdated.emplace_back(Cache{each, nullptr, nullptr}).Swap();
    }
    try {
        for (Collider* each : affected) {
            if (!UsersOf(*each, revision.untold).empty()) GeometryOf(*each);
        }
    } catch (const std::invalid_argument& error) {
        for (Cache& cache : outdated) cache.Swap();
        Reject(collider, revision.call, revision.values, error.what());
        return false;
    }
    for (Collider* each : affected) {
        for (ColliderTable* user : UsersOf(*each, revision.untold))
            user->Renew(*each, each == &collider ? revision.region : std::nullopt);
    }
    return true;
}

void ColliderAccess::AddParent(Collider& child, Collider& parent) {
    const std::scoped_lock lock(child.m_UsersMutex);
    child.m_Parents.push_back(&parent);
}

void ColliderAccess::RemoveParent(Collider& child, Collider& parent) {
    const std::scoped_lock lock(child.m_UsersMutex);
    const auto found = std::ranges::find(child.m_Parents, &parent);
    if (found != child.m_Parents.end()) child.m_Parents.erase(found);
}

void ColliderAccess::AddUser(Collider& collider, ColliderTable& user) {
    const std::scoped_lock lock(collider.m_UsersMutex);
    collider.m_Users.push_back(&user);
}

void ColliderAccess::RemoveUser(Collider& collider, ColliderTable& user) {
    const std::scoped_lock lock(collider.m_UsersMutex);
    std::erase(collider.m_Users, &user);
}

std::vector<Collider*> ColliderAccess::AncestorsOf(const Collider& collider) {
    std::vector<Collider*> found;
    for (std::size_t next = 0; next <= found.size(); ++next) {
        const Collider& child = next == 0 ? collider : *found[next - 1];
        const std::scoped_lock lock(child.m_UsersMutex);
        AddOnce(found, child.m_Parents);
    }
    return found;
}

std::vector<Collider*> ColliderAccess::WithAncestors(Collider& collider) {
    std::vector<Collider*> found = AncestorsOf(collider);
    found.insert(found.begin(), &collider);
    return found;
}

std::vector<ColliderTable*> ColliderAccess::UsersOf(const Collider& collider, const ColliderTable* leftOut) {
    const std::scoped_lock lock(collider.m_UsersMutex);
    std::vector<ColliderTable*> users = collider.m_Users;
    std::erase(users, leftOut);
    return users;
}

}  // namespace detail
}  // namespace cairn
