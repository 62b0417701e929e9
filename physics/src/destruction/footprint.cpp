#include "destruction/footprint.h"

#include "collision/link_materials.h"
#include "geometry/polyhedron.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr int kFittingRounds = 10;
constexpr float kCornerAreaPerSize = 1e-3f;  // squared; a corner bears load only where no face can

// Multiplies the shares by a linear function of place, so that they add up to 1 and balance at the given point. Any
// that would have to pull is let go, and the rest are fitted again.
void Balance(std::span<Spot> spots, const Vec3& center, float size) {
    std::vector<float> areas;
    areas.reserve(spots.size());
    for (const Spot& spot : spots) areas.push_back(spot.share);
    for (int round = 0; round < kFittingRounds; ++round) {
        std::vector<MassDistribution> points;
        points.reserve(spots.size());
        for (std::size_t i = 0; i < spots.size(); ++i) points.push_back({areas[i], spots[i].anchors[0], {}});
        const auto [total, mean, spread] = Combined(points);
        const auto [frame, spreads] = Diagonalize(spread);
        const Vec3 stiffened = spreads + Vec3(1e-4f * Max(Largest(spreads), size * size));
        const Vec3 slope = Rotate(frame, InverseRotate(frame, center - mean) / stiffened);
        float sum = 0;
        for (std::size_t i = 0; i < spots.size(); ++i) {
            spots[i].share = areas[i] / total * Max(1 + Dot(slope, spots[i].anchors[0] - mean), 0.0f);
            if (spots[i].share == 0) areas[i] = 0;
            sum += spots[i].share;
        }
        for (Spot& spot : spots) spot.share /= sum;
        if (sum < 1.001f) return;
    }
}

// What a part has on a plane and within a region, roughly. Returns the area for each of its corners.
float FindSole(const Convex& part, const Vec3& normal, float level, const Aabb& region, Face& sole) {
    part.FindFace(normal, sole);
    for (Vec3& corner : sole.Corners()) corner += normal * part.radius;
    const auto isClear = [&](const Vec3& corner) { return Dot(corner, normal) < level; };
    sole.count -= static_cast<int>(std::ranges::remove_if(sole.Corners(), isClear).size());
    if (!Overlap(BoundsOf(sole.Corners()), region)) sole.count = 0;
    const std::span<Vec3> corners = sole.Corners();
    Vec3 span(0);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = Clamp(corners[i], region.low, region.high);
        if (i >= 2) span += Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    return Length(span) / static_cast<float>(2 * std::max(sole.count, 1));
}

}  // namespace

uint MemberAt(const Specimen& specimen, const Vec3& point, Array<Convex>& scratch) {
    if (!specimen.cluster) return 0;
    // Any point is in reach of the last of these.
    for (float range = kMarginPerSize * specimen.form.geometry->Size() * StretchOf(specimen.form.scale).least;
         range < kFinite;) {
        if (const Convex* part = NearestPart(specimen.form, point, range, scratch).part) return part->id.child;
        range *= 4;
    }
    return 0;
}

Twist Footprints::VelocityBefore(uint slot) const {
    return IsAwake(m_World.bodies.surfaces[slot]) ? m_World.bodies.previousVelocities[slot] : ZeroTwist();
}

Vec3 Footprints::NormalOf(const ContactRecord& contact) const {
    return Rotate(m_World.bodies.previousPoses[contact.bodyA].rotation, contact.manifold.normal);
}

float Footprints::ClosingSpeed(const ContactRecord& contact, const ManifoldPoint& point) const {
    const auto motionOf = [&](uint slot, const Vec3& anchor) {
        return PointMotion(VelocityBefore(slot), Rotate(m_World.bodies.previousPoses[slot].rotation, anchor));
    };
    return Dot(motionOf(contact.bodyA, point.anchorA) - motionOf(contact.bodyB, point.anchorB), NormalOf(contact));
}

