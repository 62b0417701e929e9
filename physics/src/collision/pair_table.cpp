#include "collision/pair_table.h"

#include "collision/pair_routines.h"
#include "math/glm_boundary.h"

#include <cairn/physics/collider.h>

#include <algorithm>

namespace cairn::detail {
namespace {

PlacedCollider Place(const Form& form, const Pose& body, const Vec3& origin) {
    const Pose pose = Compose(Pose{body.position - origin, body.rotation}, form.pose);
    return {*form.collider, ToGlm(pose.position), ToGlm(pose.rotation)};
}

// Whatever is not finite is left out.
Patch ToPatch(const ContactPatch& given, float range) {
    Patch patch{};
    const Vec3 normal = Normalized(FromGlm(given.normal));
    BeginPatch(patch, Vec3(0, 1, 0), kFinite);
    if (!(LengthSquared(normal) > 0.5f)) return patch;
    patch.normal = normal;
    for (const auto& [position, gap] : std::span(given.points).first(std::min(given.pointCount, given.points.size()))) {
        if (!(LengthSquared(FromGlm(position)) + gap * gap < kFinite)) continue;
        AddPoint(patch, FromGlm(position), gap, range);
        patch.separation = Min(patch.separation, gap);
    }
    return patch;
}

}  // namespace

void PairTable::Set(ColliderType first, ColliderType second, PairRoutine routine) {
    m_Entries.erase(std::minmax(first, second));
    if (!routine) return;
    Entry& entry = m_Entries[std::minmax(first, second)];
    entry.first = first;
    entry.routine = std::move(routine);
}

// Users' types come after the built-in ones, so the higher type is likely to be the rarer.
bool PairTable::MayServe(const Form& form) const {
    return std::ranges::any_of(m_Entries,
                               [&](const auto& entry) { return entry.first.second == form.collider->GetType(); });
}

const PairTable::Entry* PairTable::Find(const Form& a, const Form& b) const {
    const auto found = m_Entries.find(std::minmax({a.collider->GetType(), b.collider->GetType()}));
    return found == m_Entries.end() ? nullptr : &found->second;
}

Patch PairTable::Collide(const Form& a, const Pose& poseA, const Form& b, const Pose& poseB, float range) const {
    const Entry& entry = *Find(a, b);
    const PlacedCollider placedA = Place(a, poseA, poseA.position);
    const PlacedCollider placedB = Place(b, poseB, poseA.position);
    const bool flipped = a.collider->GetType() != entry.first;
    ContactPatch given;
    entry.calls.Try(*a.collider, "PairRoutine", [&] {
        given = flipped ? entry.routine(placedB, placedA, range) : entry.routine(placedA, placedB, range);
    });
    Patch patch = ToPatch(given, range);
    if (flipped) FlipPatch(patch, IdentityMap().linear, Vec3(0));
    return patch;
}

}  // namespace cairn::detail
