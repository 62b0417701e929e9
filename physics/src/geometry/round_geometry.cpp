#include "geometry/round_geometry.h"

#include "geometry/hull_builder.h"
#include "geometry/hull_sampling.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace cairn::detail {
namespace {

constexpr int kCapCorners = 16;  // its sides lie within 2% of the rim

Vec3 CenterOf(const Ring& ring) { return {0, ring.y, 0}; }
Vec3 OnRing(const Ring& ring, const Vec3& outward) { return CenterOf(ring) + outward * ring.radius; }

// The unit vector away from the Y axis that is nearest to a direction.
Vec3 Outward(const Vec3& direction) {
    const float largest = Max(Abs(direction.x), Abs(direction.z));
    return largest > kTiny ? Normalized(Vec3(direction.x, 0, direction.z) / largest) : Vec3(1, 0, 0);
}

// Appends discs that together have the mass of a solid of revolution. Gauss's rule of three points is exact, since the
// squared radius of a cone or a ball is quadratic in the height.
template <class SquaredRadius>
void AddSlices(std::vector<MassDistribution>& slices, float low, float high, const SquaredRadius& squaredRadius) {
    constexpr float kOuter = 0.7745966692f;  // the root of 3/5
    for (const auto& [place, weight] : {std::pair(-kOuter, 5.0f), std::pair(0.0f, 8.0f), std::pair(kOuter, 5.0f)}) {
        const float y = (low + high + place * (high - low)) / 2;
        const float squared = squaredRadius(y);
        const float volume = std::numbers::pi_v<float> * squared * (high - low) * weight / 18;
        if (volume > 0) slices.push_back({volume, {0, y, 0}, {squared / 4, 0, squared / 4, 0, 0, 0}});
    }
}

// Turns an outline about the Y axis. It runs upward, and starts and ends on the axis.
Triangles Lathe(std::span<const Ring> outline) {
    constexpr uint kSpokes = 32;  // the chords lie within 0.5% of the radius
    const Quat turn = FromRotationVector({0, 2 * std::numbers::pi_v<float> / kSpokes, 0});
    std::array<Vec3, kSpokes> spokes{Vec3(1, 0, 0)};
    for (uint i = 1; i < kSpokes; ++i) spokes[i] = Normalized(Rotate(turn, spokes[i - 1]));

    Triangles mesh{{CenterOf(outline.front()), CenterOf(outline.back())}, {}};
    std::array<uint, kSpokes> below{};
    const auto joinTo = [&](const std::array<uint, kSpokes>& above) {
        for (uint i = 0; i < kSpokes; ++i) {
            const uint next = (i + 1) % kSpokes;
            if (below[i] != below[next]) mesh.indices.insert(mesh.indices.end(), {below[i], below[next], above[next]});
            if (above[i] != above[next]) mesh.indices.insert(mesh.indices.end(), {below[i], above[next], above[i]});
        }
        below = above;
    };
    std::array<uint, kSpokes> row{};
    for (const Ring& ring : outline) {
        if (ring.radius <= 0) continue;
        std::iota(row.begin(), row.end(), static_cast<uint>(mesh.vertices.size()));
        for (const Vec3& spoke : spokes) mesh.vertices.push_back(OnRing(ring, spoke));
        joinTo(row);
    }
    row.fill(1);
    joinTo(row);
    return mesh;
}

// When a t^2 + 2 b t + c, which is positive at first, falls to 0.
std::optional<double> FirstRoot(double a, double b, double c) {
    const double discriminant = b * b - a * c;
    if (discriminant < 0) return std::nullopt;
    const double divisor = std::sqrt(discriminant) - b;
    return divisor > 0 ? std::optional(c / divisor) : std::nullopt;
}

// In double precision, where the squares of a distant ray's coordinates do not swamp a small shape.
struct PreciseRay {
    double x, y, z, dx, dy, dz;

