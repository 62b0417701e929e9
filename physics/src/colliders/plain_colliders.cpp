// The box, the sphere and the capsule.
#include "colliders/collider_access.h"
#include "geometry/rounded_box.h"
#include "math/glm_boundary.h"

#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/sphere_collider.h>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

BoxCollider::BoxCollider(const glm::vec3& halfExtents) : m_HalfExtents(halfExtents) {
    ColliderAccess::Require("BoxCollider", {halfExtents.x, halfExtents.y, halfExtents.z}, kLengthRange);
}

void BoxCollider::SetHalfExtents(const glm::vec3& halfExtents) {
    ColliderAccess::Change(*this, "BoxCollider::SetHalfExtents", m_HalfExtents, halfExtents,
                           {halfExtents.x, halfExtents.y, halfExtents.z}, kLengthRange);
}

std::shared_ptr<const Geometry> BoxCollider::Build() const {
    const float radius = Min(GetMargin(), Smallest(FromGlm(m_HalfExtents)));
    return std::make_shared<RoundedBox>(FromGlm(m_HalfExtents) - Vec3(radius), radius);
}

SphereCollider::SphereCollider(float radius) : m_Radius(radius) {
    ColliderAccess::Require("SphereCollider", {radius}, kLengthRange);
}

void SphereCollider::SetRadius(float radius) {
    ColliderAccess::Change(*this, "SphereCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

std::shared_ptr<const Geometry> SphereCollider::Build() const {
    return std::make_shared<RoundedBox>(Vec3(0), m_Radius);
}

CapsuleCollider::CapsuleCollider(float radius, float halfHeight) : m_Radius(radius), m_HalfHeight(halfHeight) {
    ColliderAccess::Require("CapsuleCollider's radius", {radius}, kLengthRange);
    ColliderAccess::Require("CapsuleCollider's halfHeight", {halfHeight}, kHalfHeightRange);
}

void CapsuleCollider::SetRadius(float radius) {
    ColliderAccess::Change(*this, "CapsuleCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

void CapsuleCollider::SetHalfHeight(float halfHeight) {
    ColliderAccess::Change(*this, "CapsuleCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight},
                           kHalfHeightRange);
}

std::shared_ptr<const Geometry> CapsuleCollider::Build() const {
    return std::make_shared<RoundedBox>(Vec3(0, m_HalfHeight, 0), m_Radius);
}

}  // namespace cairn
