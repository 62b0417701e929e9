#include "geometry/probed_face.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kTilt = 0.02f;        // in radians: a face that is tilted by less is found whole
constexpr float kCurvedSpread = 4;    // in reach times tilt; the probes of a ball spread over 2
constexpr float kLeastFacing = 0.9f;  // a polygon that faces farther from the direction is a curve seen from its side
constexpr float kLeastTurn = 0.01f;   // a corner must stand out from its neighbours by this share of the curved spread
constexpr int kEdgeRefinements = 2;   // each shrinks the error in an edge's line by radius * tilt / length
constexpr std::size_t kProbes = 8;

using Probes = std::array<Vec3, kProbes>;

Probes ProbeAround(const ConvexCore& core, const Vec3& direction) {
    constexpr float kHalfRoot = 0.7071067812f;
    const Vec3 u = Perpendicular(direction) * kTilt;
    const Vec3 v = Cross(direction, u);
    const std::array tilts{u, (v + u) * kHalfRoot, v, (v - u) * kHalfRoot};
    Probes probes;
    for (std::size_t i = 0; i < tilts.size(); ++i) {
        probes[i] = core.Support(direction + tilts[i]);
        probes[i + tilts.size()] = core.Support(direction - tilts[i]);
    }
    return probes;
}

// Opposite probes are the farthest apart, or nearly.
Vec3 LongestChord(const Probes& probes) {
    Vec3 longest(0);
    for (std::size_t i = 0; i < kProbes / 2; ++i) {
        const Vec3 chord = probes[i] - probes[i + kProbes / 2];
        longest = Select(LengthSquared(chord) > LengthSquared(longest), chord, longest);
    }
    return longest;
}

float WidthAlong(const Probes& probes, const Vec3& axis) {
    const auto [low, high] = std::ranges::minmax(probes, {}, [&](const Vec3& probe) { return Dot(probe, axis); });
    return Dot(high - low, axis);
}

// The probes go anticlockwise round the direction. Repeats and those in line with their neighbours are left out.
bool MakePolygon(const Probes& probes, const Vec3& direction, float leastTurn, Face& face) {
    Vec3* const corners = face.corners.data();
    std::ranges::copy(probes, corners);
    std::size_t count = kProbes;
    for (std::size_t i = 0, kept = 0; kept < count && count >= 3;) {
        const Vec3 before = corners[(i + count - 1) % count];
        const Vec3 chord = corners[(i + 1) % count] - before;
        if (Dot(Cross(corners[i] - before, chord), direction) > leastTurn * Length(chord)) {
            ++kept;
            i = (i + 1) % count;
        } else {
            std::copy(corners + i + 1, corners + count, corners + i);
            i %= --count;
            kept = 0;
        }
    }
    Vec3 area(0);
    for (std::size_t i = 2; i < count; ++i) area += Cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    face.count = static_cast<int>(count);
    face.normal = Normalized(area);
    return Dot(face.normal, direction) > kLeastFacing;
}

// Tilting along the line alone finds its ends, with no point ahead of a rolling cylinder's line of contact.
void MakeEdge(const ConvexCore& core, const Vec3& direction, Vec3 line, Face& face) {
    for (int i = 0; i < kEdgeRefinements; ++i) {
        const Vec3 tilt = Normalized(line - direction * Dot(line, direction)) * kTilt;
        face.corners[0] = core.Support(direction + tilt);
        face.corners[1] = core.Support(direction - tilt);
        line = face.corners[0] - face.corners[1];
    }
    face.count = 2;
}

}  // namespace

void ProbeFace(const ConvexCore& core, const Vec3& direction, float reach, Face& face) {
    const float curvedSpread = kCurvedSpread * reach * kTilt;
    const Probes probes = ProbeAround(core, direction);
    const Vec3 line = LongestChord(probes);
    if (Length(line) > curvedSpread) {
        const bool wide = WidthAlong(probes, Normalized(Cross(direction, line))) > curvedSpread;
        if (wide && MakePolygon(probes, direction, kLeastTurn * curvedSpread, face)) return;
        MakeEdge(core, direction, line, face);
        if (Length(face.corners[0] - face.corners[1]) > curvedSpread) return;
    }
    face.corners[0] = core.Support(direction);
    face.count = 1;
}

}  // namespace cairn::detail
