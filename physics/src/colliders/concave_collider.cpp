#include <cairn/physics/concave_collider.h>

#include "colliders/collider_access.h"
#include "colliders/user_calls.h"
#include "colliders/user_values.h"
#include "core/log.h"
#include "geometry/concave_geometry.h"
#include "geometry/triangle.h"
#include "math/glm_boundary.h"

#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr Range kHalfExtentRange{kLengthRange.low / 2, kLengthRange.high, kLengthRange.rule};

// Null if it cannot be built. The step has no use for the cause, which the collider's own getters throw.
std::shared_ptr<const Geometry> TryGeometryOf(const Collider& collider) {
    try {
        return ColliderAccess::GeometryOf(collider);
    } catch (const std::invalid_argument&) {
        return nullptr;
    }
}

Aabb Checked(const Bounds& bounds) {
    constexpr std::string_view kCall = "ConcaveCollider::GetLocalBounds";
    const auto& [low, high] = bounds;
    const std::initializer_list<float> given{low.x, low.y, low.z, high.x, high.y, high.z};
    ColliderAccess::Require(kCall, given, kOffsetRange);
    const Aabb box{FromGlm(low), FromGlm(high)};
    if (Smallest(SidesOf(box)) < 0 || Largest(SidesOf(box)) < kLengthRange.low) {
        throw std::invalid_argument(DescribeBadCall(kCall, given, "the bounds are empty"));
    }
    return box;
}

}  // namespace

void PartSink::AddTriangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, std::uint32_t id) {
    const Triangle triangle{FromGlm(a), FromGlm(b), FromGlm(c)};
    const auto inRange = [&] { return IsIn(kOffsetRange, a) && IsIn(kOffsetRange, b) && IsIn(kOffsetRange, c); };
    if (m_List.audit != nullptr) m_List.audit->Note(inRange(), triangle.Bounds());
    if (Overlap(triangle.Bounds(), m_List.region) && inRange() && triangle.HasArea() &&
        triangle.MayCross(m_List.region)) {
        m_List.parts.Push(Convex::Triangle(triangle.a, triangle.b, triangle.c, id));
    }
}

void PartSink::AddBox(const glm::vec3& center, const glm::vec3& halfExtents, std::uint32_t id) {
    const Vec3 middle = FromGlm(center);
    const Vec3 half = FromGlm(halfExtents);
    const auto inRange = [&] { return IsIn(kOffsetRange, center) && IsIn(kHalfExtentRange, halfExtents); };
    if (m_List.audit != nullptr) m_List.audit->Note(inRange(), {middle - half, middle + half});
    if (Overlap({middle - half, middle + half}, m_List.region) && inRange()) {
        Convex box = Convex::Box(half);
        box.Translate(middle);
        box.id.child = id;
        m_List.parts.Push(box);
    }
}

void PartSink::AddConvex(const Collider& convex, const glm::vec3& position, const glm::quat& rotation,
                         std::uint32_t id) {
    const std::optional<Quat> unit = AsRotation(FromGlm(rotation));
    if (!unit || !IsIn(kOffsetRange, position)) {
        if (m_List.audit != nullptr) m_List.audit->outOfRange = true;
        return;
    }
    // Asking a collider for its geometry while that is being built would never return.
    std::shared_ptr<const Geometry> geometry = &convex == &m_Owner ? nullptr : TryGeometryOf(convex);
    if (!geometry || geometry->AsConvex() == nullptr) {
        if (m_List.audit != nullptr) m_List.audit->notConvex = true;
        return;
    }

    const Affine place = Compose(ToAffine({FromGlm(position), *unit}), ColliderAccess::PlaceOf(convex));
    Convex part = *geometry->AsConvex();
    part.Transform(place, StretchOf(place.linear));
    part.id.child = id;
    if (m_List.audit != nullptr) m_List.audit->Note(true, part.Bounds());
    if (!Overlap(part.Bounds(), m_List.region)) return;
    if (m_List.shapes != nullptr) {
        m_List.shapes->push_back({std::move(geometry), place});
    } else {
        m_List.parts.Push(part);
    }
}

// What FindParts() throws while the shape is measured rejects it. Later, the parts that it gave until then stand.
std::shared_ptr<const Geometry> ConcaveCollider::Build() const {
    const auto calls = std::make_shared<std::optional<UserCalls>>();
    const auto source = [this, calls](PartList& list) {
        PartSink sink(*this, list);
        const auto find = [&] { FindParts({ToGlm(list.region.low), ToGlm(list.region.high)}, sink); };
        if (!calls->has_value()) return find();
        (*calls)->Try(*this, "ConcaveCollider::FindParts", find);
    };
    const auto geometry = BuildOrReject("", [&] {
        const Aabb bounds = Checked(GetLocalBounds());
        const std::optional<MassProperties> mass = ComputeMassProperties();
        return std::make_shared<ConcaveGeometry>(
            source, bounds,
            mass ? std::optional(CheckedMass("ConcaveCollider::ComputeMassProperties", *mass)) : std::nullopt);
    });
    calls->emplace();
    return geometry;
}

}  // namespace cairn