    explicit PreciseRay(const Ray& ray)
        : x(ray.origin.x),
          y(ray.origin.y),
          z(ray.origin.z),
          dx(ray.direction.x),
          dy(ray.direction.y),
          dz(ray.direction.z) {}

    void Advance(double t) {
        x += dx * t;
        y += dy * t;
        z += dz * t;
    }
    [[nodiscard]] Vec3 Origin() const { return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}; }
};

struct Frustum {
    Ring bottom, top;

    [[nodiscard]] float Height() const { return top.y - bottom.y; }
    [[nodiscard]] float Widest() const { return Max(bottom.radius, top.radius); }
    [[nodiscard]] float Slant() const { return Length({Height(), bottom.radius - top.radius, 0}); }
    [[nodiscard]] double Slope() const { return (double{top.radius} - bottom.radius) / (double{top.y} - bottom.y); }
    [[nodiscard]] double RadiusAt(double y) const { return bottom.radius + Slope() * (y - bottom.y); }

    [[nodiscard]] Vec3 SideNormal(const Vec3& outward) const {
        return (outward * Height() + Vec3(0, bottom.radius - top.radius, 0)) / Slant();
    }

    void AddSlicesTo(std::vector<MassDistribution>& slices) const {
        AddSlices(slices, bottom.y, top.y, [&](float y) { return static_cast<float>(RadiusAt(y) * RadiusAt(y)); });
    }

    [[nodiscard]] bool Holds(const Vec3& p) const {
        const double radius = RadiusAt(p.y);
        return p.y >= bottom.y && p.y <= top.y && double{p.x} * p.x + double{p.z} * p.z <= radius * radius;
    }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const {
        PreciseRay r(ray);
        const bool betweenCaps = r.y >= bottom.y && r.y <= top.y;
        if (r.dy == 0 && !betweenCaps) return std::nullopt;
        const double entry = betweenCaps ? 0 : ((r.dy > 0 ? bottom.y : top.y) - r.y) / r.dy;
        const double exit =
            r.dy == 0 ? maxDistance : std::min<double>(((r.dy > 0 ? top.y : bottom.y) - r.y) / r.dy, maxDistance);
        if (entry < 0 || entry > exit) return std::nullopt;

        r.Advance(entry);
        const double radius = RadiusAt(r.y);
        const double growth = Slope() * r.dy;
        const double outside = r.x * r.x + r.z * r.z - radius * radius;
        if (outside <= 0) {
            if (betweenCaps) return std::nullopt;
            return SurfaceHit{static_cast<float>(entry), {0, -Sign(ray.direction.y), 0}, {}};
        }
        const auto further =
            FirstRoot(r.dx * r.dx + r.dz * r.dz - growth * growth, r.x * r.dx + r.z * r.dz - radius * growth, outside);
        if (!further || entry + *further > exit) return std::nullopt;
        r.Advance(*further);
        return SurfaceHit{static_cast<float>(entry + *further), SideNormal(Outward(r.Origin())), {}};
    }

    // The radius of the largest ball inside.
    [[nodiscard]] float Depth() const {
        return Min(Height() / 2, Widest() * Height() / (Slant() + Abs(bottom.radius - top.radius)));
    }

    // Where the side closes in before the narrow cap is reached, the result is a cone.
    [[nodiscard]] Frustum Inset(float distance) const {
        const auto ring = [&](double y) {
            const double radius = RadiusAt(y) - distance * Slant() / Height();
            return radius < 0 ? Ring{static_cast<float>(y - radius / Slope()), 0}
                              : Ring{static_cast<float>(y), static_cast<float>(radius)};
        };
        return {ring(bottom.y + distance), ring(top.y - distance)};
    }
};

class FrustumGeometry final : public ConvexCore, public ConvexGeometry {
public:
    explicit FrustumGeometry(const Frustum& shape) : FrustumGeometry(shape, Summarize(shape)) {}