bool Footprints::Touches(const ContactRecord& contact, const ManifoldPoint& point) const {
    const Pose& a = m_World.bodies.previousPoses[contact.bodyA];
    const Pose& b = m_World.bodies.previousPoses[contact.bodyB];
    const float gap =
        Dot(b.position - a.position + Rotate(b.rotation, point.anchorB) - Rotate(a.rotation, point.anchorA),
            NormalOf(contact));
    const StepParameters& parameters = m_World.parameters;
    const float time = parameters.timeStep * (1 + 1 / parameters.minSubSteps);  // the solver looks one sub-step ahead
    return point.force > 0 ||
           gap - ClosingSpeed(contact, point) * time < kTouchPerSize * contact.manifold.size + parameters.fallDistance;
}

float Footprints::SpeedOfBlow(const ContactRecord& contact) const {
    if (contact.manifold.impulse <= 0) return 0;
    float speed = 0;
    for (const ManifoldPoint& point : std::span(contact.manifold.points, contact.cache.pointCount)) {
        if (Touches(contact, point)) speed = Max(speed, ClosingSpeed(contact, point));
    }
    return speed > BounceSpeed(contact.manifold.size, m_World.parameters.meter) ? speed : 0;
}

std::vector<Spot> Footprints::SpotsOf(const ContactRecord& contact, const Specimen& a, const Specimen& b) {
    const Manifold& manifold = contact.manifold;
    const float cornerArea = kCornerAreaPerSize * manifold.size * manifold.size;
    std::vector<Spot> spots;
    Vec3 moment(0);
    float force = 0;
    for (const ManifoldPoint& point : std::span(manifold.points, contact.cache.pointCount)) {
        if (!Touches(contact, point)) continue;
        spots.push_back({{point.anchorA, point.anchorB},
                         {MemberAt(a, point.anchorA, m_Scratch), MemberAt(b, point.anchorB, m_Scratch)},
                         cornerArea});
        moment += point.anchorA * point.force;
        force += point.force;
    }
    if (const std::size_t corners = spots.size(); corners > 1) {
        for (const uint side : {0U, 1U}) AddSpotsBetween(contact, {&a, &b}, side, corners, spots);
    }
    if (force > 0) Balance(spots, moment / force, manifold.size);
    return spots;
}

void Footprints::AddSpotsBetween(const ContactRecord& contact, const std::array<const Specimen*, 2>& specimens,
                                 uint side, std::size_t corners, std::vector<Spot>& spots) {
    const Specimen& own = *specimens[side];
    const Specimen& other = *specimens[1 - side];
    if (!own.cluster) return;
    const Array<Pose>& poses = m_World.bodies.previousPoses;
    const Quat turn = RelativePose(poses[other.slot], poses[own.slot]).rotation;
    const Vec3 normal = InverseRotate(poses[own.slot].rotation, NormalOf(contact)) * (side == 0 ? 1.0f : -1.0f);
    const float tolerance = kMarginPerSize * contact.manifold.size;
    const std::array<Vec3, 2> first = spots[0].anchors;
    Aabb region = EmptyBox();
    for (const Spot& corner : std::span(spots).first(corners))
        region = Union(region, {corner.anchors[side], corner.anchors[side]});

    const Affine place = own.form.PlaceAt(IdentityPose());
    m_Parts.Clear();
    own.form.geometry->FindParts(Apply(Inverse(place), Grown(region, tolerance)), m_Parts);
    for (Convex& part : m_Parts) {
        part.Transform(place, StretchOf(own.form.scale));
        Face sole;  // written before it is read
        const float area = FindSole(part, normal, Dot(first[side], normal) - tolerance, Grown(region, tolerance), sole);
        for (const Vec3& corner : sole.Corners()) {
            Spot spot{{}, {}, Max(area, spots[0].share)};
            spot.anchors[side] = corner;
            spot.anchors[1 - side] = first[1 - side] + Rotate(turn, corner - first[side]);
            const auto [beneath, distance] = NearestPart(other.form, spot.anchors[1 - side], 2 * tolerance, m_Scratch);
            if (distance > 2 * tolerance) continue;
            spot.members[side] = part.id.child;
            spot.members[1 - side] = other.cluster ? beneath->id.child : 0;
            spots.push_back(spot);
        }
    }
}

}  // namespace cairn::detail
