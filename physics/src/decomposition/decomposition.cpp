// Cuts the solid with planes into more portions than are wanted, and then joins the hulls that fit together best.
#include <cairn/physics/decomposition.h>

#include "colliders/checked_mesh.h"
#include "colliders/collider_access.h"
#include "colliders/hull_access.h"
#include "core/attempt.h"
#include "core/float_mode.h"
#include "decomposition/cut_search.h"
#include "decomposition/merging.h"
#include "decomposition/surface_samples.h"
#include "geometry/hull_builder.h"
#include "geometry/mesh_repair.h"

#include <algorithm>
#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr std::size_t kMostTriangles = 1'000'000;
constexpr float kMostOpenness = 0.3f;      // a box with no lid has 0.2, and a bowl with no thickness 0.5
constexpr float kCuttingShare = 0.6f;      // of the time
constexpr std::size_t kSparePortions = 8;  // beyond twice the budget, so that merging has a choice

[[noreturn]] void Refuse(std::string_view cause) { throw std::invalid_argument(std::string("Decompose: ") += cause); }

void Check(const DecompositionSettings& settings) {
    ColliderAccess::Require("Decompose: maxHulls ", {static_cast<float>(settings.maxHulls)},
                            {1, 1024, "it must be from 1 to 1024"});
    ColliderAccess::Require("Decompose: maxRelativeGap ", {settings.maxRelativeGap}, {0, 1, "it must be from 0 to 1"});
    ColliderAccess::Require("Decompose: maxAddedVolume ", {settings.maxAddedVolume},
                            {0, 1e3f, "it must be from 0 to 1000"});
    ColliderAccess::Require("Decompose: maxVertices ", {static_cast<float>(settings.maxVertices)},
                            {4, kFinite, "it must be 0, or at least 4", true});
}

// It is moved by `-center`, since floats are finest about the origin.
Solid SolidOf(const TriangleMesh& mesh, Vec3& center) {
    if (mesh.indices.size() / 3 > kMostTriangles) Refuse("the mesh has over 1,000,000 triangles");
    const std::vector<Vec3> vertices = CheckedVertices("Decompose", mesh.vertices, mesh.indices);
    Triangles triangles = Repair(vertices, mesh.indices).triangles;
    if (const std::string_view why = SpreadOf(triangles.vertices).Flatness(); !why.empty())
        Refuse(std::string("the mesh holds no volume: ") += why);
    center = CenterOf(BoundsOf(triangles.vertices));
    for (Vec3& vertex : triangles.vertices) vertex -= center;
    Solid solid(ListTriangles(triangles));
    if (solid.Surface().empty()) Refuse("no triangle has any area");
    if (solid.Openness() > kMostOpenness)
        Refuse("the mesh is too open to hold a volume; give its walls some thickness");
    return solid;
}

struct Totals {
    double air = 0, volume = 0;
    float gap = 0;

    void Add(const Cover& cover) {
        air += cover.air;
        volume += cover.Volume();
        gap = Max(gap, cover.gap);
    }
};

// The portion with most air is cut next, and once there is little enough of that, the one with the widest gap.
std::vector<Cover> CutUp(const Solid& solid, const Fit& fit, const std::function<void(float)>& report) {
    const std::size_t most = fit.mostHulls == 1 ? 1 : 2 * fit.mostHulls + kSparePortions;
    std::vector<Portion> open{WholeOf(solid)};
    if (!open[0].cover.hull) Refuse("the mesh is too nearly flat to hold a volume");
    std::vector<Cover> covers;  // of those that no cut would help
    for (std::size_t cuts = 0; !open.empty() && open.size() + covers.size() < most && cuts < 2 * most; ++cuts) {
        report(static_cast<float>(cuts) / static_cast<float>(std::max(most, cuts + 1)));
        Totals totals;
        for (const Portion& portion : open) totals.Add(portion.cover);
        const bool closeEnough = totals.gap <= fit.gap;
        for (const Cover& cover : covers) totals.Add(cover);
        const bool tightEnough = fit.AllowsAir(totals.air, totals.volume);
        if (tightEnough && closeEnough) break;

        const auto badness = [&](const Portion& portion) {
            return tightEnough ? portion.cover.gap : portion.cover.air;
        };
        std::swap(open.back(), *std::ranges::max_element(open, {}, badness));
        const Portion worst = std::move(open.back());
        open.pop_back();
        const std::optional<HalfSpace> plane = FindCut(worst, solid);
        std::vector<Portion> sides = plane ? Split(worst, *plane, solid) : std::vector<Portion>();
        if (sides.empty()) covers.push_back(worst.cover);
        std::ranges::move(sides, std::back_inserter(open));
    }
    for (Portion& portion : open) covers.push_back(std::move(portion.cover));
    return covers;
}

}  // namespace

Decomposition Decompose(const TriangleMesh& mesh, const DecompositionSettings& settings) {
    const ScopedFloatMode mode;
    Check(settings);
    float shown = 0;
    const auto report = [&](float done) {
        shown = Max(shown, done);
        if (settings.progress && !settings.progress(shown)) throw std::runtime_error("Decompose: it was cancelled");
    };
    Vec3 center(0);
    const Solid solid = SolidOf(mesh, center);
    const Fit fit{settings.maxHulls, settings.maxRelativeGap * solid.Size(), settings.maxAddedVolume};
    const std::vector<Cover> covers =
        Merge(CutUp(solid, fit, [&](float done) { report(kCuttingShare * done); }), solid, fit,
              [&](float done) { report(kCuttingShare + (1 - kCuttingShare) * done); });

    Totals totals;
    std::vector<CompoundChild> children;
    for (const Cover& cover : covers) {
        totals.Add(cover);
        std::shared_ptr<const HullGeometry> hull = cover.hull;
        if (settings.maxVertices > 0 && hull->Vertices().size() > settings.maxVertices)
            hull = std::make_shared<const HullGeometry>(BuildHull(hull->Vertices(), settings.maxVertices));
        children.push_back({HullAccess::Make(std::move(hull), false), ToGlm(center)});
    }
    report(1);
    return {std::make_shared<CompoundCollider>(std::move(children)), totals.gap / solid.Size(),
            static_cast<float>(totals.air / std::max(totals.volume - totals.air, double{kTiny})),
            totals.gap <= fit.gap && fit.AllowsAir(totals.air, totals.volume)};
}

Result<Decomposition> TryDecompose(const TriangleMesh& mesh, const DecompositionSettings& settings) {
    return AttemptValue([&] { return Decompose(mesh, settings); });
}

}  // namespace cairn
