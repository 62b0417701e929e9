#include "colliders/collider_access.h"
#include "geometry/round_geometry.h"

#include <cairn/physics/cone_collider.h>
#include <cairn/physics/cylinder_collider.h>
#include <cairn/physics/tapered_capsule_collider.h>
#include <cairn/physics/tapered_cylinder_collider.h>

namespace cairn {

using detail::ColliderAccess;
using detail::kHalfHeightRange;
using detail::kLengthRange;

CylinderCollider::CylinderCollider(float radius, float halfHeight) : m_Radius(radius), m_HalfHeight(halfHeight) {
    ColliderAccess::Require("CylinderCollider", {radius, halfHeight}, kLengthRange);
}

void CylinderCollider::SetRadius(float radius) {
    ColliderAccess::Change(*this, "CylinderCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

void CylinderCollider::SetHalfHeight(float halfHeight) {
    ColliderAccess::Change(*this, "CylinderCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight},
                           kLengthRange);
}

std::shared_ptr<const detail::Geometry> CylinderCollider::Build() const {
    return detail::MakeFrustum({-m_HalfHeight, m_Radius}, {m_HalfHeight, m_Radius}, GetMargin());
}

ConeCollider::ConeCollider(float radius, float halfHeight) : m_Radius(radius), m_HalfHeight(halfHeight) {
    ColliderAccess::Require("ConeCollider", {radius, halfHeight}, kLengthRange);
}

void ConeCollider::SetRadius(float radius) {
    ColliderAccess::Change(*this, "ConeCollider::SetRadius", m_Radius, radius, {radius}, kLengthRange);
}

void ConeCollider::SetHalfHeight(float halfHeight) {
    ColliderAccess::Change(*this, "ConeCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight}, kLengthRange);
}

std::shared_ptr<const detail::Geometry> ConeCollider::Build() const {
    return detail::MakeFrustum({-m_HalfHeight, m_Radius}, {m_HalfHeight, 0}, GetMargin());
}

TaperedCylinderCollider::TaperedCylinderCollider(float bottomRadius, float topRadius, float halfHeight)
    : m_BottomRadius(bottomRadius), m_TopRadius(topRadius), m_HalfHeight(halfHeight) {
    ColliderAccess::Require("TaperedCylinderCollider", {bottomRadius, topRadius, halfHeight}, kLengthRange);
}

void TaperedCylinderCollider::SetBottomRadius(float bottomRadius) {
    ColliderAccess::Change(*this, "TaperedCylinderCollider::SetBottomRadius", m_BottomRadius, bottomRadius,
                           {bottomRadius}, kLengthRange);
}

void TaperedCylinderCollider::SetTopRadius(float topRadius) {
    ColliderAccess::Change(*this, "TaperedCylinderCollider::SetTopRadius", m_TopRadius, topRadius, {topRadius},
                           kLengthRange);
}

void TaperedCylinderCollider::SetHalfHeight(float halfHeight) {
    ColliderAccess::Change(*this, "TaperedCylinderCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight},
                           kLengthRange);
}

std::shared_ptr<const detail::Geometry> TaperedCylinderCollider::Build() const {
    return detail::MakeFrustum({-m_HalfHeight, m_BottomRadius}, {m_HalfHeight, m_TopRadius}, GetMargin());
}

TaperedCapsuleCollider::TaperedCapsuleCollider(float bottomRadius, float topRadius, float halfHeight)
    : m_BottomRadius(bottomRadius), m_TopRadius(topRadius), m_HalfHeight(halfHeight) {
    ColliderAccess::Require("TaperedCapsuleCollider", {bottomRadius, topRadius}, kLengthRange);
    ColliderAccess::Require("TaperedCapsuleCollider", {halfHeight}, kHalfHeightRange);
}

void TaperedCapsuleCollider::SetBottomRadius(float bottomRadius) {
    ColliderAccess::Change(*this, "TaperedCapsuleCollider::SetBottomRadius", m_BottomRadius, bottomRadius,
                           {bottomRadius}, kLengthRange);
}

void TaperedCapsuleCollider::SetTopRadius(float topRadius) {
    ColliderAccess::Change(*this, "TaperedCapsuleCollider::SetTopRadius", m_TopRadius, topRadius, {topRadius},
                           kLengthRange);
}

void TaperedCapsuleCollider::SetHalfHeight(float halfHeight) {
    ColliderAccess::Change(*this, "TaperedCapsuleCollider::SetHalfHeight", m_HalfHeight, halfHeight, {halfHeight},
                           kHalfHeightRange);
}

std::shared_ptr<const detail::Geometry> TaperedCapsuleCollider::Build() const {
    return detail::MakeTaperedCapsule({-m_HalfHeight, m_BottomRadius}, {m_HalfHeight, m_TopRadius});
}

}  // namespace cairn
