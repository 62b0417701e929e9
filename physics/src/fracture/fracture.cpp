// The public calls, and their checks.
#include <cairn/physics/fracture.h>

#include "colliders/collider_access.h"
#include "core/attempt.h"
#include "core/float_mode.h"
#include "fracture/checks.h"
#include "fracture/cutting.h"
#include "math/glm_boundary.h"

#include <stdexcept>
#include <string>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr std::size_t kMostPlanes = 1000;
constexpr Range kCountRange{1, kMaxPieces, "it must be from 1 to 100,000"};
constexpr Range kDistanceRange{0, kLengthRange.high, "it must be from 0 to 1e6 m"};
constexpr Range kGrainRange{1e-3f, 1e3f, "the length must be 0, or from 0.001 to 1000", true};

void RequirePoint(const std::string& name, const glm::vec3& point) {
    ColliderAccess::Require(name, {point.x, point.y, point.z}, kOffsetRange);
}

template <class Cut>
std::vector<Piece> InCall(const std::string& call, const Cut& cut) {
    const ScopedFloatMode mode;
    try {
        return cut();
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(call + ": " + error.what());
    }
}

}  // namespace

void detail::Check(const FractureSettings& settings) {
    if (settings.points.empty()) {
        ColliderAccess::Require("count ", {static_cast<float>(settings.count)}, kCountRange);
    } else {
        ColliderAccess::Require("number of points ", {static_cast<float>(settings.points.size())}, kCountRange);
    }
    for (std::size_t i = 0; i < settings.points.size(); ++i)
        RequirePoint("point " + std::to_string(i) + " ", settings.points[i]);
    if (settings.impact) RequirePoint("impact ", *settings.impact);
    ColliderAccess::Require("impactRadius ", {settings.impactRadius}, kDistanceRange);
    ColliderAccess::Require("grain ", {static_cast<float>(Length(Widened(FromGlm(settings.grain))))}, kGrainRange);
    ColliderAccess::Require("minThickness ", {settings.minThickness}, kDistanceRange);
}

std::vector<HalfSpace> detail::CheckedPlanes(std::span<const Plane> planes) {
    if (planes.size() > kMostPlanes) throw std::invalid_argument("there are over 1,000 planes");
    std::vector<HalfSpace> checked;
    for (const auto& [point, normal] : planes) {
        const std::string name = "plane " + std::to_string(checked.size());
        RequirePoint(name + ": point ", point);
        const double length = Length(Widened(FromGlm(normal)));
        if (!(length > 0 && std::isfinite(length)))
            throw std::invalid_argument(name + ": the normal must be finite and not zero");
        checked.push_back(HalfSpace::Through(Widened(FromGlm(point)), Widened(FromGlm(normal))));
    }
    return checked;
}

std::vector<Piece> Fracture(const Collider& collider, const FractureSettings& settings) {
    return InCall("Fracture", [&] {
        Check(settings);
        return CutIntoCells(ConvexPartsOf(collider, Meshes::Decomposed), settings);
    });
}

Result<std::vector<Piece>> TryFracture(const Collider& collider, const FractureSettings& settings) {
    return AttemptValue([&] { return Fracture(collider, settings); });
}

std::vector<Piece> Slice(const Collider& collider, std::span<const Plane> planes) {
    return InCall("Slice", [&] {
        const std::vector<HalfSpace> checked = CheckedPlanes(planes);
        return CutAlongPlanes(ConvexPartsOf(collider, Meshes::Decomposed), checked);
    });
}

Result<std::vector<Piece>> TrySlice(const Collider& collider, std::span<const Plane> planes) {
    return AttemptValue([&] { return Slice(collider, planes); });
}

std::shared_ptr<CompoundCollider> Assemble(std::span<const Piece> pieces) {
    std::vector<CompoundChild> children;
    children.reserve(pieces.size());
    for (const Piece& piece : pieces) children.push_back({piece.collider, piece.position});
    return std::make_shared<CompoundCollider>(std::move(children));
}

}  // namespace cairn
