#include "geometry/concave_geometry.h"

#include "geometry/mesh_geometry.h"
#include "geometry/ray_span.h"
#include "geometry/triangle.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairn::detail {
namespace {

using Source = ConcaveGeometry::Source;

// A cell is a cube as long as a typical part.
constexpr float kMaxWeighedCells = 32768;  // a millisecond or two, which each change to the shape pays
constexpr float kMaxDrawnCells = 1 << 20;  // 128 by 64 by 128
constexpr float kCellsPerStretch = 2;      // of a ray; its box then holds the fewest cells for its length
constexpr float kMaxStretches = 1 << 20;   // keeps the count finite, whatever the parts and the ray
constexpr float kUnknownGrain = 1;         // m, where no part was found

// This thread's list. A user's function may itself make a query, so each borrower takes it away for a while.
class BorrowedParts {
public:
    BorrowedParts() : list(std::move(Spare())) { list.Clear(); }
    ~BorrowedParts() { Spare() = std::move(list); }
    BorrowedParts(const BorrowedParts&) = delete;
    BorrowedParts& operator=(const BorrowedParts&) = delete;

    Array<Convex> list;

private:
    static Array<Convex>& Spare() {
        thread_local Array<Convex> spare;
        return spare;
    }
};

// Every part in a region, for the jobs that need more of each than its support function.
struct Inventory {
    Inventory(const Source& source, const Aabb& region) {
        PartList list{region, boxes, &shapes};
        source(list);
        for (const Convex& part : boxes) {
            if (part.kind != Convex::Kind::Triangle) continue;
            for (const Vec3& corner : {part.place.linear.x, part.place.linear.y, part.place.linear.z}) {
                sheet.indices.push_back(static_cast<uint>(sheet.vertices.size()));
                sheet.vertices.push_back(corner);
            }
        }
        boxes.RemoveIf([](const Convex& part) { return part.kind == Convex::Kind::Triangle; });
    }

    Array<Convex> boxes;
    std::vector<PlacedGeometry> shapes;
    Triangles sheet;
};

// Grows a line from a point until it meets parts, and gives the median of their lengths.
std::optional<float> Probe(const Source& source, const Aabb& bounds, const Vec3& point, const Vec3& reach) {
    Array<Convex> parts;
    for (int halvings = 20; halvings >= 0 && parts.IsEmpty(); halvings -= 2) {
        const Vec3 half = reach / static_cast<float>(1 << halvings);
        PartList list{Intersection({point - half, point + half}, bounds), parts};
        source(list);
    }
    if (parts.IsEmpty()) return std::nullopt;
    const auto length = [](const Convex& part) { return Largest(SidesOf(part.Bounds())); };
    Convex* const median = parts.begin() + (parts.Size() - 1) / 2;
    std::ranges::nth_element(parts, median, {}, length);
    return length(*median);
}

// Lines across the bounds, the shortest way, find a typical part at a cost that does not grow with the shape's area.
float FindGrain(const Source& source, const Aabb& bounds) {
    const Vec3 sides = SidesOf(bounds);
    int axis = sides.x < sides.y ? 0 : 1;
    if (sides.z < sides[axis]) axis = 2;
    Vec3 reach(0);
    reach[axis] = sides[axis] / 2;
    constexpr std::array kShares{0.01f, -0.19f, 0.21f, -0.39f, 0.41f};  // of a side, from its middle
    for (const float first : kShares) {
        for (const float second : kShares) {
            Vec3 shares(0);
            shares[(axis + 1) % 3] = first;
            shares[(axis + 2) % 3] = second;
            if (const auto grain = Probe(source, bounds, CenterOf(bounds) + sides * shares, reach)) return *grain;
        }
    }
    return kUnknownGrain;
}

float CellsIn(const Aabb& box, float grain) {
    const Vec3 cells = Max(SidesOf(box) / grain, Vec3(1));
    return cells.x * cells.y * cells.z;
}

Geometry::Summary SummaryOfBox(const Aabb& box) {
    const Vec3 sides = SidesOf(box);
    const Vec3 spread = sides * sides / 12;
    return {
        box, {sides.x * sides.y * sides.z, CenterOf(box), {spread.x, spread.y, spread.z, 0, 0, 0}}, Smallest(sides)};
}

std::optional<Geometry::Summary> Weigh(const Inventory& inventory, const Aabb& bounds) {
    std::vector<Geometry::Summary> parts;
    for (const Convex& box : inventory.boxes) {
        parts.push_back(SummaryOfBox({-box.halfExtents, box.halfExtents}));
        parts.back().mass.center = box.center;
    }
    for (const PlacedGeometry& shape : inventory.shapes) parts.push_back(shape.Summarize());
    if (const auto& [vertices, indices] = inventory.sheet; !indices.empty()) {
        const Sheet sheet = SheetOf(ShellMass(vertices, indices, 1).volume, bounds);
        parts.push_back({bounds, ShellMass(vertices, indices, sheet.thickness), sheet.size});
    }
    return parts.empty() ? std::nullopt : std::optional(Combined(parts));
}

Geometry::Summary Summarize(const Source& source, const Aabb& bounds, const std::optional<MassDistribution>& mass,
                            float grain) {
    if (!mass && CellsIn(bounds, grain) <= kMaxWeighedCells) {
        if (const auto weighed = Weigh(Inventory(source, bounds), bounds))
            return {bounds, weighed->mass, weighed->size};
    }
    // Flat bounds get the thickness of a sheet.
    const Vec3 sides = SidesOf(bounds);
    const Sheet sheet = SheetOf(Largest(sides) * Largest(sides), bounds);
    const Vec3 half = Max(sides, Vec3(Min(sheet.thickness, grain))) / 2;
    MassDistribution solid = SummaryOfBox({-half, half}).mass;
    solid.center = CenterOf(bounds);
    return {bounds, mass.value_or(solid), Min(grain, Max(Smallest(sides), sheet.size))};
}

bool IsUprightBox(const Convex& part) {
    const Mat3& m = part.place.linear;
    return part.kind == Convex::Kind::Box && !part.Rolls() && m.x == Vec3(1, 0, 0) && m.y == Vec3(0, 1, 0) &&
           m.z == Vec3(0, 0, 1);
}

// The nearest of the parts that it is shown, and of equals the first.
class NearestPart {
public:
    NearestPart(const Ray& ray, float maxDistance) : m_Ray(ray), m_View(ray), m_MaxDistance(maxDistance) {}

