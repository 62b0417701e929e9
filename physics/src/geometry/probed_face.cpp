// Probes are the support points of directions that are tilted a little. They land on the corners of a flat face or the
// ends of a straight edge, and on a curved surface they spread by twice its radius times the tilt.
#include "geometry/probed_face.h"

#include <algorithm>

namespace cairn::detail {
namespace {

// Tilts, in radians.
constexpr float kFlatTilt = 0.02f;   // finds flat faces and straight edges, down to a wheel 3% as wide as it is tall
constexpr float kPatchTilt = 0.06f;  // covers where a small rocking body's contact goes within a step
constexpr float kFarTilt = 0.36f;    // an end that is raised by less may land within a step

// Spreads, for each unit of tilt. Those of a ball are 2.
constexpr float kRockingSpread = 2.2f;  // in heights of the centre; a surface that is flatter than this rocks
constexpr float kRollingSpread = 4;     // in reaches, across a straight edge; a cone's side is flatter than a ball
constexpr float kFarSpread = 3;         // in reaches

constexpr float kStraightBulge = 0.02f;  // in spread times tilt; a ball's is 0.25
constexpr float kLeastFacing = 0.9f;     // a polygon that faces farther from the direction is a curve seen edge-on
constexpr float kLeastTurn = 0.01f;      // of a polygon's width: what a corner must stand out from its neighbours by
constexpr float kSettledSine = 1e-3f;    // an edge's line is found once a refinement turns it by less
constexpr int kMaxRefinements = 6;       // each multiplies the error by radius * tilt / half length

class Probes {
public:
    Probes(const ConvexCore& core, const Vec3& direction, float tilt)
        : m_Core(core), m_Direction(direction), m_Tilt(tilt) {
        constexpr float kHalfRoot = 0.7071067812f;
        const Vec3 u = Perpendicular(direction);
        const Vec3 v = Cross(direction, u);
        const std::array ways{u, (v + u) * kHalfRoot, v, (v - u) * kHalfRoot};
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const Vec3& ahead = m_Points[i] = Toward(ways[i]);
            const Vec3& behind = m_Points[i + ways.size()] = Toward(-ways[i]);
            if (LengthSquared(ahead - behind) > LengthSquared(m_Line)) m_Line = ahead - behind;
        }
    }

    // Along their longest chord and across it, for each unit of tilt.
    [[nodiscard]] float Spread() const { return Length(m_Line) / m_Tilt; }
    [[nodiscard]] float CrossSpread() const {
        const Vec3 axis = Normalized(Cross(m_Direction, m_Line));
        const auto [low, high] = std::ranges::minmax(m_Points, {}, [&](const Vec3& point) { return Dot(point, axis); });
        return Dot(high - low, axis) / m_Tilt;
    }

    // They go anticlockwise round the direction. Repeats, and those in line with their neighbours, are left out.
    [[nodiscard]] bool MakePolygon(Face& face) const {
        const float leastTurn = kLeastTurn * CrossSpread() * m_Tilt;
        Vec3* const corners = face.corners.data();
        std::ranges::copy(m_Points, corners);
        std::size_t count = m_Points.size();
        for (std::size_t i = 0, kept = 0; kept < count && count >= 3;) {
            const Vec3 before = corners[(i + count - 1) % count];
            const Vec3 chord = corners[(i + 1) % count] - before;
            if (Dot(Cross(corners[i] - before, chord), m_Direction) > leastTurn * Length(chord)) {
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
        return Dot(face.normal, m_Direction) > kLeastFacing;
    }

    // Tilting along the line alone finds its ends, with no point ahead of a rolling cylinder's line of contact.
    void MakeEdge(Face& face) const {
        Vec3 line = m_Line;
        Vec3 way = Rejection(line, m_Direction);
        for (int i = 0; i < kMaxRefinements; ++i) {
            face.corners[0] = Toward(way);
            face.corners[1] = Toward(-way);
            line = face.corners[0] - face.corners[1];
            const Vec3 last = std::exchange(way, Rejection(line, m_Direction));
            if (Length(way - last) < kSettledSine) break;
        }
        face.count = 2;
        face.normal = Rejection(m_Direction, Normalized(line));
    }

    // Lifts the corners onto the tangent plane, so that a curved patch is flat and the shape does not sink into what
    // it lies on. Returns whether they lay there already, for a face with this spread.
    bool Raise(Face& face, float spread) const {
        const Vec3 top = m_Core.Support(face.normal);
        float bulge = 0;
        for (Vec3& corner : face.Corners()) {
            const float depth = Dot(top - corner, face.normal);
            corner += face.normal * depth;
            bulge = Max(bulge, depth);
        }
        return bulge < kStraightBulge * spread * m_Tilt * m_Tilt;
    }

    // The other end of the longest line from a point.
    [[nodiscard]] Vec3 FarthestFrom(const Vec3& start) const {
        Vec3 end = std::ranges::max(m_Points, {}, [&](const Vec3& point) { return LengthSquared(point - start); });
        for (int i = 0; i < 2; ++i) end = Toward(Rejection(end - start, m_Direction));
        return end;
    }

private:
    // The unit vector at right angles to `unit` that is nearest to `a`.
    static Vec3 Rejection(const Vec3& a, const Vec3& unit) { return Normalized(a - unit * Dot(a, unit)); }

    [[nodiscard]] Vec3 Toward(const Vec3& way) const { return m_Core.Support(m_Direction + way * m_Tilt); }

    const ConvexCore& m_Core;
    Vec3 m_Direction;
    float m_Tilt;
    std::array<Vec3, 8> m_Points;
    Vec3 m_Line{0};
};

bool FindFlatOrEdge(const Probes& probes, float rockingSpread, float reach, Face& face) {
    const float across = probes.CrossSpread();
    if (across > rockingSpread && probes.MakePolygon(face) && probes.Raise(face, across)) return true;
    if (across > kRollingSpread * reach) return false;
    probes.MakeEdge(face);
    return probes.Raise(face, probes.Spread());
}

// A contact holds still for a step. On one point a rocking body would feel its torque late, and gain energy; a small
// flat patch takes energy instead, as a real one does.
void FindPatch(const Probes& probes, float rockingSpread, Face& face) {
    if (probes.CrossSpread() <= rockingSpread || !probes.MakePolygon(face)) probes.MakeEdge(face);
    probes.Raise(face, 0);
}

}  // namespace

void ProbeFace(const ConvexCore& core, const Vec3& direction, const Vec3& center, float reach, Face& face) {
    const Vec3 support = core.Support(direction);
    const float rockingSpread = kRockingSpread * Dot(support - center, direction);
    if (const Probes probes(core, direction, kFlatTilt); probes.Spread() > rockingSpread) {
        if (!FindFlatOrEdge(probes, rockingSpread, reach, face))
            FindPatch({core, direction, kPatchTilt}, rockingSpread, face);
        return;
    }
    face.corners[0] = support;
    face.corners[1] = Probes(core, direction, kFarTilt).FarthestFrom(support);
    face.count = Length(face.corners[1] - support) > kFarSpread / 2 * reach * kFarTilt ? 2 : 1;
}

}  // namespace cairn::detail
