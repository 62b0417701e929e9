#include "geometry/rounded_box.h"

#include "geometry/ray_span.h"

#include <array>
#include <limits>
#include <map>
#include <numbers>

namespace cairn::detail {
namespace {

// Where a ray with a unit direction enters a shape. A ray that starts inside does not enter.
struct Entry {
    float distance;
    Vec3 normal;
};

// Takes a direction of any length, so that it serves for the circle of a cylinder too. Going by the point of closest
// approach keeps its precision for a ball that is small and far away.
std::optional<float> EnterBall(const Vec3& origin, const Vec3& direction, float radius) {
    const float speedSquared = LengthSquared(direction);
    if (speedSquared < 1e-12f || LengthSquared(origin) < radius * radius) return std::nullopt;
    const float closest = -Dot(origin, direction) / speedSquared;
    const float depthSquared = radius * radius - LengthSquared(origin + direction * closest);
    if (closest < 0 || depthSquared < 0) return std::nullopt;
    return Max(closest - Sqrt(depthSquared / speedSquared), 0.0f);
}

// A sphere is a capsule of no height.
std::optional<Entry> EnterCapsule(const Ray& ray, float radius, float halfHeight) {
    const auto fromCore = [&](const Vec3& point) {
        return point - Vec3(0, Clamp(point.y, -halfHeight, halfHeight), 0);
    };
    if (LengthSquared(fromCore(ray.origin)) < radius * radius) return std::nullopt;

    // The height at which the ray comes within the endless cylinder tells which part it can meet first.
    const Vec3 across(1, 0, 1);
    std::optional<float> distance = EnterBall(ray.origin * across, ray.direction * across, radius);
    const float height = ray.origin.y + ray.direction.y * distance.value_or(0);
    if (!distance || Abs(height) > halfHeight) {
        distance = EnterBall(ray.origin - Vec3(0, Sign(height) * halfHeight, 0), ray.direction, radius);
    }
    if (!distance) return std::nullopt;
    const Vec3 outward = fromCore(ray.origin + ray.direction * *distance);
    return Entry{*distance, Length(outward) > 0 ? outward / Length(outward) : -ray.direction};
}

std::optional<Entry> EnterBox(const Ray& ray, const Vec3& halfExtents) {
    Entry entry{-1, Vec3(0)};
    float exit = std::numeric_limits<float>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const float speed = Abs(ray.direction[axis]);
        const float side = Sign(ray.direction[axis]);
        const float start = ray.origin[axis] * side;
        if (speed < kLeastRaySpeed) {
            if (Abs(start) > halfExtents[axis]) return std::nullopt;
            continue;
        }
        exit = Min(exit, (halfExtents[axis] - start) / speed);
        if (const float distance = (-halfExtents[axis] - start) / speed; distance > entry.distance) {
            entry = {distance, Vec3(0)};
            entry.normal[axis] = -side;
        }
    }
    if (entry.distance < 0 || entry.distance > exit) return std::nullopt;
    return entry;
}

// A point of a quarter circle of radius 1, from (1, 0) to (0, 1). The ends are exact, so that quarters meet.
struct Arc {
    static constexpr int kSegments = 8;  // the chords lie within 0.5% of the radius

    float cosine, sine;

    static Arc At(int step) {
        if (step == kSegments) return {0, 1};
        const float angle = std::numbers::pi_v<float> / 2 * static_cast<float>(step) / kSegments;
        const Vec3 point = Rotate(FromRotationVector({0, 0, angle}), {1, 0, 0});
        return {point.x, point.y};
    }
};

// A closed line round the shape at one latitude, anticlockwise from above. `side` is 1 for the top half, else -1.
std::vector<Vec3> Parallel(const Vec3& core, float radius, const Arc& latitude, float side) {
    std::vector<Vec3> points;
    for (const Vec3& signs : {Vec3(1, side, -1), Vec3(-1, side, -1), Vec3(-1, side, 1), Vec3(1, side, 1)}) {
        for (int step = 0; step <= Arc::kSegments; ++step) {
            const Arc longitude = Arc::At(signs.x == signs.z ? Arc::kSegments - step : step);
            const Vec3 normal(longitude.cosine * latitude.cosine, latitude.sine, longitude.sine * latitude.cosine);
            points.push_back((core + normal * radius) * signs);
        }
    }
    return points;
}

// Joins corners that coincide, and leaves out the triangles that this closes up.
class WeldedTriangles {
public:
    void Add(const Vec3& a, const Vec3& b, const Vec3& c) {
        if (a == b || b == c || c == a) return;
        for (const Vec3& corner : {a, b, c}) {
            const auto next = static_cast<uint>(m_Triangles.vertices.size());
            const auto [entry, isNew] = m_Indices.try_emplace({corner.x, corner.y, corner.z}, next);
            if (isNew) m_Triangles.vertices.push_back(corner);
            m_Triangles.indices.push_back(entry->second);
        }
    }