    void Try(const Convex& part, float rounding) {
        const Aabb box = part.Bounds();
        const RaySpan within = RaySpan{-kFinite, m_Rank}.Within(m_Ray, Grown(box, rounding));
        if (within.IsEmpty()) return;
        if (IsUprightBox(part)) {
            TryBox(box, part.id, within.begin, rounding);
        } else if (part.kind != Convex::Kind::Triangle) {
            if (const auto hit = Raycast(part, m_Ray, m_MaxDistance)) Keep(*hit, hit->distance);
        } else {
            const Triangle triangle{part.place.linear.x, part.place.linear.y, part.place.linear.z};
            const std::optional<float> distance = m_View.DistanceTo(triangle);
            if (distance) Keep({*distance, triangle.NormalAgainst(m_Ray.direction), part.id}, *distance);
        }
    }

    [[nodiscard]] bool IsNearerThan(float distance) const { return m_Rank < distance; }
    [[nodiscard]] const std::optional<SurfaceHit>& Hit() const { return m_Hit; }

private:
    // Boxes that are grown a little overlap, so a ray at their seam meets the surface, and never a hidden side.
    void TryBox(const Aabb& box, PartId id, float grownEntry, float rounding) {
        for (int axis = 0; axis < 3; ++axis) {
            const float start = m_Ray.origin[axis];
            const float speed = m_Ray.direction[axis];
            const RaySpan slab =
                RaySpan{-kFinite, kFinite}.Within(start, speed, box.low[axis] - rounding, box.high[axis] + rounding);
            if (slab.begin != grownEntry || speed == 0) continue;
            SurfaceHit hit{((speed > 0 ? box.low : box.high)[axis] - start) / speed, Vec3(0), id};
            hit.normal[axis] = -Sign(speed);
            if (hit.distance >= 0) Keep(hit, grownEntry);
        }
    }

    void Keep(const SurfaceHit& hit, float rank) {
        if (rank >= m_Rank || hit.distance > m_MaxDistance) return;
        m_Hit = hit;
        m_Rank = rank;
    }