    [[nodiscard]] Vec3 Support(const Vec3& direction) const override {
        const Vec3 outward = Outward(direction);
        const Vec3 low = OnRing(m_Shape.bottom, outward);
        const Vec3 high = OnRing(m_Shape.top, outward);
        return Select(Dot(high - low, direction) >= 0, high, low);
    }

    void FindFace(const Vec3& direction, Face& face) const override {
        const Vec3 unit = UnitOf(direction);
        const Vec3 outward = Outward(unit);
        const Ring& cap = unit.y > 0 ? m_Shape.top : m_Shape.bottom;
        if (cap.radius == 0 || Abs(unit.y) < Max(kCapCosine, Dot(m_Shape.SideNormal(outward), unit))) {
            face.corners[0] = OnRing(m_Shape.bottom, outward);
            face.corners[1] = OnRing(m_Shape.top, outward);
            face.count = 2;
            return;
        }
        constexpr std::array kCosines{1.0f, 0.9238795325f, 0.7071067812f, 0.3826834324f, 0.0f};
        constexpr std::size_t kQuarter = kCapCorners / 4;
        const Vec3 first = Dot(unit, outward) < kLevelSine ? Vec3(1, 0, 0) : outward;
        const auto quarterTurned = [](const Vec3& a) { return Vec3(-a.z, 0, a.x); };
        for (std::size_t i = 0; i < kQuarter; ++i) {
            Vec3 spoke = first * kCosines[i] + quarterTurned(first) * kCosines[kQuarter - i];
            for (std::size_t corner = i; corner < kCapCorners; corner += kQuarter) {
                face.corners[corner] = OnRing(cap, spoke);
                spoke = quarterTurned(spoke);
            }
        }
        face.count = kCapCorners;
        face.normal = {0, Sign(unit.y), 0};
    }

    [[nodiscard]] std::variant<const HullGeometry*, RingPair> AsData() const override {
        return RingPair{m_Shape.bottom, m_Shape.top, false};
    }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override {
        return m_Shape.Raycast(ray, maxDistance);
    }

    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override {
        return m_Shape.Holds(point) ? std::optional(PartId{}) : std::nullopt;
    }

    [[nodiscard]] Triangles Triangulate() const override {
        return Lathe(std::array{Ring{m_Shape.bottom.y, 0}, m_Shape.bottom, m_Shape.top, Ring{m_Shape.top.y, 0}});
    }

private:
    FrustumGeometry(const Frustum& shape, const Summary& summary)
        : ConvexGeometry(summary, Convex::Of(*this, summary.mass.center, ReachFrom(summary.mass.center, shape), true)),
          m_Shape(shape) {}

    static Summary Summarize(const Frustum& shape) {
        std::vector<MassDistribution> slices;
        shape.AddSlicesTo(slices);
        const float r = shape.Widest();
        return {{{-r, shape.bottom.y, -r}, {r, shape.top.y, r}},
                Combined(slices),
                shape.Height() * Min(1, 2 * r / shape.Slant())};
    }

    static float ReachFrom(const Vec3& center, const Frustum& shape) {
        return Max(Length(OnRing(shape.bottom, {1, 0, 0}) - center), Length(OnRing(shape.top, {1, 0, 0}) - center));
    }

    Frustum m_Shape;
};

// Its core is the hull of the smaller ball's centre and what is left of the larger ball.
class TaperedCapsuleGeometry final : public ConvexCore, public ConvexGeometry {
public:
    struct Shape {
        Ring bottom, top;

        [[nodiscard]] float Narrowest() const { return Min(bottom.radius, top.radius); }

        // In the XY plane. It is +Y or -Y if one ball holds the other.
        [[nodiscard]] Vec3 SideNormal() const {
            const float rise = Clamp((bottom.radius - top.radius) / Max(top.y - bottom.y, kTiny), -1, 1);
            return {Sqrt(1 - rise * rise), rise, 0};
        }