    [[nodiscard]] Triangles Take() { return std::move(m_Triangles); }

private:
    Triangles m_Triangles;
    std::map<std::array<float, 3>, uint> m_Indices;
};

Geometry::Summary SummaryOf(const Vec3& halfExtents, float radius) {
    const Vec3 outer = halfExtents + Vec3(radius);
    return {{-outer, outer}, RoundedBoxMass(halfExtents, radius), 2 * Smallest(outer)};
}

}  // namespace

// Along each axis the shape is a prism with a cap on either end, and each section of those is a rounded rectangle.
MassDistribution RoundedBoxMass(const Vec3& halfExtents, float radius) {
    constexpr double kPi = std::numbers::pi;
    const double r = radius;
    double volume = 0;
    Vec3 spread(0);
    for (int axis = 0; axis < 3; ++axis) {
        const double h = halfExtents[axis];
        const double u = halfExtents[(axis + 1) % 3];
        const double v = halfExtents[(axis + 2) % 3];
        const double middle = 4 * u * v;
        const double sides = 4 * (u + v) * r;
        const double corners = kPi * r * r;
        const double prism = 2 * h * (middle + sides + corners);
        // A cap's volume, and its first and second moments about its base.
        const double cap = r * (middle + sides * kPi / 4 + corners * 2 / 3);
        const double first = r * r * (middle / 2 + sides / 3 + corners / 4);
        const double second = r * r * r * (middle / 3 + sides * kPi / 16 + corners * 2 / 15);
        volume = prism + 2 * cap;
        spread[axis] = static_cast<float>((prism * h * h / 3 + 2 * (cap * h * h + 2 * first * h + second)) / volume);
    }
    return {static_cast<float>(volume), Vec3(0), {spread.x, spread.y, spread.z, 0, 0, 0}};
}

RoundedBox::RoundedBox(const Vec3& halfExtents, float radius)
    : ConvexGeometry(SummaryOf(halfExtents, radius), Convex::Box(halfExtents, radius)) {}

std::optional<SurfaceHit> RoundedBox::Raycast(const Ray& ray, float maxDistance) const {
    const Vec3& core = AsConvex()->halfExtents;
    const float radius = AsConvex()->radius;
    if (radius > 0 && (core.x > 0 || core.z > 0)) return ConvexGeometry::Raycast(ray, maxDistance);

    const float speed = Length(ray.direction);
    const Ray unit{ray.origin, ray.direction / speed};
    const std::optional<Entry> entry = radius > 0 ? EnterCapsule(unit, radius, core.y) : EnterBox(unit, core);
    if (!entry || entry->distance / speed > maxDistance) return std::nullopt;
    return SurfaceHit{entry->distance / speed, entry->normal, {}};
}

std::optional<PartId> RoundedBox::Locate(const Vec3& point) const {
    const Convex& box = *AsConvex();
    if (LengthSquared(Max(Abs(point) - box.halfExtents, Vec3(0))) > box.radius * box.radius) return std::nullopt;
    return PartId();
}

Triangles RoundedBox::Triangulate() const {
    const Convex& box = *AsConvex();
    std::vector<std::vector<Vec3>> parallels;  // from the bottom up
    for (const float side : {-1.0f, 1.0f}) {
        for (int step = 0; step <= Arc::kSegments; ++step) {
            const Arc latitude = Arc::At(side < 0 ? Arc::kSegments - step : step);
            parallels.push_back(Parallel(box.halfExtents, box.radius, latitude, side));
        }
    }

    WeldedTriangles triangles;
    const std::size_t count = parallels.front().size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = (i + 1) % count;
        triangles.Add(parallels.front()[0], parallels.front()[next], parallels.front()[i]);
        triangles.Add(parallels.back()[0], parallels.back()[i], parallels.back()[next]);
        for (std::size_t row = 1; row < parallels.size(); ++row) {
            triangles.Add(parallels[row - 1][i], parallels[row - 1][next], parallels[row][next]);
            triangles.Add(parallels[row - 1][i], parallels[row][next], parallels[row][i]);
        }
    }
    return triangles.Take();
}

}  // namespace cairn::detail
