#include "destruction/gluing.h"

#include "colliders/collider_access.h"
#include "fracture/checks.h"
#include "fracture/cutting.h"
#include "geometry/bvh.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace cairn::detail {
namespace {

constexpr float kGapPerSize = 1e-3f;
constexpr float kNarrowestPerSize = 0.02f;  // a strip this wide is glued, however wide the gap may be

FractureSettings FractureFor(const BrittleSettings& settings, const Vec3& impact) {
    return {.count = settings.count,
            .seed = settings.seed,
            .impact = ToGlm(impact),
            .impactRadius = settings.impactRadius,
            .grain = settings.grain,
            .minThickness = settings.minThickness};
}

// `toward` points from the first member to the second, roughly.
Bond MakeBond(const std::array<uint, 2>& members, const Abutment& abutment, const Double3& toward) {
    const Vec3 normal = Narrowed(abutment.normal) * (Dot(abutment.normal, toward) < 0 ? -1.0f : 1.0f);
    const auto [frame, spreads] = Diagonalize(abutment.covariance);
    Vec3 longest(spreads.x == Largest(spreads) ? 1 : 0, 0, 0);
    if (longest.x == 0) longest[spreads.y == Largest(spreads) ? 1 : 2] = 1;
    const float width = spreads.x + spreads.y + spreads.z - Largest(spreads);
    return {members,
            Narrowed(abutment.center),
            normal,
            Rotate(frame, longest),
            static_cast<float>(abutment.area),
            Sqrt(3 * Largest(spreads)),
            Sqrt(3 * Max(width, 0.0f))};
}

std::vector<Bond> FindBonds(std::span<const ConvexPart> parts, std::vector<HalfSpace> anchors, float gap, float size) {
    const float narrowest = Min(kNarrowestPerGap * gap, kNarrowestPerSize * size);
    std::vector<Polytope> shapes;
    std::vector<Double3> centers;
    std::vector<Bvh::Entry> entries;
    for (const ConvexPart& part : parts) {
        entries.push_back({shapes.emplace_back(part.Shape()).Bounds(), static_cast<uint>(entries.size())});
        centers.push_back(shapes.back().Measure().center);
    }
    if (anchors.empty()) {
        const auto lowest = [](const Bvh::Entry& entry) { return entry.box.low.y; };
        anchors.push_back({{0, 1, 0}, lowest(std::ranges::min(entries, {}, lowest))});
    }

    const Bvh tree(entries);
    std::vector<Bond> bonds;
    for (uint a = 0; a < parts.size(); ++a) {
        tree.ForEachOverlap(Grown(entries[a].box, gap), [&](uint b) {
            if (parts[b].child <= parts[a].child) return;
            Polytope common = shapes[a];
            parts[b].Trim(common, gap, b);
            if (const std::optional<Abutment> abutment = FindAbutment(common, narrowest))
                bonds.push_back(MakeBond({parts[a].child, parts[b].child}, *abutment, centers[b] - centers[a]));
        });
        for (const HalfSpace& anchor : anchors) {
            Polytope held = shapes[a];
            held.Clip(anchor.Grown(gap));
            if (const std::optional<Abutment> abutment = FindAbutment(held, narrowest))
                bonds.push_back(MakeBond({parts[a].child, kNone}, *abutment, -anchor.normal));
        }
    }
    std::ranges::sort(bonds, {},
                      [](const Bond& b) { return std::tuple(-b.area, b.members, b.center.x, b.center.y, b.center.z); });
    return bonds;
}

}  // namespace

void Check(const GlueSettings& settings) {
    ColliderAccess::Require("strength ", {settings.strength}, {1e-3f, 1e12f, "it must be from 0.001 to 1e12 Pa"});
    ColliderAccess::Require("toughness ", {settings.toughness}, {1e-6f, 1e9f, "it must be from 1e-6 to 1e9 J/m^2"});
    ColliderAccess::Require("maxGap ", {settings.maxGap}, {0, kLengthRange.high, "it must be from 0 to 1e6 m"});
    ColliderAccess::Require("crumbling ", {settings.crumbling}, {0, 0.5f, "it must be from 0 to 0.5"});
    CheckedPlanes(settings.anchors);
}

void Check(const BrittleSettings& settings) {
    ColliderAccess::Require("speed ", {settings.speed}, {1e-3f, 1e5f, "it must be from 0.001 to 1e5 m/s"});
    Check(FractureFor(settings, Vec3(0)));
}

const CompoundCollider* AsCompound(const Collider* collider) {
    const bool isCompound = collider != nullptr && ColliderAccess::FamilyOf(*collider) == ColliderFamily::Compound;
    return isCompound ? static_cast<const CompoundCollider*>(collider) : nullptr;
}

std::vector<Member> MembersOf(const CompoundCollider& compound) {
    std::vector<Member> members;
    for (const auto& [collider, position, rotation] : compound.GetChildren()) {
        const Affine place =
            Compose(Compose(ColliderAccess::PlaceOf(compound), ToAffine({FromGlm(position), FromGlm(rotation)})),
                    ColliderAccess::PlaceOf(*collider));
        members.push_back(
            {static_cast<uint>(members.size()), Transformed(ColliderAccess::GeometryOf(*collider)->Mass(), place)});
    }
    return members;
}

Cluster Glued(const Collider* collider, const GlueSettings& settings, const Cluster* former) {
    const CompoundCollider* compound = AsCompound(collider);
    if (compound == nullptr) throw std::invalid_argument("the body's collider must be a compound; see Assemble()");
    if (compound->GetChildren().size() > kMaxPieces) throw std::invalid_argument("there are over 100,000 pieces");
    const float size = ColliderAccess::GeometryOf(*compound)->Size() * StretchOf(FromGlm(compound->GetScale())).least;
    std::vector<Member> members = MembersOf(*compound);
    for (std::size_t i = 0; former != nullptr && former->members.size() == members.size() && i < members.size(); ++i)
        members[i].number = former->members[i].number;
    return {.glue = settings,
            .members = std::move(members),
            .bonds = FindBonds(ConvexPartsOf(*compound, Meshes::Refused), CheckedPlanes(settings.anchors),
                               settings.maxGap > 0 ? settings.maxGap : kGapPerSize * size, size)};
}

std::shared_ptr<CompoundCollider> Shattered(const Collider& collider, const BrittleSettings& settings,
                                            const Vec3& impact) {
    return Assemble(CutIntoCells(ConvexPartsOf(collider, Meshes::Refused), FractureFor(settings, impact)));
}

}  // namespace cairn::detail