        // The straight part, between the circles where it meets the balls.
        [[nodiscard]] std::optional<Frustum> Side() const {
            const Frustum side{Latitude(bottom, SideNormal()), Latitude(top, SideNormal())};
            return side.Height() > 0 && side.Widest() > 0 ? std::optional(side) : std::nullopt;
        }
    };

    explicit TaperedCapsuleGeometry(const Shape& shape) : TaperedCapsuleGeometry(shape, Summarize(shape)) {}

    [[nodiscard]] Vec3 Support(const Vec3& direction) const override {
        const Vec3 unit = UnitOf(direction);
        return OnCore(unit.y > m_SideNormal.y || m_SideNormal.y == -1 ? m_Shape.top : m_Shape.bottom, unit);
    }

    // Each end is its own ball's farthest point, so both are exact against a plane.
    void FindFace(const Vec3& direction, Face& face) const override {
        const Vec3 unit = UnitOf(direction);
        const bool onSide = m_Side && Dot(m_Side->SideNormal(Outward(unit)), unit) > kSideCosine;
        face.corners[0] = onSide ? OnCore(m_Shape.bottom, unit) : Support(unit);
        face.corners[1] = OnCore(m_Shape.top, unit);
        face.count = onSide ? 2 : 1;
    }

    [[nodiscard]] std::variant<const HullGeometry*, RingPair> AsData() const override {
        const auto inner = [&](const Ring& ball) { return Ring{ball.y, ball.radius - m_Shape.Narrowest()}; };
        return RingPair{inner(m_Shape.bottom), inner(m_Shape.top), true};
    }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override {
        if (Locate(ray.origin)) return std::nullopt;
        std::optional<SurfaceHit> nearest = m_Side ? m_Side->Raycast(ray, maxDistance) : std::nullopt;
        for (const Ring& ball : {m_Shape.bottom, m_Shape.top}) {
            PreciseRay r(ray);
            r.y -= ball.y;
            const auto t = FirstRoot(r.dx * r.dx + r.dy * r.dy + r.dz * r.dz, r.x * r.dx + r.y * r.dy + r.z * r.dz,
                                     r.x * r.x + r.y * r.y + r.z * r.z - double{ball.radius} * ball.radius);
            if (!t || *t > (nearest ? nearest->distance : maxDistance)) continue;
            r.Advance(*t);
            nearest = {Max(static_cast<float>(*t), 0), Normalized(r.Origin()), {}};
        }
        return nearest;
    }

    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override {
        const auto holds = [&](const Ring& ball) { return Length(point - CenterOf(ball)) <= ball.radius; };
        const bool inside = holds(m_Shape.bottom) || holds(m_Shape.top) || (m_Side && m_Side->Holds(point));
        return inside ? std::optional(PartId{}) : std::nullopt;
    }

    [[nodiscard]] Triangles Triangulate() const override {
        std::vector<Ring> outline;
        if (m_SideNormal.y > -1) AddArc(outline, m_Shape.bottom, {0, -1, 0}, m_SideNormal);
        if (m_SideNormal.y < 1) AddArc(outline, m_Shape.top, m_SideNormal, {0, 1, 0});
        return Lathe(outline);
    }

private:
    TaperedCapsuleGeometry(const Shape& shape, const Summary& summary)
        : ConvexGeometry(summary,
                         Convex::Of(*this, summary.mass.center, CoreReach(summary, shape), true, shape.Narrowest())),
          m_Shape(shape),
          m_SideNormal(shape.SideNormal()),
          m_Side(shape.Side()) {}

    static Ring Latitude(const Ring& ball, const Vec3& normal) {
        return {ball.y + ball.radius * normal.y, ball.radius * normal.x};
    }