    Ray m_Ray;
    RayView m_View;
    float m_MaxDistance;
    float m_Rank = kFinite;  // the hit's distance, or for a box the distance to it once grown
    std::optional<SurfaceHit> m_Hit;
};

// Leaves out each face that lies against an equal box.
void AppendBoxes(const Array<Convex>& boxes, float grain, Triangles& mesh) {
    using Key = std::array<std::int64_t, 6>;
    const double scale = 60.0 / grain;  // fine enough to tell boxes apart, and coarse enough to hide rounding
    const auto keyOf = [scale](const Vec3& center, const Vec3& half) {
        const auto snap = [scale](float x) { return static_cast<std::int64_t>(std::floor(x * scale + 0.37)); };
        return Key{snap(center.x), snap(center.y), snap(center.z), snap(half.x), snap(half.y), snap(half.z)};
    };
    std::vector<Key> keys;
    for (const Convex& box : boxes) keys.push_back(keyOf(box.center, box.halfExtents));
    std::ranges::sort(keys);

    for (const Convex& box : boxes) {
        for (int face = 0; face < 6; ++face) {
            const int axis = face / 2;
            const float side = face % 2 == 0 ? 1.0f : -1.0f;
            Vec3 out(0);
            Vec3 u(0);
            Vec3 v(0);
            out[axis] = side * box.halfExtents[axis];
            u[(axis + 1) % 3] = side * box.halfExtents[(axis + 1) % 3];
            v[(axis + 2) % 3] = box.halfExtents[(axis + 2) % 3];
            const Key beyond = keyOf(box.center + out * 2, box.halfExtents);
            if (beyond != keyOf(box.center, box.halfExtents) && std::ranges::binary_search(keys, beyond)) continue;
            const auto i = static_cast<uint>(mesh.vertices.size());
            const Vec3 middle = box.center + out;
            mesh.vertices.insert(mesh.vertices.end(), {middle - u - v, middle + u - v, middle + u + v, middle - u + v});
            mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
        }
    }
}

}  // namespace

ConcaveGeometry::ConcaveGeometry(const Source& source, const Aabb& bounds, const std::optional<MassDistribution>& mass)
    : ConcaveGeometry(source, bounds, mass, FindGrain(source, bounds)) {}

ConcaveGeometry::ConcaveGeometry(const Source& source, const Aabb& bounds, const std::optional<MassDistribution>& mass,
                                 float grain)
    : Geometry(Summarize(source, bounds, mass, grain)), m_Source(source), m_Grain(grain) {}

float ConcaveGeometry::PieceCount() const { return CellsIn(Bounds(), m_Grain); }

void ConcaveGeometry::FindParts(const Aabb& region, Array<Convex>& parts) const {
    if (!Overlap(region, Bounds())) return;
    PartList list{Intersection(region, Bounds()), parts};
    m_Source(list);
}

// Goes in short stretches, because the box about a whole slanting ray may hold most of the world.
std::optional<SurfaceHit> ConcaveGeometry::Raycast(const Ray& ray, float maxDistance) const {
    const RaySpan span = RaySpan{0, maxDistance}.Within(ray, Grown(Bounds(), RoundingAlong(ray, Bounds())));
    if (span.IsEmpty()) return std::nullopt;
    const float length = span.end - span.begin;
    const float count =
        Clamp(std::ceil(length * Largest(Abs(ray.direction)) / (kCellsPerStretch * m_Grain)), 1, kMaxStretches);
    const auto startOf = [&](int stretch) { return span.begin + length * (static_cast<float>(stretch) / count); };

    NearestPart nearest(ray, maxDistance);
    BorrowedParts parts;
    for (int i = 0; i < static_cast<int>(count) && !nearest.IsNearerThan(startOf(i)); ++i) {
        const Aabb region = RaySpan{startOf(i), startOf(i + 1)}.Bounds(ray);
        const float rounding = RoundingAlong(ray, region);
        parts.list.Clear();
        FindParts(Grown(region, rounding), parts.list);
        for (const Convex& part : parts.list) nearest.Try(part, rounding);
    }
    return nearest.Hit();
}

std::optional<PartId> ConcaveGeometry::Locate(const Vec3& point) const {
    BorrowedParts parts;
    FindParts({point, point}, parts.list);
    const Convex* holder = std::ranges::find_if(parts.list, [&](const Convex& part) { return Contains(part, point); });
    return holder == parts.list.end() ? std::nullopt : std::optional(holder->id);
}

// Of a shape that is too large, it gives what lies nearest to the origin.
Triangles ConcaveGeometry::Triangulate() const {
    const Vec3 middle = Clamp(Vec3(0), Bounds().low, Bounds().high);
    Aabb region = Bounds();
    float reach = Largest(SidesOf(region));
    while (CellsIn(region, m_Grain) > kMaxDrawnCells) {
        reach *= 0.9f;
        region = Intersection(Bounds(), Grown({middle, middle}, reach));
    }
    Inventory inventory(m_Source, region);
    Triangles mesh = std::move(inventory.sheet);
    AppendBoxes(inventory.boxes, m_Grain, mesh);
    for (const PlacedGeometry& shape : inventory.shapes) shape.AppendTriangles(mesh);
    return mesh;
}

}  // namespace cairn::detail
