// The built-in colliders.
#include "api/limits.h"
#include "colliders/collider_table.h"
#include "colliders/shape.h"
#include "math/glm_boundary.h"

#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/sphere_collider.h>

#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

void Require(std::string_view call, std::initializer_list<float> values, const Range& range) {
    if (!range.Holds(values)) throw std::invalid_argument(DescribeBadCall(call, values, range.rule));
}

// `components` are the value's.
template <class Value>
void Change(Collider& collider, std::string_view call, Value& field, const Value& value,
            std::initializer_list<float> components, const Range& range) {
    if (!range.Holds(components)) {
        ColliderTable::AnnounceRejection(collider, call, components, range.rule);
    } else if (field != value) {
        field = value;
        ColliderTable::AnnounceChange(collider);
    }
}

}  // namespace

void Collider::SetOffset(const glm::vec3& offset) {
    Change(*this, "Collider::SetOffset", m_Offset, offset, {offset.x, offset.y, offset.z}, kOffsetRange);
}

BoxCollider::BoxCollider(const glm::vec3& halfExtents) : m_HalfExtents(halfExtents) {
    Require("BoxCollider", {halfExtents.x, halfExtents.y, halfExtents.z}, kLengthRange);
}

void BoxCollider::SetHalfExtents(const glm::vec3& halfExtents) {
    Change(*this, "BoxCollider::SetHalfExtents", m_HalfExtents, halfExtents,
           {halfExtents.x, halfExtents.y, halfExtents.z}, kLengthRange);
}

Shape BoxCollider::Describe() const { return MakeShape(kShapeBox, FromGlm(m_HalfExtents), 0); }

SphereCollider::SphereCollider(float radius) : m_Radius(radius) { Require("SphereCollider", {radius}, kLengthRange); }

void SphereCollider::SetRadius(float radius) {
    Change(*this, "SphereCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

Shape SphereCollider::Describe() const { return MakeShape(kShapeSphere, Vec3(0), m_Radius); }

CapsuleCollider::CapsuleCollider(float radius, float halfHeight) : m_Radius(radius), m_HalfHeight(halfHeight) {
    Require("CapsuleCollider's radius", {radius}, kLengthRange);
    Require("CapsuleCollider's halfHeight", {halfHeight}, kHalfHeightRange);
}

void CapsuleCollider::SetRadius(float radius) {
    Change(*this, "CapsuleCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

void CapsuleCollider::SetHalfHeight(float halfHeight) {
    Change(*this, "CapsuleCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight}, kHalfHeightRange);
}

Shape CapsuleCollider::Describe() const { return MakeShape(kShapeCapsule, Vec3(0, m_HalfHeight, 0), m_Radius); }

}  // namespace cairn