    static Summary Summarize(const Shape& shape) {
        const Ring& bottom = shape.bottom;
        const Ring& top = shape.top;
        std::vector<MassDistribution> slices;
        const auto addBall = [&](const Ring& ball, float from, float to) {
            AddSlices(slices, ball.y + from * ball.radius, ball.y + to * ball.radius,
                      [&](float y) { return ball.radius * ball.radius - (y - ball.y) * (y - ball.y); });
        };
        addBall(bottom, -1, shape.SideNormal().y);
        if (const auto side = shape.Side()) side->AddSlicesTo(slices);
        addBall(top, shape.SideNormal().y, 1);
        const auto boundsOf = [](const Ring& ball) { return Grown({CenterOf(ball), CenterOf(ball)}, ball.radius); };
        return {Union(boundsOf(bottom), boundsOf(top)), Combined(slices), 2 * Max(bottom.radius, top.radius)};
    }

    static float CoreReach(const Summary& summary, const Shape& shape) {
        const float y = summary.mass.center.y;
        return Max(summary.bounds.high.y - y, y - summary.bounds.low.y) - shape.Narrowest();
    }

    // Between two normals in the XY plane, at most half a turn apart, by halving.
    static void AddArc(std::vector<Ring>& outline, const Ring& ball, const Vec3& from, const Vec3& to) {
        constexpr std::size_t kSteps = 16;
        std::array<Vec3, kSteps + 1> normals{from};
        normals.back() = to;
        for (std::size_t half = kSteps / 2; half > 0; half /= 2) {
            for (std::size_t i = half; i < kSteps; i += 2 * half) {
                const Vec3 chord = normals[i + half] - normals[i - half];
                normals[i] = Normalized({chord.y, -chord.x, 0});
            }
        }
        for (const Vec3& normal : normals) outline.push_back(Latitude(ball, normal));
    }

    [[nodiscard]] Vec3 OnCore(const Ring& ball, const Vec3& unit) const {
        return CenterOf(ball) + unit * (ball.radius - m_Shape.Narrowest());
    }

    Shape m_Shape;
    Vec3 m_SideNormal;
    std::optional<Frustum> m_Side;
};

Convex Rounded(Convex convex, float radius) {
    convex.radius += radius;
    convex.reach += radius;
    return convex;
}

SampledHull Sample(const Convex& convex) {
    return SampleHull([&](const Vec3& unit) { return convex.Support(unit) + unit * convex.radius; });
}

}  // namespace

std::shared_ptr<const Geometry> MakeFrustum(const Ring& bottom, const Ring& top, float margin) {
    const Frustum shape{bottom, top};
    if (margin == 0) return std::make_shared<FrustumGeometry>(shape);
    const float radius = Min(margin, kMarginPerDepth * shape.Depth());
    return std::make_shared<RoundedGeometry>(std::make_shared<FrustumGeometry>(shape.Inset(radius)), radius);
}

std::shared_ptr<const Geometry> MakeTaperedCapsule(const Ring& bottom, const Ring& top) {
    return std::make_shared<TaperedCapsuleGeometry>(TaperedCapsuleGeometry::Shape{bottom, top});
}

RoundedGeometry::RoundedGeometry(std::shared_ptr<const ConvexGeometry> core, float radius)
    : ConvexGeometry(
          {Grown(core->Bounds(), radius), Sample(Rounded(*core->AsConvex(), radius)).mass, core->Size() + 2 * radius},
          Rounded(*core->AsConvex(), radius)),
      m_Core(std::move(core)) {}

// Both ask the core first, which is far quicker than measuring a deep overlap with it.
std::optional<SurfaceHit> RoundedGeometry::Raycast(const Ray& ray, float maxDistance) const {
    return m_Core->Locate(ray.origin) ? std::nullopt : ConvexGeometry::Raycast(ray, maxDistance);
}

std::optional<PartId> RoundedGeometry::Locate(const Vec3& point) const {
    return m_Core->Locate(point) ? PartId{} : ConvexGeometry::Locate(point);
}

Triangles RoundedGeometry::Triangulate() const { return detail::Triangulate(Sample(*AsConvex()).shape); }

}  // namespace cairn::detail
